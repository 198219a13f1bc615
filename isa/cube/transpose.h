#pragma once

#include <cstddef>
#include <cstdint>

namespace ascsim::cube {

// Row i of `dst` becomes column i of the `rows` x `columns` matrix at `src`. Strides are in bytes. Elements have 4 to
// 64 bits; with 4, both sizes are multiples of 16.
void Transpose(uint32_t bits, std::byte* dst, int64_t dstStride, const std::byte* src, int64_t srcStride, int64_t rows,
               int64_t columns);

}  // namespace ascsim::cube
