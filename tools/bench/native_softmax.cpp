#include "native_activation.h"

using namespace bench;

int main(int argc, char** argv) {
  const auto softmax = [](const float* input, float* output) {
    auto largest = hn::Set(kFloats, -INFINITY);
    for (size_t i = 0; i < kRowLength; i += kLanes) largest = hn::Max(largest, hn::LoadU(kFloats, input + i));
    largest = hn::MaxOfLanes(kFloats, largest);
    auto sum = hn::Zero(kFloats);
    for (size_t i = 0; i < kRowLength; i += kLanes) {
      const auto power = hn::Exp(kFloats, hn::LoadU(kFloats, input + i) - largest);
      sum += power;
      hn::StoreU(power, kFloats, output + i);
    }
    sum = hn::SumOfLanes(kFloats, sum);
    for (size_t i = 0; i < kRowLength; i += kLanes)
      hn::StoreU(hn::LoadU(kFloats, output + i) / sum, kFloats, output + i);
  };
  return RunOnRows(argc, argv, softmax, IsSoftmax);
}
