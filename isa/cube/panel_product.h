// The arithmetic of Mmad. A panel is 16 rows of the left matrix, or 16 columns of the right one, as floats: the 16
// values of the first k, then those of the next.
#pragma once

#include <cstddef>
#include <cstdint>

namespace ascsim::cube {

struct Panels {
  const float* data;
  size_t count;
  size_t stride;  // In floats.
};

// Fills or adds to `c`, which has the layout of L0C. Each sum takes one fused multiply-add for each of `depth` values
// of k, in rising order, so it has the same bits on every host.
void MultiplyPanels(float* c, Panels a, Panels b, size_t depth, bool accumulate);

// Adds whole numbers with saturation. `count` is a multiple of 16.
void AddSaturating(int32_t* sums, const float* terms, size_t count);

}  // namespace ascsim::cube
