// Coefficients that are not those of a named series are least-squares fits, to a relative error below 6e-8.
#include "sim/library/functions.h"

#include <initializer_list>
#include <iterator>
#include <limits>
#include <numbers>

namespace ascsim::library {
namespace {

using std::numbers::ln2;
using std::numbers::pi;

constexpr double kInfinity = std::numeric_limits<double>::infinity();
constexpr double kLargestFloat = std::numeric_limits<float>::max();
// From here on, 1 is lost beside a square.
constexpr double kHuge = 1e9;

// The constant term comes first.
Value Polynomial(Value x, std::initializer_list<double> coefficients) {
  auto next = std::rbegin(coefficients);
  Value sum = *next;
  while (++next != std::rend(coefficients)) sum = sum * x + *next;
  return sum;
}

Value WithSignOf(Value x, Value magnitude) { return Where(x < 0, -magnitude, magnitude); }

// 1 for an even whole number, and -1 for an odd one.
Value Parity(Value n) { return Fused(Floor(n * 0.5), 4, n * -2) + 1; }

// Within a quarter turn of 0.
Value NearSin(Value x) {
  return x *
         Polynomial(Square(x), {1, -1.0 / 6, 1.0 / 120, -1.0 / 5040, 1.0 / 362880, -1.0 / 39916800, 1.0 / 6227020800});
}

// sin(x - halfTurns * pi), with pi as the sum of three floats.
Value ShiftedSin(Value x, Value halfTurns) {
  for (const double part : {0x1.921fb6p+1, -0x1.777a5cp-24, -3.430249e-15}) x = Fused(halfTurns, -part, x);
  return NearSin(Clamp(x, -pi, pi));
}

// The second term makes up for the rounding of 1 + x.
Value LnOnePlus(Value x) {
  const Value bounded = Min(x, kHuge), sum = bounded + 1;
  const Value lost = (bounded - (sum - 1)) / Max(sum, 1e-30);
  return Ln(x + 1) + lost;
}

// The distance of x from the nearest whole number, with its sign.
Value Offset(Value x) { return x - Round(x, Rounding::NearestEven); }

}  // namespace

Value Sin(Value x) {
  const Value halfTurns = Round(x * (1 / pi), Rounding::NearestEven), sine = ShiftedSin(x, halfTurns);
  return sine * Parity(halfTurns);
}

Value Cos(Value x) {
  const Value halfTurns = Floor(x * (1 / pi)), sine = ShiftedSin(x, halfTurns + 0.5);
  return sine * -Parity(halfTurns);
}

// Takes whole turns out of x / pi exactly, with 1 / pi as the sum of seven floats. The last three are 2^100 too large.
Value SinOfAnySize(Value x, double shift) {
  constexpr double kParts[] = {0x1.45f306p-2, 0x1.b9391p-27,  0x1.529fc2p-53, 0x1.d5f47ep-79,
                               -0x1.65912p-4, 0x1.b6c52cp-30, -0x1.9b0ef2p-55};
  // Adding this leaves 18 bits after the point, so that coarse parts add up without rounding.
  constexpr double kRounder = 48;
  const Value shrunk = x * 0x1p-100;
  Value coarse = shift, fine = 0;
  for (size_t i = 0; i < std::size(kParts); ++i) {
    const Value factor = i < 4 ? x : shrunk, product = factor * kParts[i];
    for (const Value term : {product, Fused(factor, kParts[i], -product)}) {
      const Value rest = Fused(Round(term * 0.5, Rounding::NearestEven), -2, term), head = rest + kRounder - kRounder;
      coarse = coarse + head;
      fine = fine + (rest - head);
    }
  }
  const Value halfTurns = Round(coarse, Rounding::NearestEven);
  return NearSin((coarse - halfTurns + fine) * pi) * Parity(halfTurns);
}

Value Atan(Value x) {
  const Value size = Abs(x), t = Min(size, 1 / size);
  const Value angle = t * Polynomial(Square(t), {0.999999993, -0.333331208, 0.199932932, -0.142077526, 0.106539977,
                                                 -0.0752771072, 0.0429300737, -0.0161975768, 0.00287861652});
  return WithSignOf(x, Where(size > 1, pi / 2 - angle, angle));
}

Value Asin(Value x) { return Atan(x / Sqrt((1 - x) * (1 + x))); }
Value Acos(Value x) { return Atan(Sqrt((1 - x) / (1 + x))) * 2; }

// These two square exp(x / 2), which overflows later than exp(x).
Value Sinh(Value x) {
  const Value size = Abs(x), root = Exp(size * 0.5);
  const Value far = WithSignOf(x, root * 0.5 * root - 0.5 / Square(root));
  const Value near = x * Polynomial(Square(x), {1, 1.0 / 6, 1.0 / 120, 1.0 / 5040, 1.0 / 362880});
  return Where(size < 1, near, far);
}

Value Cosh(Value x) {
  const Value root = Exp(Abs(x) * 0.5);
  return root * 0.5 * root + 0.5 / Square(root);
}

Value Tanh(Value x, bool isExactNearZero) {
  const Value growth = Exp(Clamp(x, -10, 10) * 2), far = (growth - 1) / (growth + 1);
  if (!isExactNearZero) return far;
  const Value near = x * Polynomial(Square(x), {1, -1.0 / 3, 2.0 / 15, -17.0 / 315, 62.0 / 2835});
  return Where(Abs(x) < 0.25, near, far);
}

Value Asinh(Value x) {
  const Value size = Abs(x), square = Square(size);
  const Value near = LnOnePlus(size + square / (Sqrt(square + 1) + 1));
  return WithSignOf(x, Where(size > kHuge, Ln(size) + ln2, near));
}

Value Acosh(Value x) {
  const Value excess = x - 1, near = LnOnePlus(excess + Sqrt(excess) * Sqrt(x + 1));
  return Where(x > kHuge, Ln(x) + ln2, near);
}

Value Atanh(Value x) {
  const Value size = Abs(x);
  return WithSignOf(x, LnOnePlus(size * 2 / (1 - size)) * 0.5);
}

Value Erf(Value x) {
  const Value bounded = Clamp(x, -4, 4), square = Square(bounded);
  const Value above = bounded * Polynomial(square, {1.12837916, 0.191671987, 0.0528524456, 0.00380337082,
                                                    0.000282830986, 2.00147009e-06});
  return Clamp(above / Polynomial(square, {1, 0.503197771, 0.114574509, 0.0150460509, 0.0011663603, 3.74828542e-05}),
               -1, 1);
}

Value Erfc(Value x) {
  const Value size = Min(Abs(x), 11), t = 2 / (size + 2);
  const Value scaled = t * Polynomial(t - 0.5, {0.510791373, 0.687160829, 0.558939097, 0.145750441, -0.171870406,
                                                -0.103161332, 0.0954825636, 0.0491120831, -0.0602441812});
  const Value tail = scaled * Exp(-Square(size));
  return Where(x < 0, 2 - tail, tail);
}

// These two use Stirling's series 4 further on, and reflect negative numbers.
Value Lgamma(Value x) {
  const Value size = Abs(x), z = size + 4, inverse = 1 / z;
  const Value series = inverse * Polynomial(Square(inverse), {1.0 / 12, -1.0 / 360, 1.0 / 1260, -1.0 / 1680});
  const Value shifted = (z - 0.5) * (Ln(z) - 1) + series + 0.4189385332046727;
  const Value bounded = Min(size, kHuge), product = bounded * (bounded + 3);
  const Value positive = shifted - Ln(product * (product + 2));
  const Value reflected = -Ln(size * NearSin(Abs(Offset(x)) * pi) * (1 / pi)) - positive;
  return Where(Equal(size, kInfinity), size, Where(x < 0, reflected, positive));
}

Value Digamma(Value x) {
  const Value mirrored = Where(x < 0, 1 - x, x), z = mirrored + 4, inverse = 1 / z;
  Value positive =
      Ln(z) - inverse * 0.5 + Polynomial(Square(inverse), {0, -1.0 / 12, 1.0 / 120, -1.0 / 252, 1.0 / 240});
  for (int step = 3; step >= 0; --step) positive = positive - 1 / (mirrored + step);
  const Value angle = Offset(x) * pi, cotangent = NearSin(pi / 2 - Abs(angle)) / NearSin(angle);
  const Value reflected = Where(Equal(angle, 0), std::numeric_limits<double>::quiet_NaN(), positive - cotangent * pi);
  return Where(x < 0, reflected, positive);
}

Value TaylorExp(Value x, uint32_t degree) {
  if (degree == 0) return Exp(x);
  const Value bounded = Clamp(x, -200, 200), whole = Floor(bounded), rest = bounded - whole;
  Value series = rest * (1.0 / degree) + 1;
  for (uint32_t term = degree - 1; term > 0; --term) series = series * rest * (1.0 / term) + 1;
  return Exp(whole) * series;
}

Value Power(Value base, Value exponent) {
  const Value size = Abs(base);
  const Value logarithm = Where(Equal(size, 1), 0, exponent * Ln(size));
  const Value magnitude = Exp(Where(Equal(exponent, 0), 0, logarithm));
  // Floats this large are even.
  const Value bounded = Clamp(exponent, -0x1p25, 0x1p25);
  const Value ofFraction = Where(Equal(size, kInfinity), magnitude, std::numeric_limits<double>::quiet_NaN());
  const Value ofNegative = Where(Equal(Floor(bounded), bounded), magnitude * Parity(bounded), ofFraction);
  return Where(base < 0, ofNegative, magnitude);
}

Value Hypot(Value x, Value y) {
  const Value a = Abs(x), b = Abs(y), larger = Max(a, b);
  const Value finite = larger * Sqrt(Square(Min(a, b) / Max(larger, std::numeric_limits<float>::denorm_min())) + 1);
  return Where(Equal(a, kInfinity), a, Where(Equal(b, kInfinity), b, finite));
}

// Each remainder is exact, since the product is not rounded.
Value Fmod(Value x, Value y, uint32_t rounds) {
  const Value divisor = Abs(y), step = -Min(divisor, kLargestFloat);
  Value rest = Abs(x);
  for (uint32_t round = 0; round < rounds; ++round) rest = Fused(Round(rest / divisor, Rounding::Truncate), step, rest);
  return WithSignOf(x, Where(rest < 0, rest + divisor, rest));
}

Value Swish(Value x, double beta) { return x / (Exp(x * -beta) + 1); }

Value Gelu(Value x) { return x / (Exp((Square(x) * -0.0713548162726 - 1.5957691216057) * x) + 1); }

Value FasterGeluV2(Value x) {
  const Value bounded = Min(Abs(x), 1.769 / 0.7071);
  return Max(x, 0) - bounded * Square(bounded * 0.7071 - 1.769) * 0.1444;
}

}  // namespace ascsim::library
