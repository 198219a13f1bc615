// Instructions whose addresses are data. Offsets are uint32 counts of bytes.
#pragma once

#include "isa/instruction.h"
#include "isa/vector/operands.h"

namespace ascsim {

// Gather reads each lane from `table` at its offset, and Scatter writes it there.
struct IndexedMove {
  ASCSIM_INSTRUCTION();

  bool scatters;
  DataType type;
  Lanes lanes;
  VectorOperand vector;
  Operand table, offsets;
  uint32_t base;
};

// One offset for each block of dst.
struct BlockGather {
  ASCSIM_INSTRUCTION();

  DataType type;
  uint32_t repeats;
  VectorOperand dst;
  Operand table, offsets;
};

// Each of `rows` repeats of dst is the weighted sum of `terms` gathered repeats.
struct Interpolation {
  ASCSIM_INSTRUCTION();

  DataType type;
  Lanes lanes;  // With the rows as its repeats.
  uint8_t terms;
  bool weightPerBlock;
  uint16_t rowStep;  // In elements.
  uint16_t dstBlockStride;
  Operand dst, table, offsets, weights;
};

}  // namespace ascsim
