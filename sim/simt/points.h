// Finds the point that a log entry stands for.
#pragma once

#include <vector>

#include "ascsim/simt.h"

namespace ascsim::simt {

class Points {
 public:
  // Programs register theirs as they are loaded.
  static Points& All();

  void Add(Point& point, bool inCallee);
  const Point& Of(uint64_t entry) const {
    const uint64_t number = entry >> kTagShift;
    return *groups_[number / kGroupSize][number % kGroupSize];
  }
  bool HaveDeviceFence() const { return haveDeviceFence_; }

 private:
  // Callees have the lower numbers, in whichever source they are.
  static constexpr uint64_t kGroupSize = uint64_t{1} << (63 - kTagShift);
  std::vector<const Point*> groups_[2];
  bool haveDeviceFence_ = false;
};

inline Address AddressOf(uint64_t entry) { return kWindowBase + entry % kNoMemory; }

template <class Visit>
void ForEachLane(uint32_t lanes, Visit visit) {
  for (; lanes != 0; lanes &= lanes - 1) visit(static_cast<uint32_t>(__builtin_ctz(lanes)));
}

}  // namespace ascsim::simt
