// The older spelling of the math library: templates in AscendC::Simt.
#pragma once

#include "ascendc/simt/math/conversions.h"
#include "ascendc/simt/math/float_functions.h"
#include "ascendc/simt/math/integer_functions.h"

namespace AscendC::Simt {

enum class SatMode { SAT, NO_SAT };

template <class To, class From, RoundMode kRounding, SatMode kSaturation = SatMode::NO_SAT>
To Cast(From x) {
  using ascsim::simt::Saturation;
  return ascsim::simt::Cast<To>(x, ascsim::RoundingOf(kRounding),
                                kSaturation == SatMode::SAT ? Saturation::On : Saturation::Off);
}

// These work in float, whatever the type of their first argument.
#define ASCSIM_THROUGH_FLOAT(Name, function)                 \
  template <class T, class... Rest>                          \
  T Name(T x, Rest... rest) {                                \
    return ascsim::simt::Rounded<T>(::function(x, rest...)); \
  }
ASCSIM_THROUGH_FLOAT(Acos, acosf)
ASCSIM_THROUGH_FLOAT(Acosh, acoshf)
ASCSIM_THROUGH_FLOAT(Asin, asinf)
ASCSIM_THROUGH_FLOAT(Asinh, asinhf)
ASCSIM_THROUGH_FLOAT(Atan, atanf)
ASCSIM_THROUGH_FLOAT(Atan2, atan2f)
ASCSIM_THROUGH_FLOAT(Atanh, atanhf)
ASCSIM_THROUGH_FLOAT(Cbrt, cbrtf)
ASCSIM_THROUGH_FLOAT(Ceil, ceilf)
ASCSIM_THROUGH_FLOAT(CopySign, copysignf)
ASCSIM_THROUGH_FLOAT(Cos, cosf)
ASCSIM_THROUGH_FLOAT(Cosh, coshf)
ASCSIM_THROUGH_FLOAT(Cospi, cospif)
ASCSIM_THROUGH_FLOAT(CylBesselI0, cyl_bessel_i0f)
ASCSIM_THROUGH_FLOAT(CylBesselI1, cyl_bessel_i1f)
ASCSIM_THROUGH_FLOAT(Erf, erff)
ASCSIM_THROUGH_FLOAT(Erfc, erfcf)
ASCSIM_THROUGH_FLOAT(Erfcinv, erfcinvf)
ASCSIM_THROUGH_FLOAT(Erfcx, erfcxf)
ASCSIM_THROUGH_FLOAT(Erfinv, erfinvf)
ASCSIM_THROUGH_FLOAT(Exp, expf)
ASCSIM_THROUGH_FLOAT(Exp10, exp10f)
ASCSIM_THROUGH_FLOAT(Exp2, exp2f)
ASCSIM_THROUGH_FLOAT(Expm1, expm1f)
ASCSIM_THROUGH_FLOAT(Fdim, fdimf)
ASCSIM_THROUGH_FLOAT(Floor, floorf)
ASCSIM_THROUGH_FLOAT(Hypot, hypotf)
ASCSIM_THROUGH_FLOAT(J0, j0f)
ASCSIM_THROUGH_FLOAT(J1, j1f)
ASCSIM_THROUGH_FLOAT(Ldexp, ldexpf)
ASCSIM_THROUGH_FLOAT(Lgamma, lgammaf)
ASCSIM_THROUGH_FLOAT(Log, logf)
ASCSIM_THROUGH_FLOAT(Log10, log10f)
ASCSIM_THROUGH_FLOAT(Log1p, log1pf)
ASCSIM_THROUGH_FLOAT(Log2, log2f)
ASCSIM_THROUGH_FLOAT(Logb, logbf)
ASCSIM_THROUGH_FLOAT(Mod, fmodf)
ASCSIM_THROUGH_FLOAT(NearbyInt, nearbyintf)
ASCSIM_THROUGH_FLOAT(NextAfter, nextafterf)
ASCSIM_THROUGH_FLOAT(Norm3d, norm3df)
ASCSIM_THROUGH_FLOAT(Norm4d, norm4df)
ASCSIM_THROUGH_FLOAT(Normcdf, normcdff)
ASCSIM_THROUGH_FLOAT(Pow, powf)
ASCSIM_THROUGH_FLOAT(Rcbrt, rcbrtf)
ASCSIM_THROUGH_FLOAT(Remainder, remainderf)
ASCSIM_THROUGH_FLOAT(RemQuo, remquof)
ASCSIM_THROUGH_FLOAT(Rhypot, rhypotf)
ASCSIM_THROUGH_FLOAT(Rint, rintf)
ASCSIM_THROUGH_FLOAT(Rnorm3d, rnorm3df)
ASCSIM_THROUGH_FLOAT(Rnorm4d, rnorm4df)
ASCSIM_THROUGH_FLOAT(Round, roundf)
ASCSIM_THROUGH_FLOAT(Rsqrt, rsqrtf)
ASCSIM_THROUGH_FLOAT(ScaLbn, scalblnf)
ASCSIM_THROUGH_FLOAT(Sin, sinf)
ASCSIM_THROUGH_FLOAT(Sinh, sinhf)
ASCSIM_THROUGH_FLOAT(Sinpi, sinpif)
ASCSIM_THROUGH_FLOAT(Sqrt, sqrtf)
ASCSIM_THROUGH_FLOAT(Tan, tanf)
ASCSIM_THROUGH_FLOAT(Tanh, tanhf)
ASCSIM_THROUGH_FLOAT(Tanpi, tanpif)
ASCSIM_THROUGH_FLOAT(Tgamma, tgammaf)
ASCSIM_THROUGH_FLOAT(Trunc, truncf)
ASCSIM_THROUGH_FLOAT(Y0, y0f)
ASCSIM_THROUGH_FLOAT(Y1, y1f)
#undef ASCSIM_THROUGH_FLOAT

template <class T>
T Fma(T x, T y, T z) {
  using namespace ascsim::simt;
  return Result<T, MathCost::Float>(real::FusedMulAdd(x, y, z));
}

template <class T>
T Abs(T x) {
  if constexpr (std::is_integral_v<T>) {
    return static_cast<T>(std::is_signed_v<T> ? ascsim::simt::Magnitude(x) : x);
  } else {
    return ::fabsf(x);
  }
}

template <class T>
T Max(T x, T y) {
  if constexpr (std::is_integral_v<T>) {
    return ascsim::simt::Greater(x, y);
  } else {
    return ::fmaxf(x, y);
  }
}

template <class T>
T Min(T x, T y) {
  if constexpr (std::is_integral_v<T>) {
    return ascsim::simt::Lesser(x, y);
  } else {
    return ::fminf(x, y);
  }
}

template <class T>
bool IsFinite(T x) {
  return ::isfinite(static_cast<float>(x));
}

template <class T>
bool IsInf(T x) {
  return ::isinf(static_cast<float>(x));
}

template <class T>
bool IsNan(T x) {
  return ::isnan(static_cast<float>(x));
}

template <class T>
int Ilogb(T x) {
  return ::ilogbf(x);
}

template <class T>
void Sincos(T x, T& sine, T& cosine) {
  ::sincosf(x, &sine, &cosine);
}

template <class T>
void Sincospi(T x, T& sine, T& cosine) {
  ::sincospif(x, &sine, &cosine);
}

template <class T, class U>
T Frexp(T x, U& exponent) {
  return ::frexpf(x, &exponent);
}

template <class T, class U>
U Norm(T count, U* values) {
  return ::normf(count, values);
}

template <class T, class U>
U Rnorm(T count, U* values) {
  return ::rnormf(count, values);
}

template <class T, class U>
U Jn(T order, U x) {
  return ::jnf(order, x);
}

template <class T, class U>
U Yn(T order, U x) {
  return ::ynf(order, x);
}

template <class T>
T Brev(T x) {
  return __brev(x);
}

template <class T>
int32_t Clz(T x) {
  return __clz(x);
}

template <class T>
int32_t Popc(T x) {
  return __popc(x);
}

template <class T>
int32_t Ffs(T x) {
  return __ffs(x);
}

template <class T>
T BytePerm(T x, T y, T selectors) {
  return __byte_perm(x, y, selectors);
}

template <class T>
T MulHi(T x, T y) {
  return ascsim::simt::HighProduct(x, y);
}

// Division by a constant, with the two numbers that GetUintDivMagicAndShift makes of it.
template <class T>
T UintDiv(T dividend, T magic, T shift) {
  using namespace ascsim::simt;
  const Wide<T> sum = Simple(Wide<T>{dividend} + HighProduct(dividend, magic));
  return Simple(static_cast<T>(sum >> shift));
}

}  // namespace AscendC::Simt
