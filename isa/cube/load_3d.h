// Image to column. A feature map in L1, laid out as C1 x H x W x C0, stands for a matrix with a row for each position
// of a sliding window, and a column for each channel under it, in the order C1, window row, window column, C0.
// These instructions load a part of that matrix.
#pragma once

#include "isa/data_type.h"
#include "isa/instruction.h"

namespace ascsim::cube {

struct FeatureMap {
  uint16_t height = 0;
  uint16_t width = 0;
  uint8_t padLeft = 0, padRight = 0, padTop = 0, padBottom = 0;
};

struct Window {
  uint16_t height, width;
  uint8_t strideH, strideW, dilationH, dilationW;
};

struct Convolution {
  Operand src;
  DataType type;
  FeatureMap map;
  Window window;
  uint64_t padValue;
  uint32_t boundary;  // If not 0, offsets in L1 wrap around at this many bytes.
};

struct LoadRepeat {
  uint16_t stride = 0;  // In fractals.
  uint8_t times = 1;
  uint8_t alongK = 0;
  uint16_t dstStride = 0;  // Between columns of fractals on the 950. With 0, they have no gaps.
};

// A rectangle, or several that are joined into one. It is always transposed on its way to L0B.
struct Load3d {
  ASCSIM_INSTRUCTION();
  Operand dst;
  Convolution source;
  uint16_t channels, mStart, kStart, mExtension, kExtension;
  LoadRepeat repeat;
  bool transposed;
};

// The 310P's older form: a line of fractals from a given window position and a given point in the window.
struct Load3dLine {
  ASCSIM_INSTRUCTION();
  Operand dst;
  Convolution source;
  int16_t top, left;
  uint16_t c1Index;
  uint8_t windowRow, windowColumn, jumpStride, repeatTimes, alongM, smallChannels;
};

}  // namespace ascsim::cube
