// The 16-bit floats of the vendor's host library. Templates tell them from the device's, so they are types of their
// own.
#pragma once

#include "ascendc/number_types.h"

namespace op {

struct fp16_t : half {
  using half::Float16;
  fp16_t() = default;
  constexpr fp16_t(half value) : half(value) {}

  float toFloat() const { return *this; }
};

struct bfloat16 : bfloat16_t {
  using bfloat16_t::Float16;
  bfloat16() = default;
  constexpr bfloat16(bfloat16_t value) : bfloat16_t(value) {}
};

}  // namespace op
