// A launch of random programs on a toy chip, as a stream of events that keeps every rule of isa/events.h. Like the
// simulator's, an instruction's event may come long after those of instructions that were dispatched later.
#pragma once

#include <deque>
#include <map>
#include <random>

#include "traces/listeners/recorder.h"

namespace ascsim::test {

class ToyLaunch {
 public:
  static constexpr CoreId kCores = 3;
  static constexpr const char* kRegion = "step";

  // Each step of the programs has a line of its own, counted from 1. The work on `slowLine` takes one cycle more.
  ToyLaunch(uint64_t seed, uint32_t steps, uint32_t slowLine = 0);

  // Feeds a whole launch to each listener.
  void Play(const std::vector<Listener*>& listeners);
  Recording Record(const std::vector<Listener*>& others = {});

  Places places;
  Locator locator{places};
  LaunchInfo info;
  Cycle cycles = 0;
  std::vector<InstructionEvent> instructions;  // In the order of their events.
  std::map<Counts, uint64_t> entries;          // Into kRegion, by what they issued.

 private:
  struct Lane {
    std::vector<Cycle> ends;
    std::deque<InstructionEvent> unreported;
  };
  struct Core {
    Cycle time = 0;
    uint64_t serial = 0;
    std::array<Lane, kPipeCount> lanes;
    bool isInRegion = false;
    Counts issued = {};
  };

  uint64_t Below(uint64_t limit) { return random_() % limit; }
  PlaceId PlaceOf(CoreId core, uint32_t line);
  InstructionEvent Issue(CoreId core, Pipe pipe, Category category, uint32_t line, Cycle busy,
                         const InstructionEvent* set = nullptr, bool crossCore = false);
  void ReportUpTo(CoreId core, Pipe pipe, uint64_t serial);
  void ToggleRegion(CoreId core);

  std::mt19937_64 random_;
  std::array<Core, kCores> cores_;
  std::deque<Frame> frames_;
  std::deque<Site> sites_;
  std::multimap<size_t, RegionEvent> regions_;  // By the number of instruction events before them.
};

}  // namespace ascsim::test
