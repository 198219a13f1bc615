// The order in which the host performs a vector function. The rounds of a loop are mostly independent, so a few of them
// go side by side: then no operation waits for the one before it, and one call of a kernel can serve them all.
#pragma once

#include <vector>

#include "isa/reg/dataflow.h"

namespace ascsim::reg {

// Operations change places only within a batch, whose results fit the host's first cache.
inline constexpr uint32_t kLargestBatch = 128;

struct Turn {
  uint32_t position;  // In the recording.
  uint32_t batch;     // The number of the batch's first turn.
  uint32_t level;     // Operations of one batch and level do not depend on each other, through registers or UB.
};

// The operations that must run, in an order that leaves the same bytes as the recorded one.
std::vector<Turn> RunOrder(Operations operations, const Dataflow& dataflow);

}  // namespace ascsim::reg
