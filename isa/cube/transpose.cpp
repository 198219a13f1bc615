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
  using Row [[gnu::vector_size(16)]] = T;
  constexpr int64_t kSide = sizeof...(kLane);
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

void TransposeNibbles(std::byte* dst, int64_t dstStride, const std::byte* src, int64_t srcStride, int64_t rows,
                      int64_t columns) {
  for (int64_t row = 0; row < rows; row += 2) {
    for (int64_t column = 0; column < columns; column += 2) {
      const std::byte upper = src[row * srcStride + column / 2];
      const std::byte lower = src[(row + 1) * srcStride + column / 2];
      dst[column * dstStride + row / 2] = (upper & std::byte{0x0F}) | lower << 4;
      dst[(column + 1) * dstStride + row / 2] = upper >> 4 | (lower & std::byte{0xF0});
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
    default: return TransposeElements<uint32_t>(dst, dstStride, src, srcStride, rows, columns);
  }
}

}  // namespace ascsim::cube
