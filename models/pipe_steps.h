// The steps of a pipe that most instructions take. They are inline, so that an instruction which passes the queue by
// keeps its event in registers.
#pragma once

#include "models/core.h"

namespace ascsim {

constexpr Category CategoryOf(QueueEntry::Kind sync) {
  if (sync == QueueEntry::Kind::Barrier) return Category::Barrier;
  return sync == QueueEntry::Kind::Set ? Category::SetFlag : Category::WaitFlag;
}

[[gnu::always_inline]] inline Cause CauseOf(const InstructionEvent& event) {
  return {event.start, event.serial, event.place, event.core, event.pipe};
}

[[gnu::always_inline]] inline void PipeUnit::Begin(InstructionEvent& event) const {
  const Cycle free = freeAt;
  event.ready = event.start = event.end = event.done = event.dispatched > free ? event.dispatched : free;
}

[[gnu::always_inline]] inline void PipeUnit::Retire(const InstructionEvent& event, bool observed) {
  Cycle* const room = room_++;
  *room = freeAt = event.end;
  if (room == lastRoom_) [[unlikely]]
    room_ = rooms_.data();
  if (observed && event.end > event.ready) last_ = CauseOf(event);
  core_.Emit(event, observed);
}

// A set fires when all earlier instructions are done, and holds nothing back.
[[gnu::always_inline]] inline void PipeUnit::Signal(InstructionEvent& event, Token& token, bool observed) const {
  PublishClock(token.clock);
  token.time = event.done = std::max(event.ready, drainedAt_) + spec_.flagLatency;
  if (observed) token.cause = CauseOf(event);
}

[[gnu::always_inline]] inline void PipeUnit::Await(InstructionEvent& event, Stall reason, Cycle time,
                                                   const Cause& cause) const {
  event.cause = cause;
  if (time <= event.ready) return;
  event.stall = reason;
  event.start = event.end = event.done = time;
}

[[gnu::always_inline]] inline void PipeUnit::Drain(InstructionEvent& event) const {
  if (drainedAt_ > event.ready) Await(event, Stall::Barrier, drainedAt_, last_);
  event.end = event.done = event.start + spec_.barrier;
}

template <QueueEntry::Kind kKind>
[[gnu::always_inline]] inline void PipeUnit::StepSync(InstructionEvent& event, EventFlag* flag, bool observed) {
  if constexpr (kKind == QueueEntry::Kind::Set) {
    Signal(event, flag->raised.Push(), observed);
  } else if constexpr (kKind == QueueEntry::Kind::Wait) {
    const Token& token = flag->raised.Front();
    flag->raised.Pop();
    clock.Join(token.clock);
    Await(event, Stall::Flag, token.time, token.cause);
  } else {
    clock[event.pipe] = issued;
    if (!selfOrdered_) Drain(event);
  }
  Retire(event, observed);
}

template <class Execute>
[[gnu::always_inline]] inline void PipeUnit::StepWork(InstructionEvent& event, const Job& job, Duration duration,
                                                      const UnitFlags::Handover* handover, Execute execute,
                                                      bool observed) {
  if (selfOrdered_) clock[event.pipe] = issued;
  const Executed executed =
      execute(Execution{core_, *event.plan, *job.family, job.instruction, event.start, event.place,
                        OrderOf(event.serial), event.pipe, ++issued, job.scalarEpoch, clock,
                        handover != nullptr ? handover->mmads : 0, handover != nullptr ? handover->fixpipes : 0});
  if (executed.autoSynced != 0) [[unlikely]] {
    event.ready = EmitAutoSyncs(executed.autoSynced, event.serial, event.place, event.dispatched, event.ready);
    event.start = std::max(event.start, event.ready);
  }

  event.instructions += executed.extraInstructions;
  event.slowedCycles = duration.slowed;
  event.slowedBy = duration.slowedBy;
  event.end = event.start + duration.busy + executed.extraCycles;
  if (handover != nullptr && handover->done > event.end) {
    event.slowedCycles += handover->done - event.end;
    event.slowedBy = Stall::UnitFlag;
    event.end = handover->done;
  }
  event.done = event.end + duration.latency;
  const Cycle drained = drainedAt_;
  drainedAt_ = std::max(drained, event.done);
  // An instruction waits for unit flags inside its unit, so the profiler counts that time too.
  event.inFlight = drainedAt_ - std::max(drained, handover != nullptr ? event.ready : event.start);
  Retire(event, observed);
}

}  // namespace ascsim
