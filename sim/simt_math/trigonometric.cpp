// The circular functions and their inverses.
#include <limits>

#include "sim/simt_math/series.h"

namespace ascsim::simt::real {
namespace {

// An angle as whole right angles and a rest of at most about half of one.
class Angle {
 public:
  // A float has 24 bits, so its product with each 24-bit piece of 2 / pi is exact, however large it is.
  static Angle OfRadians(double x) {
    constexpr double kTwoOverPi[] = {0xA2F983p-24,  0x6E4E44p-48,  0x1529FCp-72,  0x2757D1p-96, 0xF534DDp-120,
                                     0xC0DB62p-144, 0x95993Cp-168, 0x439041p-192, 0xFE5163p-216};
    Angle angle;
    for (const double piece : kTwoOverPi) {
      const double part = x * piece;
      angle.Add(part);
      if (std::abs(part) < 0x1p-40 * std::abs(angle.rest_)) break;
    }
    return angle;
  }

  // The chip has no result where x pi is too large for a float.
  static Angle OfHalfTurns(double x) {
    Angle angle;
    angle.Add(std::abs(x * pi) > std::numeric_limits<float>::max() ? kNan : 2 * x);
    return angle;
  }

  double Sine() const { return SineAfter(0); }
  double Cosine() const { return SineAfter(1); }

 private:
  void Add(double rightAngles) {
    const double whole = std::rint(rightAngles);
    rest_ += rightAngles - whole;
    const double carry = std::rint(rest_);
    rest_ -= carry;
    quadrant_ += whole - 4 * std::floor(whole / 4) + carry;
  }

  double SineAfter(int rightAngles) const {
    if (std::isnan(rest_)) return kNan;
    const int quadrant = static_cast<int>(quadrant_) + rightAngles;
    const double x = rest_ * (pi / 2);
    const double value = (quadrant & 1) != 0 ? PowerSeries<9, InverseFactorial<2, 0>>(-x * x)
                                             : x * PowerSeries<8, InverseFactorial<2, 1>>(-x * x);
    return (quadrant & 2) != 0 ? 0 - value : value;
  }

  double quadrant_ = 0;
  double rest_ = 0;
};

double TangentOf(const Angle& angle) { return angle.Sine() / angle.Cosine(); }

// The zeros of an odd function have the sign of its argument.
double WithSignedZero(double value, double x) { return value == 0 ? std::copysign(0.0, x) : value; }

}  // namespace

double Sin(double x) { return WithSignedZero(Angle::OfRadians(x).Sine(), x); }
double Cos(double x) { return Angle::OfRadians(x).Cosine(); }
double Tan(double x) { return WithSignedZero(TangentOf(Angle::OfRadians(x)), x); }
double SinPi(double x) { return WithSignedZero(Angle::OfHalfTurns(x).Sine(), x); }
double CosPi(double x) { return Angle::OfHalfTurns(x).Cosine(); }
double TanPi(double x) { return SinPi(x) / CosPi(x); }

// Halving the angle twice makes the series short.
double Atan(double x) {
  if (std::abs(x) > 1) return std::copysign(pi / 2, x) - Atan(1 / x);
  for (int i = 0; i < 2; ++i) x /= 1 + Sqrt(1 + x * x);
  return 4 * x * PowerSeries<11, InverseOdd>(-x * x);
}

double Atan2(double y, double x) {
  if (std::isnan(x) || std::isnan(y)) return kNan;
  const double slope = y == 0 ? 0 : std::abs(x) == std::abs(y) ? 1 : std::abs(y / x);
  return std::copysign(std::signbit(x) ? pi - Atan(slope) : Atan(slope), y);
}

double Asin(double x) { return Atan2(x, Sqrt(1 - x * x)); }
double Acos(double x) { return Atan2(Sqrt(1 - x * x), x); }

}  // namespace ascsim::simt::real
