#include <vector>

#include "measure.h"

using namespace bench;

int main(int argc, char** argv) {
  const size_t count = size_t{SizeArgument(argc, argv)} * 8192;
  std::vector<_Float16> x(count), y(count), z(count);
  for (size_t i = 0; i < count; ++i) {
    x[i] = static_cast<_Float16>(Sample(i));
    y[i] = static_cast<_Float16>(Sample(i + 1));
  }
  Time([x = x.data(), y = y.data(), z = z.data(), count] {
#pragma clang loop vectorize(assume_safety)
    for (size_t i = 0; i < count; ++i) z[i] = x[i] + y[i];
  });
  bool isRight = true;
  for (size_t i = 0; i < count; ++i) isRight &= static_cast<float>(z[i]) == Sample(i) + Sample(i + 1);
  return Verdict(isRight);
}
