// One pipe of a core: an in-order queue with its own time and vector clock.
//
// An instruction that nothing blocks is executed and timed at once, without SystemC. The scheduler is needed only
// while a pipe waits for another core or for GM.
#pragma once

#include <memory>
#include <vector>

#include "models/event_flags.h"
#include "models/memory_system.h"
#include "models/ring.h"
#include "models/unit_flags.h"

namespace ascsim {

// What a pipe needs to execute an instruction that is not a sync.
struct Job {
  const Family* family;  // Null for work that was rejected.
  const void* instruction;
  const Cost* cost;
  Epoch scalarEpoch;
};

struct QueueEntry {
  enum class Kind : uint8_t { Work, Set, Wait, Barrier, CrossCoreSet, CrossCoreWait, Acquire, Release };

  InstructionEvent event;
  Kind kind;
  uint8_t mode;  // A cross-core flag's mode, or whether a get blocks.
  bool carriesClock;
  EventFlag* flag;
  uint64_t ticket;
  Job job;
  Clock dispatchClock;  // What had blocked S by then, if that is news to this pipe.

  std::unique_ptr<Plan> plan;
  std::vector<std::max_align_t> storage;  // Holds the instruction if it has to wait.
};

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
  void StepSet(InstructionEvent& event, EventFlag& flag, bool observed);
  void StepWait(InstructionEvent& event, EventFlag& flag, bool observed);
  void StepBarrier(InstructionEvent& event, bool observed);
  // `execute` checks the instruction and applies its effect, as an Executor does.
  template <class Execute>
  void StepWork(InstructionEvent& event, const Job& job, Duration duration, const UnitFlags::Handover* handover,
                Execute execute, bool observed);

  // Everything that this pipe has executed so far.
  [[gnu::always_inline]] void PublishClock(Clock& published) const {
    published.own = clock.own;
    if (published.others != clock.others) [[unlikely]]
      published.CopyOthers(clock.others);
    published[pipe_] = issued;
  }
  void Publish(Token& token) const {
    PublishClock(token.clock);
    token.time = drainedAt_;
    token.cause = last_;
  }

  Ring<QueueEntry> queue;
  Clock clock;  // What ends before the next instruction starts.
  Epoch issued = 0;
  Cycle freeAt = 0;

 private:
  bool StepQueued(QueueEntry& entry);
  bool StartWork(QueueEntry& entry);
  void FinishWork(QueueEntry& entry, Duration duration);
  bool StepCrossCoreWait(QueueEntry& entry);
  bool StepAcquire(QueueEntry& entry);
  void StepCrossCoreSet(QueueEntry& entry);
  void StepRelease(QueueEntry& entry);

  void Signal(InstructionEvent& event, Token& token, bool observed) const;
  void Await(InstructionEvent& event, Stall reason, Cycle time, const Cause& cause) const;
  void Drain(InstructionEvent& event) const;
  Cycle EmitAutoSyncs(PipeSet sources, uint64_t serial, PlaceId place, Cycle dispatched, Cycle ready);
  void Retire(const InstructionEvent& event, bool observed);
  void Retire(const InstructionEvent& event);
  void OnTransferred(const Duration& duration, uint64_t movedBytes, uint64_t hbmBytes) override;
  bool RunNextSlice(QueueEntry& entry, const Duration& ofLast);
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
  UnitFlags::Handover handover_;
  Slice slice_;
  Duration sliced_;  // Of the slices that are over.
};

}  // namespace ascsim
