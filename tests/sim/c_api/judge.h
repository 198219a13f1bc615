// What the kernels in this folder use to set up UB and judge it, through pointers alone.
#pragma once

#include <cstdio>

#include "../basics/host.h"
#include "c_api/asc_simd.h"
#include "utils/debug/asc_printf.h"

inline constexpr uint32_t kSlotBytes = 8192;

// Whole numbers from -8 to 8.
__host_aicore__ inline int Small(uint32_t i, uint32_t seed = 0) {
  return static_cast<int>((i * i * 5 + i * (seed + 2) + seed) % 17) - 8;
}

template <class T>
__aicore__ inline __ubuf__ T* Slot(uint32_t slot) {
  return reinterpret_cast<__ubuf__ T*>(asc_get_phy_buf_addr(0) + slot * kSlotBytes);
}

template <class T, class Value>
__aicore__ __attribute__((noinline)) __ubuf__ T* Filled(uint32_t slot, Value value, uint32_t count = 512) {
  asc_sync();
#pragma clang loop unroll(disable)
  for (uint32_t i = 0; i < count; ++i) Slot<T>(slot)[i] = static_cast<T>(value(i));
  asc_sync();
  return Slot<T>(slot);
}

class Judge {
 public:
  __aicore__ __attribute__((noinline)) void That(bool holds, uint32_t line = __builtin_LINE()) {
    ++checks_;
    if (!holds) AscendC::printf("wrong on line %u\n", line);
  }

  template <class T, class Expected>
  __aicore__ __attribute__((noinline)) void Each(const __ubuf__ T* values, uint32_t count, Expected expected,
                                                 uint32_t line = __builtin_LINE()) {
    asc_sync();
    bool holds = true;
#pragma clang loop unroll(disable)
    for (uint32_t i = 0; i < count; ++i)
      holds = holds && static_cast<float>(values[i]) == static_cast<float>(expected(i));
    That(holds, line);
    asc_sync();
  }

  __aicore__ void Finish() const { AscendC::printf("%u checks\n", checks_); }

 private:
  uint32_t checks_ = 0;
};
