#include "array.h"

#include <cmath>
#include <cstdio>
#include <cstring>

#include "options.h"

namespace kernels {
namespace {

constexpr size_t kMostElements = size_t{1} << 28;

double PowerOfTwo(int exponent) {
  const uint64_t bits = static_cast<uint64_t>(exponent + 1023) << 52;
  double value = 0;
  std::memcpy(&value, &bits, sizeof value);
  return value;
}

double Decode(const Format& format, uint32_t code) {
  if (format.exponentBits == 0) return format.bytes == 1 ? static_cast<int8_t>(code) : static_cast<int32_t>(code);
  const int signBit = format.exponentBits + format.mantissaBits;
  const uint32_t magnitude = code & ((1U << signBit) - 1);
  if (magnitude > format.largestFinite || code >> signBit > 1) return NAN;
  const int exponent = static_cast<int>(magnitude >> format.mantissaBits);
  // A format with no mantissa has no subnormal numbers either.
  const int leading = exponent > 0 || format.mantissaBits == 0 ? 1 : 0;
  const uint32_t significand = (magnitude & ((1U << format.mantissaBits) - 1)) | leading << format.mantissaBits;
  const double value = significand * PowerOfTwo(exponent + 1 - leading - format.bias - format.mantissaBits);
  return code >> signBit != 0 ? -value : value;
}

uint32_t Encode(const Format& format, double value) {
  const double largest = format.largestFinite;
  if (format.exponentBits == 0) return std::lrint(std::fmax(-largest - 1, std::fmin(value, largest)));
  const int leastExponent = 1 - format.bias;
  const int exponent = std::fabs(value) < PowerOfTwo(leastExponent) ? leastExponent : std::ilogb(value);
  const double significand = std::rint(std::fabs(value) * PowerOfTwo(format.mantissaBits - exponent));
  // A significand that rounds up to the next power of two carries into the exponent.
  const double magnitude = (exponent - leastExponent) * PowerOfTwo(format.mantissaBits) + significand;
  const uint32_t sign = value < 0 ? 1U << (format.exponentBits + format.mantissaBits) : 0;
  return sign | static_cast<uint32_t>(std::fmin(magnitude, largest));
}

Shape PositionOf(size_t index, Shape shape) {
  for (size_t axis = shape.size(); axis-- > 0;) {
    const size_t extent = shape[axis];
    shape[axis] = index % extent;
    index /= extent;
  }
  return shape;
}

}  // namespace

std::string Describe(const Shape& shape) {
  std::string text;
  for (const size_t extent : shape) text.append(text.empty() ? "" : ", ").append(std::to_string(extent));
  return '[' + text + ']';
}

size_t CountElements(const Shape& shape) {
  size_t size = 1;
  for (const size_t extent : shape) {
    if (__builtin_mul_overflow(size, extent, &size) || size > kMostElements) {
      Fail("an array of shape %s is over the limit of %zu elements", Describe(shape).c_str(), kMostElements);
    }
  }
  return size;
}

Array::Array(const Format& elementFormat, Shape extents)
    : format(&elementFormat), shape(std::move(extents)), bytes(CountElements(shape) * format->bytes) {}

double Array::Get(size_t index) const {
  uint32_t code = 0;
  for (uint32_t i = 0; i < format->bytes; ++i) code |= uint32_t{bytes[index * format->bytes + i]} << 8 * i;
  return Decode(*format, code);
}

void Array::Set(size_t index, double value) {
  const uint32_t code = Encode(*format, value);
  for (uint32_t i = 0; i < format->bytes; ++i) bytes[index * format->bytes + i] = code >> 8 * i;
}

std::vector<double> Array::Values() const {
  std::vector<double> values(Size());
  for (size_t i = 0; i < values.size(); ++i) values[i] = Get(i);
  return values;
}

double Random::Uniform(double low, double high) {
  uint64_t bits = state_ += 0x9E3779B97F4A7C15;
  bits = (bits ^ bits >> 30) * 0xBF58476D1CE4E5B9;
  bits = (bits ^ bits >> 27) * 0x94D049BB133111EB;
  return low + (high - low) * static_cast<double>((bits ^ bits >> 31) >> 11) * 0x1p-53;
}

Array Random::Uniform(const Format& format, Shape shape, double low, double high) {
  Array array(format, std::move(shape));
  for (size_t i = 0, size = array.Size(); i < size; ++i) array.Set(i, Uniform(low, high));
  return array;
}

bool Compare(const char* name, const Array& got, const std::vector<double>& wanted, const Tolerance& tolerance) {
  double largest = 0;
  for (const double value : wanted) largest = std::fmax(largest, std::fabs(value));
  const double floor = tolerance.ofLargest * largest + tolerance.absolute;
  size_t wrong = 0;
  size_t firstWrong = 0;
  double largestError = 0;
  for (size_t i = 0; i < wanted.size(); ++i) {
    const double error = std::fabs(got.Get(i) - wanted[i]);
    if (error <= tolerance.relative * std::fabs(wanted[i]) + floor) {
      largestError = std::fmax(largestError, error);
    } else if (wrong++ == 0) {
      firstWrong = i;
    }
  }
  std::printf("%s %s: ", name, Describe(got.shape).c_str());
  if (wrong == 0) {
    std::printf("largest error %.3g in values up to %.3g\n", largestError, largest);
  } else {
    std::printf("%zu wrong; the first is %g at %s, where the reference has %g\n", wrong, got.Get(firstWrong),
                Describe(PositionOf(firstWrong, got.shape)).c_str(), wanted[firstWrong]);
  }
  return wrong == 0;
}

int Verdict(bool passed) {
  std::puts(passed ? "PASS: verified against the double-precision reference"
                   : "FAIL: the results differ from the double-precision reference");
  return passed ? 0 : 1;
}

}  // namespace kernels
