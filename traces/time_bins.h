// A quantity over time, in a fixed number of bins that double in width as the launch goes on.
#pragma once

#include <algorithm>
#include <array>

#include "isa/events.h"

namespace ascsim {

template <size_t kBins>
class TimeBins {
 public:
  TimeBins() = default;
  explicit TimeBins(unsigned widthLog2) : shift_(widthLog2) {}

  // Adds the cycles themselves.
  void Cover(Cycle begin, Cycle end) {
    const Cycle bin = end >> shift_;
    if (bin == begin >> shift_ && bin < kBins) [[likely]] {
      sums_[bin] += end - begin;
    } else {
      Spread(begin, end, end - begin);
    }
  }

  [[gnu::noinline]] void Spread(Cycle begin, Cycle end, uint64_t amount) {
    if (begin >= end) return;
    Reach(end);
    for (Cycle from = begin; from < end;) {
      const Cycle to = std::min(end, ((from >> shift_) + 1) << shift_);
      const bool isOnePerCycle = amount == end - from;
      const auto part = isOnePerCycle
                            ? to - from
                            : static_cast<uint64_t>(static_cast<__uint128_t>(amount) * (to - from) / (end - from));
      sums_[from >> shift_] += part;
      amount -= part;
      from = to;
    }
  }

  // Widens the bins until they reach `end`.
  void Reach(Cycle end) {
    for (; end >> shift_ >= kBins; ++shift_) {
      for (size_t i = 0; i < kBins; ++i) sums_[i] = 2 * i < kBins ? sums_[2 * i] + sums_[2 * i + 1] : 0;
    }
  }

  Cycle Width() const { return Cycle{1} << shift_; }
  uint64_t operator[](size_t bin) const { return sums_[bin]; }

 private:
  unsigned shift_ = 0;
  std::array<uint64_t, kBins> sums_ = {};
};

}  // namespace ascsim
