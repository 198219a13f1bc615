// Signed arithmetic on sizes.
#pragma once

#include <cstdint>

namespace ascsim::matmul {

inline constexpr int64_t kSide = 16;  // Of a fractal, in rows.
inline constexpr int64_t kBlockBits = 256;
inline constexpr int64_t kSumBytes = 4;
inline constexpr int64_t kScaledK = 64;  // The elements along K that a pair of MX scales covers.

constexpr int64_t Pieces(int64_t size, int64_t piece) { return (size + piece - 1) / piece; }
constexpr int64_t Padded(int64_t size, int64_t multiple) { return Pieces(size, multiple) * multiple; }

// A stretch of M, N or K.
struct Span {
  int64_t begin = 0;
  int64_t size = 0;

  int64_t End() const { return begin + size; }
  bool operator==(const Span&) const = default;
};

// Piece `index` of `total` elements, which is shorter if it is the last.
constexpr Span PieceOf(int64_t total, int64_t piece, int64_t index) {
  return {index * piece, total - index * piece < piece ? total - index * piece : piece};
}

}  // namespace ascsim::matmul
