// Applies every instruction and scalar access to memory, with all checks around it.
#pragma once

#include <functional>
#include <vector>

#include "ascsim/runtime.h"
#include "sim/check/backlog.h"
#include "sim/check/bounds.h"
#include "sim/check/coherence.h"
#include "sim/check/never_written.h"
#include "sim/check/signals.h"
#include "sim/check/suspects.h"

namespace ascsim {

inline constexpr PipeSet kAutoSyncedPipes = Bit(Pipe::V) | Bit(Pipe::Mte2) | Bit(Pipe::Mte3);

class Checker final : public Executor {
 public:
  struct Rules {
    bool autoSync = true;
    bool handsOver = false;    // Its cores may run different code, and pass data to each other.
    bool polls = false;        // Some loop of the kernel waits for GM to change.
    bool flushesAtEnd = true;  // The scalar caches are written back when the kernel ends.
    uint32_t usableUbBytes = ~0U;
  };

  Checker(Environment& environment, const GlobalMemory& gm, uint64_t threads);

  void BeginLaunch(const std::vector<Core*>& cores, Rules rules);
  void PrepareBlock(const Core& core) { shadows_.Clear(core); }
  std::vector<Finding> EndLaunch(bool completed);

  // At dispatch. False if the instruction must have no effect.
  [[gnu::always_inline]] bool Admits(const Core& core, Plan& plan, PlaceId place) {
    if (!plan.problems.empty() && !ReportProblems(core, plan, place)) [[unlikely]]
      return false;
    bool admitted = true;
    for (const Access& access : plan.accesses) {
      if (bounds_.Admits(core, access, place)) [[likely]]
        continue;
      admitted = false;
      skippedWork_ = true;
    }
    return admitted;
  }
  // Whether the plan is like most: valid vector work on unbroken runs of UB, all known to have been written.
  bool IsPlain(const Core& core, const Plan& plan);

  Executed Execute(const Execution& execution) override;
  template <bool kPlain>
  Executed ExecuteAs(const Execution& execution);

  void* AccessScalar(Core& core, Operand operand, uint32_t bytes, ScalarMode mode, PlaceId place);
  // The same where the caller knows more, in scalar_steps.h.
  void* AccessScalarIn(Space space, Core& core, Operand operand, uint32_t bytes, ScalarMode mode, PlaceId place,
                       bool observed);
  // All lines if there is no address.
  void CleanDataCache(Core& core, std::optional<Address> address, PlaceId place);
  void DeclareBuffer(const Core& core, const char* label, Interval bytes, PlaceId place);
  const void* Peek(const Core& core, Interval bytes);
  void EndBacklog() { backlog_.EndLaunch(); }
  // One of these must come before any look at memory that is not made through the checker.
  void FinishBacklog() { backlog_.FinishAll(); }
  void FinishBacklog(const Core& core) { backlog_.Finish(core.Id()); }

  // For SIMT threads, in checker_threads.cpp. They make their accesses first, and hand over the footprints in bulk.
  struct ThreadOrder {
    ChipClock acquired;     // What had been released when they last polled, or used an atomic's result.
    bool releases = false;  // They have passed a fence since they last handed over.
  };
  struct ThreadRun {
    Interval bytes;
    AccessMode mode;
    bool changedMemory;
    bool unfenced;
  };
  // Gives the bytes around the access that need no further check, or nothing if it must not be made.
  std::optional<Interval> AdmitThreadAccess(const Core& core, Interval bytes, AccessMode mode, PlaceId place,
                                            const std::function<std::string()>& nameThread);
  void BeginThreadAccesses(const Execution& execution, const ThreadOrder& order);
  void TrackThreadAccess(const ThreadRun& run, PlaceId place, const ThreadOrder& order);
  void EndThreadAccesses(const ThreadOrder& order);
  const ChipClock& ReleasedByThreads() const { return releasedByThreads_; }
  // A volatile access of the scalar unit while threads run: a store releases to them, and a load acquires.
  void SignalThreads(Core& core, Interval bytes, bool writes);
  Shadows& AllShadows() { return shadows_; }

  // The kernel makes a scalar store only after AccessScalar has returned, so a race on it is judged at the next call.
  [[gnu::always_inline]] void SettleScalarStore() {
    if (!suspects_.IsEmpty()) [[unlikely]]
      suspects_.Report(raceReporter_);
  }

 private:
  class CoreMachine final : public Machine {
   public:
    explicit CoreMachine(Checker& checker) : checker_(checker) {}
    [[gnu::always_inline]] void Prepare(PlaceId place) {
      place_ = place;
      extraCycles = extraInstructions = 0;
    }
    bool Touch(const Access& access) override;
    const Cost& CostOf(const Opcode& opcode, DataType type) override;

   private:
    Checker& checker_;
    PlaceId place_ = 0;
  };

  // Looking a core's memories up takes a long chain of loads, so those of the last core stay at hand.
  [[gnu::always_inline]] void FocusOn(const Core& core) {
    if (focus_ != &core) [[unlikely]]
      MoveFocus(core);
  }
  void MoveFocus(const Core& core);
  static Record RecordOf(const Core& core, Pipe pipe, Epoch epoch, uint32_t order, PlaceId place, AccessMode mode) {
    return {.epoch = epoch, .order = order, .place = place, .core = core.Id(), .pipe = pipe, .mode = mode};
  }
  void Track(const Core& core, const Access& access, Accessor& accessor);
  void TrackInGm(const Core& core, const Access& access, Accessor& accessor);
  void AddToGmHistory(const Core& core, const Access& access, Accessor& accessor);
  void TrackShared(const Access& access, Accessor& accessor);
  void TrackForInstruction(const Access& access);
  bool AutoSyncCovers(const Core& core, const Record& earlier, const Accessor& accessor) const;
  Accessor AccessorFor(const Execution& execution, const Access& access) const;
  void MeetOwnReads(const Execution& execution);
  void TrackRun(const Core& core, LocalShadow& shadow, Space space, Interval offsets, const Accessor& accessor);
  void AddToHistory(const Core& core, LocalShadow& shadow, Space space, Interval offsets, Accessor& accessor);
  void MeetUnordered(const Core& core, const Record& earlier, Accessor& accessor, Space space, Interval offsets);
  bool Postpone(const Execution& execution);
  void ReportOutcome(const Execution& execution);
  [[gnu::cold]] void* RefuseScalar(Core& core, uint32_t bytes);
  [[gnu::cold]] void ReportUnreachable(const Core& core, Space space, PlaceId place);
  const Plan* ScalarPlan(Interval bytes, AccessMode mode, Category category);
  bool Meet(const Core& core, const Record& earlier, Accessor& accessor, Space space, Interval offsets);
  void Suspect(const Core& core, const Record& earlier, Accessor& accessor, Interval bytes);
  bool ReportProblems(const Core& core, const Diagnosis& diagnosis, PlaceId place);

  bool Polls(PlaceId place) const { return rules_.polls && environment_.places.Polls(place); }
  Signals::Acquired AcquireSignals(const Footprint& footprint);

  void AutoSyncScalar(Core& core, PipeSet pipes, PlaceId place);
  Cycle AccessThroughCache(Core& core, const Accessor& accessor, Interval bytes, bool polls);

  Environment& environment_;
  Shadows shadows_;
  GmHistory gmHistory_;
  BoundsCheck bounds_;
  RaceReporter raceReporter_;
  NeverWrittenCheck neverWritten_;
  CoherenceCheck coherence_;
  Backlog backlog_;
  Rules rules_;
  bool skippedWork_ = false;
  Signals signals_;
  ChipClock releasedByThreads_;

  // Of the instruction being executed.
  const Core* focus_ = nullptr;
  LocalShadow* ub_ = nullptr;
  CoreMachine machine_{*this};
  const Execution* execution_ = nullptr;  // Unless its plan is plain.
  PipeSet autoSynced_ = 0;
  Suspects suspects_;
  Plan scalarPlan_;
  std::vector<std::max_align_t> scratch_;
};

inline std::byte* HostMemory(const Core& core, Space space, Address address) {
  if (space == Space::Gm) return reinterpret_cast<std::byte*>(address);
  return core.memories[Index(space)]->bytes.Data() + OffsetOf(address);
}
inline std::byte* HostMemory(const Core& core, Address address) { return HostMemory(core, SpaceOf(address), address); }

}  // namespace ascsim
