#include "row_update.h"

using namespace bench;

namespace {

[[gnu::noinline]] void UpdateRows(float* y, const float* x, const float* coefficients, uint32_t passes) {
  for (uint32_t pass = 0; pass < passes; ++pass) {
    for (size_t row = 0; row < kRows; ++row) {
      for (size_t d = 0; d < kDepth; ++d) {
        const float coefficient = coefficients[row * kDepth + d];
        for (size_t lane = 0; lane < kLanes; ++lane) y[row * kLanes + lane] += coefficient * x[d * kLanes + lane];
      }
    }
  }
}

}  // namespace

int main(int argc, char** argv) {
  const uint32_t passes = SizeArgument(argc, argv);
  alignas(64) float data[kEnd];
  for (uint32_t i = 0; i < kEnd; ++i) data[i] = Sample(i);
  uint32_t passesDone = 0;
  Time([&] {
    UpdateRows(data + kY, data + kX, data, passes);
    passesDone += passes;
  });
  return Verdict(IsLastOfY(data[kEnd - 1], passesDone));
}
