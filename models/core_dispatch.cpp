// How the scalar unit hands instructions to the pipes.
#include <fmt/core.h>

#include <bit>
#include <cstring>

#include "models/pipe_steps.h"

namespace ascsim {

using EntryKind = QueueEntry::Kind;

[[gnu::always_inline]] inline void Core::FillEvent(InstructionEvent& event, const char* name, Category category,
                                                   Pipe pipe, PlaceId place) {
  serial_ += kSerialsPerInstruction;
  lastPlace_ = place;
  event = {.name = name,
           .serial = serial_,
           .place = place,
           .core = id_,
           .pipe = pipe,
           .category = category,
           .peer = pipe,
           .instructions = 1,
           .scalarBusy = time_ - accountedUntil_,
           .dispatched = time_};
  accountedUntil_ = time_;
}

[[gnu::always_inline]] inline QueueEntry& Core::Enqueue(Pipe pipe, EntryKind kind, const char* name, Category category,
                                                        PlaceId place) {
  PipeUnit& unit = *pipes_[Index(pipe)];
  if (unit.IsFull()) [[unlikely]]
    Await({Bit(pipe), /*room=*/true});
  time_ += environment_.spec.scalar.dispatch;
  const Cycle roomAt = unit.RoomAt();

  QueueEntry& entry = unit.Push();
  FillEvent(entry.event, name, category, pipe, place);
  if (roomAt > time_) {
    entry.event.queueStall = roomAt - time_;
    entry.event.dispatched = accountedUntil_ = time_ = roomAt;
  }
  entry.kind = kind;
  entry.carriesClock = (behindScalarClock_ & Bit(pipe)) != 0;
  if (entry.carriesClock) {
    entry.dispatchClock = Scalar().clock;
    behindScalarClock_ &= ~Bit(pipe);
  }
  return entry;
}

bool Core::StepPipe(unsigned pipe) {
  PipeUnit& unit = *pipes_[pipe];
  const bool stepped = unit.Step();
  const bool isEmpty = unit.queue.IsEmpty();
  if (isEmpty) queued_ &= ~(1U << pipe);
  if (stepped && !isEmpty) return true;
  runnable_ &= ~(1U << pipe);
  return false;
}

// Lets the pipe have the entry that was just filled in.
[[gnu::always_inline]] inline void Core::Release(Pipe pipe, QueueEntry& entry, EntryKind kind) {
  if ((queued_ & Bit(pipe)) != 0 || !(eager_ || pipe == Pipe::S)) [[unlikely]]
    return Postpone(pipe);
  if (!pipes_[Index(pipe)]->Step(entry, kind)) queued_ |= Bit(pipe);
  if (runnable_ != 0 && eager_) [[unlikely]]
    Advance();
}

void Core::Postpone(Pipe pipe) {
  if ((queued_ & Bit(pipe)) == 0) runnable_ |= Bit(pipe);
  queued_ |= Bit(pipe);
  if (environment_.schedule.policy != Schedule::Policy::Random) return;
  while (environment_.random() % 2 == 0 && StepChosenPipe()) {
  }
}

void Core::ScalarMayHaveWaited() {
  if ((queued_ & Bit(Pipe::S)) != 0) Await({Bit(Pipe::S)});
  accountedUntil_ = time_ = Scalar().freeAt;
  behindScalarClock_ = ~Bit(Pipe::S);
}

void Core::ImportClock(const ChipClock& clock) {
  Scalar().clock.Import(id_, clock);
  behindScalarClock_ = ~Bit(Pipe::S);
}

void Core::Dispatch(const Family* family, const void* instruction, const Cost* cost, PlaceId place) {
  const Pipe pipe = plan_->work.pipe;
  QueueEntry& entry = Enqueue(pipe, EntryKind::Work, plan_->work.opcode->name, plan_->work.category, place);
  if (entry.plan == nullptr) [[unlikely]]
    entry.plan = std::make_unique<Plan>();
  std::swap(entry.plan, plan_);
  entry.event.plan = entry.plan.get();
  entry.scalarEpoch = Scalar().issued;
  entry.family = family;
  entry.instruction = instruction;
  entry.cost = cost;
  Release(pipe, entry, EntryKind::Work);

  // The caller's copy dies when we return. The entry is the last of its queue, so it waits if anything does.
  if ((queued_ & Bit(pipe)) != 0 && family != nullptr) {
    entry.storage.resize(CeilDiv(family->size, sizeof(std::max_align_t)));
    entry.instruction = std::memcpy(entry.storage.data(), instruction, family->size);
  }
}

void Core::SetFlag(Pipe from, Pipe to, unsigned id, PlaceId place) {
  EventFlag& flag = flags_.DispatchSet(from, to, id, place, environment_.findings);
  QueueEntry& entry = Enqueue(from, EntryKind::Set, "SetFlag", Category::SetFlag, place);
  entry.flag = &flag;
  entry.event.peer = to;
  entry.event.flagId = id;
  entry.event.automatic = id == kAutoSyncId;
  Release(from, entry, EntryKind::Set);
}

void Core::WaitFlag(Pipe from, Pipe to, unsigned id, PlaceId place) {
  EventFlag& flag = flags_.Get(from, to, id);
  ++flag.waits;
  QueueEntry& entry = Enqueue(to, EntryKind::Wait, "WaitFlag", Category::WaitFlag, place);
  entry.flag = &flag;
  entry.event.peer = from;
  entry.event.flagId = id;
  entry.event.automatic = id == kAutoSyncId;
  Release(to, entry, EntryKind::Wait);
  if (to == Pipe::S) ScalarMayHaveWaited();
}

void Core::AutoSyncScalar(Pipe from, PlaceId place) {
  SetFlag(from, Pipe::S, kAutoSyncId, place);
  WaitFlag(from, Pipe::S, kAutoSyncId, place);
}

void Core::Barrier(Pipe pipe, PlaceId place) {
  QueueEntry& entry = Enqueue(pipe, EntryKind::Barrier, "PipeBarrier", Category::Barrier, place);
  Release(pipe, entry, EntryKind::Barrier);
}

void Core::BarrierAll(PlaceId place) { Drain("PipeBarrier<PIPE_ALL>", Category::Barrier, place); }

void Core::Drain(const char* name, Category category, PlaceId place) {
  time_ += environment_.spec.scalar.dispatch;
  InstructionEvent event;
  FillEvent(event, name, category, Pipe::S, place);
  if (queued_ != 0) Await({~PipeSet{0}});

  Token all;
  for (const auto& pipe : pipes_) {
    if (pipe == nullptr) continue;
    Token token;
    pipe->Publish(token);
    token.time = std::max(token.time, pipe->freeAt);
    all.Join(token);
  }
  event.ready = time_;
  event.start = std::max(time_, all.time);
  if (event.start > event.ready) {
    event.stall = Stall::Barrier;
    event.cause = all.cause;
  }
  Scalar().freeAt = event.end = event.done = event.start + environment_.spec.sync.barrier;
  Scalar().clock.Join(all.clock);
  environment_.Emit(event);
  ScalarMayHaveWaited();
}

void Core::CrossCoreSet(unsigned mode, Pipe pipe, unsigned id, PlaceId place) {
  QueueEntry& entry = Enqueue(pipe, EntryKind::CrossCoreSet, "CrossCoreSetFlag", Category::SetFlag, place);
  entry.mode = mode;
  entry.event.flagId = id;
  entry.event.crossCore = true;
  Release(pipe, entry, EntryKind::CrossCoreSet);
}

void Core::CrossCoreWait(unsigned mode, Pipe pipe, unsigned id, PlaceId place) {
  QueueEntry& entry = Enqueue(pipe, EntryKind::CrossCoreWait, "CrossCoreWaitFlag", Category::WaitFlag, place);
  entry.mode = mode;
  entry.event.flagId = id;
  entry.event.crossCore = true;
  Release(pipe, entry, EntryKind::CrossCoreWait);
  if (pipe == Pipe::S) ScalarMayHaveWaited();
}

void Core::AcquireMutex(Pipe pipe, unsigned id, bool blocking, PlaceId place) {
  mutexes_.resize(kMutexIds);
  Mutex& mutex = mutexes_[id];
  if (mutex.isHeld) {
    environment_.findings.Add(
        {FindingKind::FlagDoubleSet, Severity::Error, place, mutex.heldAt}, [&](Finding& finding) {
          finding.message = fmt::format("mutex {} is locked again before it was unlocked", id);
          finding.fix =
              fmt::format("add Mutex::Unlock<PIPE_{}>({}) first, or use another id", NameOf(mutex.holder), id);
          finding.locations = {{place, "locked again here"}, {mutex.heldAt, "still locked from here"}};
        });
  }
  mutex.isHeld = true;
  mutex.heldBlocking = blocking;
  mutex.holder = pipe;
  mutex.heldAt = place;
  QueueEntry& entry = Enqueue(pipe, EntryKind::Acquire, "GetBuf", Category::WaitFlag, place);
  entry.mode = blocking ? 1 : 0;
  entry.ticket = mutex.nextTicket;
  entry.event.flagId = id;
  Release(pipe, entry, EntryKind::Acquire);
  if (pipe == Pipe::S) ScalarMayHaveWaited();
}

void Core::ReleaseMutex(Pipe pipe, unsigned id, bool blocking, PlaceId place) {
  mutexes_.resize(kMutexIds);
  Mutex& mutex = mutexes_[id];
  if (!mutex.isHeld || mutex.holder != pipe || mutex.heldBlocking != blocking) {
    environment_.findings.Add(
        FindingKind::BadParameter, place,
        fmt::format("mutex {} is unlocked on {}, but {}", id, NameOf(pipe),
                    mutex.isHeld ? "was locked on another pipe or in another mode" : "is not locked"),
        "pair each Lock with one Unlock of the same id, pipe and mode");
  }
  mutex.isHeld = false;
  QueueEntry& entry = Enqueue(pipe, EntryKind::Release, "RlsBuf", Category::SetFlag, place);
  entry.ticket = mutex.nextTicket++;
  entry.event.flagId = id;
  Release(pipe, entry, EntryKind::Release);
}

void Core::RunOnScalar(const char* name, Category category, const Plan* plan, PlaceId place, Cycle busy,
                       Cycle missCycles) {
  InstructionEvent event;
  FillEvent(event, name, category, Pipe::S, place);
  event.plan = plan;
  event.ready = time_;
  event.start = time_ + missCycles;
  if (missCycles != 0) event.stall = Stall::CacheMiss;
  Scalar().freeAt = accountedUntil_ = time_ = event.end = event.done = event.start + busy;
  environment_.Emit(event);
}

PipeSet Core::FindQueuedConflict(PipeSet pipes, Interval bytes, bool writes) const {
  const Footprint scalar{bytes.begin, {bytes.Size()}};
  const auto conflicts = [&](const Access& access) {
    return (writes || access.Writes()) && access.footprint.Overlaps(scalar);
  };
  PipeSet found = 0;
  uint64_t latest = 0;
  for (; pipes != 0; pipes &= pipes - 1) {
    const int index = std::countr_zero(pipes);
    const Ring<QueueEntry>& queue = pipes_[index]->queue;
    for (size_t i = 0; i < queue.Size(); ++i) {
      if (queue[i].kind != EntryKind::Work || queue[i].event.serial < latest) continue;
      const Plan& plan = *queue[i].plan;
      const bool mightTouch = plan.touchesMore && SpaceOf(bytes.begin) == Space::Ub;
      if (!mightTouch && std::ranges::none_of(plan.accesses, conflicts)) continue;
      found = 1U << index;
      latest = queue[i].event.serial;
    }
  }
  return found;
}

}  // namespace ascsim
