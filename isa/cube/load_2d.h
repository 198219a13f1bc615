// Loads of whole fractals. Fields have the names and units of the API's parameters.
#pragma once

#include "isa/cube/fractal.h"
#include "isa/instruction.h"

namespace ascsim::cube {

// A line of fractals.
struct Load2d {
  ASCSIM_INSTRUCTION();
  Operand dst, src;
  DataType type;
  uint32_t startIndex, repeatTimes, srcStride, dstGap;
  bool transposed, descending, bypassesL2;
};

// A rectangle of fractals, given by its coordinates in an NZ matrix.
struct LoadRectangle {
  ASCSIM_INSTRUCTION();
  Operand dst, src;
  DataType type;
  uint32_t mStartPosition, kStartPosition, mStep, kStep;
  int32_t srcStride;
  uint32_t dstStride;
  bool transposed, bypassesL2;
};

// A line of squares, each transposed.
struct LoadTransposed {
  ASCSIM_INSTRUCTION();
  Operand dst, src;
  DataType type;
  uint32_t startIndex, repeatTimes, srcStride, dstGap, dstFracGap, srcFracGap;
  bool descending;
  bool countsFractals;  // startIndex and srcStride count fractals, and not squares.
};

// A rectangle of MX scales, in fractals of 16 x 2 bytes.
struct LoadScales {
  ASCSIM_INSTRUCTION();
  Operand dst, src;
  uint32_t xStartPosition, yStartPosition, xStep, yStep, srcStride, dstStride;
};

// The two kept values of every four in a sparse right matrix, and their 2-bit positions.
struct LoadSparse {
  ASCSIM_INSTRUCTION();
  Operand dst, src, indices;
  uint32_t startIndex, repeatTimes;
  bool transposed;
};

}  // namespace ascsim::cube
