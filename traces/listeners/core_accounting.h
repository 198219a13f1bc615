// Counts and cycles by core, and bytes by path. Every run has this, so it does as little as it can for each event.
#pragma once

#include <vector>

#include "traces/record.h"

namespace ascsim {

class CoreAccounting {
 public:
  void Begin(const LaunchInfo& launch);

  [[gnu::always_inline]] void Add(const InstructionEvent& event) {
    Core& core = cores_[event.core];
    core.tally.Add(event);
    core.end = std::max(core.end, event.done);
  }
  // These events need AddRare as well.
  static bool IsRare(const InstructionEvent& event) {
    return event.category == Category::Dma || event.stall == Stall::OtherCore;
  }
  void AddRare(const InstructionEvent& event);

  const Counts& CountsOf(CoreId core) const { return cores_[core].tally.counts; }
  // The latest cycle that any instruction has reached.
  Cycle End() const;
  // `launch.cycles` must be set.
  void Finish(LaunchRecord& launch, bool listCores) const;

 private:
  struct Core {
    Tally tally;
    Cycle end = 0;
    std::array<Cycle, kPipeCount> waitedForOtherKind = {};
  };
  struct Path {
    uint64_t transfers = 0;
    Traffic bytes;
  };

  std::vector<CoreInfo> infos_;
  std::vector<Core> cores_;
  std::array<std::array<Path, kSpaceCount>, kSpaceCount> paths_;  // [from][to]
};

}  // namespace ascsim
