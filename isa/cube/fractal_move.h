// What every load into L0A and L0B comes down to: a grid of fractals, copied or transposed.
#pragma once

#include "isa/cube/fractal.h"
#include "isa/machine.h"
#include "isa/plan.h"

namespace ascsim::cube {

// A transposition works on squares of elements. One square is 4 fractals of 4-bit elements or 2 of 8-bit ones, one
// above the other; 1 of 16-bit ones; or 2 of 32-bit ones, side by side.
struct Square {
  explicit constexpr Square(DataType type)
      : high(BitsOf(type) < 16 ? 16 / BitsOf(type) : 1), wide(BitsOf(type) == 32 ? 2 : 1) {}
  constexpr uint32_t Fractals() const { return high * wide; }

  uint32_t high;
  uint32_t wide;
};

struct FractalMove {
  // Strides are in fractals.
  struct Axis {
    uint32_t count = 1;
    int64_t dstStride = 0;
    int64_t srcStride = 0;
  };
  // Where fractal (row, column) of a matrix lies, in fractals.
  struct Layout {
    int64_t rowStride;
    int64_t columnStride;
  };

  // Moves a matrix of `rows` x `columns` fractals. If it is transposed, `to` is the layout of the result.
  static FractalMove OfMatrix(DataType type, uint32_t rows, uint32_t columns, Layout to, Layout from, bool transposed);

  Shape DstShape() const;
  Shape SrcShape() const;
  void Run(std::byte* dst, const std::byte* src) const;

  DataType type;
  bool transposed = false;
  Axis square = {};  // The fractals of one square.
  Axis inner = {};
  Axis outer = {};
  int64_t fractalBytes = kFractalBytes;
};

// Checks that a load goes from L1 to L0A or L0B, or out of GM if `fromGm` allows it, and is aligned.
bool RequireLoadOperands(Plan& plan, Operand dst, Operand src, DataType type, bool fromGm);

}  // namespace ascsim::cube
