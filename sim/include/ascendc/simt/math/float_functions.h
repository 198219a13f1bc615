// The float functions of SIMT code.
#pragma once

#include "ascendc/simt/math/results.h"

#define ASCSIM_FLOAT_FUNCTION(signature, cost, value) \
  ASCSIM_DEVICE_OVERLOAD float signature {            \
    using namespace ascsim::simt;                     \
    return Result<float, MathCost::cost>(value);      \
  }

ASCSIM_FLOAT_FUNCTION(floorf(float x), Float, real::Floor(x))
ASCSIM_FLOAT_FUNCTION(ceilf(float x), Float, real::Ceil(x))
ASCSIM_FLOAT_FUNCTION(truncf(float x), Float, real::Trunc(x))
ASCSIM_FLOAT_FUNCTION(rintf(float x), Float, real::Rint(x))
ASCSIM_FLOAT_FUNCTION(nearbyintf(float x), Float, real::Rint(x))
ASCSIM_FLOAT_FUNCTION(roundf(float x), Float, __builtin_round(x))
ASCSIM_FLOAT_FUNCTION(fabsf(float x), Float, __builtin_fabs(x))

ASCSIM_FLOAT_FUNCTION(sqrtf(float x), Special, real::Sqrt(Flushed(x)))
ASCSIM_FLOAT_FUNCTION(rsqrtf(float x), Special, real::Rsqrt(Flushed(x)))
ASCSIM_FLOAT_FUNCTION(expf(float x), Special, Flushed(real::Exp(x)))
ASCSIM_FLOAT_FUNCTION(exp2f(float x), Special, Flushed(real::Exp2(x)))
ASCSIM_FLOAT_FUNCTION(exp10f(float x), Special, Flushed(real::Exp10(x)))
ASCSIM_FLOAT_FUNCTION(logf(float x), Special, real::Log(x))
ASCSIM_FLOAT_FUNCTION(log2f(float x), Special, real::Log2(x))
ASCSIM_FLOAT_FUNCTION(log10f(float x), Special, real::Log10(x))

ASCSIM_FLOAT_FUNCTION(expm1f(float x), Composite, real::Expm1(Flushed(x)))
ASCSIM_FLOAT_FUNCTION(log1pf(float x), Composite, real::Log1p(x))
ASCSIM_FLOAT_FUNCTION(logbf(float x), Composite, __builtin_logb(x))
ASCSIM_FLOAT_FUNCTION(cbrtf(float x), Composite, real::Cbrt(x))
ASCSIM_FLOAT_FUNCTION(rcbrtf(float x), Composite, 1 / real::Cbrt(x))
ASCSIM_FLOAT_FUNCTION(sinf(float x), Composite, real::Sin(Angle(x)))
ASCSIM_FLOAT_FUNCTION(cosf(float x), Composite, real::Cos(Angle(x)))
ASCSIM_FLOAT_FUNCTION(tanf(float x), Composite, real::Tan(Angle(x)))
ASCSIM_FLOAT_FUNCTION(sinpif(float x), Composite, real::SinPi(x))
ASCSIM_FLOAT_FUNCTION(cospif(float x), Composite, real::CosPi(x))
ASCSIM_FLOAT_FUNCTION(tanpif(float x), Composite, real::TanPi(x))
ASCSIM_FLOAT_FUNCTION(asinf(float x), Composite, real::Asin(x))
ASCSIM_FLOAT_FUNCTION(acosf(float x), Composite, real::Acos(x))
ASCSIM_FLOAT_FUNCTION(atanf(float x), Composite, real::Atan(x))
ASCSIM_FLOAT_FUNCTION(sinhf(float x), Composite, real::Sinh(x))
ASCSIM_FLOAT_FUNCTION(coshf(float x), Composite, real::Cosh(x))
ASCSIM_FLOAT_FUNCTION(tanhf(float x), Composite, real::Tanh(x))
ASCSIM_FLOAT_FUNCTION(asinhf(float x), Composite, real::Asinh(x))
ASCSIM_FLOAT_FUNCTION(acoshf(float x), Composite, real::Acosh(x))
ASCSIM_FLOAT_FUNCTION(atanhf(float x), Composite, real::Atanh(x))
ASCSIM_FLOAT_FUNCTION(erff(float x), Composite, real::Erf(x))
ASCSIM_FLOAT_FUNCTION(erfcf(float x), Composite, real::Erfc(x))
ASCSIM_FLOAT_FUNCTION(erfcxf(float x), Composite, real::Erfcx(x))
ASCSIM_FLOAT_FUNCTION(normcdff(float x), Composite, real::NormalCdf(x))

ASCSIM_FLOAT_FUNCTION(erfinvf(float x), Long, real::ErfInverse(x))
ASCSIM_FLOAT_FUNCTION(erfcinvf(float x), Long, real::ErfcInverse(x))
ASCSIM_FLOAT_FUNCTION(normcdfinvf(float x), Long, real::NormalCdfInverse(x))
ASCSIM_FLOAT_FUNCTION(tgammaf(float x), Long, real::Gamma(x))
ASCSIM_FLOAT_FUNCTION(lgammaf(float x), Long, real::LogGamma(x))
ASCSIM_FLOAT_FUNCTION(cyl_bessel_i0f(float x), Long, real::BesselI(0, x))
ASCSIM_FLOAT_FUNCTION(cyl_bessel_i1f(float x), Long, real::BesselI(1, x))
ASCSIM_FLOAT_FUNCTION(j0f(float x), Long, real::BesselJ(0, x))
ASCSIM_FLOAT_FUNCTION(j1f(float x), Long, real::BesselJ(1, x))
ASCSIM_FLOAT_FUNCTION(y0f(float x), Long, real::BesselY(0, x))
ASCSIM_FLOAT_FUNCTION(y1f(float x), Long, real::BesselY(1, x))

ASCSIM_FLOAT_FUNCTION(fmaxf(float x, float y), Float, real::Max(x, y))
ASCSIM_FLOAT_FUNCTION(fminf(float x, float y), Float, real::Min(x, y))
ASCSIM_FLOAT_FUNCTION(fdimf(float x, float y), Float, x <= y ? 0 : x - y)
ASCSIM_FLOAT_FUNCTION(copysignf(float x, float y), Float, y >= 0 ? __builtin_fabs(x) : -__builtin_fabs(x))
ASCSIM_FLOAT_FUNCTION(fmaf(float x, float y, float z), Float, real::FusedMulAdd(x, y, z))
ASCSIM_FLOAT_FUNCTION(__saturatef(float x), Float, real::Min(real::Max(x, 0), 1))
ASCSIM_FLOAT_FUNCTION(fdividef(float x, float y), Special, Flushed(Flushed(x) / Flushed(y)))
ASCSIM_FLOAT_FUNCTION(powf(float x, float y), Composite, Flushed(real::Pow(Flushed(x), Flushed(y))))
ASCSIM_FLOAT_FUNCTION(atan2f(float y, float x), Composite, real::Atan2(y, x))
ASCSIM_FLOAT_FUNCTION(fmodf(float x, float y), Long, __builtin_fmod(x, y))
ASCSIM_FLOAT_FUNCTION(remainderf(float x, float y), Composite, __builtin_remainder(x, y))
ASCSIM_FLOAT_FUNCTION(nextafterf(float x, float y), Composite, __builtin_nextafterf(x, y))
ASCSIM_FLOAT_FUNCTION(scalblnf(float x, long exponent), Composite, __builtin_scalbln(x, exponent))
ASCSIM_FLOAT_FUNCTION(normf(int count, const float* values), Composite, real::Norm(count, values))
ASCSIM_FLOAT_FUNCTION(rnormf(int count, const float* values), Composite, 1 / real::Norm(count, values))
ASCSIM_FLOAT_FUNCTION(hypotf(float x, float y), Composite, real::NormOf(x, y))
ASCSIM_FLOAT_FUNCTION(rhypotf(float x, float y), Composite, 1 / real::NormOf(x, y))
ASCSIM_FLOAT_FUNCTION(norm3df(float x, float y, float z), Composite, real::NormOf(x, y, z))
ASCSIM_FLOAT_FUNCTION(rnorm3df(float x, float y, float z), Composite, 1 / real::NormOf(x, y, z))
ASCSIM_FLOAT_FUNCTION(norm4df(float x, float y, float z, float w), Composite, real::NormOf(x, y, z, w))
ASCSIM_FLOAT_FUNCTION(rnorm4df(float x, float y, float z, float w), Composite, 1 / real::NormOf(x, y, z, w))
ASCSIM_FLOAT_FUNCTION(jnf(int order, float x), Long, real::BesselJ(order, x))
ASCSIM_FLOAT_FUNCTION(ynf(int order, float x), Long, real::BesselY(order, x))
#undef ASCSIM_FLOAT_FUNCTION

ASCSIM_DEVICE_OVERLOAD float __fdividef(float x, float y) { return fdividef(x, y); }
ASCSIM_DEVICE_OVERLOAD float __expf(float x) { return expf(x); }
ASCSIM_DEVICE_OVERLOAD float __logf(float x) { return logf(x); }
ASCSIM_DEVICE_OVERLOAD float __floorf(float x) { return floorf(x); }
ASCSIM_DEVICE_OVERLOAD float scalbnf(float x, int exponent) { return scalblnf(x, exponent); }
ASCSIM_DEVICE_OVERLOAD float ldexpf(float x, int exponent) { return scalblnf(x, exponent); }

ASCSIM_DEVICE_OVERLOAD void sincosf(float x, float* sine, float* cosine) {
  *sine = sinf(x);
  *cosine = ascsim::simt::Rounded<float>(ascsim::simt::real::Cos(x));
}

ASCSIM_DEVICE_OVERLOAD void sincospif(float x, float* sine, float* cosine) {
  *sine = sinpif(x);
  *cosine = ascsim::simt::Rounded<float>(ascsim::simt::real::CosPi(x));
}

// A result may go to device memory, which the C library cannot write.
ASCSIM_DEVICE_OVERLOAD float remquof(float x, float y, int* quotient) {
  using namespace ascsim::simt;
  int lowBits = 0;
  const double remainder = real::Remainder(x, y, lowBits);
  *quotient = lowBits;
  return Result<float, MathCost::Composite>(remainder);
}

ASCSIM_DEVICE_OVERLOAD float frexpf(float x, int* exponent) {
  using namespace ascsim::simt;
  int power = 0;
  const double fraction = __builtin_isfinite(x) ? __builtin_frexp(x, &power) : x;
  *exponent = power;
  return Result<float, MathCost::Composite>(fraction);
}

ASCSIM_DEVICE_OVERLOAD float modff(float x, float* whole) {
  using namespace ascsim::simt;
  const float truncated = truncf(x);
  *whole = truncated;
  return Result<float, MathCost::Float>(__builtin_copysign(__builtin_isinf(x) ? 0 : x - truncated, x));
}

ASCSIM_DEVICE_OVERLOAD int ilogbf(float x) { return x != x ? INT32_MIN : ascsim::simt::Converted<int>(logbf(x)); }
ASCSIM_DEVICE_OVERLOAD long lrintf(float x) { return ascsim::simt::Converted<long>(rintf(x)); }
ASCSIM_DEVICE_OVERLOAD long lroundf(float x) { return ascsim::simt::Converted<long>(roundf(x)); }
ASCSIM_DEVICE_OVERLOAD long long llrintf(float x) { return lrintf(x); }
ASCSIM_DEVICE_OVERLOAD long long llroundf(float x) { return lroundf(x); }

// <cmath> has the same tests, and its own win where they are visible.
#define ASCSIM_FLOAT_TEST(Answer, name)                                                    \
  template <class = void>                                                                  \
  Answer name(float x) {                                                                   \
    return ascsim::simt::Charged<ascsim::simt::MathCost::Float>(__builtin_##name(x) != 0); \
  }
ASCSIM_FLOAT_TEST(bool, isfinite)
ASCSIM_FLOAT_TEST(bool, isinf)
ASCSIM_FLOAT_TEST(bool, isnan)
ASCSIM_FLOAT_TEST(int, signbit)
#undef ASCSIM_FLOAT_TEST
