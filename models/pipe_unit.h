// One pipe of a core: an in-order queue with its own time and vector clock.
//
// An instruction that nothing blocks is executed and timed at once, without SystemC. The scheduler is needed only
// while a pipe waits for another core or for GM.
#pragma once

#include <vector>

#include "models/event_flags.h"
#include "models/memory_system.h"
#include "models/ring.h"
#include "models/unit_flags.h"

namespace ascsim {

class PipeUnit final : public sc_core::sc_module, private MemorySystem::Client {
 public:
  SC_HAS_PROCESS(PipeUnit);
  PipeUnit(const sc_core::sc_module_name& name, Pipe pipe, Core& core, Environment& environment, MemorySystem& memory);

  void Reset();

  // Executes the head of the queue. False if it is blocked.
  bool Step();

  // Has the core look at this pipe again after `delay`.
  void Wake(Cycle delay) { wake_.notify(ToTime(delay)); }

  bool IsFull() const { return queue.Size() >= depth_; }
  bool IsTransferring() const { return transferring_; }
  // When the next instruction finds room, if the queue is empty, and behind those in it.
  Cycle Room() const { return *room_; }
  Cycle RoomInQueue() const {
    const size_t index = room_ - rooms_.data() + queue.Size();
    return rooms_[index < depth_ ? index : index - depth_];
  }

  // The steps that most instructions take, in pipe_steps.h. Only a listener needs causes, so `observed` can spare them.
  void Begin(InstructionEvent& event) const;
  // A set, a barrier, or a wait whose flag is raised.
  template <QueueEntry::Kind kKind>
  void StepSync(InstructionEvent& event, EventFlag* flag, bool observed);
  // `execute` checks the instruction and applies its effect, as an Executor does.
  template <class Execute>
  void StepWork(InstructionEvent& event, const Job& job, Duration duration, const UnitFlags::Handover* handover,
                Execute execute, bool observed);

  // Everything that this pipe has executed so far.
  [[gnu::always_inline]] void PublishClock(Clock& published) const {
    // Whole vectors are stored, because the wait loads them at once and would stall on a narrower store.
    std::array<Epoch, kSlotsPerCore> own = clock.own;
    const Epoch slot = Index(pipe_), latest = issued;
    for (Epoch index = 0; index < kSlotsPerCore; ++index) own[index] = index == slot ? latest : own[index];
    published.own = own;
    if (published.others != clock.others) [[unlikely]]
      published.CopyOthers(clock.others);
  }
  void Publish(Token& token) const {
    PublishClock(token.clock);
    token.time = drainedAt_;
    token.cause = last_;
  }

  Ring<QueueEntry> queue;
  Ring<Clock> scalarClocks;  // One for each entry that carries one.
  Clock clock;               // What ends before the next instruction starts.
  Epoch issued = 0;
  Cycle freeAt = 0;

 private:
  bool StepQueued(QueueEntry& entry);
  InstructionEvent Begin(const QueueEntry& entry) const;
  template <QueueEntry::Kind kKind>
  void StepSync(const QueueEntry& entry);
  bool StartWork(const QueueEntry& entry);
  void FinishWork(Task& task, Duration duration);
  bool StepCrossCoreWait(const QueueEntry& entry);
  bool StepAcquire(const QueueEntry& entry);
  void StepCrossCoreSet(const QueueEntry& entry);
  void StepRelease(const QueueEntry& entry);
  void Pop();

  void Signal(InstructionEvent& event, Token& token, bool observed) const;
  void Await(InstructionEvent& event, Stall reason, Cycle time, const Cause& cause) const;
  void Drain(InstructionEvent& event) const;
  Cycle EmitAutoSyncs(PipeSet sources, uint64_t serial, PlaceId place, Cycle dispatched, Cycle ready);
  void Retire(const InstructionEvent& event, bool observed);
  void Retire(const InstructionEvent& event);
  void OnTransferred(const Duration& duration, uint64_t movedBytes, uint64_t hbmBytes) override;
  bool RunNextSlice(const Task& task, const Duration& ofLast);
  void OnWake();

  const Pipe pipe_;
  Core& core_;
  Environment& environment_;
  MemorySystem& memory_;
  const uint32_t depth_;
  const bool selfOrdered_;
  const SyncSpec spec_;
  sc_core::sc_event wake_;

  Cycle drainedAt_ = 0;
  Cause last_;
  std::vector<Cycle> rooms_;  // When each slot of the chip's queue is free again. They are taken in turn.
  Cycle* room_ = rooms_.data();
  Cycle* const lastRoom_ = &rooms_.back();

  // Of the work at the head of the queue.
  bool transferring_ = false;
  InstructionEvent working_;
  UnitFlags::Handover handover_;
  Slice slice_;
  Duration sliced_;  // Of the slices that are over.
};

}  // namespace ascsim
