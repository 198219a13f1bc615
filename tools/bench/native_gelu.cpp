#include "native_activation.h"

using namespace bench;

int main(int argc, char** argv) {
  const auto gelu = [](const float* input, float* output) {
    for (size_t i = 0; i < kRowLength; i += kLanes) {
      const auto x = hn::LoadU(kFloats, input + i);
      const auto inner = hn::MulAdd(x * x * x, hn::Set(kFloats, kCubic), x) * hn::Set(kFloats, kLinear);
      hn::StoreU(x / (hn::Exp(kFloats, inner) + hn::Set(kFloats, 1)), kFloats, output + i);
    }
  };
  return RunOnRows(argc, argv, gelu, IsGelu);
}
