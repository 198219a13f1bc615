#pragma once

#include "isa/data_type.h"
#include "isa/instruction.h"

namespace ascsim::cube {

// Sets runs of blocks to one value. A block is 32 B in L1, and a fractal in L0A and L0B.
struct Fill {
  ASCSIM_INSTRUCTION();
  Operand dst;
  DataType type;
  uint64_t value;
  uint32_t repeatTimes, blockNum, dstGap;
};

// Repeats one element over `bytes`.
void FillWith(DataType type, uint64_t value, void* dst, uint64_t bytes);

}  // namespace ascsim::cube
