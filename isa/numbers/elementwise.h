// Element operations on contiguous arrays, shared by every unit that computes. The results have the same bits on
// every host. An array that is written must be identical to, or disjoint from, each array that is read.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "isa/data_type.h"

namespace ascsim {

// half and bfloat16 are computed in float and then rounded to nearest even. A NaN result has every bit but the sign
// set. Integers wrap.
enum class ElementOp : uint8_t {
  // Of a.
  Copy,  // With a scalar, a fill.
  Not,
  Abs,
  Neg,
  Relu,
  Exp,
  Ln,
  Log2,
  Log10,
  Sqrt,
  Rsqrt,
  Reciprocal,
  Saturate,  // An infinity becomes the largest finite value, and NaN becomes 0.
  // Of a and b.
  Add,
  Sub,
  Mul,
  Div,  // An integer over 0 has every bit set.
  Max,  // NaN wins, and +0 is above -0.
  Min,
  And,
  Or,
  Xor,
  ShiftLeft,  // b is signed, and a negative one shifts the other way.
  ShiftRight,
  ShiftRightRounded,  // Adds the last bit that was shifted out.
  AddSaturated,       // These three clamp integers.
  SubSaturated,
  MulSaturated,
  MulHigh,  // The upper half of an integer product.
  AddRelu,
  SubRelu,
  AbsSub,
  ExpSub,
  LeakyRelu,  // a > 0 ? a : a * b
  // Of a, b and c.
  MulAdd,  // a * b + c, fused.
  MulAddRelu,
};
inline constexpr unsigned kElementOpCount = Index(ElementOp::MulAddRelu) + 1;

constexpr unsigned SourceCount(ElementOp op) { return op < ElementOp::Add ? 1 : op < ElementOp::MulAdd ? 2 : 3; }

// Says which sources point to one element that stands for all.
enum ScalarSources : unsigned { kNoScalars = 0, kScalarA = 1, kScalarB = 2, kScalarC = 4 };
// Beside those, for an operation that CanFlush on a floating-point type: subnormal sources and results count as zero.
inline constexpr unsigned kFlushSubnormals = 8;

constexpr bool CanFlush(ElementOp op) {
  return (op >= ElementOp::Exp && op <= ElementOp::Reciprocal) || op == ElementOp::Div || op == ElementOp::ExpSub;
}

// Sources that the operation lacks may be null. Nothing needs alignment, and nothing past `count` is touched.
using ElementKernel = void (*)(void* dst, const void* a, const void* b, const void* c, size_t count, unsigned scalars);

using KernelsOfType = std::array<ElementKernel, kElementOpCount>;
using KernelTable = std::array<KernelsOfType, kDataTypeCount>;
extern const KernelTable kElementKernels;

// Null if the operation is not defined on the type. Copy and the bitwise ones take every type of 8 bits or more.
inline ElementKernel FindKernel(ElementOp op, DataType type) { return kElementKernels[Index(type)][Index(op)]; }

// The values are the API's. Only NotEqual holds for a NaN.
enum class Comparison : uint8_t { Less, Greater, Equal, LessEqual, GreaterEqual, NotEqual };

// Element i gives bit i % 8 of byte i / 8. The rest of the last byte is cleared.
using CompareKernel = void (*)(uint8_t* bits, const void* a, const void* b, size_t count, Comparison comparison,
                               unsigned scalars);
CompareKernel FindCompareKernel(DataType type);

// dst[i] = bit i ? a[i] : b[i], on elements of 1, 2, 4 or 8 bytes. With b == dst it is a masked store.
void SelectElements(void* dst, const uint8_t* bits, const void* a, const void* b, size_t count, uint32_t elementBytes,
                    unsigned scalars = kNoScalars);

}  // namespace ascsim
