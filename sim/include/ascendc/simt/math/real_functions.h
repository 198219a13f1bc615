// The mathematical functions behind the SIMT library, for arguments that are floats or narrower. They work in double
// precision with correctly rounded operations only, so every host gives the same bits. Callers round the result once.
#pragma once

namespace ascsim::simt::real {

inline constexpr double kInfinity = __builtin_inf();
inline constexpr double kNan = __builtin_nan("");

double Exp(double x);
double Exp2(double x);
double Exp10(double x);
double Expm1(double x);
double Log(double x);
double Log2(double x);
double Log10(double x);
double Log1p(double x);
double Pow(double x, double y);
double Cbrt(double x);
double Sinh(double x);
double Cosh(double x);
double Tanh(double x);
double Asinh(double x);
double Acosh(double x);
double Atanh(double x);

double Sin(double x);
double Cos(double x);
double Tan(double x);
double SinPi(double x);
double CosPi(double x);
double TanPi(double x);
double Asin(double x);
double Acos(double x);
double Atan(double x);
double Atan2(double y, double x);

double Erf(double x);
double Erfc(double x);
double Erfcx(double x);
double ErfInverse(double x);
double ErfcInverse(double x);
double NormalCdf(double x);
double NormalCdfInverse(double x);
double Gamma(double x);
double LogGamma(double x);

double BesselI(int order, double x);  // Of order 0 or 1.
double BesselJ(int order, double x);
double BesselY(int order, double x);

// Rounded to odd, so that rounding it again to a narrower type is as good as rounding once.
double FusedMulAdd(double x, double y, double z);
// The quotient keeps its sign and its three lowest bits.
double Remainder(double x, double y, int& quotient);

inline double Sqrt(double x) { return __builtin_sqrt(x); }
inline double Rsqrt(double x) { return 1 / Sqrt(x); }
inline double Reciprocal(double x) { return 1 / x; }
inline double Floor(double x) { return __builtin_floor(x); }
inline double Ceil(double x) { return __builtin_ceil(x); }
inline double Trunc(double x) { return __builtin_trunc(x); }
inline double Rint(double x) { return __builtin_rint(x); }

// A NaN loses to any number, and -0 is less than +0.
inline double Max(double x, double y) { return x > y || y != y || (x == y && __builtin_signbit(y)) ? x : y; }
inline double Min(double x, double y) { return -Max(-x, -y); }

// An infinity wins over a NaN.
inline double Norm(int count, const float* values) {
  double sum = 0;
  for (int i = 0; i < count || i == 0; ++i) {
    const double value = values[i];
    if (__builtin_isinf(value)) return kInfinity;
    sum += value * value;
  }
  return Sqrt(sum);
}

template <class... Floats>
double NormOf(Floats... each) {
  const float values[] = {each...};
  return Norm(sizeof...(each), values);
}

}  // namespace ascsim::simt::real
