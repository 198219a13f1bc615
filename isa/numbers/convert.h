// Conversion of contiguous arrays. For one value, see Decode and Encode in float_format.h.
#pragma once

#include <cstddef>

#include "isa/data_type.h"
#include "isa/numbers/rounding.h"

namespace ascsim {

struct Conversion {
  DataType to;
  DataType from;
  Rounding rounding = Rounding::NearestEven;
  // Clamps to the finite range of `to`, and turns NaN into 0. Otherwise floats overflow as in IEEE 754 and integers
  // keep their low bits.
  bool saturate = false;
};

// Between any two real types, or two complex ones, with a single rounding. 4-bit elements are packed, the first in
// the low half of a byte. The arrays are disjoint, or start together with `to` no wider than `from`.
void Convert(Conversion conversion, void* dst, const void* src, size_t count);

// Rounds half, bfloat16 or float values to whole numbers of the same type.
void RoundToIntegral(DataType type, Rounding rounding, void* dst, const void* src, size_t count);

}  // namespace ascsim
