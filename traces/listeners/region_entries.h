// The counts of each single entry into a region, grouped where they are equal.
//
// An instruction that waits in a queue has its event after the region that issued it was left. So entering or leaving
// takes a snapshot of the core's counts, and the snapshot is used once the instructions before it have all come in.
#pragma once

#include <deque>
#include <string>
#include <vector>

#include "traces/record.h"

namespace ascsim {

class RegionEntries {
 public:
  void Begin(const LaunchInfo& launch);
  // `counts` are those of all the core's events so far.
  void Add(const RegionEvent& event, const Counts& counts);
  void Add(const InstructionEvent& event) {
    if (event.serial <= cores_[event.core].lastBoundary) [[unlikely]]
      AddLate(event);
  }
  // In the order of first entry, with empty tallies.
  std::vector<RegionRow> Finish();

 private:
  struct Boundary {
    RegionEvent event;  // `queued` counts down.
    Counts counts;
  };
  struct OpenEntry {
    size_t row;
    Cycle time;
    Counts counts;
  };
  struct Core {
    uint64_t lastBoundary = 0;
    std::deque<Boundary> incomplete;
    std::vector<OpenEntry> open;
  };
  void AddLate(const InstructionEvent& event);
  void UseCompleteBoundaries(Core& core);
  void Enter(Core& core, const Boundary& boundary);
  void Leave(Core& core, const Boundary& boundary);

  std::vector<Core> cores_;
  std::vector<RegionRow> rows_;
};

}  // namespace ascsim
