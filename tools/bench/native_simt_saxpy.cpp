#include <vector>

#include "measure.h"

using namespace bench;

int main(int argc, char** argv) {
  const size_t count = size_t{SizeArgument(argc, argv)} * 1024;
  std::vector<float> x(count), y(count), z(count);
  for (size_t i = 0; i < count; ++i) {
    x[i] = Sample(i);
    y[i] = Sample(i + 1);
  }
  Time([x = x.data(), y = y.data(), z = z.data(), count] {
    for (size_t i = 0; i < count; ++i) z[i] = 2 * x[i] + y[i];
  });
  bool isRight = true;
  for (size_t i = 0; i < count; ++i) isRight &= z[i] == 2 * Sample(i) + Sample(i + 1);
  return Verdict(isRight);
}
