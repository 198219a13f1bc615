// The tiling structs that host code fills and kernels read.
#pragma once

#include "ascendc/library/tiling_structs.h"
#include "ascendc/matmul/cube_tiling.h"

// Makes a constant tiling from its bytes, for a kernel that is specialised ahead of time.
template <class Tiling>
constexpr Tiling convert_from_bytes(const uint8_t* bytes) {
  struct {
    uint8_t bytes[sizeof(Tiling)];
  } copy = {};
  for (size_t i = 0; i < sizeof(Tiling); ++i) copy.bytes[i] = bytes[i];
  return __builtin_bit_cast(Tiling, copy);
}
