// How the scalar unit hands over the instructions that must go through a queue, and the rarer syncs.
#include <fmt/core.h>

#include <bit>
#include <cstring>
#include <functional>
#include <utility>

#include "models/dispatch.h"

namespace ascsim {

[[gnu::always_inline]] inline QueueEntry& Core::Enqueue(Label label, EntryKind kind) {
  PipeUnit& unit = *pipes_[Index(label.pipe)];
  if (unit.IsFull()) [[unlikely]]
    Await({Bit(label.pipe), /*room=*/true});
  time_ += dispatchCycles_;
  const Cycle roomAt = unit.RoomInQueue();

  QueueEntry& entry = unit.queue.Push();
  static_cast<Dispatched&>(entry) = Stamp(label, roomAt);
  entry.kind = kind;
  entry.carriesClock = (behindScalarClock_ & Bit(label.pipe)) != 0;
  if (entry.carriesClock) {
    unit.scalarClocks.Push() = Scalar().clock;
    behindScalarClock_ &= ~Bit(label.pipe);
  }
  return entry;
}

[[gnu::noinline]] void Core::Resume(Pipe pipe) {
  MarkRunnable(Bit(pipe));
  if (runnable_ != 0 && eager_) Advance();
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
[[gnu::always_inline]] inline void Core::Release(Pipe pipe) {
  if ((queued_ & Bit(pipe)) != 0 || !(eager_ || pipe == Pipe::S)) return Postpone(pipe);
  if (!pipes_[Index(pipe)]->Step()) queued_ |= Bit(pipe);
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

[[gnu::noinline]] void Core::ScalarMayHaveWaited() {
  if ((queued_ & Bit(Pipe::S)) != 0) Await({Bit(Pipe::S)});
  accountedUntil_ = time_ = Scalar().freeAt;
  behindScalarClock_ = ~Bit(Pipe::S);
}

void Core::ImportClock(const ChipClock& clock) {
  Scalar().clock.Import(id_, clock);
  behindScalarClock_ = ~Bit(Pipe::S);
}

template <Core::EntryKind kKind>
[[gnu::noinline]] void Core::DispatchSyncWithCare(Sync sync) {
  if ((kKind != EntryKind::Wait || !sync.flag->raised.IsEmpty()) && TakeAtOnce(sync.pipe))
    return SyncAtOnce<kKind>(sync, environment_.isObserved);
  Enqueue(LabelOf<kKind>(sync), kKind).flag = sync.flag;
  Release(sync.pipe);
}
template void Core::DispatchSyncWithCare<QueueEntry::Kind::Set>(Sync sync);
template void Core::DispatchSyncWithCare<QueueEntry::Kind::Wait>(Sync sync);
template void Core::DispatchSyncWithCare<QueueEntry::Kind::Barrier>(Sync sync);

[[gnu::noinline]] void Core::QueueWork(Label label, const Job& job) {
  QueueEntry& entry = Enqueue(label, EntryKind::Work);
  Task& task = *(entry.task = std::exchange(next_, environment_.tasks.Take()));
  task.job = job;
  // The caller's copy dies when we return.
  if (job.family != nullptr) {
    const size_t size = CeilDiv(job.family->size, sizeof(std::max_align_t));
    if (task.storage.size() < size) task.storage.resize(size);
    task.job.instruction = std::memcpy(task.storage.data(), job.instruction, job.family->size);
  }
  Release(label.pipe);
}

[[gnu::noinline]] void Core::Dispatch(const Family* family, const void* instruction, const Cost* cost, PlaceId place) {
  const Work& work = next_->plan.work;
  const Label label{work.opcode->name, place, work.category, work.pipe};
  const Job job{family, instruction, cost, Scalar().issued};
  if (family == nullptr || work.ReachesGm() || next_->plan.unitFlag != UnitFlag::Off || !TakeAtOnce(work.pipe))
    return QueueWork(label, job);
  WorkAtOnce(label, job, environment_.costs.Price(work, *cost),
             std::bind_front(&Executor::Execute, environment_.executor), environment_.isObserved);
}

[[gnu::noinline]] void Core::AutoSync(Pipe from, Pipe to, PlaceId place) {
  EventFlag& flag = flags_.Get(from, to, kAutoSyncId);
  SetFlag(flag, from, to, kAutoSyncId, place);
  WaitFlag(flag, from, to, kAutoSyncId, place);
}

void Core::BarrierAll(PlaceId place) { Drain("PipeBarrier<PIPE_ALL>", Category::Barrier, place); }

void Core::Drain(const char* name, Category category, PlaceId place) {
  time_ += dispatchCycles_;
  InstructionEvent event = Stamp({name, place, category, Pipe::S}, 0).Event(id_);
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
  Emit(event, environment_.isObserved);
  ScalarMayHaveWaited();
}

void Core::CrossCoreSet(unsigned mode, Pipe pipe, unsigned id, PlaceId place) {
  QueueEntry& entry = Enqueue({"CrossCoreSetFlag", place, Category::SetFlag, pipe, pipe, static_cast<uint8_t>(id)},
                              EntryKind::CrossCoreSet);
  entry.mode = mode;
  Release(pipe);
}

void Core::CrossCoreWait(unsigned mode, Pipe pipe, unsigned id, PlaceId place) {
  QueueEntry& entry = Enqueue({"CrossCoreWaitFlag", place, Category::WaitFlag, pipe, pipe, static_cast<uint8_t>(id)},
                              EntryKind::CrossCoreWait);
  entry.mode = mode;
  Release(pipe);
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
  QueueEntry& entry =
      Enqueue({"GetBuf", place, Category::WaitFlag, pipe, pipe, static_cast<uint8_t>(id)}, EntryKind::Acquire);
  entry.mode = blocking ? 1 : 0;
  entry.ticket = mutex.nextTicket;
  Release(pipe);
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
  QueueEntry& entry =
      Enqueue({"RlsBuf", place, Category::SetFlag, pipe, pipe, static_cast<uint8_t>(id)}, EntryKind::Release);
  entry.ticket = mutex.nextTicket++;
  Release(pipe);
}

[[gnu::noinline]] PipeSet Core::LatestQueuedConflict(PipeSet pipes, Interval bytes, bool writes) const {
  const Footprint scalar{bytes.begin, {bytes.Size()}};
  const auto conflicts = [&](const Access& access) {
    return (writes || access.Writes()) && access.footprint.Overlaps(scalar);
  };
  const auto isOfCApi = [&](const Access& access) { return environment_.places.InCApi(access.place); };
  PipeSet found = 0;
  uint64_t latest = 0;
  for (pipes &= queued_; pipes != 0; pipes &= pipes - 1) {
    const int index = std::countr_zero(pipes);
    const Ring<QueueEntry>& queue = pipes_[index]->queue;
    for (size_t i = 0; i < queue.Size(); ++i) {
      if (queue[i].kind != EntryKind::Work || queue[i].serial < latest) continue;
      const Plan& plan = queue[i].task->plan;
      const bool mightTouch = plan.work.sliced != nullptr || (plan.touchesMore && SpaceOf(bytes.begin) == Space::Ub);
      if (!mightTouch && std::ranges::none_of(plan.accesses, conflicts)) continue;
      if (environment_.places.InCApi(queue[i].label.place) || std::ranges::any_of(plan.accesses, isOfCApi)) continue;
      found = 1U << index;
      latest = queue[i].serial;
    }
  }
  return found;
}

}  // namespace ascsim
