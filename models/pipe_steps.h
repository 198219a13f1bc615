// The steps of a pipe that most instructions take. They are inline so that dispatch, which knows the kind of its
// instruction, keeps only that kind's code.
#pragma once

#include "models/core.h"

namespace ascsim {

inline Cause CauseOf(const InstructionEvent& event) {
  return {event.start, event.serial, event.place, event.core, event.pipe};
}

[[gnu::always_inline]] inline void PipeUnit::Retire(const InstructionEvent& event) {
  freeAt = event.end;
  endTimes_[retired_++ & timeMask_] = event.end;
  if (event.end > event.ready) last_ = CauseOf(event);
  environment_.Emit(event);
  queue.Pop();
}

// A set fires when all earlier instructions are done, and holds nothing back.
[[gnu::always_inline]] inline void PipeUnit::Signal(InstructionEvent& event, Token& token) const {
  PublishClock(token.clock);
  token.time = event.done = std::max(event.ready, drainedAt_) + environment_.spec.sync.flagLatency;
  token.cause = CauseOf(event);
}

[[gnu::always_inline]] inline void PipeUnit::Await(InstructionEvent& event, Stall reason, Cycle time,
                                                   const Cause& cause) const {
  event.cause = cause;
  if (time <= event.ready) return;
  event.stall = reason;
  event.start = event.end = event.done = time;
}

[[gnu::always_inline]] inline void PipeUnit::StepBarrier(InstructionEvent& event) {
  clock[pipe_] = issued;
  if (selfOrdered_) return;
  if (drainedAt_ > event.ready) Await(event, Stall::Barrier, drainedAt_, last_);
  event.end = event.done = event.start + environment_.spec.sync.barrier;
}

[[gnu::always_inline]] inline bool PipeUnit::StepWait(QueueEntry& entry) {
  Ring<Token>& raised = entry.flag->raised;
  if (raised.IsEmpty()) return false;
  clock.Join(raised.Front().clock);
  Await(entry.event, Stall::Flag, raised.Front().time, raised.Front().cause);
  raised.Pop();
  Retire(entry.event);
  return true;
}

[[gnu::always_inline]] inline bool PipeUnit::Step(QueueEntry& entry, QueueEntry::Kind kind) {
  if (entry.carriesClock) [[unlikely]] {
    clock.Join(entry.dispatchClock);
    entry.carriesClock = false;
  }
  InstructionEvent& event = entry.event;
  event.ready = event.start = event.end = event.done = std::max(event.dispatched, freeAt);

  switch (kind) {
    case QueueEntry::Kind::Work: return StepWork(entry);
    case QueueEntry::Kind::Wait: return StepWait(entry);
    case QueueEntry::Kind::CrossCoreWait: return StepCrossCoreWait(entry);
    case QueueEntry::Kind::Acquire: return StepAcquire(entry);
    case QueueEntry::Kind::Barrier: StepBarrier(event); break;
    case QueueEntry::Kind::CrossCoreSet: StepCrossCoreSet(entry); break;
    case QueueEntry::Kind::Release: StepRelease(entry); break;
    case QueueEntry::Kind::Set:
      Signal(event, entry.flag->raised.Push());
      core_.MarkRunnable(Bit(event.peer));
      break;
  }
  Retire(event);
  return true;
}

}  // namespace ascsim
