// The races of the access being made. They are reported once it has taken effect, when it shows whether two writes
// stored the same bytes.
#pragma once

#include <vector>

#include "sim/check/races.h"

namespace ascsim {

class Suspects {
 public:
  bool IsEmpty() const { return suspects_.empty(); }
  size_t Size() const { return suspects_.size(); }

  // `memory` holds the race's bytes, which have not been changed yet.
  void Add(const Race& race, const std::byte* memory);
  // For stores that were made before they were checked.
  void MarkChangedFrom(size_t first);
  // Drops those with an access of another core that this core's clock has come to know.
  void DropOrdered(const Clock& clock, CoreId core);
  [[gnu::cold]] void Report(RaceReporter& reporter);

 private:
  struct Suspect {
    Race race;
    const std::byte* memory;
    std::vector<std::byte> before;  // Kept if both accesses write.
    bool changed = false;
  };
  std::vector<Suspect> suspects_;
};

}  // namespace ascsim
