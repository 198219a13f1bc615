#include "models/pipe_unit.h"

#include <functional>

#include "models/pipe_steps.h"

namespace ascsim {

PipeUnit::PipeUnit(const sc_core::sc_module_name& name, Pipe pipe, Core& core, Environment& environment,
                   MemorySystem& memory)
    : sc_module(name),
      pipe_(pipe),
      core_(core),
      environment_(environment),
      memory_(memory),
      depth_(environment.spec.queueDepth),
      selfOrdered_(core.Spec().selfOrdered[Index(pipe)]),
      spec_(environment.spec.sync),
      rooms_(depth_) {
  SC_METHOD(OnWake);
  sensitive << wake_;
  dont_initialize();
}

void PipeUnit::Reset() {
  clock = {};
  issued = 0;
  freeAt = drainedAt_ = 0;
  last_ = {};
  std::ranges::fill(rooms_, 0);
}

void PipeUnit::OnWake() { core_.Unblock(Bit(pipe_)); }

bool PipeUnit::Step() {
  if (transferring_ || !StepQueued(queue.Front())) return false;
  queue.Pop();
  return true;
}

bool PipeUnit::StepQueued(QueueEntry& entry) {
  if (entry.carriesClock) [[unlikely]] {
    clock.Join(entry.dispatchClock);
    entry.carriesClock = false;
  }
  Begin(entry.event);
  switch (entry.kind) {
    case QueueEntry::Kind::Work: return StartWork(entry);
    case QueueEntry::Kind::CrossCoreWait: return StepCrossCoreWait(entry);
    case QueueEntry::Kind::Acquire: return StepAcquire(entry);
    case QueueEntry::Kind::CrossCoreSet: StepCrossCoreSet(entry); break;
    case QueueEntry::Kind::Release: StepRelease(entry); break;
    case QueueEntry::Kind::Barrier: StepBarrier(entry.event, environment_.isObserved); break;
    case QueueEntry::Kind::Set:
      StepSet(entry.event, *entry.flag, environment_.isObserved);
      core_.MarkRunnable(Bit(entry.event.peer));
      break;
    case QueueEntry::Kind::Wait:
      if (entry.flag->raised.IsEmpty()) return false;
      StepWait(entry.event, *entry.flag, environment_.isObserved);
      break;
  }
  return true;
}

[[gnu::noinline]] void PipeUnit::Retire(const InstructionEvent& event) { Retire(event, environment_.isObserved); }

void PipeUnit::StepCrossCoreSet(QueueEntry& entry) {
  Token token;
  Signal(entry.event, token, /*observed=*/true);
  core_.CrossCore().Set(core_, entry.mode, entry.event.flagId,
                        {token.clock.Export(core_.Id()), token.time, token.cause});
  Retire(entry.event);
}

bool PipeUnit::StepCrossCoreWait(QueueEntry& entry) {
  // Later sets must show that this wait is over. On S that cannot go through the scalar accesses' own slot.
  const unsigned slot = pipe_ == Pipe::S ? kScalarWaitSlot : Index(pipe_);
  Epoch& progress = pipe_ == Pipe::S ? clock.own[slot] : issued;
  const auto signal = core_.CrossCore().TryWait(core_, entry.mode, entry.event.flagId, slot, progress + 1);
  if (!signal) return false;
  ++progress;
  clock.Import(core_.Id(), signal->clock);
  Await(entry.event, Stall::OtherCore, signal->time, signal->cause);
  Retire(entry.event);
  return true;
}

bool PipeUnit::StepAcquire(QueueEntry& entry) {
  if (entry.mode != 0) {
    const Token* token = core_.MutexOf(entry.event.flagId).TryAcquire(entry.ticket, pipe_);
    if (token == nullptr) return false;
    clock.Join(token->clock);
    Await(entry.event, Stall::Mutex, token->time, token->cause);
    if (token->cause.serial != 0) entry.event.peer = token->cause.pipe;
  }
  Retire(entry.event);
  return true;
}

void PipeUnit::StepRelease(QueueEntry& entry) {
  Token token;
  Signal(entry.event, token, /*observed=*/true);
  core_.MutexOf(entry.event.flagId).Release(entry.ticket, pipe_, token);
  core_.MarkRunnable(~PipeSet{0});
  Retire(entry.event);
}

void PipeUnit::FinishWork(QueueEntry& entry, Duration duration) {
  const UnitFlag unitFlag = entry.plan->unitFlag;
  StepWork(entry.event, entry.job, duration, unitFlag != UnitFlag::Off ? &handover_ : nullptr,
           std::bind_front(&Executor::Execute, environment_.executor), environment_.isObserved);
  if (unitFlag == UnitFlag::Flip) {
    core_.Units().Flip(*entry.plan, pipe_, issued, entry.event.end, CauseOf(entry.event));
    core_.MarkRunnable(Bit(Pipe::M) | Bit(Pipe::Fix));
  } else if (unitFlag == UnitFlag::Reset) {
    core_.Units().Reset();
    core_.MarkRunnable(Bit(Pipe::M));
  }
}

[[gnu::noinline]] bool PipeUnit::StartWork(QueueEntry& entry) {
  InstructionEvent& event = entry.event;
  if (entry.job.family == nullptr) [[unlikely]] {
    Retire(event);
    return true;
  }
  const Plan& plan = *entry.plan;
  if (plan.unitFlag != UnitFlag::Off) [[unlikely]] {
    const auto handover = core_.Units().TryTake(plan, pipe_);
    if (!handover) return false;
    handover_ = *handover;
    // The two overlap, block by block: this one starts just after the other, and cannot end before it.
    if (handover_.done > 0) Await(event, Stall::UnitFlag, handover_.cause.time + 1, handover_.cause);
  }

  if (plan.work.sliced != nullptr) {
    // The first slice is empty, and only waits until SystemC's time has come to the start.
    transferring_ = true;
    sliced_ = {};
    memory_.Submit(*this, slice_ = {}, event.start);
    return false;
  }
  if (plan.work.ReachesGm()) {
    transferring_ = true;
    memory_.Submit(*this, plan, *entry.job.cost, event.start);
    return false;
  }
  FinishWork(entry, environment_.costs.Price(plan.work, *entry.job.cost));
  return true;
}

bool PipeUnit::RunNextSlice(QueueEntry& entry, const Duration& ofLast) {
  const InstructionEvent& event = entry.event;
  sliced_ = {sliced_.busy + ofLast.busy, 0, sliced_.slowed + ofLast.slowed, Stall::Bandwidth};
  if (selfOrdered_) clock[pipe_] = issued;
  const Cycle now = event.start + sliced_.busy;
  const std::optional<Slice> next =
      entry.plan->work.sliced->RunSlice({core_, *entry.plan, *entry.job.family, entry.job.instruction, now, event.place,
                                         OrderOf(event.serial), pipe_, issued + 1, entry.job.scalarEpoch, clock});
  if (next) memory_.Submit(*this, slice_ = *next, now);
  return next.has_value();
}

void PipeUnit::OnTransferred(const Duration& duration, uint64_t movedBytes, uint64_t hbmBytes) {
  QueueEntry& entry = queue.Front();
  const bool isSliced = entry.plan->work.sliced != nullptr;
  entry.event.movedBytes += movedBytes;
  entry.event.hbmBytes += hbmBytes;
  if (isSliced && RunNextSlice(entry, duration)) return;
  transferring_ = false;
  FinishWork(entry, isSliced ? sliced_ : duration);
  queue.Pop();
  core_.Unblock(Bit(pipe_));
}

// The need for these shows only when the instruction runs, so they take the serials that dispatch left free.
// Returns when the instruction is ready.
[[gnu::noinline]] Cycle PipeUnit::EmitAutoSyncs(PipeSet sources, uint64_t serial, PlaceId place, Cycle dispatched,
                                                Cycle ready) {
  serial -= kSerialsPerInstruction;
  const auto emit = [&](const char* name, Category category) __attribute__((always_inline)) {
    InstructionEvent sync{.name = name,
                          .serial = ++serial,
                          .place = place,
                          .core = core_.Id(),
                          .pipe = pipe_,
                          .category = category,
                          .automatic = true,
                          .peer = Pipe::S,
                          .instructions = 1,
                          .dispatched = dispatched};
    sync.ready = sync.start = sync.end = sync.done = ready;
    if (category == Category::Barrier) Drain(sync);
    ready = sync.end;
    core_.Emit(sync, environment_.isObserved);
  };
  if ((sources & Bit(Pipe::S)) != 0) {
    emit("SetFlag", Category::SetFlag);
    emit("WaitFlag", Category::WaitFlag);
  }
  if ((sources & Bit(pipe_)) != 0) emit("PipeBarrier", Category::Barrier);
  return ready;
}

}  // namespace ascsim
