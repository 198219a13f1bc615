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

struct QueueEntry {
  enum class Kind : uint8_t { Work, Set, Wait, Barrier, CrossCoreSet, CrossCoreWait, Acquire, Release };

  InstructionEvent event;
  Kind kind;
  uint8_t mode;  // A cross-core flag's mode, or whether a get blocks.
  bool carriesClock;
  Epoch scalarEpoch;
  EventFlag* flag;
  uint64_t ticket;
  Clock dispatchClock;  // What had blocked S by then, if that is news to this pipe.

  const Family* family;  // Null for work that was rejected.
  const void* instruction;
  const Cost* cost;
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
  bool Step(QueueEntry& head, QueueEntry::Kind kind);
  // Has the core look at this pipe again after `delay`.
  void Wake(Cycle delay) { wake_.notify(ToTime(delay)); }

  bool IsFull() const { return queue.Size() >= depth_; }
  bool IsTransferring() const { return transferring_; }
  // When the next instruction finds room in the queue.
  Cycle RoomAt() const { return endTimes_[(pushed_ - depth_) & timeMask_]; }
  QueueEntry& Push() {
    ++pushed_;
    return queue.Push();
  }

  // Everything that this pipe has executed so far.
  void PublishClock(Clock& published) const {
    published.own = clock.own;
    if (published.others != clock.others) [[unlikely]]
      published.others = clock.others;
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
  bool StepWork(QueueEntry& entry);
  bool StepWait(QueueEntry& entry);
  bool StepCrossCoreWait(QueueEntry& entry);
  bool StepAcquire(QueueEntry& entry);
  void StepCrossCoreSet(QueueEntry& entry);
  void StepRelease(QueueEntry& entry);
  void StepBarrier(InstructionEvent& event);

  void Signal(InstructionEvent& event, Token& token) const;
  void Await(InstructionEvent& event, Stall reason, Cycle time, const Cause& cause) const;
  void FinishWork(QueueEntry& entry, Duration duration);
  void EmitAutoSyncs(InstructionEvent& event, PipeSet sources);
  void Retire(const InstructionEvent& event);
  void OnTransferred(const Duration& duration, uint64_t movedBytes, uint64_t hbmBytes) override;
  void OnWake();

  const Pipe pipe_;
  Core& core_;
  Environment& environment_;
  MemorySystem& memory_;
  const uint32_t depth_;
  const bool selfOrdered_;
  sc_core::sc_event wake_;

  Cycle drainedAt_ = 0;
  Cause last_;
  uint32_t pushed_ = 0;
  uint32_t retired_ = 0;
  uint32_t timeMask_;
  std::vector<Cycle> endTimes_;

  // Of the work at the head of the queue.
  bool transferring_ = false;
  UnitFlags::Handover handover_;
};

}  // namespace ascsim
