// On the 950 a formula becomes one vector function, with its intermediate values in registers.
#pragma once

#include "sim/library/graph.h"

namespace ascsim::library {

// False, with nothing issued, if the formula must go through UB.
bool RunInRegisters(const Graph& graph, uint64_t ctrl);

}  // namespace ascsim::library
