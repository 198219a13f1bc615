#pragma once

#include "isa/instruction.h"
#include "isa/numbers/rounding.h"
#include "isa/vector/operands.h"

namespace ascsim {

// Everything whose result has another type than its sources, and rounding to whole numbers.
struct VectorCast {
  ASCSIM_INSTRUCTION();

  enum class Kind : uint8_t {
    Cast,
    Truncate,
    AddReluCast,
    SubReluCast,
    MulCast,
    MulsCast,
    AddDeqRelu,
    CastDequant,
    ComplexAbs,
  };

  Kind kind;
  DataType to;
  DataType from;
  Lanes lanes;
  VectorOperand dst, src0, src1;
  uint64_t scalar;
  uint64_t ctrl;
  uint64_t deqScale;
  Rounding rounding = Rounding::NearestEven;
  bool namesRounding = false;  // False for CAST_NONE, which some pairs of types need and others lack.
  // From int16, CastDequant fills one half of each block of dst. With `perLane`, deqScale is the UB block of 16 scales.
  bool upperHalf = false;
  bool perLane = false;
};

// The DEQSCALE register, or an entry of the table in UB, for a result of 8 bits.
constexpr uint64_t PackDeqScale(uint32_t scaleBits, int16_t offset, bool isSigned) {
  return scaleBits | (static_cast<uint64_t>(offset) & 0x1FF) << 37 | uint64_t{isSigned} << 46;
}

}  // namespace ascsim
