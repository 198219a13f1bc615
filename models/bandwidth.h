// Divides the bandwidths of L2 and HBM fairly among the transfers in flight, and follows their progress.
//
// Every transfer that starts or ends changes the speed of all the others, so their figures lie side by side for SIMD.
#pragma once

#include <array>
#include <vector>

#include "models/chip_spec.h"

namespace ascsim {

// Bytes per cycle, at full speed.
struct Demand {
  double read = 0;
  double write = 0;
  double hbm = 0;
  double followed = 0;  // On HBM, of traffic that it does not cause but has to keep pace with.
};

class Bandwidth {
 public:
  enum Column : uint8_t { kRemaining, kSpeed, kLine, kRead, kWrite, kHbm, kFollowed, kColumns };
  // Each is padded to whole vectors with flows that ask for nothing and never end.
  using Columns = std::array<std::vector<double>, kColumns>;
  struct Outlook {
    double hbmLoad = 0;  // The share of its bandwidth that is in use.
    double nextEnd = 0;  // In cycles from now.
  };
  static constexpr double kRoundingError = 1e-6;

  // Flows are numbered from 0. Removing one gives its number to the last.
  void Add(double cycles, uint64_t firstLine, const Demand& demand);
  void Remove(size_t flow);

  // In cycles at full speed.
  double Remaining(size_t flow) const { return columns_[kRemaining][flow]; }
  bool AnyStartsOn(uint64_t line) const;
  // Lets time pass, and lists the flows that have ended, in rising order.
  void Advance(double cycles, std::vector<size_t>& ended);
  Outlook Share(const MemorySpec& spec);

 private:
  Columns columns_;
  size_t size_ = 0;
};

}  // namespace ascsim
