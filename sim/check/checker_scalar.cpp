// The loads and stores that the scalar unit makes itself.
#include <bit>

#include "sim/check/checker.h"

namespace ascsim {
namespace {

AccessMode ModeOf(ScalarMode mode) {
  if (mode == ScalarMode::Atomic) return AccessMode::Atomic;
  return mode == ScalarMode::Store || mode == ScalarMode::UncachedStore ? AccessMode::Write : AccessMode::Read;
}

Category CategoryOf(Space space, bool writes) {
  if (space == Space::Gm) return writes ? Category::ScalarGmWrite : Category::ScalarGmRead;
  return writes ? Category::ScalarUbWrite : Category::ScalarUbRead;
}

const Opcode kLoad("Load", "scalar");
const Opcode kStore("Store", "scalar");

}  // namespace

void Checker::AutoSyncScalar(Core& core, PipeSet pipes, PlaceId place) {
  // Other cores may run while this one waits.
  std::vector<SuspectedRace> suspects = std::exchange(races_, {});
  for (; pipes != 0; pipes &= pipes - 1) {
    const auto pipe = static_cast<Pipe>(std::countr_zero(pipes));
    core.AutoSyncScalar(pipe, place);
    raceReporter_.NoteAutoSync(pipe, Pipe::S, place);
  }
  SettleScalarStore();
  // What those pipes had waited for is now ordered too.
  std::erase_if(suspects, [&](const SuspectedRace& suspect) {
    return suspect.race.earlier.core != core.Id() && Knows(core.Scalar().clock, core.Id(), suspect.race.earlier);
  });
  races_ = std::move(suspects);
}

Cycle Checker::AccessThroughCache(Core& core, const Accessor& accessor, Interval bytes, bool polls) {
  Cycle missCycles = 0;
  for (Address address = CacheLineOf(bytes.begin); address < bytes.end; address += kCacheLineBytes) {
    bool hit = false;
    DataCache::Line& line = core.cache.Use(address, hit);
    if (!hit) {
      line.filledBy = accessor.record.place;
      line.filledOrder = accessor.record.order;
      line.filledAfter = *accessor.clock;
      missCycles += environment_.spec.scalar.cacheMiss;
    }
    coherence_.CheckCachedAccess(accessor, bytes.Intersect({address, address + kCacheLineBytes}), line, polls);
  }
  return missCycles;
}

[[gnu::noinline]] void* Checker::RefuseScalar(Core& core, uint32_t bytes) {
  core.Spend(1);
  scratch_.assign(CeilDiv(bytes, sizeof(std::max_align_t)), {});
  return scratch_.data();
}

[[gnu::always_inline]] inline void* Checker::AccessScalarIn(Space space, Core& core, Operand operand, uint32_t bytes,
                                                            ScalarMode mode, PlaceId place) {
  SettleScalarStore();
  const Access access{{operand.address, {bytes}}, operand.limit, "the element", ModeOf(mode)};
  const bool writes = ModeOf(mode) != AccessMode::Read;
  const Interval run{operand.address, operand.address + bytes};
  const bool reachable =
      space == Space::Gm || space == Space::Mailbox || (space == Space::Ub && core.Kind() != CoreKind::Cube);
  if (!reachable) [[unlikely]] {
    environment_.findings.Add(FindingKind::BadParameter, place,
                              "the scalar unit of " + core.Name() + " cannot reach " + NameOf(space),
                              "copy the data to GM, or to UB on a vector core, and read it there");
  }
  if (!reachable || !bounds_.Admits(core, access, place)) [[unlikely]]
    return RefuseScalar(core, bytes);

  const bool polls = space == Space::Gm && access.mode != AccessMode::Write && Polls(place);
  if (polls || mode == ScalarMode::Atomic) [[unlikely]]
    core.SyncWithOtherCores();
  if (rules_.autoSync && core.Kind() != CoreKind::Cube && mode != ScalarMode::Atomic) {
    // One at a time, since waiting for the latest usually orders the others too.
    while (const PipeSet pipe = core.LatestQueuedConflict(kAutoSyncedPipes, run, writes))
      AutoSyncScalar(core, pipe, place);
  }
  LocalShadow* const shadow = space == Space::Gm ? nullptr : &shadows_.Of(core, space);
  if (space == Space::Ub) {
    if (writes) {
      shadow->written.Add(OffsetsOf(run));
    } else if (!shadow->written.HasAll(OffsetsOf(run))) [[unlikely]] {
      neverWritten_.ReportScalarLoad(core, access, place);
    }
  }

  PipeUnit& scalar = core.Scalar();
  Accessor accessor{RecordOf(core, Pipe::S, ++scalar.issued, core.NextOrder(), place), &scalar.clock};
  accessor.record.mode = ModeOf(mode);
  accessor.record.cached = space == Space::Gm && (mode == ScalarMode::Load || mode == ScalarMode::Store);
  if (polls) [[unlikely]] {
    const Signal signal = AcquireSignals(access.footprint);
    core.ImportClock(signal.clock);
    if (signal.time > core.Now()) core.Spend(signal.time - core.Now());
  }
  // A store replaces the history of its bytes, which the cache check still needs; a load may first need a sync.
  const ScalarSpec& costs = environment_.spec.scalar;
  Cycle missCycles = space == Space::Gm && !accessor.record.cached ? costs.cacheMiss : 0;
  if (space == Space::Gm) coherence_.CheckDirtyLines(accessor, access.footprint, polls);
  if (accessor.record.cached && writes) missCycles = AccessThroughCache(core, accessor, run, polls);
  autoSynced_ = 0;
  if (space != Space::Gm) {
    TrackRun(core, *shadow, run, accessor);
  } else if (!polls || writes) {
    TrackInGm(core, access, accessor);
  }
  if (autoSynced_ != 0) AutoSyncScalar(core, autoSynced_, place);
  if (accessor.record.cached && !writes) missCycles = AccessThroughCache(core, accessor, run, polls);
  if (rules_.polls && space == Space::Gm && writes) PublishSignal(accessor, access, core.Now());

  scalarPlan_.work.opcode = writes ? &kStore : &kLoad;
  scalarPlan_.work.category = CategoryOf(space, writes);
  scalarPlan_.work.pipe = Pipe::S;
  Access& announced = scalarPlan_.accesses[0];
  announced.footprint.address = operand.address;
  announced.footprint.shape.bytes = bytes;
  announced.mode = ModeOf(mode);
  core.RunOnScalar(scalarPlan_.work.opcode->name, scalarPlan_.work.category, &scalarPlan_, place,
                   space == Space::Gm ? costs.cacheHit : (writes ? costs.ubWrite : costs.ubRead), missCycles);
  return HostMemory(core, operand.address);
}

// The commonest access gets a copy of its own, from which the compiler removes all that concerns GM and stores.
void* Checker::AccessScalar(Core& core, Operand operand, uint32_t bytes, ScalarMode mode, PlaceId place) {
  const Space space = SpaceOf(operand.address);
  if (space == Space::Ub && mode == ScalarMode::Load)
    return AccessScalarIn(Space::Ub, core, operand, bytes, ScalarMode::Load, place);
  return AccessScalarIn(space, core, operand, bytes, mode, place);
}

void Checker::CleanDataCache(Core& core, std::optional<Address> address, PlaceId place) {
  const Record cleaning = RecordOf(core, Pipe::S, ++core.Scalar().issued, core.NextOrder(), place);
  if (address) {
    coherence_.Clean(cleaning, *address);
    core.cache.Invalidate(*address);
  } else {
    coherence_.CleanAll(cleaning);
    core.cache.InvalidateAll();
  }
  core.RunOnScalar("DataCacheCleanAndInvalid", Category::Other, nullptr, place, environment_.spec.scalar.cacheHit, 0);
}

}  // namespace ascsim
