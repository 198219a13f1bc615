#pragma once

#include "isa/data_type.h"
#include "isa/instruction.h"

namespace ascsim::cube {

// The values are the API's.
enum class ImageFormat : uint8_t { YUV420SP_U8 = 0, XRGB8888_U8 = 1, RGB888_U8 = 4, YUV400_U8 = 9 };

// An 8-bit image in GM, and what is done to each of its pixels.
struct ImageSource {
  enum Border : uint8_t { kConstant, kNearest, kBlock, kMirroredBlock };

  Operand pixels, chroma;  // `chroma` is the UV plane of YUV420SP.
  ImageFormat format;
  DataType type;  // Of the result.
  bool swapsRedAndBlue, swapsUAndV, dropsFirstChannel, singleLine;
  uint32_t border, channelMode;
  uint16_t borderValues[4], channelValue;  // Bit patterns of `type`.
  uint8_t means[3];
  float minimums[3], scales[3];
};

// Loads a rectangle of an image with a border around it. Each pixel becomes 4 channels, or 32 B of them.
struct LoadImage {
  ASCSIM_INSTRUCTION();
  Operand dst;
  DataType dstType;
  ImageSource source;
  uint16_t width, height, x, y, sourceWidth;
  uint16_t top, bottom, left, right;
};

}  // namespace ascsim::cube
