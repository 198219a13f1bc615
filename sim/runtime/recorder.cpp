#include "sim/runtime/recorder.h"

#include <cstring>
#include <memory>
#include <ranges>

#include "ascendc/reg/record.h"
#include "sim/runtime/kernel_runner.h"

namespace ascsim {
namespace {

constexpr uint32_t kMostOperations = 1 << 22;
constexpr uint32_t kLookAhead = 16;
// The body's own arithmetic runs inside the vector unit. Only a loop that is this long counts against the scalar unit,
// so that an endless one is still stopped.
constexpr uint64_t kFreeScalarOps = uint64_t{1} << 27;

// Recorders are few, because a core rarely gives way to another inside a vector function.
std::vector<std::unique_ptr<Recorder>> recorders;
std::vector<Recorder*> idleRecorders;
reg::ProgramCache programs;

}  // namespace

Recorder& Recorder::Current() {
  Recorder* recorder = ThisCore().recorder;
  if (recorder == nullptr) [[unlikely]] {
    rt::Abort(FindingKind::BadParameter, "move it into a __simd_vf__ function or a __VEC_SCOPE__ block",
              "a register operation is outside any vector function");
  }
  return *recorder;
}

void Recorder::Begin() {
  CoreState& core = ThisCore();
  if (core.recorder == nullptr) {
    if (idleRecorders.empty()) idleRecorders.push_back(recorders.emplace_back(std::make_unique<Recorder>()).get());
    Recorder& recorder = *(core.recorder = idleRecorders.back());
    idleRecorders.pop_back();
    recorder.count_ = recorder.scannedForBarriers_ = 0;
    recorder.digest_ = 0;
    recorder.rehearsed_ = false;
    const VectorSpec& spec = KernelRunner::Current().environment.spec.vector;
    static_assert(VectorSpec::kMostBanks <= reg::Banks::kMost);
    recorder.setting_ = {
        core.capacity[Index(Space::Ub)], {spec.bankGroups, spec.banksPerGroup, spec.bankInterleave}, core.vector.ctrl};
    recorder.outside_ = ascsimLive;
    ascsimLive.yieldAt = kFreeScalarOps;
  }
  ++core.recorder->depth_;
}

std::shared_ptr<reg::Call> Recorder::End() {
  Recorder& recorder = *ThisCore().recorder;
  if (--recorder.depth_ != 0) return nullptr;
  ThisCore().recorder = nullptr;
  idleRecorders.push_back(&recorder);
  ascsimLive.scalarOps = recorder.outside_.scalarOps;
  ascsimLive.yieldAt = recorder.outside_.yieldAt;
  return recorder.count_ != 0 ? recorder.Issue() : nullptr;
}

std::shared_ptr<reg::Call> Recorder::Issue() {
  CaptureScalarStore();
  std::shared_ptr<reg::Call> call = programs.Find(Recorded(), scalars_.data(), setting_, digest_);
  ascsim::Issue(reg::VectorFunction{call.get()});
  return call;
}

void Recorder::Grow() {
  if (room_ == kMostOperations) {
    rt::Abort(FindingKind::Runaway, "check the bounds of its loops",
              "a vector function has not ended after %u register operations", kMostOperations);
  }
  room_ = std::max(2 * room_, 1024U);
  operations_.resize(room_ + kLookAhead);
  scalars_.resize(room_);
}

// This runs for every operation, so the usual case makes no call.
inline reg::Value Recorder::Append(reg::Form form, reg::Sources sources, uint32_t offset, uint64_t scalar) {
  const Site* site = ascsimLive.site;
  if (count_ == room_ || site == nullptr || site->cachedContext != ascsimLive.context) [[unlikely]] {
    return AppendSlowly(form, sources, offset, scalar);
  }
  return Put({form, sources, offset, site->cachedPlace}, scalar);
}

[[gnu::noinline]] reg::Value Recorder::AppendSlowly(reg::Form form, reg::Sources sources, uint32_t offset,
                                                    uint64_t scalar) {
  if (count_ == room_) Grow();
  return Put({form, sources, offset, KernelRunner::Current().Here()}, scalar);
}

inline reg::Value Recorder::Put(const reg::Operation& operation, uint64_t scalar) {
  const uint32_t position = count_++;
  operations_[position] = operation;
  __builtin_prefetch(&operations_[position + kLookAhead], 1);
  scalars_[position] = scalar;
  // Calls from one line differ in their addresses and masks.
  digest_ = digest_ * kMixer + (uint64_t{operation.offset + operation.place} << 32 | Index(operation.sources.mask));
  return static_cast<reg::Value>(position + 1);
}

void Recorder::AdoptSqueeze(reg::Form& form, reg::Sources& sources) const {
  for (const reg::Operation& earlier : Recorded() | std::views::reverse) {
    if (earlier.form.code == reg::Code::StoreSqueezed) break;
    if (earlier.form.code != reg::Code::Squeeze || earlier.form.mode == 0) continue;
    form.type = earlier.form.type;
    sources.mask = earlier.sources.mask;
    return;
  }
  rt::Abort(FindingKind::BadParameter, "alternate it with Squeeze<T, GatherMaskMode::STORE_REG>",
            "this StoreUnAlign has no Squeeze to tell it how many bytes to store");
}

// The function will run after all that V has been given so far, whatever the scalar unit has waited for.
const std::byte* Recorder::UbBeforeFunction() const {
  Core& core = KernelRunner::Current().RunningCore();
  core.LetPipeCatchUp(Pipe::V);
  KernelRunner::Current().checker.FinishBacklog(core);
  return HostMemory(core, LocalAddress(Space::Ub, 0));
}

const reg::Register& Recorder::Rehearse(reg::Value observed) {
  CaptureScalarStore();
  const std::byte* ub = UbBeforeFunction();
  uint64_t ar = 0;
  std::memcpy(&ar, HostMemory(KernelRunner::Current().RunningCore(), reg::kArRegister), sizeof ar);
  rehearsed_ = true;
  return rehearsal_.Perform(Recorded(), scalars_.data(), setting_, ub, ar, observed);
}

void Recorder::CaptureScalarStore() {
  for (; scalarStoreBegin_ < scalarStoreEnd_; ++scalarStoreBegin_) {
    const reg::Operation& store = operations_[scalarStoreBegin_];
    std::memcpy(&scalars_[scalarStoreBegin_], rehearsal_.At(LocalAddress(Space::Ub, store.offset)), store.form.amount);
  }
}

void* Recorder::AccessScalar(Address address, uint32_t bytes, bool writes) {
  CaptureScalarStore();
  // A scalar load may see the function's vector stores only after a barrier.
  const auto awaitsStores = [](const reg::Operation& operation) {
    return operation.form.code == reg::Code::Barrier && (operation.form.part & reg::kScalarLoads) != 0;
  };
  const bool isStale =
      std::ranges::any_of(Recorded().subspan(std::exchange(scannedForBarriers_, count_)), awaitsStores);
  if (isStale || (writes && !rehearsed_)) Rehearse();

  const uint32_t first = count_;
  for (uint32_t done = 0; done < bytes; done += sizeof(uint64_t)) {
    reg::Form form{writes ? reg::Code::ScalarStore : reg::Code::ScalarLoad};
    form.part = 1;
    form.amount = static_cast<uint16_t>(std::min<uint32_t>(bytes - done, sizeof(uint64_t)));
    Append(form, {}, OffsetOf(address) + done, 0);
  }
  if (uint64_t{OffsetOf(address)} + bytes > setting_.ubBytes) {
    scratch_.assign(bytes, std::byte{0});
    return scratch_.data();
  }
  if (writes) {
    scalarStoreBegin_ = first;
    scalarStoreEnd_ = count_;
  }
  return rehearsed_ ? rehearsal_.At(address) : const_cast<std::byte*>(UbBeforeFunction()) + OffsetOf(address);
}

const void* Recorder::Peek(Address address, uint64_t bytes) {
  if (OffsetOf(address) + bytes > setting_.ubBytes) return nullptr;
  Rehearse();
  return rehearsal_.At(address);
}

const void* Recorder::Peek(reg::Value value) { return &Rehearse(value); }

namespace rt {

void BeginVectorFunction() { Recorder::Begin(); }
void EndVectorFunction() { Recorder::End(); }

reg::Value RecordOperation(reg::Form form, reg::Sources sources, uint64_t scalar) {
  return Recorder::Current().Append(form, sources, 0, scalar);
}

reg::Value RecordAccess(reg::Form form, reg::Sources sources, Address address) {
  Recorder& recorder = Recorder::Current();
  // A bare offset is a UB address too, as on the chip.
  if (SpaceOf(address) != Space::Ub && address != OffsetOf(address)) [[unlikely]] {
    Abort(FindingKind::BadParameter, "pass a pointer from GetPhyAddr() of a tensor in UB",
          "registers load from and store to UB only, but this address is %s", FormatAddress(address).c_str());
  }
  if (form.code == reg::Code::StoreSqueezed) [[unlikely]]
    recorder.AdoptSqueeze(form, sources);
  return recorder.Append(form, sources, OffsetOf(address), 0);
}

void RecordBarrier(reg::Form form) {
  KernelRunner& runner = KernelRunner::Current();
  if (runner.DropAt(runner.Here()) == nullptr) RecordOperation(form, {}, 0);
}

}  // namespace rt
}  // namespace ascsim
