// Exponentials, logarithms and what is built from them.
#include <bit>
#include <cstdint>

#include "sim/simt_math/series.h"

namespace ascsim::simt::real {
namespace {

using std::numbers::ln2;

// For |x| up to ln(2) / 2.
double Expm1NearZero(double x) { return x * PowerSeries<12, InverseFactorial<1, 1>>(x); }

}  // namespace

double Exp(double x) {
  if (std::isnan(x)) return x;
  if (std::abs(x) > 700) return x > 0 ? kInfinity : 0;
  // The first part of ln 2 is short enough that its product with the exponent is exact.
  constexpr double kLn2High = 0x1.62e42feep-1, kLn2Low = 0x1.a39ef35793c76p-33;
  const double exponent = std::rint(x * std::numbers::log2e);
  const auto scale = std::bit_cast<double>(static_cast<uint64_t>(exponent + 1023) << 52);
  return (1 + Expm1NearZero(x - exponent * kLn2High - exponent * kLn2Low)) * scale;
}

double Exp2(double x) { return Exp(x * ln2); }
double Exp10(double x) { return Exp(x * std::numbers::ln10); }
double Expm1(double x) { return std::abs(x) < ln2 / 2 ? Expm1NearZero(x) : Exp(x) - 1; }

// x = 2^exponent m with m near 1, and log(m) = 2 atanh((m - 1) / (m + 1)).
double Log(double x) {
  if (!(x > 0)) return x == 0 ? -kInfinity : kNan;
  if (std::isinf(x)) return x;
  int exponent = 0;
  double mantissa = std::frexp(x, &exponent);
  if (mantissa < std::numbers::sqrt2 / 2) {
    mantissa *= 2;
    --exponent;
  }
  const double ratio = (mantissa - 1) / (mantissa + 1);
  return exponent * ln2 + 2 * ratio * PowerSeries<10, InverseOdd>(ratio * ratio);
}

double Log2(double x) { return Log(x) * std::numbers::log2e; }
double Log10(double x) { return Log(x) * std::numbers::log10e; }

// The ratio makes up for the rounding of the sum.
double Log1p(double x) {
  const double sum = 1 + x;
  return sum == 1 || x == kInfinity ? x : Log(sum) * (x / (sum - 1));
}

double Pow(double x, double y) {
  if (x == 1 || y == 0 || (x == -1 && std::isinf(y))) return 1;
  if (x < 0 && std::isfinite(x) && y != std::trunc(y)) return kNan;
  // A square is exact here, and may lie exactly between two floats.
  if (y == 2) return x * x;
  const double magnitude = Exp(y * Log(std::abs(x)));
  const bool odd = std::abs(y - 2 * std::trunc(y / 2)) == 1;
  return odd ? std::copysign(magnitude, x) : magnitude;
}

double Cbrt(double x) { return std::copysign(Exp(Log(std::abs(x)) / 3), x); }
double Sinh(double x) { return (Expm1(x) - Expm1(-x)) / 2; }
double Cosh(double x) { return (Exp(x) + Exp(-x)) / 2; }

double Tanh(double x) {
  const double decay = Expm1(-2 * std::abs(x));
  return std::copysign(decay / (decay + 2), x);
}

double Asinh(double x) {
  return std::isinf(x) ? x : std::copysign(Log1p(std::abs(x) + x * x / (1 + Sqrt(1 + x * x))), x);
}

double Acosh(double x) { return x < 1 ? kNan : Log1p(x - 1 + Sqrt(x * x - 1)); }
double Atanh(double x) { return (Log1p(x) - Log1p(-x)) / 2; }

double FusedMulAdd(double x, double y, double z) {
  const double product = x * y;
  const double sum = product + z;
  const double partOfZ = sum - product;
  const double lost = (product - (sum - partOfZ)) + (z - partOfZ);
  if (!std::isfinite(sum) || lost == 0 || (std::bit_cast<uint64_t>(sum) & 1) != 0) return sum;
  return std::nextafter(sum, std::copysign(kInfinity, lost));
}

double Remainder(double x, double y, int& quotient) {
  const double reduced = std::fmod(x, 8 * y);
  const double remainder = std::remainder(reduced, y);
  quotient = std::isnan(remainder) ? 0 : static_cast<int>((reduced - remainder) / y) % 8;
  return remainder;
}

}  // namespace ascsim::simt::real
