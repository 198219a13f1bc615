// Which lines of GM a vector core's SIMT data cache holds. It keeps no data.
#pragma once

#include <algorithm>

#include "sim/simt/requests.h"

namespace ascsim::simt {

class LineCache {
 public:
  struct Line {
    Address address = 0;
    double arrivesAt = 0;
  };

  // A new size empties it.
  void Resize(uint32_t bytes) {
    const size_t sets = std::max<size_t>(bytes / kLineBytes / kWays, 1);
    if (sets != sets_.size()) sets_.assign(sets, {});
  }
  void Clear() { std::ranges::fill(sets_, Set{}); }

  void Forget(Address address) {
    for (Line& line : SetOf(address)) line.address = line.address == address ? 0 : line.address;
  }

  // Makes it the most recent of its set. If it was not there, it takes the place of the least recent.
  Line& Use(Address address, bool& hit) {
    Set& set = SetOf(address);
    unsigned way = 0;
    while (way + 1 < kWays && set[way].address != address) ++way;
    hit = set[way].address == address;
    const Line line{address, set[way].arrivesAt};
    for (; way > 0; --way) set[way] = set[way - 1];
    return set[0] = line;
  }

 private:
  static constexpr unsigned kWays = 4;
  using Set = std::array<Line, kWays>;

  // Higher bits take part, so that rows a power of two apart do not all share a set.
  Set& SetOf(Address address) {
    const auto number = static_cast<uint32_t>(address / kLineBytes);
    return sets_[(number + (number >> 8) + (number >> 16)) % static_cast<uint32_t>(sets_.size())];
  }

  std::vector<Set> sets_;
};

}  // namespace ascsim::simt
