// The SIMT API. Each of the vendor's simt_api headers leads here.
#pragma once

#include <ctime>

#include "ascendc/simt/math/math.h"
#include "ascendc/simt/memory.h"
#include "ascendc/simt/older_names.h"
#include "ascendc/simt/warp.h"

// Names that the vendor's compiler builds in, and that production operators call.
[[noreturn]] inline void __trap() { AscendC::Trap(); }
inline void __syncthreads() { asc_syncthreads(); }
inline void __threadfence() { asc_threadfence(); }

template <class T>
T __shfl(T value, int32_t sourceLane, int32_t width = warpSize) {
  return asc_shfl(value, sourceLane, width);
}

inline void __builtin_cce_dcci(const volatile void* address, uint64_t lines, uint64_t memory) {
  ascsim::simt::DropLines(address, lines, memory);
}
