// What the sources of the real functions share.
#pragma once

#include <array>
#include <cmath>
#include <numbers>

#include "ascendc/simt/math/real_functions.h"

namespace ascsim::simt::real {

using std::numbers::pi;

// The sum of kCoefficient(k) x^k for k below kTerms.
template <int kTerms, double (*kCoefficient)(int)>
double PowerSeries(double x) {
  static constexpr auto kCoefficients = [] {
    std::array<double, kTerms> fromHighest{};
    for (int k = 0; k < kTerms; ++k) fromHighest[kTerms - 1 - k] = kCoefficient(k);
    return fromHighest;
  }();
  double sum = 0;
  for (const double coefficient : kCoefficients) sum = sum * x + coefficient;
  return sum;
}

// 1 / (kStep k + kFirst)!
template <int kStep, int kFirst>
constexpr double InverseFactorial(int k) {
  double factorial = 1;
  for (int factor = 2; factor <= kStep * k + kFirst; ++factor) factorial *= factor;
  return 1 / factorial;
}

constexpr double InverseOdd(int k) { return 1.0 / (2 * k + 1); }

}  // namespace ascsim::simt::real
