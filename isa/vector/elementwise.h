#pragma once

#include "isa/instruction.h"
#include "isa/vector/operands.h"

namespace ascsim {

// To add one: a name here, a row in elementwise.cpp, a line in ascendc/vector/arithmetic.h and a cost.
enum class VectorOp : uint8_t {
  Duplicate,
  Copy,
  Abs,
  Neg,
  Not,
  Relu,
  Exp,
  Ln,
  Sqrt,
  Rsqrt,
  Reciprocal,
  Add,
  Sub,
  Mul,
  MulHigh,
  Div,
  Max,
  Min,
  And,
  Or,
  Prelu,
  AddRelu,
  SubRelu,
  AbsSub,
  ExpSub,
  Adds,
  Subs,
  Muls,
  Divs,
  Maxs,
  Mins,
  Ands,
  Ors,
  LeakyRelu,
  ShiftLeft,
  ShiftRight,
  ShiftRightRounded,
  Axpy,
  MulAddDst,
  FusedMulAdd,
  MulAddRelu,
};
inline constexpr unsigned kVectorOpCount = Index(VectorOp::MulAddRelu) + 1;

enum class ElementOp : uint8_t;
ElementOp ElementOpOf(VectorOp op);

constexpr bool IsShift(VectorOp op) { return op >= VectorOp::ShiftLeft && op <= VectorOp::ShiftRightRounded; }

// Each lane of dst from the same lane of the sources. Half sources of a float result are widened first.
struct Elementwise {
  ASCSIM_INSTRUCTION();

  VectorOp op;
  DataType type;
  DataType srcType;
  bool keepsSubnormals;  // Otherwise the 950's exponentials, logarithms, roots and quotients flush them.
  Lanes lanes;
  VectorOperand dst, src0, src1;
  uint64_t scalar;
  uint64_t ctrl;

  // Most calls are plain: a count of dense lanes of one type. That shows where a call is compiled, and the family that
  // is chosen there has the same code, with the compiler told so.
  const Family& NarrowestFamily() const {
    const bool isPlain = lanes.counted && lanes.countedSince == 0 && srcType == type &&
                         dst.kind == VectorOperand::Kind::Dense && src0.kind == VectorOperand::Kind::Dense &&
                         src1.kind != VectorOperand::Kind::Strided && src1.kind != VectorOperand::Kind::Element &&
                         !IsShift(op);
    const uint32_t bits = isPlain ? BitsOf(type) : 0;
    return bits == 32 ? kPlain32 : bits == 16 ? kPlain16 : kFamily;
  }
  static const Family kPlain16, kPlain32;
};

// Copy in counter mode, which moves `count` elements in each of `repeats`.
struct CopyRows {
  ASCSIM_INSTRUCTION();

  DataType type;
  uint64_t count;
  uint32_t repeats;
  VectorOperand dst, src;
};

// first, first + 1, and so on, counting inactive lanes too.
struct IndexRamp {
  ASCSIM_INSTRUCTION();

  DataType type;
  Lanes lanes;
  VectorOperand dst;
  uint64_t first;
};

}  // namespace ascsim
