// What a set of instructions did and what it cost. Cores, regions, functions and lines each have one.
#pragma once

#include <array>

#include "isa/events.h"
#include "isa/plan.h"

namespace ascsim {

// Category::Other is timed, but is not one of the counts.
inline constexpr unsigned kCountedCategories = Index(Category::Other);
using Counts = std::array<uint64_t, kCategoryCount>;

// The names that reports use: "scalar_gm_reads", "queue_full".
const char* KeyOf(Category category);
const char* KeyOf(Stall stall);
const char* NameOf(Stall stall);
const char* NameOf(CoreKind kind);

inline constexpr std::array<Pipe, kPipeCount> kPipes = {Pipe::S,    Pipe::V,    Pipe::M,  Pipe::Mte1,
                                                        Pipe::Mte2, Pipe::Mte3, Pipe::Fix};

struct PipeTime {
  Cycle busy = 0;
  Cycle inFlight = 0;  // With work begun and not yet complete, however the pipe spent that time.
  std::array<Cycle, kStallCount> stalled = {};

  Cycle Stalled() const;
  Cycle Total() const { return busy + Stalled(); }
  Stall MainStall() const;
};

struct Arithmetic {
  uint64_t operations = 0;
  uint64_t slots = 0;     // The operations that the instructions had room for.
  double peakCycles = 0;  // What the operations would take in full instructions with no start-up.
};

struct Traffic {
  uint64_t requested = 0;
  uint64_t moved = 0;  // After rounding to whole requests.

  [[gnu::always_inline]] void Add(const InstructionEvent& event) {
    requested += event.plan->work.bytes;
    moved += std::max(event.movedBytes, event.plan->work.bytes);
  }
  Traffic& operator+=(const Traffic& other);
};

struct Tally {
  Counts counts = {};
  Counts automatic = {};  // Added by auto-sync.
  std::array<PipeTime, kPipeCount> pipes = {};
  Arithmetic vector;
  Arithmetic cube;
  Traffic gmRead;
  Traffic gmWritten;
  uint64_t hbmBytes = 0;
  Cycle critical = 0;  // Cycles of the critical path.

  [[gnu::always_inline]] void Add(const InstructionEvent& event) {
    (event.automatic ? automatic : counts)[Index(event.category)] += event.instructions;
    PipeTime& scalar = pipes[Index(Pipe::S)];
    PipeTime& pipe = pipes[Index(event.pipe)];
    scalar.busy += event.scalarBusy;
    scalar.stalled[Index(Stall::QueueFull)] += event.queueStall;
    // Naming a barrier's only reason gives the sum a fixed address.
    const Stall reason = event.category == Category::Barrier ? Stall::Barrier : event.stall;
    if (reason != Stall::None) pipe.stalled[Index(reason)] += event.start - event.ready;
    // A barrier does no work of its own: it holds its pipe while earlier instructions finish.
    Cycle& held = event.category == Category::Barrier ? pipe.stalled[Index(Stall::Barrier)] : pipe.busy;
    held += event.end - event.start - event.slowedCycles;
    if (event.slowedCycles != 0) pipe.stalled[Index(event.slowedBy)] += event.slowedCycles;
    if (event.category <= Category::Cube && event.plan != nullptr) {
      pipe.inFlight += event.inFlight;
      AddWork(event);
    }
  }

  Tally& operator+=(const Tally& other);

  const PipeTime& On(Pipe pipe) const { return pipes[Index(pipe)]; }
  uint64_t Instructions() const;
  PipeTime AllPipes() const;
  Cycle Busy() const { return AllPipes().busy; }
  Cycle Stalled() const { return AllPipes().Stalled(); }
  // The cycles in which the pipe had an instruction under way, which is what the vendor's profiler counts.
  Cycle Active(Pipe pipe) const;

 private:
  [[gnu::always_inline]] void AddWork(const InstructionEvent& event) {
    const Work& work = event.plan->work;
    if (event.category == Category::Dma) {
      if (work.from == Space::Gm) gmRead.Add(event);
      if (work.to == Space::Gm) gmWritten.Add(event);
      hbmBytes += event.hbmBytes;
      return;
    }
    if (work.sliced != nullptr) [[unlikely]] {
      gmRead += {work.threadTraffic.read, work.threadTraffic.readInLines};
      gmWritten += {work.threadTraffic.written, work.threadTraffic.writtenInLines};
      hbmBytes += event.hbmBytes;
    }
    Arithmetic& unit = event.category == Category::Cube ? cube : vector;
    unit.operations += work.operations;
    unit.slots += work.slots;
  }
};

}  // namespace ascsim
