#include "models/pipe_unit.h"

#include <bit>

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
      timeMask_(std::bit_ceil(depth_) - 1),
      endTimes_(timeMask_ + 1) {
  SC_METHOD(OnWake);
  sensitive << wake_;
  dont_initialize();
}

void PipeUnit::Reset() {
  clock = {};
  issued = 0;
  freeAt = drainedAt_ = 0;
  last_ = {};
  std::ranges::fill(endTimes_, 0);
}

void PipeUnit::OnWake() { core_.Unblock(Bit(pipe_)); }

bool PipeUnit::Step() { return !transferring_ && Step(queue.Front(), queue.Front().kind); }

void PipeUnit::StepCrossCoreSet(QueueEntry& entry) {
  Token token;
  Signal(entry.event, token);
  core_.CrossCore().Set(core_, entry.mode, entry.event.flagId,
                        {token.clock.Export(core_.Id()), token.time, token.cause});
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
  Signal(entry.event, token);
  core_.MutexOf(entry.event.flagId).Release(entry.ticket, pipe_, token);
  core_.MarkRunnable(~PipeSet{0});
}

[[gnu::always_inline]] inline void PipeUnit::FinishWork(QueueEntry& entry, Duration duration) {
  InstructionEvent& event = entry.event;
  const Plan& plan = *entry.plan;
  const bool usesUnitFlag = plan.unitFlag != UnitFlag::Off;
  if (selfOrdered_) clock[pipe_] = issued;
  ++issued;
  const Executed executed =
      environment_.executor->Execute({core_, event, *entry.family, entry.instruction, issued, entry.scalarEpoch, clock,
                                      usesUnitFlag ? handover_.mmads : 0, usesUnitFlag ? handover_.fixpipes : 0});
  if (executed.autoSynced != 0) EmitAutoSyncs(event, executed.autoSynced);

  event.instructions += executed.extraInstructions;
  event.slowedCycles = duration.slowed;
  event.slowedBy = duration.slowedBy;
  event.end = event.start + duration.busy + executed.extraCycles;
  if (usesUnitFlag && handover_.done > event.end) [[unlikely]] {
    event.slowedCycles += handover_.done - event.end;
    event.slowedBy = Stall::UnitFlag;
    event.end = handover_.done;
  }
  event.done = event.end + duration.latency;
  // An instruction waits for unit flags inside its unit, so the profiler counts that time too.
  event.inFlight = event.done - std::clamp(drainedAt_, usesUnitFlag ? event.ready : event.start, event.done);
  drainedAt_ = std::max(drainedAt_, event.done);
  if (plan.unitFlag == UnitFlag::Flip) [[unlikely]] {
    core_.Units().Flip(plan, pipe_, issued, event.end, CauseOf(event));
    core_.MarkRunnable(Bit(Pipe::M) | Bit(Pipe::Fix));
  } else if (plan.unitFlag == UnitFlag::Reset) [[unlikely]] {
    core_.Units().Reset();
    core_.MarkRunnable(Bit(Pipe::M));
  }
  Retire(event);
}

bool PipeUnit::StepWork(QueueEntry& entry) {
  InstructionEvent& event = entry.event;
  if (entry.family == nullptr) [[unlikely]] {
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

  if (plan.work.category == Category::Dma && (plan.work.from == Space::Gm || plan.work.to == Space::Gm)) {
    transferring_ = true;
    memory_.Submit(*this, plan, *entry.cost, event.start);
    return false;
  }
  [[clang::always_inline]] FinishWork(entry, environment_.costs.Price(plan.work, *entry.cost));
  return true;
}

void PipeUnit::OnTransferred(const Duration& duration, uint64_t movedBytes, uint64_t hbmBytes) {
  transferring_ = false;
  QueueEntry& entry = queue.Front();
  entry.event.movedBytes = movedBytes;
  entry.event.hbmBytes = hbmBytes;
  FinishWork(entry, duration);
  core_.Unblock(Bit(pipe_));
}

// The need for these shows only when the instruction runs, so they take the serials that dispatch left free.
void PipeUnit::EmitAutoSyncs(InstructionEvent& event, PipeSet sources) {
  InstructionEvent sync{.serial = event.serial - kSerialsPerInstruction,
                        .place = event.place,
                        .core = event.core,
                        .pipe = pipe_,
                        .automatic = true,
                        .peer = Pipe::S,
                        .instructions = 1,
                        .dispatched = event.dispatched};
  const auto emit = [&](const char* name, Category category) {
    sync.name = name;
    sync.category = category;
    ++sync.serial;
    sync.ready = sync.start = sync.end = sync.done = event.ready;
    if (category == Category::Barrier) {
      if (drainedAt_ > sync.ready) Await(sync, Stall::Barrier, drainedAt_, last_);
      sync.end = sync.done = event.ready = sync.start + environment_.spec.sync.barrier;
    }
    environment_.Emit(sync);
  };
  if ((sources & Bit(Pipe::S)) != 0) {
    emit("SetFlag", Category::SetFlag);
    emit("WaitFlag", Category::WaitFlag);
  }
  if ((sources & Bit(pipe_)) != 0) emit("PipeBarrier", Category::Barrier);
  event.start = std::max(event.start, event.ready);
}

}  // namespace ascsim
