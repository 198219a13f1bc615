// Conversions as SIMT instructions do them.
#include "isa/numbers/convert.h"

#include "ascendc/simt/math/results.h"

namespace ascsim::simt {
namespace {

bool Saturates(Saturation asked) {
  const uint64_t control = ThisCore().vector.ctrl;
  if (asked == Saturation::Global || (control & ctrl::kOverridesCasts) != 0) {
    return ctrl::SaturatesFloats(control, Arch::V3510);
  }
  return asked == Saturation::On;
}

}  // namespace

uint64_t ConvertWord(DataType to, DataType from, uint64_t word, Rounding rounding, Saturation asked) {
  ExactNumber value = Decode(from, word);
  if (IsInteger(to)) return Encode(to, value, rounding, true);
  if (to == DataType::F32) return Encode(to, value, rounding);

  const bool keepsNan = value.kind == ExactNumber::Kind::Nan && (to == DataType::F8E4M3 || to == DataType::F8E5M2) &&
                        (ThisCore().vector.ctrl & ctrl::kKeepFp8Nan) != 0;
  const bool saturate = Saturates(asked) && !keepsNan;
  if (rounding == Rounding::Hybrid) {
    uint64_t result = 0;
    Convert({to, from, rounding, saturate}, &result, &word, 1);
    return result;
  }
  // Unlike IEEE 754, rounding towards zero also overflows once the exponent does not fit.
  if (to == DataType::F16 && value.significand != 0 && value.Magnitude() > 15) value.kind = ExactNumber::Kind::Infinite;
  return Encode(to, value, rounding, saturate);
}

}  // namespace ascsim::simt
