// The row-update loop computes Y += C X over and over, one coefficient at a time.
#pragma once

#include "measure.h"

namespace bench {

constexpr uint32_t kRows = 64;
constexpr uint32_t kDepth = 128;
constexpr uint32_t kLanes = 16;
// Where C, X and Y start in one array of samples.
constexpr uint32_t kX = kRows * kDepth;
constexpr uint32_t kY = kX + kDepth * kLanes;
constexpr uint32_t kEnd = kY + kRows * kLanes;

// Whether `y` is Y's last element after so many passes over all the rows.
inline bool IsLastOfY(float y, uint32_t passes) {
  double dot = 0;
  for (uint32_t d = 0; d < kDepth; ++d) dot += Sample(kX - kDepth + d) * Sample(kX + d * kLanes + kLanes - 1);
  return y == Sample(kEnd - 1) + passes * dot;
}

}  // namespace bench
