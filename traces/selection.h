// The part of a run whose single instructions are drawn, in the trace and on the page.
#pragma once

#include <algorithm>
#include <string>
#include <vector>

#include "traces/cores.h"

namespace ascsim {

// When S began the work that led to this instruction.
inline Cycle DispatchBegin(const InstructionEvent& event) {
  return event.dispatched - event.queueStall - event.scalarBusy;
}

struct Selection {
  struct Range {
    uint64_t first = 0;
    uint64_t last = ~uint64_t{0};
    bool Has(uint64_t value) const { return first <= value && value <= last; }
  };

  // "aiv0-3" goes by the numbers in the cores' names. A bare number is a cube core with its vector cores.
  struct Cores {
    enum class Sort : uint8_t { Groups, Cube, Vector };
    Sort sort = Sort::Groups;
    Range numbers;

    bool Has(const CoreInfo& core) const {
      if (sort == Sort::Groups || core.kind == CoreKind::Coupled) return numbers.Has(core.group);
      return (sort == Sort::Cube) == (core.kind == CoreKind::Cube) && numbers.Has(NumberOf(core));
    }
  };

  std::vector<Cores> cores;  // Empty for all.
  Range launches;
  Range cycles;  // Since the start of each launch.

  bool Has(const CoreInfo& core) const {
    return cores.empty() || std::ranges::any_of(cores, [&](const Cores& some) { return some.Has(core); });
  }
  bool Touches(Cycle begin, Cycle end) const { return end >= cycles.first && begin <= cycles.last; }
};

// Shares out a limit on the number of things drawn. Cores run far ahead of each other, so first come, first served
// would leave some with nothing: half is reserved in equal parts, and the rest is common.
class Budget {
 public:
  explicit Budget(uint64_t limit) : common_(limit) {}

  void BeginLaunch(const LaunchInfo& launch, const Selection& selection, uint64_t launchIndex) {
    for (const Share& share : shares_) common_ += share.left;
    shares_.assign(launch.cores.size(), {});
    const auto isChosen = [&](const CoreInfo& core) {
      return selection.launches.Has(launchIndex) && selection.Has(core);
    };
    const auto chosen = static_cast<uint64_t>(std::ranges::count_if(launch.cores, isChosen));
    const uint64_t each = chosen == 0 ? 0 : common_ / 2 / chosen;
    common_ -= each * chosen;
    for (size_t i = 0; i < shares_.size(); ++i) {
      if (isChosen(launch.cores[i])) shares_[i] = {each, true};
    }
  }

  bool IsChosen(CoreId core) const { return shares_[core].isChosen; }

  // The core must have been chosen. Once this fails for a core, it does so for the rest of the launch.
  bool Take(CoreId core) {
    uint64_t& left = shares_[core].left > 0 ? shares_[core].left : common_;
    if (left == 0) {
      ++refused_;
      return false;
    }
    --left;
    return true;
  }
  uint64_t Refused() const { return refused_; }

 private:
  struct Share {
    uint64_t left = 0;
    bool isChosen = false;
  };
  std::vector<Share> shares_;
  uint64_t common_;
  uint64_t refused_ = 0;
};

}  // namespace ascsim
