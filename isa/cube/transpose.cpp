#include "isa/cube/transpose.h"

#include <cstring>
#include <utility>

namespace ascsim::cube {
namespace {

// Every 64-bit host has 16-byte shuffles, so this needs no dispatch. Interleaving the upper half of the rows with the
// lower half, once for each bit of the row index, transposes a square.
template <class T, size_t... kLane>
void TransposeSquare(std::byte* dst, int64_t dstStride, const std::byte* src, int64_t srcStride,
                     std::index_sequence<kLane...> /*lanes*/) {
  constexpr int64_t kSide = sizeof...(kLane);
  using Row [[gnu::vector_size(kSide * sizeof(T))]] = T;
  Row rows[kSide];
  (std::memcpy(&rows[kLane], src + int64_t{kLane} * srcStride, sizeof(Row)), ...);
#pragma GCC unroll 4
  for (int64_t done = 1; done < kSide; done *= 2) {
    const Row before[] = {rows[kLane]...};
#pragma GCC unroll 8
    for (int64_t i = 0; i < kSide / 2; ++i) {
      const Row upper = before[i];
      const Row lower = before[i + kSide / 2];
      rows[2 * i] = __builtin_shufflevector(upper, lower, (kLane / 2 + kLane % 2 * kSide)...);
      rows[2 * i + 1] = __builtin_shufflevector(upper, lower, (kSide / 2 + kLane / 2 + kLane % 2 * kSide)...);
    }
  }
  (std::memcpy(dst + int64_t{kLane} * dstStride, &rows[kLane], sizeof(Row)), ...);
}

template <class T>
void TransposeElements(std::byte* dst, int64_t dstStride, const std::byte* src, int64_t srcStride, int64_t rows,
                       int64_t columns) {
  constexpr int64_t kSize = sizeof(T);
  constexpr int64_t kSide = 16 / kSize;
  const int64_t squareRows = rows - rows % kSide;
  const int64_t squareColumns = columns - columns % kSide;
  for (int64_t row = 0; row < squareRows; row += kSide) {
    for (int64_t column = 0; column < squareColumns; column += kSide) {
      TransposeSquare<T>(dst + column * dstStride + row * kSize, dstStride, src + row * srcStride + column * kSize,
                         srcStride, std::make_index_sequence<kSide>());
    }
  }
  for (int64_t row = squareColumns == columns ? squareRows : 0; row < rows; ++row) {
    for (int64_t column = row < squareRows ? squareColumns : 0; column < columns; ++column) {
      std::memcpy(dst + column * dstStride + row * kSize, src + row * srcStride + column * kSize, kSize);
    }
  }
}

// Two rows exchange nibbles so that each byte holds a pair from one column. Then the bytes of each half are transposed.
void TransposeNibbles(std::byte* dst, int64_t dstStride, const std::byte* src, int64_t srcStride, int64_t rows,
                      int64_t columns) {
  constexpr int64_t kSide = 16;
  constexpr uint64_t kLow = 0x0F0F'0F0F'0F0F'0F0F;
  for (int64_t row = 0; row < rows; row += kSide) {
    for (int64_t column = 0; column < columns; column += kSide) {
      uint64_t halves[2][kSide / 2];
      for (int64_t pair = 0; pair < kSide / 2; ++pair) {
        uint64_t upper = 0, lower = 0;
        std::memcpy(&upper, src + (row + 2 * pair) * srcStride + column / 2, sizeof upper);
        std::memcpy(&lower, src + (row + 2 * pair + 1) * srcStride + column / 2, sizeof lower);
        halves[0][pair] = (upper & kLow) | (lower & kLow) << 4;
        halves[1][pair] = (upper >> 4 & kLow) | (lower & ~kLow);
      }
      for (int64_t odd = 0; odd < 2; ++odd) {
        TransposeSquare<uint8_t>(dst + (column + odd) * dstStride + row / 2, 2 * dstStride,
                                 reinterpret_cast<std::byte*>(halves[odd]), sizeof(uint64_t),
                                 std::make_index_sequence<kSide / 2>());
      }
    }
  }
}

}  // namespace

void Transpose(uint32_t bits, std::byte* dst, int64_t dstStride, const std::byte* src, int64_t srcStride, int64_t rows,
               int64_t columns) {
  switch (bits) {
    case 4: return TransposeNibbles(dst, dstStride, src, srcStride, rows, columns);
    case 8: return TransposeElements<uint8_t>(dst, dstStride, src, srcStride, rows, columns);
    case 16: return TransposeElements<uint16_t>(dst, dstStride, src, srcStride, rows, columns);
    case 32: return TransposeElements<uint32_t>(dst, dstStride, src, srcStride, rows, columns);
    default: return TransposeElements<uint64_t>(dst, dstStride, src, srcStride, rows, columns);
  }
}

}  // namespace ascsim::cube
