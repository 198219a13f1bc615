// The checks around one instruction. They are inline, and written for any plan: where the caller knows the plan to be
// plain, the compiler drops what cannot apply.
#pragma once

#include "sim/check/checker.h"

namespace ascsim {

[[gnu::always_inline]] inline bool Checker::IsPlain(const Core& core, const Plan& plan) {
  if (plan.work.category != Category::Vector || plan.touchesMore || !plan.problems.empty()) [[unlikely]]
    return false;
  FocusOn(core);
  const ByteSet& written = ub_->written;
  for (const Access& access : plan.accesses) {
    const Interval run = access.footprint.FirstRun();
    if (!access.footprint.shape.IsOneRun() || !bounds_.IsInUb(run, access.limit)) [[unlikely]]
      return false;
    if (!written.IsKnown(OffsetsOf(run))) [[unlikely]]
      return false;
  }
  return true;
}

// Loops access the same bytes in the same way again and again, and then only the latest record needs renewing: a
// pipe's clock never goes back, so what that access came after, this one does too.
[[gnu::always_inline]] inline void Checker::TrackRun(const Core& core, LocalShadow& shadow, Space space,
                                                     Interval offsets, const Accessor& accessor) {
  const Record& record = accessor.record;
  Record* const latest = shadow.history.Settled(offsets);
  if (latest != nullptr && latest->SameAgent(record) && latest->mode == record.mode &&
      (!record.Writes() || Knows(*accessor.clock, record.core, *latest))) [[likely]] {
    latest->epoch = record.epoch;
    latest->order = record.order;
    latest->place = record.place;
    if (record.Writes() && rules_.handsOver) [[unlikely]]
      latest->afterWrite = true;
    return;
  }
  Accessor copy = accessor;  // Leaves the original in registers.
  AddToHistory(core, shadow, space, offsets, copy);
}

[[gnu::always_inline]] inline Accessor Checker::AccessorFor(const Execution& execution, const Access& access) const {
  const PlaceId place = PlaceOr(access.place, execution.place);
  return {RecordOf(execution.core, execution.pipe, execution.epoch, execution.order, place, access.mode),
          &execution.clock, environment_.spec.reorderWindow};
}

inline constexpr uint64_t kHeavyRepeats = 16;

template <bool kPlain>
[[gnu::always_inline]] inline Executed Checker::ExecuteAs(const Execution& execution) {
  const Core& core = execution.core;
  const std::span<const Access> accesses = execution.plan.accesses;
  SettleScalarStore();
  autoSynced_ = 0;

  bool mayReadGarbage = false;
  if constexpr (!kPlain) {
    FocusOn(core);
    execution_ = &execution;
    mayReadGarbage = execution.plan.touchesMore;
    for (const Access& access : accesses) {
      if (access.Reads() && NeverWrittenCheck::IsTracked(access) && !neverWritten_.IsWritten(core, access))
        mayReadGarbage = true;
    }
    if (mayReadGarbage) [[unlikely]] {
      FinishBacklog(core);
      neverWritten_.Begin(execution);
    }
  }
  if (execution.clock[execution.pipe] + 1 < execution.epoch) [[unlikely]]
    MeetOwnReads(Execution(execution));
  if constexpr (kPlain) {
    LocalShadow& ub = *ub_;
    for (const Access& access : accesses)
      TrackRun(core, ub, Space::Ub, OffsetsOf(access.footprint.FirstRun()), AccessorFor(execution, access));
  } else {
    for (const Access& access : accesses) {
      TrackForInstruction(access);
      if (access.mode == AccessMode::Write && !mayReadGarbage && NeverWrittenCheck::IsTracked(access))
        neverWritten_.MarkWritten(core, access);
    }
  }

  machine_.Prepare(execution.place);
  const bool isLight = kPlain && execution.plan.work.units < kHeavyRepeats && backlog_.IsEmpty();
  if (isLight || mayReadGarbage || !Postpone(Execution(execution))) [[likely]]
    execution.family.execute(execution.instruction, machine_);
  if (mayReadGarbage) [[unlikely]]
    neverWritten_.End();

  if (autoSynced_ != 0 || !suspects_.IsEmpty() || !machine_.problems.empty()) [[unlikely]]
    ReportOutcome(Execution(execution));
  return {autoSynced_, machine_.extraCycles, machine_.extraInstructions};
}

}  // namespace ascsim
