// What each ElementOp does to floats. Only correctly rounded operations are used, so every target agrees.
#if defined(ASCSIM_FLOAT_MATH_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef ASCSIM_FLOAT_MATH_INL_H
#undef ASCSIM_FLOAT_MATH_INL_H
#else
#define ASCSIM_FLOAT_MATH_INL_H
#endif

#include <limits>
#include <numbers>

#include "isa/numbers/elementwise.h"
#include "isa/numbers/simd-inl.h"

HWY_BEFORE_NAMESPACE();
namespace ascsim::HWY_NAMESPACE {

inline constexpr float kInfinity = std::numeric_limits<float>::infinity();
inline constexpr float kNan = std::numeric_limits<float>::quiet_NaN();
// ln 2 in two parts, the first short enough that its product with an exponent is exact.
inline constexpr float kLn2High = 0.693359375F;
inline constexpr float kLn2Low = -2.12194440e-4F;

// Coefficients from the highest power down.
template <class... Rest>
HWY_INLINE Floats Polynomial(Floats x, float first, Rest... rest) {
  Floats sum = Splat(first);
  ((sum = FusedMulAdd(sum, x, Splat(rest))), ...);
  return sum;
}

HWY_INLINE Floats Clamp(Floats x, float lowest, float highest) {
  x = hn::IfThenElse(hn::Lt(x, Splat(lowest)), Splat(lowest), x);
  return hn::IfThenElse(hn::Gt(x, Splat(highest)), Splat(highest), x);
}

HWY_INLINE Floats PowerOfTwo(hn::Vec<decltype(kI32)> exponent) {
  return hn::BitCast(kF32, hn::ShiftLeft<23>(hn::BitCast(kU32, hn::Add(exponent, hn::Set(kI32, 127)))));
}

// x = n ln 2 + r. The polynomials here and in Logarithm are the minimax fits published with the Cephes library.
inline Floats Exponential(Floats x) {
  x = Clamp(x, -105.0F, 89.0F);
  const Floats wholeUnits = Splat(0x1.8p23F);
  const Floats shifted = FusedMulAdd(x, Splat(std::numbers::log2e_v<float>), wholeUnits);
  const Floats n = hn::Sub(shifted, wholeUnits);
  const Floats r = FusedMulAdd(n, Splat(-kLn2Low), FusedMulAdd(n, Splat(-kLn2High), x));
  const Floats tail = Polynomial(r, 1.9875691500e-4F, 1.3981999507e-3F, 8.3334519073e-3F, 4.1665795894e-2F,
                                 1.6666665459e-1F, 5.0000001201e-1F);
  const Floats power = hn::Add(FusedMulAdd(tail, hn::Mul(r, r), r), Splat(1));
  // Two factors, since 2^n itself may be out of range.
  const auto exponent = hn::BitCast(kI32, hn::Sub(hn::BitCast(kU32, shifted), hn::BitCast(kU32, wholeUnits)));
  const auto halfway = hn::ShiftRight<1>(exponent);
  return hn::Mul(hn::Mul(power, PowerOfTwo(halfway)), PowerOfTwo(hn::Sub(exponent, halfway)));
}

// x = 2^n (1 + r), with 1 + r between sqrt(1/2) and sqrt(2).
template <ElementOp kOp>
Floats Logarithm(Floats x) {
  const auto tiny = hn::Lt(x, Splat(std::numeric_limits<float>::min()));
  const auto bits = hn::BitCast(kU32, hn::IfThenElse(tiny, hn::Mul(x, Splat(0x1p24F)), x));
  const auto exponent = hn::ShiftRight<23>(hn::BitCast(kI32, hn::Sub(bits, hn::Set(kU32, 0x3F35'04F3))));
  const Floats r = hn::Sub(hn::BitCast(kF32, hn::Sub(bits, hn::ShiftLeft<23>(hn::BitCast(kU32, exponent)))), Splat(1));
  const Floats n = hn::Sub(hn::ConvertTo(kF32, exponent), hn::IfThenElseZero(tiny, Splat(24)));
  const Floats series =
      Polynomial(r, 7.0376836292e-2F, -1.1514610310e-1F, 1.1676998740e-1F, -1.2420140846e-1F, 1.4249322787e-1F,
                 -1.6668057665e-1F, 2.0000714765e-1F, -2.4999993993e-1F, 3.3333331174e-1F, -0.5F);
  const Floats square = hn::Mul(r, r);
  Floats result;
  if constexpr (kOp == ElementOp::Log2) {
    result = FusedMulAdd(FusedMulAdd(series, square, r), Splat(std::numbers::log2e_v<float>), n);
  } else {
    result = FusedMulAdd(n, Splat(kLn2High), hn::Add(FusedMulAdd(series, square, hn::Mul(n, Splat(kLn2Low))), r));
    if constexpr (kOp == ElementOp::Log10) result = hn::Mul(result, Splat(std::numbers::log10e_v<float>));
  }
  result = hn::IfThenElse(hn::Lt(x, Splat(kInfinity)), result, x);
  result = hn::IfThenElse(hn::Eq(x, Splat(0)), Splat(-kInfinity), result);
  return hn::IfThenElse(hn::Lt(x, Splat(0)), Splat(kNan), result);
}

HWY_INLINE Floats Rectify(Floats x) { return hn::IfThenZeroElse(hn::Le(x, Splat(0)), x); }

// Equal values differ at most in the sign of zero. Where they are unordered, the sum is the NaN.
template <bool kMax>
HWY_INLINE Floats Extreme(Floats a, Floats b) {
  const Floats tie = hn::IfThenElse(hn::Eq(a, b), kMax ? hn::And(a, b) : hn::Or(a, b), hn::Add(a, b));
  return hn::IfThenElse(hn::Gt(a, b), kMax ? a : b, hn::IfThenElse(hn::Lt(a, b), kMax ? b : a, tie));
}

template <DataType kType>
HWY_INLINE Floats ClampToFinite(Floats x) {
  constexpr float kLargest = ToFloat(kType, FormatOf(kType).largest);
  return hn::IfThenElseZero(hn::Eq(x, x), Clamp(x, -kLargest, kLargest));
}

HWY_INLINE Floats FlushBelow(Floats smallest, Floats x) {
  return hn::IfThenElse(hn::Lt(hn::Abs(x), smallest), hn::And(x, Splat(-0.0F)), x);
}

constexpr bool IsDefinedOnFloats(ElementOp op) {
  return (op >= ElementOp::Abs && op <= ElementOp::Min) || op >= ElementOp::AddRelu;
}

template <ElementOp kOp, DataType kType>
HWY_INLINE Floats Apply(Floats a, [[maybe_unused]] Floats b, [[maybe_unused]] Floats c) {
  using enum ElementOp;
  if constexpr (kOp == Abs) return hn::AndNot(Splat(-0.0F), a);
  if constexpr (kOp == Neg) return hn::Xor(Splat(-0.0F), a);
  if constexpr (kOp == Relu) return Rectify(a);
  if constexpr (kOp == Exp) return Exponential(a);
  if constexpr (kOp == Ln || kOp == Log2 || kOp == Log10) return Logarithm<kOp>(a);
  if constexpr (kOp == Sqrt) return hn::Sqrt(a);
  if constexpr (kOp == Rsqrt) return hn::Div(Splat(1), hn::Sqrt(a));
  if constexpr (kOp == Reciprocal) return hn::Div(Splat(1), a);
  if constexpr (kOp == Saturate) return ClampToFinite<kType>(a);
  if constexpr (kOp == Add) return hn::Add(a, b);
  if constexpr (kOp == Sub) return hn::Sub(a, b);
  if constexpr (kOp == Mul) return hn::Mul(a, b);
  if constexpr (kOp == Div) return hn::Div(a, b);
  if constexpr (kOp == Max || kOp == Min) return Extreme < kOp == Max > (a, b);
  if constexpr (kOp == AddRelu) return Rectify(hn::Add(a, b));
  if constexpr (kOp == SubRelu) return Rectify(hn::Sub(a, b));
  if constexpr (kOp == AbsSub) return hn::AndNot(Splat(-0.0F), hn::Sub(a, b));
  if constexpr (kOp == ExpSub) return Exponential(hn::Sub(a, b));
  if constexpr (kOp == LeakyRelu) return hn::IfThenElse(hn::Gt(a, Splat(0)), a, hn::Mul(a, b));
  if constexpr (kOp == MulAdd) return FusedMulAdd(a, b, c);
  if constexpr (kOp == MulAddRelu) return Rectify(FusedMulAdd(a, b, c));
}

}  // namespace ascsim::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
