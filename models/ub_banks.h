// How many cycles UB needs to serve the operands of a vector instruction, given the banks that they lie in.
#pragma once

#include <array>
#include <vector>

#include "isa/plan.h"
#include "models/chip_spec.h"

namespace ascsim {

class UbBanks {
 public:
  struct Cycles {
    double atBest = 0;  // With the operands placed so that none conflict.
    double placed = 0;
  };

  explicit UbBanks(const VectorSpec& spec) : spec_(spec) {}

  // Most short instructions are one contiguous repeat, where a conflict costs too little to be worth the search.
  static bool MayConflict(const Work& work) {
    if (work.repeats > 1) return work.streamCount != 0;
    for (unsigned i = 0; i < work.streamCount; ++i) {
      if (work.streams[i].blockStride > 1) return true;
    }
    return false;
  }
  Cycles Serve(const Work& work);

 private:
  static constexpr unsigned kMostBanks = VectorSpec::kMostBanks;
  struct Pattern {
    uint64_t repeats = 0;
    std::array<VectorStream, Work::kMostStreams> streams = {};  // Those that are absent have no blocks.

    bool operator==(const Pattern& other) const;
  };
  struct Remembered {
    Pattern pattern;
    Cycles cycles;
  };
  // What one repeat asks of each bank.
  struct Requests {
    std::array<uint8_t, kMostBanks> reads = {};
    std::array<uint8_t, kMostBanks> writes = {};
  };

  void Normalise(Pattern& pattern) const;
  Requests RequestsOf(const Pattern& pattern, uint64_t repeat) const;
  double CyclesOfRepeat(const Pattern& pattern, uint64_t repeat) const;
  Cycles CyclesOf(const Pattern& pattern) const;

  const VectorSpec& spec_;
  std::vector<Remembered> remembered_{1024};  // Loops issue the same few instructions again and again.
};

}  // namespace ascsim
