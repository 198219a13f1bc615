// The checks and the time of one load or store of the scalar unit. As in checker_steps.h, a caller that knows the
// memory and the mode keeps only what applies to them.
#pragma once

#include "models/dispatch.h"
#include "sim/check/checker_steps.h"

namespace ascsim {

constexpr AccessMode ModeOf(ScalarMode mode) {
  if (mode == ScalarMode::Atomic) return AccessMode::Atomic;
  return mode == ScalarMode::Store || mode == ScalarMode::UncachedStore ? AccessMode::Write : AccessMode::Read;
}

constexpr Category CategoryOf(Space space, bool writes) {
  if (space == Space::Gm) return writes ? Category::ScalarGmWrite : Category::ScalarGmRead;
  return writes ? Category::ScalarUbWrite : Category::ScalarUbRead;
}

[[gnu::always_inline]] inline void* Checker::AccessScalarIn(Space space, Core& core, Operand operand, uint32_t bytes,
                                                            ScalarMode mode, PlaceId place, bool observed) {
  SettleScalarStore();
  const auto access = [&] { return Access{{operand.address, {bytes}}, operand.limit, "the element", ModeOf(mode)}; };
  const bool writes = ModeOf(mode) != AccessMode::Read;
  const Interval run{operand.address, operand.address + bytes};
  const bool reachable =
      space == Space::Gm || space == Space::Mailbox || (space == Space::Ub && core.Kind() != CoreKind::Cube);
  if (!reachable) [[unlikely]] {
    ReportUnreachable(core, space, place);
    return RefuseScalar(core, bytes);
  }
  if (!(space == Space::Ub && bounds_.IsInUb(run, operand.limit)) && !bounds_.Admits(core, access(), place))
    return RefuseScalar(core, bytes);

  const bool polls = space == Space::Gm && ModeOf(mode) != AccessMode::Write && Polls(place);
  if (polls || mode == ScalarMode::Atomic) [[unlikely]]
    core.SyncWithOtherCores();
  if (core.HasQueued() && rules_.autoSync && core.Kind() != CoreKind::Cube && mode != ScalarMode::Atomic) [[unlikely]] {
    // One at a time, since waiting for the latest usually orders the others too.
    while (const PipeSet pipe = core.LatestQueuedConflict(kAutoSyncedPipes, run, writes))
      AutoSyncScalar(core, pipe, place);
  }
  if (space == Space::Ub) FocusOn(core);
  LocalShadow* const shadow = space == Space::Gm ? nullptr : space == Space::Ub ? ub_ : &shadows_.Of(core, space);
  if (space == Space::Ub) {
    if (writes) {
      shadow->written.Add(OffsetsOf(run));
    } else if (!shadow->written.HasAll(OffsetsOf(run))) [[unlikely]] {
      neverWritten_.ReportScalarLoad(core, access(), place);
    }
  }

  PipeUnit& scalar = core.Scalar();
  Accessor accessor{RecordOf(core, Pipe::S, ++scalar.issued, core.NextOrder(), place, ModeOf(mode)), &scalar.clock};
  const bool cached = space == Space::Gm && (mode == ScalarMode::Load || mode == ScalarMode::Store);
  accessor.record.cached = cached;
  if (polls) [[unlikely]] {
    const Signals::Acquired signal = AcquireSignals(access().footprint);
    core.ImportClock(signal.clock);
    if (signal.time > core.Now()) core.Spend(signal.time - core.Now());
  }
  // A store replaces the history of its bytes, which the cache check still needs; a load may first need a sync.
  const ScalarSpec& costs = environment_.spec.scalar;
  Cycle missCycles = space == Space::Gm && !cached ? costs.cacheMiss : 0;
  if (space == Space::Gm) coherence_.CheckDirtyLines(accessor, access().footprint, polls);
  if (cached && writes) missCycles = AccessThroughCache(core, accessor, run, polls);
  autoSynced_ = 0;
  if (space != Space::Gm) {
    TrackRun(core, *shadow, space, OffsetsOf(run), accessor);
  } else if (!polls || writes) {
    TrackInGm(core, access(), accessor);
  }
  if (autoSynced_ != 0) [[unlikely]]
    AutoSyncScalar(core, autoSynced_, place);
  if (cached && !writes) missCycles = AccessThroughCache(core, accessor, run, polls);
  if (rules_.polls && space == Space::Gm && writes) signals_.Publish(accessor, access(), core.Now());

  const Category category = CategoryOf(space, writes);
  core.RunOnScalar({writes ? "Store" : "Load", place, category, Pipe::S},
                   observed ? ScalarPlan(run, ModeOf(mode), category) : nullptr,
                   space == Space::Gm ? costs.cacheHit : (writes ? costs.ubWrite : costs.ubRead), missCycles, observed);
  if (space != Space::Gm && !backlog_.IsEmpty()) [[unlikely]]
    FinishBacklog(core);
  return HostMemory(core, space, run.begin);
}

}  // namespace ascsim
