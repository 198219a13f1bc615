// A kernel's twin for fusion into a SuperKernel. Only a graph calls it, so here it compiles and never runs.
#pragma once

#include <cstdint>

namespace sk {

struct SkSystemArgs {
  uint32_t SkGetNumBlocks() const { return skNumBlocks; }

  uint32_t skNumBlocks;
};

}  // namespace sk

#define __sk__ __aicore__
#define SK_BIND(...) static_assert(true)
