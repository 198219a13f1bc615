// How the scalar unit hands the commonest instructions to the pipes. One that nothing blocks passes the queue by.
#pragma once

#include "models/pipe_steps.h"

namespace ascsim {

// Gives the instruction its place in the program, and accounts for the scalar time since the last one.
[[gnu::always_inline]] inline Dispatched Core::Stamp(Label label, Cycle roomAt) {
  const Cycle arrived = time_;
  const Cycle scalarBusy = arrived - accountedUntil_;
  const Cycle dispatched = accountedUntil_ = time_ = std::max(arrived, roomAt);
  lastPlace_ = label.place;
  return {label, serial_ += kSerialsPerInstruction, scalarBusy, dispatched - arrived, dispatched};
}

[[gnu::always_inline]] inline bool Core::TakeAtOnce(Pipe pipe) {
  if ((queued_ & Bit(pipe)) != 0 || !(eager_ || pipe == Pipe::S)) return false;
  if ((behindScalarClock_ & Bit(pipe)) != 0) {
    pipes_[Index(pipe)]->clock.Join(Scalar().clock);
    behindScalarClock_ &= ~Bit(pipe);
  }
  return true;
}

// The pipe must be free, and know the scalar unit's clock.
[[gnu::always_inline]] inline InstructionEvent Core::BeginAtOnce(Label label, PipeUnit& unit) {
  const Cycle roomAt = unit.Room();
  time_ += dispatchCycles_;
  InstructionEvent event = Stamp(label, roomAt).Event(id_);
  unit.Begin(event);
  return event;
}

template <class Execute>
[[gnu::always_inline]] inline void Core::WorkAtOnce(Label label, const Job& job, Duration duration, Execute execute,
                                                    bool observed) {
  PipeUnit& unit = *pipes_[Index(label.pipe)];
  InstructionEvent event = BeginAtOnce(label, unit);
  event.plan = &next_->plan;
  unit.StepWork(event, job, duration, nullptr, execute, observed);
}

template <class Execute>
[[gnu::always_inline]] inline void Core::DispatchToVector(const Family& family, const void* instruction, PlaceId place,
                                                          Execute execute, bool observed) {
  const Work& work = next_->plan.work;
  WorkAtOnce({work.opcode->name, place, Category::Vector, Pipe::V}, {&family, instruction, nullptr, Scalar().issued},
             environment_.PriceOnVector(work, place), execute, observed);
}

template <Core::EntryKind kKind>
constexpr Label Core::LabelOf(Sync sync) {
  const char* name = kKind == EntryKind::Barrier ? "PipeBarrier" : kKind == EntryKind::Set ? "SetFlag" : "WaitFlag";
  return {name, sync.place, CategoryOf(kKind), sync.pipe, sync.peer, sync.id};
}

template <Core::EntryKind kKind>
[[gnu::always_inline]] inline void Core::SyncAtOnce(Sync sync, bool observed) {
  PipeUnit& unit = *pipes_[Index(sync.pipe)];
  InstructionEvent event = BeginAtOnce(LabelOf<kKind>(sync), unit);
  unit.StepSync<kKind>(event, sync.flag, observed);
  if (kKind == EntryKind::Set && queued_ != 0) [[unlikely]]
    Resume(sync.peer);
}

template <Core::EntryKind kKind>
[[gnu::always_inline]] inline void Core::DispatchSync(Sync sync) {
  if (!IsClear(sync.pipe) || (kKind == EntryKind::Wait && sync.flag->raised.IsEmpty())) [[unlikely]]
    return DispatchSyncWithCare<kKind>(sync);
  SyncAtOnce<kKind>(sync, /*observed=*/false);
}

[[gnu::always_inline]] inline void Core::SetFlag(EventFlag& flag, Pipe from, Pipe to, uint8_t id, PlaceId place) {
  flag.CountSet(place, environment_.findings);
  DispatchSync<EntryKind::Set>({&flag, place, from, to, id});
}

[[gnu::always_inline]] inline void Core::WaitFlag(EventFlag& flag, Pipe from, Pipe to, uint8_t id, PlaceId place) {
  ++flag.waits;
  DispatchSync<EntryKind::Wait>({&flag, place, to, from, id});
  if (to == Pipe::S) [[unlikely]]
    ScalarMayHaveWaited();
}

[[gnu::always_inline]] inline void Core::Barrier(Pipe pipe, PlaceId place) {
  DispatchSync<EntryKind::Barrier>({nullptr, place, pipe, pipe, 0});
}

[[gnu::always_inline]] inline void Core::RunOnScalar(Label label, const Plan* plan, Cycle busy, Cycle missCycles,
                                                     bool observed) {
  InstructionEvent event = Stamp(label, 0).Event(id_);
  event.plan = plan;
  event.ready = event.dispatched;
  event.start = event.ready + missCycles;
  if (missCycles != 0) event.stall = Stall::CacheMiss;
  Scalar().freeAt = accountedUntil_ = time_ = event.end = event.done = event.start + busy;
  Emit(event, observed);
}

}  // namespace ascsim
