// Host arrays in the devices' number formats. The conversions are written from the formats' definitions and share
// nothing with the simulator, so that a reference built on them is independent of it.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace kernels {

struct Format {
  const char* name;
  const char* npyType;  // Formats that NumPy lacks travel as their codes, one to an unsigned element.
  uint32_t bytes;       // On the host, where an fp4 code takes a whole byte.
  int exponentBits;     // 0 for an integer.
  int mantissaBits;
  int bias;
  uint32_t largestFinite;  // As a code.
};

inline constexpr Format kFloat32{"float32", "<f4", 4, 8, 23, 127, 0x7F7FFFFF};
inline constexpr Format kFloat16{"float16", "<f2", 2, 5, 10, 15, 0x7BFF};
inline constexpr Format kBfloat16{"bfloat16", "<u2", 2, 8, 7, 127, 0x7F7F};
inline constexpr Format kFp8E4M3{"fp8 e4m3", "|u1", 1, 4, 3, 7, 0x7E};
inline constexpr Format kFp8E5M2{"fp8 e5m2", "|u1", 1, 5, 2, 15, 0x7B};
inline constexpr Format kFp4E2M1{"fp4 e2m1", "|u1", 1, 2, 1, 1, 0x7};
inline constexpr Format kFp4E1M2{"fp4 e1m2", "|u1", 1, 1, 2, 1, 0x7};
inline constexpr Format kE8M0{"e8m0", "|u1", 1, 8, 0, 127, 0xFE};
inline constexpr Format kInt8{"int8", "|i1", 1, 0, 0, 0, 0x7F};
inline constexpr Format kInt32{"int32", "<i4", 4, 0, 0, 0, 0x7FFFFFFF};

using Shape = std::vector<size_t>;
std::string Describe(const Shape& shape);
// Fails above 2^28.
size_t CountElements(const Shape& shape);

struct Array {
  const Format* format = nullptr;
  Shape shape;
  std::vector<uint8_t> bytes;

  Array() = default;
  Array(const Format& format, Shape shape);

  bool IsEmpty() const { return bytes.empty(); }
  size_t Size() const { return IsEmpty() ? 0 : bytes.size() / format->bytes; }
  // Infinities and invalid codes read as NaN.
  double Get(size_t index) const;
  // Rounds to nearest even, and saturates.
  void Set(size_t index, double value);
  std::vector<double> Values() const;
};

// SplitMix64, which gives the same numbers with every standard library.
class Random {
 public:
  explicit Random(uint64_t seed) : state_(seed) {}
  double Uniform(double low, double high);
  Array Uniform(const Format& format, Shape shape, double low, double high);

 private:
  uint64_t state_;
};

// An element passes within `relative` * |wanted| + `ofLargest` * max |wanted| + `absolute`.
struct Tolerance {
  double relative;
  double ofLargest;
  double absolute;
};

// Prints one line, which names the first wrong element if there is one.
bool Compare(const char* name, const Array& got, const std::vector<double>& wanted, const Tolerance& tolerance);
// Prints the verdict and returns the program's exit status.
int Verdict(bool passed);

}  // namespace kernels
