// How the scalar unit hands a block of threads to the V pipe.
#include <fmt/core.h>

#include <cstring>

#include "models/dispatch.h"
#include "sim/runtime/kernel_runner.h"
#include "sim/simt/unit.h"

namespace ascsim::simt {
namespace {

const Opcode kSimtFunction("SimtFunction", "vector");

class QueuedBlock final : public SlicedWork {
 public:
  QueuedBlock(Unit& unit, Work& work, Block block, uint32_t argumentBytes) : unit_(unit), work_(work), block_(block) {
    ++unit_.queuedBlocks;
    if (argumentBytes == 0) return;
    arguments_.resize(CeilDiv(argumentBytes, sizeof(Storage)));
    block_.call.arguments = std::memcpy(arguments_.data(), block.call.arguments, argumentBytes);
  }

  std::optional<Slice> RunSlice(const Execution& execution) override {
    if (!std::exchange(hasBegun_, true)) unit_.Begin(block_, execution.start);
    const std::optional<Slice> slice = unit_.RunSlice(execution);
    work_.operations = unit_.Counts().ofLanes;
    work_.slots = unit_.Counts().ofWarps * kLanes;
    work_.threadTraffic = unit_.Counts().traffic;
    if (!slice) --unit_.queuedBlocks;
    return slice;
  }

 private:
  struct alignas(64) Storage {
    std::byte bytes[64];
  };

  Unit& unit_;
  Work& work_;
  Block block_;
  std::vector<Storage> arguments_;
  bool hasBegun_ = false;
};

// By the time that the pipe executes this, the threads have done everything.
struct EndOfBlock {
  void Describe(Plan& /*plan*/) const {}
  void Execute(Machine& machine) const { machine.extraInstructions = work->slots / kLanes; }
  const Work* work;
};
constexpr Family kEndOfBlock = FamilyOf<EndOfBlock>();

void RequireThreads(Size threads, uint32_t bound) {
  const double count = 1.0 * threads[0] * threads[1] * threads[2];
  if (count < 1 || count > kMostThreads) {
    rt::Abort(FindingKind::BadParameter, "use more blocks, or let each thread loop",
              "a block has (%u, %u, %u) threads, but must have from 1 to %u in all", threads[0], threads[1], threads[2],
              kMostThreads);
  }
  if (count > bound) {
    rt::Report(FindingKind::BadParameter, fmt::format("mark the function __launch_bounds__({})", count).c_str(),
               "a block has %.0f threads, but the function is compiled for at most %u", count, bound);
  }
}

uint32_t CacheBytesLeft(const ChipSpec& chip, const CoreState& state) {
  const int64_t taken = int64_t{state.resources.arrayBytes[Index(Space::Ub)]} + state.dynamicUbBytes;
  const int64_t left = state.usableUbBytes - taken;
  if (left < chip.simt->fewestCacheBytes) {
    rt::Abort(FindingKind::Capacity, "make the arrays or the dynamic UB smaller",
              "arrays and dynamic UB take %lld B, which leaves less than the %u B that SIMT needs as its data cache",
              static_cast<long long>(taken), chip.simt->fewestCacheBytes);
  }
  return std::min<int64_t>(left, chip.simt->mostCacheBytes);
}

void Dispatch(const BlockCall& call, uint32_t argumentBytes, uint32_t bound, bool isWholeKernel) {
  KernelRunner& runner = KernelRunner::Current();
  const PlaceId place = runner.Arrive();
  const ChipSpec& chip = runner.environment.spec;
  if (!chip.simt)
    runner.Refuse(place, fmt::format("chip {} has no \"simt\" section, so it cannot run threads", chip.name));
  RequireThreads(call.threads, bound);
  const Block block{call, &ThisCore(), isWholeKernel ? 0 : place, isWholeKernel, CacheBytesLeft(chip, ThisCore())};

  Core& core = runner.RunningCore();
  Plan& plan = core.NewPlan();
  plan.OnVector(kSimtFunction, DataType::U8, 0);
  const auto queued = std::make_shared<QueuedBlock>(runner.SimtUnits().Of(core), plan.work, block, argumentBytes);
  plan.attachment = queued;
  plan.work.sliced = queued.get();
  const EndOfBlock end{&plan.work};
  static constexpr Cost kFree;
  core.Dispatch(&kEndOfBlock, &end, &kFree, place);
}

// Null unless the access is to UB while threads are at work there. It then waits for no pipe, and races by design.
void* ShareWithThreads(const void* pointer, uint64_t bytes, bool writes) {
  KernelRunner& runner = KernelRunner::Current();
  Core& core = runner.RunningCore();
  const auto address = reinterpret_cast<Address>(pointer);
  const Interval usable{LocalAddress(Space::Ub, 0), LocalAddress(Space::Ub, ThisCore().usableUbBytes)};
  if (!usable.Contains({address, address + bytes}) || !runner.SimtUnits().AreAtWork(core)) return nullptr;
  const PlaceId place = runner.Arrive();
  const ScalarSpec& costs = runner.environment.spec.scalar;
  const Category category = writes ? Category::ScalarUbWrite : Category::ScalarUbRead;
  core.RunOnScalar({writes ? "Store" : "Load", place, category, Pipe::S}, nullptr,
                   writes ? costs.ubWrite : costs.ubRead, 0, runner.environment.isObserved);
  core.SyncWithOtherCores();
  runner.checker.SignalThreads(core, {address, address + bytes}, writes);
  return HostMemory(core, address);
}

}  // namespace
}  // namespace ascsim::simt

void* ascsimSimtSharedLoad(const void* address, uint64_t bytes) {
  void* host = ascsim::simt::ShareWithThreads(address, bytes, /*writes=*/false);
  return host != nullptr ? host : ascsimLoad(address, bytes);
}

void* ascsimSimtSharedStore(void* address, uint64_t bytes) {
  void* host = ascsim::simt::ShareWithThreads(address, bytes, /*writes=*/true);
  return host != nullptr ? host : ascsimStore(address, bytes);
}

namespace ascsim::rt {

void RunSimtVectorFunction(simt::ThreadEntry entry, const void* arguments, uint32_t argumentBytes, uint32_t x,
                           uint32_t y, uint32_t z, uint32_t bound) {
  const CoreState& state = ThisCore();
  const simt::BlockCall call{entry,
                             arguments,
                             {x, y, z},
                             {state.blocks * state.subBlocks, 1, 1},
                             state.block * state.subBlocks + state.subBlock};
  simt::Dispatch(call, argumentBytes, bound, /*isWholeKernel=*/false);
}

void RunSimtKernel(simt::ThreadEntry entry, const void* arguments, uint32_t bound) {
  const LaunchConfig& config = KernelRunner::Current().Config();
  const simt::BlockCall call{entry, arguments, std::to_array(config.threads), std::to_array(config.grid),
                             ThisCore().block};
  simt::Dispatch(call, 0, bound, /*isWholeKernel=*/true);
}

}  // namespace ascsim::rt
