#include "models/pipe_unit.h"

#include <functional>
#include <utility>

#include "models/pipe_steps.h"

namespace ascsim {
namespace {

[[gnu::always_inline]] inline void Prefetch(const void* start, size_t bytes) {
  for (size_t offset = 0; offset < bytes; offset += 64)
    __builtin_prefetch(static_cast<const std::byte*>(start) + offset);
}

}  // namespace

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
  Pop();
  return true;
}

// Many other cores run before this pipe gets far, and the host's cache can fetch what comes next meanwhile.
void PipeUnit::Pop() {
  queue.Pop();
  if (queue.Size() < 3) return;
  __builtin_prefetch(&queue[3]);
  if (queue[2].kind == QueueEntry::Kind::Work) Prefetch(queue[2].task, sizeof(Task));
  if (queue[1].kind != QueueEntry::Kind::Work) return;
  const Task& task = *queue[1].task;
  Prefetch(task.plan.accesses.data(), 3 * sizeof(Access));
  Prefetch(task.storage.data(), 192);
}

[[gnu::always_inline]] inline InstructionEvent PipeUnit::Begin(const QueueEntry& entry) const {
  InstructionEvent event = entry.Event(core_.Id());
  Begin(event);
  return event;
}

template <QueueEntry::Kind kKind>
[[gnu::always_inline]] inline void PipeUnit::StepSync(const QueueEntry& entry) {
  const auto step = [&](bool observed) __attribute__((always_inline)) {
    InstructionEvent event = Begin(entry);
    event.category = CategoryOf(kKind);
    StepSync<kKind>(event, entry.flag, observed);
  };
  environment_.isObserved ? step(true) : step(false);
}

bool PipeUnit::StepQueued(QueueEntry& entry) {
  if (std::exchange(entry.carriesClock, false)) [[unlikely]] {
    clock.Join(scalarClocks.Front());
    scalarClocks.Pop();
  }
  switch (entry.kind) {
    case QueueEntry::Kind::Work: return StartWork(entry);
    case QueueEntry::Kind::CrossCoreWait: return StepCrossCoreWait(entry);
    case QueueEntry::Kind::Acquire: return StepAcquire(entry);
    case QueueEntry::Kind::CrossCoreSet: StepCrossCoreSet(entry); break;
    case QueueEntry::Kind::Release: StepRelease(entry); break;
    case QueueEntry::Kind::Barrier: StepSync<QueueEntry::Kind::Barrier>(entry); break;
    case QueueEntry::Kind::Set:
      StepSync<QueueEntry::Kind::Set>(entry);
      core_.MarkRunnable(Bit(entry.label.peer));
      break;
    case QueueEntry::Kind::Wait:
      if (entry.flag->raised.IsEmpty()) return false;
      StepSync<QueueEntry::Kind::Wait>(entry);
      break;
  }
  return true;
}

[[gnu::noinline]] void PipeUnit::Retire(const InstructionEvent& event) { Retire(event, environment_.isObserved); }

[[gnu::noinline]] void PipeUnit::StepCrossCoreSet(const QueueEntry& entry) {
  InstructionEvent event = Begin(entry);
  event.crossCore = true;
  Token token;
  Signal(event, token, /*observed=*/true);
  core_.CrossCore().Set(core_, entry.mode, event.flagId, {token.clock.Export(core_.Id()), token.time, token.cause});
  Retire(event);
}

[[gnu::noinline]] bool PipeUnit::StepCrossCoreWait(const QueueEntry& entry) {
  InstructionEvent event = Begin(entry);
  event.crossCore = true;
  // Later sets must show that this wait is over. On S that cannot go through the scalar accesses' own slot.
  const unsigned slot = pipe_ == Pipe::S ? kScalarWaitSlot : Index(pipe_);
  Epoch& progress = pipe_ == Pipe::S ? clock.own[slot] : issued;
  const auto signal = core_.CrossCore().TryWait(core_, entry.mode, event.flagId, slot, progress + 1);
  if (!signal) return false;
  ++progress;
  clock.Import(core_.Id(), signal->clock);
  Await(event, Stall::OtherCore, signal->time, signal->cause);
  Retire(event);
  return true;
}

[[gnu::noinline]] bool PipeUnit::StepAcquire(const QueueEntry& entry) {
  InstructionEvent event = Begin(entry);
  if (entry.mode != 0) {
    const Token* token = core_.MutexOf(event.flagId).TryAcquire(entry.ticket, pipe_);
    if (token == nullptr) return false;
    clock.Join(token->clock);
    Await(event, Stall::Mutex, token->time, token->cause);
    if (token->cause.serial != 0) event.peer = token->cause.pipe;
  }
  Retire(event);
  return true;
}

[[gnu::noinline]] void PipeUnit::StepRelease(const QueueEntry& entry) {
  InstructionEvent event = Begin(entry);
  Token token;
  Signal(event, token, /*observed=*/true);
  core_.MutexOf(event.flagId).Release(entry.ticket, pipe_, token);
  core_.MarkRunnable(~PipeSet{0});
  Retire(event);
}

void PipeUnit::FinishWork(Task& task, Duration duration) {
  const UnitFlag unitFlag = task.plan.unitFlag;
  StepWork(working_, task.job, duration, unitFlag != UnitFlag::Off ? &handover_ : nullptr,
           std::bind_front(&Executor::Execute, environment_.executor), environment_.isObserved);
  if (unitFlag == UnitFlag::Flip) {
    core_.Units().Flip(task.plan, pipe_, issued, working_.end, CauseOf(working_));
    core_.MarkRunnable(Bit(Pipe::M) | Bit(Pipe::Fix));
  } else if (unitFlag == UnitFlag::Reset) {
    core_.Units().Reset();
    core_.MarkRunnable(Bit(Pipe::M));
  }
  environment_.tasks.GiveBack(&task);
}

[[gnu::noinline]] bool PipeUnit::StartWork(const QueueEntry& entry) {
  Task& task = *entry.task;
  InstructionEvent& event = working_ = Begin(entry);
  event.plan = &task.plan;
  if (task.job.family == nullptr) [[unlikely]] {
    Retire(event);
    environment_.tasks.GiveBack(&task);
    return true;
  }
  const Plan& plan = task.plan;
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
    memory_.Submit(*this, plan, *task.job.cost, event.start);
    return false;
  }
  FinishWork(task, environment_.costs.Price(plan.work, *task.job.cost));
  return true;
}

bool PipeUnit::RunNextSlice(const Task& task, const Duration& ofLast) {
  const InstructionEvent& event = working_;
  sliced_ = {sliced_.busy + ofLast.busy, 0, sliced_.slowed + ofLast.slowed, Stall::Bandwidth};
  if (selfOrdered_) clock[pipe_] = issued;
  const Cycle now = event.start + sliced_.busy;
  const std::optional<Slice> next =
      task.plan.work.sliced->RunSlice({core_, task.plan, *task.job.family, task.job.instruction, now, event.place,
                                       OrderOf(event.serial), pipe_, issued + 1, task.job.scalarEpoch, clock});
  if (next) memory_.Submit(*this, slice_ = *next, now);
  return next.has_value();
}

void PipeUnit::OnTransferred(const Duration& duration, uint64_t movedBytes, uint64_t hbmBytes) {
  Task& task = *queue.Front().task;
  const bool isSliced = task.plan.work.sliced != nullptr;
  working_.movedBytes += movedBytes;
  working_.hbmBytes += hbmBytes;
  if (isSliced && RunNextSlice(task, duration)) return;
  transferring_ = false;
  FinishWork(task, isSliced ? sliced_ : duration);
  Pop();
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
