#pragma once

#include "isa/data_type.h"
#include "isa/instruction.h"
#include "isa/vector/operands.h"

namespace ascsim {

// Packs the lanes whose bit is set, and leaves their number in the registers.
struct Compaction {
  ASCSIM_INSTRUCTION();

  DataType type;
  bool builtIn;
  uint8_t pattern;  // The built-in one.
  bool counted;     // `count` lanes in each repeat, or on the 310P in all.
  uint32_t count;
  uint16_t repeats;
  uint8_t bitsStride;
  Operand dst, bits;
  VectorOperand src;
};

}  // namespace ascsim
