// Conversions of single values, and the limits of each type.
#pragma once

#include "ascendc/vector/fill.h"

namespace AscendC {

template <class T, class U, RoundMode roundMode>
U Cast(T value) {
  const ascsim::ExactNumber exact = ascsim::Decode(ascsim::kDataTypeOf<T>, ascsim::ToWord(value));
  return ascsim::FromWord<U>(
      ascsim::Encode(ascsim::kDataTypeOf<U>, exact, ascsim::RoundingOf(roundMode), std::is_integral_v<U>));
}

template <class T, class U, RoundMode roundMode>
U ScalarCast(T value) {
  return Cast<T, U, roundMode>(value);
}

constexpr bfloat16_t Cast(float value) { return value; }
constexpr bfloat16_t ToBfloat16(float value) { return value; }

template <class T, class U = float, std::enable_if_t<std::is_class_v<T>, int> = 0>
constexpr U Cast(const T& value) {
  return static_cast<U>(static_cast<float>(value));
}

template <class T>
constexpr float ToFloat(const T& value) {
  return static_cast<float>(value);
}

// The bits of a scalar as an unsigned number, or as another type.
template <class T>
uint64_t GetScalarBitcodeValue(T value) {
  return ascsim::ToWord(value);
}

template <class T, class U>
U GetScalarBitcodeValue(T value) {
  return ascsim::FromWord<U>(ascsim::ToWord(value));
}

// Each limit as a value, and as a call that fills a tensor with it.
#define ASCSIM_LIMIT(Name, bits)                       \
  static constexpr T Name() { return FromBits(bits); } \
  static void Name(const LocalTensor<T>& dst, uint32_t count) { Duplicate(dst, Name(), count); }

template <class T>
class NumericLimits {
  using Bits = std::conditional_t<
      sizeof(T) == 1, uint8_t,
      std::conditional_t<sizeof(T) == 2, uint16_t, std::conditional_t<sizeof(T) == 4, uint32_t, uint64_t>>>;
  static constexpr ascsim::DataType kType = ascsim::kDataTypeOf<T>;

  static constexpr T FromBits(uint64_t bits) { return __builtin_bit_cast(T, static_cast<Bits>(bits)); }
  static constexpr uint64_t Unbounded(bool negative, bool saturate) {
    return ascsim::Encode(kType, {0, 0, negative, ascsim::ExactNumber::Kind::Infinite}, {}, saturate);
  }
  static constexpr ascsim::FloatFormat Format() {
    static_assert(ascsim::IsFloat(kType), "only floating-point types have this limit");
    return ascsim::FormatOf(kType);
  }
  static constexpr uint64_t Infinite(bool negative) {
    return (Format().largest + 1) | (negative ? Format().SignBit() : 0);
  }

 public:
  ASCSIM_LIMIT(Max, Unbounded(false, true))
  ASCSIM_LIMIT(Lowest, Unbounded(true, true))
  ASCSIM_LIMIT(Min,
               ascsim::IsFloat(kType) ? uint64_t{1} << ascsim::FormatOf(kType).mantissaBits : Unbounded(true, true))
  ASCSIM_LIMIT(Infinity, Infinite(false))
  ASCSIM_LIMIT(NegativeInfinity, Infinite(true))
  ASCSIM_LIMIT(QuietNaN, Infinite(false) | uint64_t{1} << (Format().mantissaBits - 1))
  ASCSIM_LIMIT(SignalingNaN, Infinite(false) | uint64_t{1} << (Format().mantissaBits - 2))
  ASCSIM_LIMIT(DeNormMin, 1)
};

#undef ASCSIM_LIMIT

}  // namespace AscendC
