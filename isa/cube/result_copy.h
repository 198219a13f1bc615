// The 310P has no Fixpipe: its vector unit moves data between L0C and UB.
#pragma once

#include "isa/data_type.h"
#include "isa/instruction.h"

namespace ascsim::cube {

// A leading V means 16 parameters in UB, one for each column. The names are the API's.
enum class DeqScale : uint8_t { DEQ_NONE, DEQ, VDEQ, DEQ8, VDEQ8, DEQ16, VDEQ16 };

// In either direction. Gaps count fractals in L0C and 32 B in UB.
struct ResultCopy {
  enum class Form : uint8_t {
    Fractals,   // blockLen counts whole fractals.
    FirstRows,  // Only the first row of each fractal has a place in UB.
    Broadcast,  // A row in UB goes to all rows of a fractal.
  };

  ASCSIM_INSTRUCTION();
  Operand dst, src;
  DataType dstType, srcType;
  Form form;
  uint32_t blockCount, blockLen, srcGap, dstGap;
  DeqScale scaling = DeqScale::DEQ_NONE;
  uint64_t parameter = 0;
  Operand parameters = {};
  uint8_t byteStoreMode =
      0;  // A row of 8-bit results takes the first (0) or second (1) half of 32 B, or has no gap (2).
  bool relu = false;
};

}  // namespace ascsim::cube
