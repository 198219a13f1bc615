#pragma once

#include "isa/data_type.h"
#include "isa/instruction.h"

namespace ascsim::cube {

// Copies from L1 to the bias table, where 16-bit floats become 32-bit ones, or to the Fixpipe buffer.
// Fields have the units of DataCopyParams, which differ between the two and between chips.
struct LoadTable {
  ASCSIM_INSTRUCTION();
  Operand dst, src;
  DataType dstType, srcType;
  uint32_t blockCount, blockLen, srcGap, dstGap;
  bool lengthInBytes = false;
  uint32_t fixBufferUnit = 128;  // The 950's intrinsic counts in 64 B.
};

}  // namespace ascsim::cube
