// Two runs side by side, for `ascsim compare`.
#pragma once

#include <optional>
#include <string>

#include "traces/run.h"
#include "traces/text/style.h"

namespace ascsim {

struct Comparison {
  std::string text;
  bool regressed = false;  // Only with a threshold.
};

// With a threshold, `after` has regressed if it is slower by more than that many percent, in all or in any kernel that
// both have, or has an error or warning that `before` lacks, or failed where `before` did not.
Comparison Compare(const Run& before, const Run& after, std::optional<double> threshold, const Style& style);

}  // namespace ascsim
