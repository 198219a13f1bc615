// The calls of ascsim/runtime.h other than syncs and findings, and the hooks that the compiler plugin inserts.
#include <fmt/core.h>

#include "sim/check/scalar_steps.h"
#include "sim/runtime/cube_forwarding.h"
#include "sim/runtime/kernel_runner.h"
#include "sim/runtime/recorder.h"

namespace ascsim {
namespace {

// A copy takes the pipe of its path. False if the path belongs to the other kind of core.
bool Route(KernelRunner& runner, Plan& plan, PlaceId place) {
  const ChipSpec& spec = runner.environment.spec;
  const std::optional<PathSpec>& path = spec.paths[Index(plan.work.from)][Index(plan.work.to)];
  if (!path) [[unlikely]] {
    runner.Refuse(place, fmt::format("chip {} has no path from {} to {}", spec.name, NameOf(plan.work.from),
                                     NameOf(plan.work.to)));
  }
  plan.work.pipe = path->pipe;
  return path->core == runner.RunningCore().Kind();
}

// Inside a vector function, UB is accessed by the V pipe.
Recorder* RecorderFor(Address address) { return SpaceOf(address) == Space::Ub ? ThisCore().recorder : nullptr; }

[[gnu::noinline]] void IssueAny(KernelRunner& runner, Plan& plan, const Family& family, const void* instruction,
                                PlaceId place) {
  Core& core = runner.RunningCore();
  if (plan.work.category == Category::Dma && !Route(runner, plan, place)) {
    if (plan.work.from == Space::Gm && plan.work.to == Space::L1) matmul::ForwardToCube(family, instruction);
    return;
  }
  if (!core.Has(plan.work.pipe)) return;
  const bool admitted = runner.checker.Admits(core, plan, place);
  core.Dispatch(admitted ? &family : nullptr, instruction,
                &runner.environment.CostOf(*plan.work.opcode, plan.work.type, place), place);
}

[[gnu::always_inline]] inline void IssuePlain(KernelRunner& runner, const Family& family, const void* instruction,
                                              PlaceId place, bool observed) {
  const auto execute = [&](const Execution& execution)
                           __attribute__((always_inline)) { return runner.checker.ExecuteAs<true>(execution); };
  runner.RunningCore().DispatchToVector(family, instruction, place, execute, observed);
}

[[gnu::noinline]] void IssueWithCare(KernelRunner& runner, Plan& plan, const Family& family, const void* instruction,
                                     PlaceId place) {
  Core& core = runner.RunningCore();
  if (core.Has(Pipe::V) && core.TakeAtOnce(Pipe::V) && runner.checker.IsPlain(core, plan))
    return IssuePlain(runner, family, instruction, place, runner.environment.isObserved);
  IssueAny(runner, plan, family, instruction, place);
}

[[gnu::noinline]] void* LoadObserved(KernelRunner& runner, Operand operand, uint32_t bytes, PlaceId place) {
  return runner.checker.AccessScalarIn(Space::Ub, runner.RunningCore(), operand, bytes, ScalarMode::Load, place, true);
}

[[gnu::always_inline]] inline Plan& Describe(KernelRunner& runner, const Family& family, const void* instruction) {
  Plan& plan = runner.RunningCore().NewPlan();
  family.describe(instruction, plan);
  return plan;
}

[[gnu::noinline]] void* AccessAnyScalar(Operand operand, uint32_t bytes, ScalarMode mode) {
  if (Recorder* recorder = RecorderFor(operand.address)) [[unlikely]]
    return recorder->AccessScalar(operand.address, bytes, mode == ScalarMode::Store);
  KernelRunner& runner = KernelRunner::Current();
  const PlaceId place = runner.Arrive();
  return runner.checker.AccessScalar(runner.RunningCore(), operand, bytes, mode, place);
}

void AnnounceRegion(bool entering, PlaceId region, const char* name) {
  KernelRunner& runner = KernelRunner::Current();
  const Core& core = runner.RunningCore();
  const RegionEvent event{.name = name,
                          .place = region,
                          .core = core.Id(),
                          .entering = entering,
                          .time = core.Now(),
                          .serial = core.LastSerial(),
                          .queued = core.QueuedInstructions()};
  for (Listener* listener : runner.environment.listeners) listener->OnRegion(event);
}

}  // namespace

namespace rt {

void Issue(const Family& family, const void* instruction) {
  KernelRunner& runner = KernelRunner::Current();
  const PlaceId place = runner.Arrive();
  IssueAny(runner, Describe(runner, family, instruction), family, instruction, place);
}

[[clang::preserve_none]] void IssueOnVector(const Family& family, const void* instruction) {
  KernelRunner& runner = KernelRunner::Current();
  const PlaceId place = runner.Arrive();
  Plan& plan = Describe(runner, family, instruction);
  Core& core = runner.RunningCore();
  if (!core.IsClear(Pipe::V)) [[unlikely]]
    return IssueWithCare(runner, plan, family, instruction, place);
  if (!runner.checker.IsPlain(core, plan)) [[unlikely]]
    return IssueAny(runner, plan, family, instruction, place);
  IssuePlain(runner, family, instruction, place, /*observed=*/false);
}

void IssueOnCube(const Family& family, const void* instruction) { Issue(family, instruction); }

[[clang::preserve_none]] void* ScalarAccess(Operand operand, uint32_t bytes, ScalarMode mode) {
  const bool loadsFromUb = mode == ScalarMode::Load && operand.address >> 32 == LocalAddress(Space::Ub, 0) >> 32;
  if (!loadsFromUb || ThisCore().recorder != nullptr) return AccessAnyScalar(operand, bytes, mode);
  KernelRunner& runner = KernelRunner::Current();
  const PlaceId place = runner.Arrive();
  if (runner.environment.isObserved) [[unlikely]]
    return LoadObserved(runner, operand, bytes, place);
  return runner.checker.AccessScalarIn(Space::Ub, runner.RunningCore(), operand, bytes, ScalarMode::Load, place, false);
}

void CleanDataCacheLine(Address address) {
  KernelRunner& runner = KernelRunner::Current();
  const PlaceId place = runner.Arrive();
  runner.checker.CleanDataCache(runner.RunningCore(), address, place);
}

void CleanDataCache() {
  KernelRunner& runner = KernelRunner::Current();
  const PlaceId place = runner.Arrive();
  runner.checker.CleanDataCache(runner.RunningCore(), std::nullopt, place);
}

const void* ReadVectorRegisters() {
  KernelRunner& runner = KernelRunner::Current();
  const PlaceId place = runner.Arrive();
  Core& core = runner.RunningCore();
  if (core.Has(Pipe::V)) core.AutoSync(Pipe::V, Pipe::S, place);
  runner.checker.FinishBacklog(core);
  return core.memories[Index(Space::Registers)]->bytes.Data();
}

const void* Peek(Address address, uint64_t bytes) {
  if (Recorder* recorder = RecorderFor(address)) return recorder->Peek(address, bytes);
  KernelRunner& runner = KernelRunner::Current();
  return runner.checker.Peek(runner.RunningCore(), {address, address + bytes});
}

PlaceId Here() { return KernelRunner::Current().Here(); }

uint64_t Cycles() {
  KernelRunner& runner = KernelRunner::Current();
  runner.Arrive();
  return runner.RunningCore().Now();
}

void Idle(uint64_t cycles) { KernelRunner::Current().RunningCore().Spend(cycles); }

void DeclareBuffer(const char* label, Address address, uint64_t bytes) {
  KernelRunner& runner = KernelRunner::Current();
  const BufferEvent event{label, {address, address + bytes}, runner.Here(), runner.RunningCore().Id()};
  runner.checker.DeclareBuffer(runner.RunningCore(), label, event.bytes, event.place);
  for (Listener* listener : runner.environment.listeners) listener->OnBuffer(event);
}

void EnterRegion(const char* name) {
  KernelRunner& runner = KernelRunner::Current();
  runner.Arrive();
  ascsimLive.context = runner.environment.places.EnterRegion(ascsimLive.context, name);
  AnnounceRegion(true, ascsimLive.context, runner.environment.places.RegionName(ascsimLive.context));
}

void LeaveRegion() {
  KernelRunner& runner = KernelRunner::Current();
  runner.Arrive();
  AnnounceRegion(false, ascsimLive.context, runner.environment.places.RegionName(ascsimLive.context));
  ascsimLive.context = runner.environment.places.Parent(ascsimLive.context);
}

}  // namespace rt
}  // namespace ascsim

void ascsimEnterCall(ascsim::Site* site) {
  ascsimLive.context = ascsim::KernelRunner::Current().environment.places.Enter(ascsimLive.context, *site);
}

void* ascsimLoad(const void* address, uint64_t bytes) {
  if (bytes == 0) return const_cast<void*>(address);
  return ascsim::rt::ScalarAccess({reinterpret_cast<ascsim::Address>(address)}, bytes, ascsim::ScalarMode::Load);
}

void* ascsimStore(void* address, uint64_t bytes) {
  if (bytes == 0) return address;
  return ascsim::rt::ScalarAccess({reinterpret_cast<ascsim::Address>(address)}, bytes, ascsim::ScalarMode::Store);
}

void ascsimYield() { ascsim::KernelRunner::Current().Arrive(); }
