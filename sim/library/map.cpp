// The element-wise calls, and random numbers.
#include <limits>
#include <numbers>

#include "ascsim/runtime.h"
#include "isa/numbers/float_format.h"
#include "sim/library/functions.h"

namespace ascsim::library {
namespace {

using enum DataType;

constexpr uint32_t kMostFmodRounds = 11;

float NumberIn(const Argument& scalar) { return ascsim::ToFloat(scalar.type, scalar.bits); }

Value OfFloats(Formula& f, const Map& request) {
  const Function function = request.function;
  const bool isGelu =
      function == Function::Gelu || function == Function::FasterGelu || function == Function::FasterGeluV2;
  const Value x = isGelu && request.degree == 0 && request.a.type == F16 ? f.LoadAsIs(request.a) : f.Load(request.a);
  const auto second = [&] { return f.Load(request.b); };
  switch (function) {
    case Function::Acos: return Acos(x);
    case Function::Acosh: return Acosh(x);
    case Function::Asin: return Asin(x);
    case Function::Asinh: return Asinh(x);
    case Function::Atan: return Atan(x);
    case Function::Atanh: return Atanh(x);
    case Function::Ceil: return Round(x, Rounding::Ceil);
    case Function::Cos: return request.degree != 0 ? SinOfAnySize(x, 0.5) : Cos(x);
    case Function::Cosh: return Cosh(x);
    case Function::Digamma: return Digamma(x);
    case Function::Erf: return Erf(x);
    case Function::Erfc: return Erfc(x);
    case Function::Exp: return TaylorExp(x, request.degree);
    case Function::FasterGelu: return Swish(x, 1.702);
    case Function::FasterGeluV2: return FasterGeluV2(x);
    case Function::Floor: return Floor(x);
    case Function::Fmod: return Fmod(x, second(), request.degree);
    case Function::Frac: return x - Round(x, Rounding::Truncate);
    case Function::GeGLU: return x * Gelu(second());
    case Function::Gelu: return Gelu(x);
    case Function::Hypot: return Hypot(x, second());
    case Function::Lgamma: return Lgamma(x);
    case Function::Log: return Ln(x);
    case Function::Log10: return Ln(x) * std::numbers::log10e;
    case Function::Log2: return Ln(x) * std::numbers::log2e;
    case Function::ReGlu: return x * Max(second(), 0);
    case Function::Round: return Round(x, Rounding::NearestEven);
    case Function::Sigmoid: return 1 / (Exp(-x) + 1);
    case Function::Sin: return request.degree != 0 ? SinOfAnySize(x, 0) : Sin(x);
    case Function::Sinh: return Sinh(x);
    case Function::SwiGLU: return x * Swish(second(), NumberIn(request.c));
    case Function::Swish: return Swish(x, NumberIn(request.b));
    case Function::Tan: return Sin(x) / Cos(x);
    case Function::Tanh: return Tanh(x, request.degree != 0);
    case Function::Trunc: return Round(x, Rounding::Truncate);
    default: return Fused(x, second(), f.Load(request.c));  // Axpy and Fma.
  }
}

// Swish has no temporary, so without registers it works in dst.
void SwishInDst(const Sequence& sequence, const Map& request) {
  const Extent extent{1, request.count};
  const Grid dst = Grid::Of(request.dst), src = Grid::Of(request.a);
  const auto number = [&](float value) { return Grid::Scalar(dst.type, FromFloat(dst.type, value)); };
  sequence.Apply(VectorOp::Muls, extent, dst, src, number(-NumberIn(request.b)));
  sequence.Apply(VectorOp::Exp, extent, dst, dst);
  sequence.Apply(VectorOp::Adds, extent, dst, dst, number(1));
  sequence.Apply(VectorOp::Div, extent, dst, src, dst);
}

// Squares and multiplies, with products that wrap.
Value IntegerPower(Formula& f, const Map& request) {
  const DataType type = request.dst.type, wide = IsSignedInteger(type) ? I32 : U32;
  const Value base = Convert(f.LoadAsIs(request.a), wide), exponent = Convert(f.LoadAsIs(request.b), wide);
  Value result = 1, square = base, rest = exponent;
  for (uint32_t bit = 0; bit < BitsOf(type); ++bit) {
    // The 310P has no shifts, and exponents that a float cannot hold are of no use.
    const Value half = f.Architecture() == Arch::V2002 ? Convert(ToFloat(rest) * 0.5, wide, Rounding::Floor)
                                                       : Apply(VectorOp::ShiftRight, rest, 1);
    result = result * ((rest - half - half) * (square - 1) + 1);
    square = Square(square);
    rest = half;
  }
  if (wide == I32) result = Where(ToFloat(exponent) < 0, Where(Equal(Abs(ToFloat(base)), 1), result, 0), result);
  return type == I8 ? Reinterpret(Convert(result, U8), I8) : result;
}

// 1 where the source is not 0, and else 0.
Value Truth(Value x) { return Where(Equal(x, 0), 0, 1, U8); }

// The scalar of LogicalAnds and LogicalOrs may be the first element of a tensor.
Value SecondTruth(Formula& f, const Map& request) {
  if (request.b.IsPresent()) return Truth(f.LoadAsIs(request.b));
  return Truth(request.c.IsScalar() ? f.LoadAsIs(request.c) : f.Gather(request.c, 0));
}

Value OfAnyType(Formula& f, const Map& request) {
  const DataType type = request.dst.type, flag = type == Bool ? U8 : type;
  const auto first = [&] { return f.LoadAsIs(request.a); };
  const auto second = [&] { return f.LoadAsIs(request.b); };
  constexpr double kInfinity = std::numeric_limits<double>::infinity();
  switch (request.function) {
    case Function::Arange:
      if (IsInteger(type)) return f.ColumnIndex(type) * second() + first();
      return f.ColumnIndex() * f.Load(request.b) + f.Load(request.a);
    case Function::BitwiseAnd: return Apply(VectorOp::And, first(), second());
    case Function::BitwiseNot: return Apply(VectorOp::Not, first());
    case Function::BitwiseOr: return Apply(VectorOp::Or, first(), second());
    case Function::BitwiseXor: return Xor(first(), second());
    case Function::Clamp: {
      const Value raised = request.b.IsPresent() ? Max(first(), second()) : first();
      return request.c.IsPresent() ? Min(raised, f.LoadAsIs(request.c)) : raised;
    }
    case Function::IsFinite: return Where(Abs(f.Load(request.a)) < kInfinity, 1, 0, flag);
    case Function::IsInf: return Where(Equal(Abs(f.Load(request.a)), kInfinity), 1, 0, flag);
    case Function::IsNan: return Where(Equal(first(), first()), 0, 1, flag);
    case Function::LogicalAnd: return Apply(VectorOp::And, Truth(first()), SecondTruth(f, request));
    case Function::LogicalNot: return Where(Equal(first(), 0), 1, 0, U8);
    case Function::LogicalOr: return Apply(VectorOp::Or, Truth(first()), SecondTruth(f, request));
    case Function::LogicalXor: return Xor(Truth(first()), SecondTruth(f, request));
    case Function::Power:
      return IsInteger(type) ? IntegerPower(f, request) : Power(f.Load(request.a), f.Load(request.b));
    case Function::Sign: {
      if (IsInteger(type)) return Clamp(first(), -1, 1);
      const Value x = f.Load(request.a);
      return Where(x < 0, -1, Where(x > 0, 1, 0));
    }
    default: return Where(Equal(f.LoadAsIs(request.c), 0), second(), first());
  }
}

// Every lane runs the generator for its counter, and keeps one of the four words.
Value Philox(const RandomFill& request, Value steps, Value word) {
  std::array<Value, 4> counter = {steps + request.counter[0]};
  const Value carries = counter[0] < steps;
  uint32_t carry = 1;
  for (size_t i = 1; i < counter.size(); ++i) {
    counter[i] = Where(carries, request.counter[i] + carry, request.counter[i], U32);
    carry = carry != 0 && request.counter[i] + carry == 0 ? 1 : 0;
  }

  constexpr uint32_t kMultipliers[] = {0xD2511F53, 0xCD9E8D57}, kKeySteps[] = {0x9E3779B9, 0xBB67AE85};
  for (uint32_t round = 0; round < request.rounds; ++round) {
    std::array<Value, 4> next;
    for (size_t half = 0; half < 2; ++half) {
      const Value mixed = counter[2 - 2 * half], multiplier = kMultipliers[1 - half];
      const Value high = Xor(Apply(VectorOp::MulHigh, mixed, multiplier), counter[2 * half + 1]);
      next[2 * half] = Xor(high, request.key[half] + round * kKeySteps[half]);
      next[2 * half + 1] = mixed * multiplier;
    }
    counter = next;
  }
  Value chosen = counter[0];
  for (int i = 1; i < 4; ++i) chosen = Where(Equal(word, i), counter[i], chosen);
  return chosen;
}

}  // namespace
}  // namespace ascsim::library

namespace ascsim::rt {

using namespace library;

void IssueOnVector(const Call& call, const Map& request) {
  Sequence sequence(call);
  const bool takesFloats = request.function < Function::Arange;
  if (takesFloats) sequence.RequireFloats(request.dst);
  if (request.function == Function::Swish && request.dst.at.address != request.a.at.address &&
      request.dst.type != DataType::Bf16 && call.arch != Arch::V3510) {
    return SwishInDst(sequence, request);
  }
  if (request.function == Function::Fmod && (request.degree < 1 || request.degree > kMostFmodRounds)) {
    return Report(FindingKind::BadParameter, nullptr, "Fmod's iterationNum is %u, outside [1, %u]", request.degree,
                  kMostFmodRounds);
  }
  if (request.function == Function::Power) sequence.ctrl |= ctrl::kWrapCasts;

  Formula f(sequence, request.count);
  f.Store(request.dst, takesFloats ? OfFloats(f, request) : OfAnyType(f, request));
  f.Run();
}

void IssueOnVector(const Call& call, const RandomFill& request) {
  Sequence sequence(call);
  const auto [rows, columns, pitch] = request.shape;
  if (rows > 1 && (columns % 4 != 0 || pitch % 4 != 0 || pitch < columns)) {
    return Report(FindingKind::BadParameter, nullptr,
                  "PhiloxRandom needs a column and a stride that are multiples of 4, with stride >= column");
  }
  Formula f(sequence, rows * columns);
  const Value lane = f.ColumnIndex();
  Value steps = Reinterpret(Convert(Quotient(lane, 4), DataType::I32), DataType::U32);
  if (rows > 1 && pitch != columns) {
    const auto paddingWords = (pitch - columns) / 4;
    steps = steps + Reinterpret(Convert(Quotient(lane, columns), DataType::I32), DataType::U32) * paddingWords;
  }
  const Value bits = Philox(request, steps, Remainder(lane, 4));
  if (request.dst.type == DataType::F32) {
    // The bits are the fraction of a number from 1 to 2.
    f.Store(request.dst,
            Reinterpret(Apply(VectorOp::Or, Apply(VectorOp::And, bits, 0x7FFFFF), 0x3F800000), DataType::F32) - 1);
  } else if (BitsOf(request.dst.type) == 32) {
    f.Store(request.dst.As(DataType::U32), bits);
  } else {
    Unsupported("PhiloxRandom does not take %s", NameOf(request.dst.type));
  }
  f.Run();
}

}  // namespace ascsim::rt
