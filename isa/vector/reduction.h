#pragma once

#include "isa/instruction.h"
#include "isa/numbers/elementwise.h"
#include "isa/vector/operands.h"

namespace ascsim {

// Repeat and All also leave the result over all repeats in the vector registers.
struct Reduction {
  ASCSIM_INSTRUCTION();

  enum class Scope : uint8_t { Pair, Block, Repeat, All };
  // What a maximum or minimum gives. The values are the API's.
  enum class Order : uint8_t { ValueIndex, IndexValue, OnlyValue, OnlyIndex };

  ElementOp op;  // Add, Max or Min.
  Scope scope;
  Order order;
  DataType type;
  DataType dstType;
  Lanes lanes;
  VectorOperand src;
  Operand dst;
  uint16_t dstStride;  // In units of what one repeat gives.
  uint64_t ctrl;

  // For All. Before the 950, the vector unit leaves a result for each repeat in `scratch`, if it needs that, and the
  // scalar unit stores the final one.
  Operand scratch = {};
  bool fromCount = false;
};

}  // namespace ascsim
