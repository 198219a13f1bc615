// Bessel functions of whole orders.
#include "ascsim/runtime.h"
#include "sim/simt_math/series.h"

namespace ascsim::simt::real {
namespace {

constexpr int kHighestOrder = 128;
constexpr double kAsymptoticFrom = 25;

// Enough beyond kHighestOrder that the last are negligible.
using Orders = std::array<double, 200>;

struct FirstTwoOrders {
  double zeroth;
  double first;
};

struct BothKinds {
  double j;
  double y;
};

void CheckOrder(int order) {
  if (order > kHighestOrder) rt::Unsupported("a Bessel function of order %d: the highest is %d", order, kHighestOrder);
}

// Every J(x), for x from 0 to kHighestOrder. Ratios of neighbours recur stably downwards, and J0 + 2 J2 + 2 J4 ... = 1.
Orders EveryJ(double x) {
  Orders j{1};
  for (size_t k = j.size() - 2; k > 0; --k) j[k] = x / (2 * static_cast<double>(k) - x * j[k + 1]);
  double sum = 1;
  for (size_t k = 1; k < j.size(); ++k) {
    j[k] *= j[k - 1];
    if (k % 2 == 0) sum += 2 * j[k];
  }
  for (double& value : j) value /= sum;
  return j;
}

// Hankel's expansion for large x, of order 0 or 1.
BothKinds Asymptotic(int order, double x) {
  double sums[2] = {1, 0};
  double term = 1;
  for (int k = 1; k <= 24; ++k) {
    term *= (4 * order - (2 * k - 1) * (2 * k - 1)) / (8 * k * x) * (k % 2 == 0 ? -1 : 1);
    sums[k % 2] += term;
  }
  const double plus = Sin(x) + Cos(x), minus = Sin(x) - Cos(x);
  const double cosine = order == 0 ? plus : minus, sine = order == 0 ? minus : -plus;
  const double amplitude = Rsqrt(pi * x);
  return {amplitude * (sums[0] * cosine - sums[1] * sine), amplitude * (sums[0] * sine + sums[1] * cosine)};
}

// Neumann's series for Y0, and its derivative for Y1.
FirstTwoOrders FirstTwoY(double x) {
  if (x >= kAsymptoticFrom) return {Asymptotic(0, x).y, Asymptotic(1, x).y};
  const Orders j = EveryJ(x);
  const double logarithm = Log(x / 2) + std::numbers::egamma;
  FirstTwoOrders y{logarithm * j[0], logarithm * j[1] - j[0] / x};
  for (size_t k = 1; 2 * k + 1 < j.size(); ++k) {
    const double weight = (k % 2 == 0 ? 1 : -1) / static_cast<double>(k);
    y.zeroth -= 2 * weight * j[2 * k];
    y.first += weight * (j[2 * k - 1] - j[2 * k + 1]);
  }
  return {2 / pi * y.zeroth, 2 / pi * y.first};
}

// Stable for Y, and for J while the order is below x.
double RecurUpwards(FirstTwoOrders values, int order, double x) {
  for (int k = 1; k <= order && std::isfinite(values.zeroth); ++k) {
    values = {values.first, 2 * k / x * values.first - values.zeroth};
  }
  return values.zeroth;
}

}  // namespace

double BesselI(int order, double x) {
  double term = order == 0 ? 1 : x / 2;
  double sum = term;
  for (int k = 1; std::abs(term) > 0x1p-54 * std::abs(sum); ++k) {
    term *= x * x / (4.0 * k * (k + order));
    sum += term;
  }
  return std::isnan(x) ? x : sum;
}

double BesselJ(int order, double x) {
  CheckOrder(order);
  if (order < 0 || std::isnan(x)) return kNan;
  if (std::isinf(x)) return 0;
  if (x < 0) return BesselJ(order, -x) * (order % 2 == 0 ? 1 : -1);
  if (x < kAsymptoticFrom || x < order) return EveryJ(x)[order];
  return RecurUpwards({Asymptotic(0, x).j, Asymptotic(1, x).j}, order, x);
}

double BesselY(int order, double x) {
  CheckOrder(order);
  if (order < 0 || !(x >= 0)) return kNan;
  if (x == 0) return -kInfinity;
  return std::isinf(x) ? 0 : RecurUpwards(FirstTwoY(x), order, x);
}

}  // namespace ascsim::simt::real
