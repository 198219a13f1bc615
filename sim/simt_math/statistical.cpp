// The error function, the normal distribution and the gamma function.
#include "sim/simt_math/series.h"

namespace ascsim::simt::real {
namespace {

using std::numbers::inv_sqrtpi;

constexpr double kErfSeriesEnd = 2;

// 1 / (1 * 3 * ... * (2k + 1))
constexpr double InverseOddFactorial(int k) { return k == 0 ? 1 : InverseOddFactorial(k - 1) * InverseOdd(k); }

// exp(x^2) erf(x), for |x| below kErfSeriesEnd.
double ScaledErf(double x) { return 2 * inv_sqrtpi * x * PowerSeries<30, InverseOddFactorial>(2 * x * x); }

// exp(x^2) erfc(x) from kErfSeriesEnd on, by Laplace's continued fraction.
double ScaledErfcTail(double x) {
  double denominator = x;
  for (int k = 40; k > 0; --k) denominator = x + k / (2 * denominator);
  return inv_sqrtpi / denominator;
}

// For x > 0. Stirling's series holds once the recurrence has made x large.
double LogGammaOfPositive(double x) {
  if (x == 1 || x == 2) return 0;
  double skipped = 1;
  while (x < 10) skipped *= x++;
  double series = 0;
  for (const double coefficient :
       {1.0 / 156, -691.0 / 360360, 1.0 / 1188, -1.0 / 1680, 1.0 / 1260, -1.0 / 360, 1.0 / 12}) {
    series = series / (x * x) + coefficient;
  }
  return (x - 0.5) * Log(x) - x + series / x + Log(Sqrt(2 * pi) / skipped);
}

}  // namespace

double Erf(double x) {
  return std::abs(x) < kErfSeriesEnd ? ScaledErf(x) * Exp(-x * x) : std::copysign(1 - Erfc(std::abs(x)), x);
}

double Erfc(double x) { return x < kErfSeriesEnd ? 1 - Erf(x) : ScaledErfcTail(x) * Exp(-x * x); }
double Erfcx(double x) { return x < kErfSeriesEnd ? Erfc(x) * Exp(x * x) : ScaledErfcTail(x); }

// Newton's method, on erf near zero and on log(erfc) in the tails. Both are nearly straight or parabolic there.
double ErfInverse(double x) {
  if (std::abs(x) > 0.5) return std::copysign(ErfcInverse(1 - std::abs(x)), x);
  double root = x;
  for (int step = 0; step < 4; ++step) root -= (Erf(root) - x) * Exp(root * root) / (2 * inv_sqrtpi);
  return root;
}

double ErfcInverse(double x) {
  if (x >= 0.5) return x > 1.5 ? -ErfcInverse(2 - x) : ErfInverse(1 - x);
  if (x == 0) return kInfinity;
  const double logarithm = Log(x);
  double root = Sqrt(-logarithm);
  for (int step = 0; step < 5; ++step) {
    const double scaled = Erfcx(root);
    root += (Log(scaled) - root * root - logarithm) * scaled / (2 * inv_sqrtpi);
  }
  return root;
}

double NormalCdf(double x) { return Erfc(-x / std::numbers::sqrt2) / 2; }
double NormalCdfInverse(double x) { return 0 - std::numbers::sqrt2 * ErfcInverse(2 * x); }

double LogGamma(double x) {
  if (std::isinf(x) || (x <= 0 && x == std::trunc(x))) return kInfinity;
  return x < 0 ? Log(pi / std::abs(SinPi(x))) - LogGammaOfPositive(1 - x) : LogGammaOfPositive(x);
}

double Gamma(double x) {
  if (x == 0) return 1 / x;
  if (x < 0 && x == std::trunc(x)) return kNan;
  return std::copysign(Exp(LogGamma(x)), x < 0 ? SinPi(x) : 1);
}

}  // namespace ascsim::simt::real
