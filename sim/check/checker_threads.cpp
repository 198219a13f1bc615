// What SIMT threads have done, against other pipes and other blocks. sim/simt checks the threads of a block themselves.
#include <fmt/core.h>

#include "sim/check/checker_steps.h"

namespace ascsim {

std::optional<Interval> Checker::AdmitThreadAccess(const Core& core, Interval bytes, AccessMode mode, PlaceId place,
                                                   const std::function<std::string()>& nameThread) {
  const Space space = SpaceOf(bytes.begin);
  const Interval valid = bounds_.Extent(core, bytes.begin);
  if (space != Space::Gm && space != Space::Ub) {
    environment_.findings.Add(FindingKind::OutOfBounds, place,
                              fmt::format("{} follows a pointer that is neither in UB nor in GM", nameThread()),
                              "check the index; a negative one held in an unsigned variable leads here");
  } else if (valid.Contains(bytes) ||
             bounds_.Admits(core, {{bytes.begin, {bytes.Size()}}, Operand::kUnbounded, nameThread().c_str(), mode},
                            place)) {
    return valid;
  }
  skippedWork_ = true;
  return {};
}

void Checker::BeginThreadAccesses(const Execution& execution, const ThreadOrder& order) {
  SettleScalarStore();
  execution_ = &execution;
  autoSynced_ = 0;
  execution.clock.Import(execution.core.Id(), order.acquired);
}

void Checker::TrackThreadAccess(const ThreadRun& run, PlaceId place, const ThreadOrder& order) {
  const Core& core = execution_->core;
  const Access access{{run.bytes.begin, {run.bytes.Size()}}, Operand::kUnbounded, "a thread", run.mode, place};
  Accessor accessor = AccessorFor(*execution_, access);
  accessor.record.byThreads = true;
  const size_t known = suspects_.Size();
  if (access.Where() == Space::Gm) {
    accessor.record.unfenced = run.unfenced;
    coherence_.CheckDirtyLines(accessor, access.footprint, /*polls=*/false);
    if (rules_.polls && access.Writes()) signals_.Publish(accessor, access, execution_->start);
    if (order.acquired == nullptr) accessor.blockBegan = core.BlockBegan();
    AddToGmHistory(core, access, accessor);
  } else {
    if (access.Writes()) neverWritten_.MarkWritten(core, access);
    if (!neverWritten_.IsWritten(core, access)) neverWritten_.ReportThreadLoad(core, access);
    Track(core, access, accessor);
  }
  // The stores have been made already, so memory cannot tell whether they changed it.
  if (run.changedMemory) suspects_.MarkChangedFrom(known - (known != 0));
}

void Checker::SignalThreads(Core& core, Interval bytes, bool writes) {
  FinishBacklog(core);
  if (!writes) return core.ImportClock(releasedByThreads_);
  shadows_.Of(core, Space::Ub).written.Add(OffsetsOf(bytes));
  Clock clock = core.Scalar().clock;
  clock[Pipe::S] = core.Scalar().issued;
  releasedByThreads_ = Join(releasedByThreads_, clock.Export(core.Id()));
}

void Checker::EndThreadAccesses(const ThreadOrder& order) {
  const Execution& execution = *execution_;
  ReportOutcome(execution);
  if (!order.releases) return;
  Clock clock = execution.clock;
  clock[execution.pipe] = execution.epoch - 1;
  clock.own[kFenceSlot] = execution.epoch;
  releasedByThreads_ = Join(releasedByThreads_, clock.Export(execution.core.Id()));
}

}  // namespace ascsim
