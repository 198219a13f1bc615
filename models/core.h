// An AI core. Its SystemC thread runs the kernel's own code, which is the scalar unit, and dispatches to the pipes.
#pragma once

#include <array>
#include <memory>
#include <string>

#include "models/cross_core.h"
#include "models/data_cache.h"
#include "models/mapping.h"
#include "models/mutex.h"
#include "models/pipe_unit.h"

namespace ascsim {

class Chip;

inline constexpr unsigned kSerialCoreShift = 48;

// An instruction's position in its core's program.
constexpr uint32_t OrderOf(uint64_t serial) { return static_cast<uint32_t>(serial / kSerialsPerInstruction); }

struct LocalMemory {
  LocalMemory(uint32_t size, uint32_t index) : bytes(size), size(size), index(index) {}
  Mapping<std::byte> bytes;
  uint32_t size;
  uint32_t index;  // Among all of the chip's local memories.
};

class Core final : public sc_core::sc_module {
 public:
  SC_HAS_PROCESS(Core);
  Core(const sc_core::sc_module_name& name, CoreKind kind, uint16_t group, uint16_t subBlock, Chip& chip);

  CoreKind Kind() const { return kind_; }
  const CoreSpec& Spec() const { return spec_; }
  uint16_t Group() const { return group_; }
  uint16_t SubBlock() const { return subBlock_; }
  CoreId Id() const { return id_; }
  std::string Name() const;
  bool Has(Pipe pipe) const { return pipes_[Index(pipe)] != nullptr; }

  // Null where this core cannot reach such a memory.
  std::array<LocalMemory*, kLocalSpaceCount> memories = {};
  DataCache cache;

  // For the chip.
  void BeginLaunch(CoreId id);
  void StartBlock(uint32_t block, Cycle time);
  bool IsIdle() const { return idle_; }
  PlaceId LastPlace() const { return lastPlace_; }
  const PipeUnit* FindPipe(Pipe pipe) const { return pipes_[Index(pipe)].get(); }

  // For the program, on this core's thread. Any of these may let other cores run.
  Cycle Now() const { return time_; }
  void Spend(Cycle cycles) { time_ += cycles; }
  [[gnu::always_inline]] void KeepPace(PlaceId place) {
    if (time_ >= checkpoint_) [[unlikely]]
      PassCheckpoint(place);
  }
  void SyncWithOtherCores();
  // Lets the pipe apply the effects of all that it has been given. That takes no time and orders nothing.
  void LetPipeCatchUp(Pipe pipe) {
    if ((queued_ & Bit(pipe)) != 0) Await({Bit(pipe)});
  }

  [[gnu::always_inline]] Plan& NewPlan() {
    next_->plan.Reset();
    return next_->plan;
  }
  // Dispatches the new plan. Without a family it is counted, but has no effect.
  void Dispatch(const Family* family, const void* instruction, const Cost* cost, PlaceId place);
  // Whether the pipe takes an instruction at once, with nothing to catch up on and nobody listening.
  bool IsClear(Pipe pipe) const { return ((queued_ | behindScalarClock_ | neverClear_) & Bit(pipe)) == 0; }
  // These five are in dispatch.h. The first readies the pipe for an instruction that passes its queue by, if one may.
  bool TakeAtOnce(Pipe pipe);
  // Dispatch for valid work, with a stand-in for the Executor. V must be clear, or have been readied.
  template <class Execute>
  void DispatchToVector(const Family& family, const void* instruction, PlaceId place, Execute execute, bool observed);
  void SetFlag(EventFlag& flag, Pipe from, Pipe to, uint8_t id, PlaceId place);
  void WaitFlag(EventFlag& flag, Pipe from, Pipe to, uint8_t id, PlaceId place);
  void Barrier(Pipe pipe, PlaceId place);
  void BarrierAll(PlaceId place);
  void CrossCoreSet(unsigned mode, Pipe pipe, unsigned id, PlaceId place);
  void CrossCoreWait(unsigned mode, Pipe pipe, unsigned id, PlaceId place);
  void AcquireMutex(Pipe pipe, unsigned id, bool blocking, PlaceId place);
  void ReleaseMutex(Pipe pipe, unsigned id, bool blocking, PlaceId place);
  // A flag pair that the kernel does not have, such as the one that the compiler puts before a scalar access.
  void AutoSync(Pipe from, Pipe to, PlaceId place);
  // Which of the pipes, if any, holds the latest queued instruction that conflicts with such a scalar access.
  PipeSet LatestQueuedConflict(PipeSet pipes, Interval bytes, bool writes) const;
  bool HasQueued() const { return queued_ != 0; }
  // Times and announces something that the scalar unit does itself.
  void RunOnScalar(Label label, const Plan* plan, Cycle busy, Cycle missCycles, bool observed);

  PipeUnit& Scalar() { return *pipes_[Index(Pipe::S)]; }
  void ImportClock(const ChipClock& clock);
  uint32_t QueuedInstructions() const;
  uint64_t LastSerial() const { return serial_; }
  uint32_t NextOrder() const { return OrderOf(serial_) + 1; }
  // The position of the current block's first instruction.
  uint32_t BlockBegan() const { return blockBegan_; }

  // For its pipes.
  [[gnu::always_inline]] void Emit(const InstructionEvent& event, bool observed) {
    environment_.meter.Add(event, *reading_);
    if (!observed) return;
    for (Listener* listener : environment_.listeners) listener->OnInstruction(event);
  }
  EventFlags& Flags() { return flags_; }
  const EventFlags& Flags() const { return flags_; }
  Mutex& MutexOf(unsigned id) { return mutexes_[id]; }
  UnitFlags& Units() { return units_; }
  CrossCoreUnit& CrossCore();
  void MarkRunnable(PipeSet pipes) { runnable_ |= pipes & queued_; }
  // From outside this core's thread: something that these pipes waited for may have happened.
  void Unblock(PipeSet pipes);
  void WakeForCrossCore();

 private:
  using EntryKind = QueueEntry::Kind;
  struct Sync {
    EventFlag* flag;
    PlaceId place;
    Pipe pipe;
    Pipe peer;
    uint8_t id;
  };
  // What the scalar unit is waiting for: that these pipes have room, or are empty.
  struct Need {
    PipeSet pipes = 0;
    bool room = false;
  };

  void Run();
  void EndBlock();
  void Drain(const char* name, Category category, PlaceId place);
  Dispatched Stamp(Label label, Cycle roomAt);
  InstructionEvent BeginAtOnce(Label label, PipeUnit& unit);
  template <class Execute>
  void WorkAtOnce(Label label, const Job& job, Duration duration, Execute execute, bool observed);
  template <EntryKind kKind>
  static constexpr Label LabelOf(Sync sync);
  template <EntryKind kKind>
  void SyncAtOnce(Sync sync, bool observed);
  template <EntryKind kKind>
  void DispatchSync(Sync sync);
  template <EntryKind kKind>
  void DispatchSyncWithCare(Sync sync);

  void Resume(Pipe pipe);
  QueueEntry& Enqueue(Label label, EntryKind kind);
  void QueueWork(Label label, const Job& job);
  void Release(Pipe pipe);
  void Postpone(Pipe pipe);
  void ScalarMayHaveWaited();
  [[gnu::cold]] void PassCheckpoint(PlaceId place);

  bool IsMet(Need need) const;
  void Await(Need need);
  void Advance();
  int EarliestRunnablePipe() const;
  bool StepChosenPipe();
  bool StepPipe(unsigned pipe);
  template <class Trigger>
  void Sleep(const Trigger& trigger);

  const CoreKind kind_;
  const uint16_t group_;
  const uint16_t subBlock_;
  Chip& chip_;
  Environment& environment_;
  const CoreSpec& spec_;
  const bool eager_;
  const Cycle dispatchCycles_ = environment_.spec.scalar.dispatch;
  std::array<std::unique_ptr<PipeUnit>, kPipeCount> pipes_;
  EventFlags flags_;
  std::vector<Mutex> mutexes_;
  UnitFlags units_;
  Task* next_ = environment_.tasks.Take();
  sc_core::sc_event started_;
  sc_core::sc_event needMet_;

  CoreId id_ = 0;
  uint32_t block_ = 0;
  uint32_t blockBegan_ = 0;
  bool idle_ = true;
  Cycle time_ = 0;
  Cycle accountedUntil_ = 0;  // Scalar time up to here has been reported in an event.
  Cycle checkpoint_ = 0;
  uint64_t serial_ = 0;
  PlaceId lastPlace_ = 0;
  PipeSet queued_ = 0;
  PipeSet runnable_ = 0;
  PipeSet behindScalarClock_ = 0;  // Pipes that have not yet been told what last blocked S.
  PipeSet neverClear_ = 0;
  Need need_;
  Meter::Core* reading_ = nullptr;
};

}  // namespace ascsim
