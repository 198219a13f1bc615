// The functions of SIMT code on half and bfloat16_t, and on pairs of them. A pair costs as much as one element.
#pragma once

#include "ascendc/simt/math/results.h"

namespace ascsim::simt {

template <DataType kType>
using Pair16 = Pair<Float16<kType>>;

// Selections and comparisons never saturate.
template <class T>
T Unsaturated(double value) {
  return T(value);
}

// What the functions below compute, where real_functions.h has no name for it.
namespace real {

inline double Add(double x, double y) { return x + y; }
inline double Subtract(double x, double y) { return x - y; }
inline double Multiply(double x, double y) { return x * y; }
inline double Divide(double x, double y) { return x / y; }
inline double Negate(double x) { return -x; }
inline double Abs(double x) { return __builtin_fabs(x); }
inline double MaxOrNan(double x, double y) { return __builtin_isunordered(x, y) ? kNan : Max(x, y); }
inline double MinOrNan(double x, double y) { return -MaxOrNan(-x, -y); }
inline double RectifiedMulAdd(double x, double y, double z) { return MaxOrNan(FusedMulAdd(x, y, z), 0); }

// Only bfloat16_t reaches below the normal floats.
inline double FlushedExp2(double x) { return Flushed(Exp2(x)); }
inline double FlushedRsqrt(double x) { return Rsqrt(Flushed(x)); }
inline double FlushedReciprocal(double x) { return Reciprocal(Flushed(x)); }

}  // namespace real
}  // namespace ascsim::simt

// The first argument gives the type, and the others convert to it.
#define ASCSIM_HALF_FUNCTION(name, pairName, cost, Round, function)                              \
  template <ascsim::DataType kType, class... Rest>                                               \
  ascsim::Float16<kType> name(ascsim::Float16<kType> x, Rest... rest) {                          \
    using namespace ascsim::simt;                                                                \
    return Charged<MathCost::cost>(Round<decltype(x)>(real::function(x, decltype(x)(rest)...))); \
  }                                                                                              \
  template <ascsim::DataType kType, class... Rest>                                               \
  ascsim::simt::Pair16<kType> pairName(ascsim::simt::Pair16<kType> x, Rest... rest) {            \
    using namespace ascsim::simt;                                                                \
    return {name(x.x, rest.x...), Round<decltype(x.y)>(real::function(x.y, rest.y...))};         \
  }

ASCSIM_HALF_FUNCTION(__hadd, __haddx2, Float, Rounded, Add)
ASCSIM_HALF_FUNCTION(__hsub, __hsubx2, Float, Rounded, Subtract)
ASCSIM_HALF_FUNCTION(__hmul, __hmulx2, Float, Rounded, Multiply)
ASCSIM_HALF_FUNCTION(__hdiv, __hdivx2, Special, Rounded, Divide)
ASCSIM_HALF_FUNCTION(__hneg, __hnegx2, Float, Rounded, Negate)
ASCSIM_HALF_FUNCTION(__hfma, __hfmax2, Float, Rounded, FusedMulAdd)
ASCSIM_HALF_FUNCTION(__hfma_relu, __hfmax2_relu, Float, Rounded, RectifiedMulAdd)

ASCSIM_HALF_FUNCTION(__habs, __habsx2, Float, Unsaturated, Abs)
ASCSIM_HALF_FUNCTION(__hmax, __hmaxx2, Float, Unsaturated, Max)
ASCSIM_HALF_FUNCTION(__hmin, __hminx2, Float, Unsaturated, Min)
ASCSIM_HALF_FUNCTION(__hmax_nan, __hmaxx2_nan, Float, Unsaturated, MaxOrNan)
ASCSIM_HALF_FUNCTION(__hmin_nan, __hminx2_nan, Float, Unsaturated, MinOrNan)

ASCSIM_HALF_FUNCTION(hfloor, h2floor, Float, Rounded, Floor)
ASCSIM_HALF_FUNCTION(hceil, h2ceil, Float, Rounded, Ceil)
ASCSIM_HALF_FUNCTION(htrunc, h2trunc, Float, Rounded, Trunc)
ASCSIM_HALF_FUNCTION(hrint, h2rint, Float, Rounded, Rint)
ASCSIM_HALF_FUNCTION(hrcp, h2rcp, Special, Rounded, FlushedReciprocal)
ASCSIM_HALF_FUNCTION(hsqrt, h2sqrt, Special, Rounded, Sqrt)
ASCSIM_HALF_FUNCTION(hrsqrt, h2rsqrt, Special, Rounded, FlushedRsqrt)
ASCSIM_HALF_FUNCTION(hexp, h2exp, Special, Rounded, Exp)
ASCSIM_HALF_FUNCTION(hexp2, h2exp2, Special, Rounded, FlushedExp2)
ASCSIM_HALF_FUNCTION(hexp10, h2exp10, Special, Rounded, Exp10)
ASCSIM_HALF_FUNCTION(hlog, h2log, Special, Rounded, Log)
ASCSIM_HALF_FUNCTION(hlog2, h2log2, Special, Rounded, Log2)
ASCSIM_HALF_FUNCTION(hlog10, h2log10, Special, Rounded, Log10)
ASCSIM_HALF_FUNCTION(hsin, h2sin, Composite, Rounded, Sin)
ASCSIM_HALF_FUNCTION(hcos, h2cos, Composite, Rounded, Cos)
ASCSIM_HALF_FUNCTION(htanh, h2tanh, Composite, Rounded, Tanh)
#undef ASCSIM_HALF_FUNCTION

// x * y + z on complex numbers.
template <ascsim::DataType kType>
ascsim::simt::Pair16<kType> __hcmadd(ascsim::simt::Pair16<kType> x, decltype(x) y, decltype(x) z) {
  return __hfmax2(decltype(x){-x.y, x.y}, decltype(x){y.y, y.x}, __hfmax2(decltype(x){x.x, x.x}, y, z));
}

template <ascsim::DataType kType>
bool __hisnan(ascsim::Float16<kType> x) {
  return ascsim::simt::Charged<ascsim::simt::MathCost::Float>(__builtin_isnan(static_cast<float>(x)));
}

template <ascsim::DataType kType>
bool __hisinf(ascsim::Float16<kType> x) {
  return __builtin_isinf(static_cast<float>(__habs(x)));
}

template <ascsim::DataType kType>
ascsim::simt::Pair16<kType> __isnanx2(ascsim::simt::Pair16<kType> x) {
  return {__hisnan(x.x), __builtin_isnan(static_cast<float>(x.y))};
}

// `holds` compares the floats x and y. The forms for pairs give 1 or 0 for each element, 0xFFFF or 0 for
// each element, and whether it holds for both.
#define ASCSIM_HALF_COMPARISON(name, x, y, holds)                                                           \
  template <ascsim::DataType kType>                                                                         \
  unsigned __h##name##x2_mask(ascsim::simt::Pair16<kType> a, decltype(a) b) {                               \
    const auto maskOf = [](float x, float y) { return (holds) ? 0xFFFFU : 0; };                             \
    return ascsim::simt::Charged<ascsim::simt::MathCost::Float>(maskOf(a.x, b.x) | maskOf(a.y, b.y) << 16); \
  }                                                                                                         \
  template <ascsim::DataType kType>                                                                         \
  ascsim::simt::Pair16<kType> __h##name##x2(ascsim::simt::Pair16<kType> a, decltype(a) b) {                 \
    const unsigned mask = __h##name##x2_mask(a, b);                                                         \
    return {mask & 1, mask >> 31};                                                                          \
  }                                                                                                         \
  template <ascsim::DataType kType>                                                                         \
  bool __hb##name##x2(ascsim::simt::Pair16<kType> a, decltype(a) b) {                                       \
    return __h##name##x2_mask(a, b) == ~0U;                                                                 \
  }                                                                                                         \
  template <ascsim::DataType kType>                                                                         \
  bool __h##name(ascsim::Float16<kType> a, decltype(a) b) {                                                 \
    return __hb##name##x2<kType>({a, a}, {b, b});                                                           \
  }

// Those that end in u also hold if either is a NaN.
ASCSIM_HALF_COMPARISON(eq, x, y, x == y)
ASCSIM_HALF_COMPARISON(ne, x, y, __builtin_islessgreater(x, y))
ASCSIM_HALF_COMPARISON(lt, x, y, x < y)
ASCSIM_HALF_COMPARISON(le, x, y, x <= y)
ASCSIM_HALF_COMPARISON(gt, x, y, x > y)
ASCSIM_HALF_COMPARISON(ge, x, y, x >= y)
ASCSIM_HALF_COMPARISON(equ, x, y, !__builtin_islessgreater(x, y))
ASCSIM_HALF_COMPARISON(neu, x, y, x != y)
ASCSIM_HALF_COMPARISON(ltu, x, y, !(x >= y))
ASCSIM_HALF_COMPARISON(leu, x, y, !(x > y))
ASCSIM_HALF_COMPARISON(gtu, x, y, !(x <= y))
ASCSIM_HALF_COMPARISON(geu, x, y, !(x < y))
#undef ASCSIM_HALF_COMPARISON

// As documented, this one alone treats a NaN as its unordered twin does.
inline bool __hne(half a, half b) { return __hneu(a, b); }
