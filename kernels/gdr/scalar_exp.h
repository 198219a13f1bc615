#pragma once

#include "kernel_operator.h"

namespace kernels::gdr {

// exp(x) for x <= 0 on the scalar unit, which has no such instruction.
__aicore__ inline float ScalarExp(float x) {
  if (x < -87.0F) return 0.0F;
  const int32_t twos = static_cast<int32_t>(x * 1.44269504F - 0.5F);
  const float rest = x - static_cast<float>(twos) * 0.693147181F;
  union {
    int32_t bits;
    float value;
  } power = {(twos + 127) << 23};
  const float tail = 1.0F / 24 + rest * (1.0F / 120 + rest * (1.0F / 720));
  return power.value * (1.0F + rest * (1.0F + rest * (0.5F + rest * (1.0F / 6 + rest * tail))));
}

}  // namespace kernels::gdr
