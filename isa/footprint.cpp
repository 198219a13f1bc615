#include "isa/footprint.h"

#include <array>
#include <vector>

namespace ascsim {

Shape Shape::Coalesced() const {
  std::array repeats = {inner, middle, outer};
  uint64_t run = bytes;
  // One repeat can lengthen the run enough to swallow another, whichever dimension that is.
  for (bool merged = true; merged;) {
    merged = false;
    for (Repeat& repeat : repeats) {
      if (repeat.count > 1 && repeat.stride >= 0 && static_cast<uint64_t>(repeat.stride) <= run) {
        run += static_cast<uint64_t>(repeat.stride) * (repeat.count - 1);
        repeat = {};
        merged = true;
      }
    }
  }
  std::array<Repeat, 3> kept = {};
  std::ranges::copy_if(repeats, kept.begin(), [](const Repeat& repeat) { return repeat.count != 1; });
  return {run, kept[0], kept[1], kept[2]};
}

bool Footprint::Overlaps(const Footprint& other) const {
  const Interval common = Hull().Intersect(other.Hull());
  if (common.IsEmpty()) return false;

  std::vector<Interval> runs;
  other.ForEachRun([&](Interval run) {
    if (run.Overlaps(common)) runs.push_back(run);
  });
  // The runs are equally long, so this orders their ends too.
  std::ranges::sort(runs, {}, &Interval::begin);
  bool overlaps = false;
  ForEachRun([&](Interval run) {
    const auto next = std::ranges::upper_bound(runs, run.begin, {}, &Interval::end);
    overlaps = overlaps || (next != runs.end() && next->Overlaps(run));
  });
  return overlaps;
}

}  // namespace ascsim
