// The loads and stores that the scalar unit makes itself.
#include <bit>

#include "sim/check/scalar_steps.h"

namespace ascsim {
namespace {

const Opcode kLoad("Load", "scalar");
const Opcode kStore("Store", "scalar");

}  // namespace

[[gnu::noinline]] void Checker::AutoSyncScalar(Core& core, PipeSet pipes, PlaceId place) {
  // Other cores may run while this one waits.
  Suspects suspects = std::exchange(suspects_, {});
  for (; pipes != 0; pipes &= pipes - 1) {
    const auto pipe = static_cast<Pipe>(std::countr_zero(pipes));
    core.AutoSync(pipe, Pipe::S, place);
    raceReporter_.NoteAutoSync(pipe, Pipe::S, place);
  }
  SettleScalarStore();
  // What those pipes had waited for is now ordered too.
  suspects.DropOrdered(core.Scalar().clock, core.Id());
  suspects_ = std::move(suspects);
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

[[gnu::noinline]] void Checker::ReportUnreachable(const Core& core, Space space, PlaceId place) {
  environment_.findings.Add(FindingKind::BadParameter, place,
                            "the scalar unit of " + core.Name() + " cannot reach " + NameOf(space),
                            "copy the data to GM, or to UB on a vector core, and read it there");
}

const Plan* Checker::ScalarPlan(Interval bytes, AccessMode mode, Category category) {
  scalarPlan_.work.opcode = mode == AccessMode::Read ? &kLoad : &kStore;
  scalarPlan_.work.category = category;
  scalarPlan_.work.pipe = Pipe::S;
  Access& announced = scalarPlan_.accesses[0];
  announced.footprint.address = bytes.begin;
  announced.footprint.shape.bytes = bytes.Size();
  announced.mode = mode;
  return &scalarPlan_;
}

[[gnu::noinline]] void* Checker::AccessScalar(Core& core, Operand operand, uint32_t bytes, ScalarMode mode,
                                              PlaceId place) {
  return AccessScalarIn(SpaceOf(operand.address), core, operand, bytes, mode, place, environment_.isObserved);
}

void Checker::CleanDataCache(Core& core, std::optional<Address> address, PlaceId place) {
  const Record cleaning = RecordOf(core, Pipe::S, ++core.Scalar().issued, core.NextOrder(), place, AccessMode::Read);
  if (address) {
    coherence_.Clean(cleaning, *address);
    core.cache.Invalidate(*address);
  } else {
    coherence_.CleanAll(cleaning);
    core.cache.InvalidateAll();
  }
  core.RunOnScalar({"DataCacheCleanAndInvalid", place, Category::Other, Pipe::S}, nullptr,
                   environment_.spec.scalar.cacheHit, 0, environment_.isObserved);
}

}  // namespace ascsim
