// What a high-level call hands to the simulator's library, which turns it into vector instructions.
#pragma once

#include <cstdint>

#include "ascendc/element.h"
#include "isa/hardware.h"
#include "isa/numbers/rounding.h"

namespace AscendC {
template <class T>
class LocalTensor;
}

namespace ascsim::library {

// A tensor, a scalar or nothing.
struct Argument {
  enum class Kind : uint8_t { Absent, Tensor, Scalar };

  Argument() = default;
  Argument(Operand at, DataType type, uint32_t count) : at(at), count(count), type(type), kind(Kind::Tensor) {}
  template <class T>
  Argument(const AscendC::LocalTensor<T>& tensor)
      : Argument(tensor.AsOperand(), kDataTypeOf<AscendC::PrimT<T>>, tensor.GetSize()) {}
  template <class T, class = std::enable_if_t<std::is_arithmetic_v<T> || kIsFloatClass<T>>>
  Argument(T scalar) : bits(ToWord(scalar)), type(kDataTypeOf<T>), kind(Kind::Scalar) {}

  bool IsPresent() const { return kind != Kind::Absent; }
  bool IsScalar() const { return kind == Kind::Scalar; }
  Argument If(bool wanted) const { return wanted ? *this : Argument(); }
  Argument From(uint64_t index) const {
    Argument rest = *this;
    rest.at = at + static_cast<int64_t>(BytesOf(type, index));
    rest.count -= static_cast<uint32_t>(index);
    return rest;
  }
  Argument As(DataType other) const {
    Argument same = *this;
    same.type = other;
    return same;
  }

  Operand at;
  uint64_t bits = 0;
  uint32_t count = 0;
  DataType type = DataType::F32;
  Kind kind = Kind::Absent;
};

struct Call {
  const char* name;
  Arch arch;
  Argument temporary;  // Of bytes.
};

// A matrix whose rows start `pitch` elements apart.
struct Rows {
  uint32_t rows, columns, pitch;
};

enum class Function : uint8_t {
  // Of floats.
  Acos,
  Acosh,
  Asin,
  Asinh,
  Atan,
  Atanh,
  Axpy,
  Ceil,
  Cos,  // As Sin.
  Cosh,
  Digamma,
  Erf,
  Erfc,
  Exp,         // `degree` is that of the Taylor series.
  FasterGelu,  // These two as Gelu.
  FasterGeluV2,
  Floor,
  Fma,
  Fmod,  // `degree` is the number of rounds.
  Frac,
  GeGLU,
  Gelu,  // Without a `degree`, halves are computed as halves.
  Hypot,
  Lgamma,
  Log,
  Log10,
  Log2,
  ReGlu,
  Round,
  Sigmoid,
  Sin,  // With a `degree`, for arguments of any size.
  Sinh,
  SwiGLU,
  Swish,
  Tan,
  Tanh,  // With a `degree`, exact near 0 too.
  Trunc,
  // Of any type.
  Arange,
  BitwiseAnd,
  BitwiseNot,
  BitwiseOr,
  BitwiseXor,
  Clamp,
  IsFinite,
  IsInf,
  IsNan,
  LogicalAnd,
  LogicalNot,
  LogicalOr,
  LogicalXor,
  Power,
  Sign,
  Where,
};

struct Map {
  Function function;
  uint32_t count;
  Argument dst, a, b, c;
  uint32_t degree = 0;
};

// What softmax keeps for each row.
struct RowState {
  Argument sum, max, mean;
};

struct Softmax {
  enum class Kind : uint8_t { Plain, Logarithmic, Simple, Flash, FlashV2, FlashV3, Gradient, GradientFront };

  Kind kind;
  Rows shape;
  bool isNz;
  Argument dst, src;
  RowState state, earlier;  // An update has an earlier state.
  Argument correction;      // expMax
  Argument tileMax, gradient;
  bool packsState = false;  // One element for each row, in place of one block.
  uint32_t tiles = 1;       // For FlashV3: how many the means cover, and its alpha.
  float alpha = 0;
};

struct SoftmaxAdjustment {
  Rows shape;
  bool isNz, packsState;
  Argument dst, max, to;
  uint32_t from;
  bool* adjusted;
};

// (x - mean) / deviation * gamma + beta. Statistics are packed.
struct Normalization {
  enum class Kind : uint8_t { Layer, GivenStatistics, Rms, Batch, Group };

  Kind kind;
  Rows shape;
  Argument dst, src, gamma, beta, epsilon;
  Argument mean, variance, reciprocalDeviation;
  Argument alpha, residual;           // If present, x is alpha * src + residual.
  uint32_t groups = 0, channels = 0;  // For Group, whose rows are channels: in a sample, and in a group.
};

struct NormGradient {
  Rows shape;
  Argument dx, normalized, dy, x, variance, mean, gamma, epsilon;
};

struct NormParameterGradient {
  Rows shape;
  Argument dGamma, dBeta, normalized, dy;
};

struct WelfordStep {
  uint32_t count, length;  // What lies between the two is copied.
  Argument mean, squares, earlierMean, earlierSquares, x;
  float weight;
};

struct WelfordTotal {
  uint32_t length;
  Argument mean, variance, means, squares, counts;
  uint32_t headLength, headCount, tailCount;  // Stand in for `counts`.
  float meanScale, varianceScale;
};

struct AxisReduction {
  enum class Kind : uint8_t { Sum, Mean, Max, Min, Product, Any, All, XorSum };

  Kind kind;
  Rows shape;
  bool alongRows;  // Gives a result for each row.
  Argument dst, src, other;
  bool sumsInHalf = false;
};

struct RunningSum {
  Rows shape;
  bool alongRows, isSequential;
  Argument dst, lastRow, src;
};

struct Quantization {
  // src * scale + offset, or (src + offset) * scale.
  enum class Order : uint8_t { ScaleFirst, OffsetFirst };

  Order order;
  Rows shape;
  uint32_t dstPitch;
  uint32_t groupRows, groupColumns;  // Of the elements that share a scale. 0 stands for all.
  Argument dst, src, scale, offset;
  Rounding rounding = Rounding::NearestEven;
  bool inHalves = false;  // Every operand and step is rounded to a half.
};

// Fills a dense dst from src. Indices of `limit` and above have no source, and give `filler`.
struct Rearrangement {
  static constexpr uint32_t kMaxAxes = 9;

  struct Axis {
    uint32_t extent, srcStep;
    uint32_t limit = ~uint32_t{0};
    uint32_t first = 0;  // Nor have those below this one.
    // If not 0, src has the axis in panels of 16, which lie this far apart.
    uint32_t panelStep = 0;
  };

  Argument dst, src;
  Axis axes[kMaxAxes];  // The outermost first. An extent of 0 ends them.
  Argument filler;
};

struct Transposition {
  uint32_t layout;  // A TransposeType.
  uint32_t extents[4];
  Argument dst, src;
};

struct FormatChange {
  bool toNcdhw, isFractal;
  uint32_t n, c, d, area;
  Argument dst, src;
};

// dst = mask ? ifSet : ifClear, times `scale`.
struct Masking {
  Rows shape;
  uint32_t maskPitch;
  bool maskHasBits;
  Argument dst, mask, ifSet, ifClear;
  float scale = 1;
};

struct Ranking {
  Rows shape;
  uint32_t kept;
  bool isDescending;
  bool isSmall;  // Rows of 32, with indices of their own and packed results.
  Argument values, indices, src, srcIndices, finished;
};

struct RandomFill {
  uint32_t rounds;
  Rows shape;  // The pitch is that of the sequence. dst is dense.
  uint32_t key[2], counter[4];
  Argument dst;
};

}  // namespace ascsim::library

namespace ascsim::rt {

// The name tells the compiler plugin that a kernel needs a vector core.
void IssueOnVector(const library::Call& call, const library::Map& request);
void IssueOnVector(const library::Call& call, const library::Softmax& request);
void IssueOnVector(const library::Call& call, const library::SoftmaxAdjustment& request);
void IssueOnVector(const library::Call& call, const library::Normalization& request);
void IssueOnVector(const library::Call& call, const library::NormGradient& request);
void IssueOnVector(const library::Call& call, const library::NormParameterGradient& request);
void IssueOnVector(const library::Call& call, const library::WelfordStep& request);
void IssueOnVector(const library::Call& call, const library::WelfordTotal& request);
void IssueOnVector(const library::Call& call, const library::AxisReduction& request);
void IssueOnVector(const library::Call& call, const library::RunningSum& request);
void IssueOnVector(const library::Call& call, const library::Quantization& request);
void IssueOnVector(const library::Call& call, const library::Rearrangement& request);
void IssueOnVector(const library::Call& call, const library::Transposition& request);
void IssueOnVector(const library::Call& call, const library::FormatChange& request);
void IssueOnVector(const library::Call& call, const library::Masking& request);
void IssueOnVector(const library::Call& call, const library::Ranking& request);
void IssueOnVector(const library::Call& call, const library::RandomFill& request);

}  // namespace ascsim::rt
