// Comparisons, which make one bit for each lane, and the selection that uses those bits.
#pragma once

#include "isa/instruction.h"
#include "isa/numbers/elementwise.h"
#include "isa/vector/operands.h"

namespace ascsim {

// Inactive lanes give 0.
struct VectorCompare {
  ASCSIM_INSTRUCTION();

  Comparison comparison;
  DataType type;
  bool toRegister;  // One repeat's bits go to the compare mask, and `dst` is unused.
  Lanes lanes;
  Operand dst;
  VectorOperand src0, src1;
  uint64_t scalar;
};

// dst = bit ? src0 : src1
struct VectorSelect {
  ASCSIM_INSTRUCTION();

  // The values are the API's.
  enum class Mode : uint8_t { SameBitsEachRepeat, TensorAndScalar, TwoTensors };

  Mode mode;
  DataType type;
  // By mode, the compare mask holds the bits, the scalar, or the address of the bits.
  bool usesRegister;
  Lanes lanes;
  Operand bits;
  VectorOperand dst, src0, src1;
  uint64_t scalar;
};

struct CompareMaskMove {
  ASCSIM_INSTRUCTION();

  Operand memory;
  bool toRegister;
};

}  // namespace ascsim
