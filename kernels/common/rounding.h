#pragma once

#include <cstdint>

#ifdef __CCE__
#define ON_HOST_AND_DEVICE __host__ __aicore__ inline
#else
#define ON_HOST_AND_DEVICE inline
#endif

namespace kernels {

ON_HOST_AND_DEVICE uint32_t Least(uint32_t a, uint32_t b) { return a < b ? a : b; }
ON_HOST_AND_DEVICE uint32_t DivideUp(uint32_t value, uint32_t unit) { return (value + unit - 1) / unit; }
ON_HOST_AND_DEVICE uint32_t RoundUp(uint32_t value, uint32_t unit) { return DivideUp(value, unit) * unit; }

}  // namespace kernels
