// The bit patterns of the floating-point types.
#pragma once

#include <cstdint>

#include "isa/data_type.h"
#include "isa/numbers/rounding.h"

namespace ascsim {

constexpr bool IsFloat(DataType type) { return type >= DataType::F4E2M1 && type <= DataType::F64; }
constexpr bool IsComplex(DataType type) { return type >= DataType::Complex32; }
constexpr bool IsInteger(DataType type) { return type <= DataType::U64; }
constexpr bool IsSignedInteger(DataType type) {
  return type == DataType::I4 || type == DataType::I8 || type == DataType::I16 || type == DataType::I32 ||
         type == DataType::I64;
}

// Sign, biased exponent and mantissa, with subnormals. Patterns above `largest` are an infinity, then NaNs.
struct FloatFormat {
  int exponentBits;
  int mantissaBits;
  int minExponent;
  uint64_t largest;
  bool hasInfinity;

  constexpr uint64_t SignBit() const { return uint64_t{1} << (exponentBits + mantissaBits); }
  constexpr bool HasNan() const { return largest != SignBit() - 1; }

  [[gnu::always_inline]] constexpr ExactNumber Decode(uint64_t bits) const {
    const bool negative = (bits & SignBit()) != 0;
    const uint64_t magnitude = bits & (SignBit() - 1);
    if (magnitude > largest) {
      const bool infinite = hasInfinity && magnitude == largest + 1;
      return {0, 0, negative, infinite ? ExactNumber::Kind::Infinite : ExactNumber::Kind::Nan};
    }
    const uint64_t field = magnitude >> mantissaBits;
    const uint64_t binade = field == 0 ? 0 : field - 1;
    return {magnitude - (binade << mantissaBits), minExponent + static_cast<int>(binade) - mantissaBits, negative};
  }

  // With `saturate`, an overflow or infinity becomes the largest finite value, and NaN becomes 0.
  [[gnu::always_inline]] constexpr uint64_t Encode(ExactNumber value, Rounding rounding, bool saturate) const {
    const uint64_t sign = value.negative ? SignBit() : 0;
    saturate = saturate || !HasNan();
    if (value.kind == ExactNumber::Kind::Nan) return saturate ? 0 : SignBit() - 1;
    const uint64_t overflow = sign | (saturate ? largest : largest + 1);
    if (value.kind == ExactNumber::Kind::Infinite) return overflow;
    if (value.significand == 0) return sign;

    const int exponent = value.Magnitude() > minExponent ? value.Magnitude() : minExponent;
    const uint64_t binade = static_cast<uint64_t>(exponent - minExponent);
    const uint64_t magnitude = (binade << mantissaBits) + value.InUnitsOf(exponent - mantissaBits, rounding);
    if (magnitude <= largest) return sign | magnitude;
    const bool towardsZero = rounding == Rounding::Truncate || rounding == Rounding::Odd ||
                             rounding == (value.negative ? Rounding::Ceil : Rounding::Floor);
    return towardsZero ? sign | largest : overflow;
  }
};

// Not for hifloat8 and e8m0, which have other layouts.
constexpr FloatFormat FormatOf(DataType type) {
  switch (type) {
    case DataType::F4E2M1: return {2, 1, 0, 0x7, false};
    case DataType::F4E1M2: return {1, 2, 0, 0x7, false};
    case DataType::F8E4M3: return {4, 3, -6, 0x7E, false};
    case DataType::F8E5M2: return {5, 2, -14, 0x7B, true};
    case DataType::F16: return {5, 10, -14, 0x7BFF, true};
    case DataType::Bf16: return {8, 7, -126, 0x7F7F, true};
    case DataType::F32: return {8, 23, -126, 0x7F7F'FFFF, true};
    default: return {11, 52, -1022, 0x7FEF'FFFF'FFFF'FFFF, true};
  }
}

// After the sign, a prefix gives the width of a sign-and-magnitude exponent, and the mantissa has the remaining bits.
namespace hifloat8 {

inline constexpr uint64_t kNan = 0x80;
inline constexpr uint64_t kInfinity = 0x6F;

constexpr int MantissaBits(int exponent) {
  const int distance = exponent < 0 ? -exponent : exponent;
  return distance <= 3 ? 3 : distance <= 7 ? 2 : distance <= 15 ? 1 : 0;
}

constexpr ExactNumber Decode(uint64_t bits) {
  const bool negative = (bits & 0x80) != 0;
  const auto body = static_cast<int>(bits & 0x7F);
  if (bits == kNan) return {0, 0, false, ExactNumber::Kind::Nan};
  if (body == kInfinity) return {0, 0, negative, ExactNumber::Kind::Infinite};
  if (body < 8) return {body != 0, body - 23, negative};

  const int width = body >= 0x20 ? (body >> 5) + 1 : body >> 4;
  const int mantissaBits = width <= 2 ? 3 : 5 - width;
  int exponent = 0;
  if (width > 0) {
    const int lead = 1 << (width - 1);
    const int field = body >> mantissaBits;
    exponent = (lead | (field & (lead - 1))) * ((field & lead) != 0 ? -1 : 1);
  }
  const int one = 1 << mantissaBits;
  return {static_cast<uint64_t>(one | (body & (one - 1))), exponent - mantissaBits, negative};
}

constexpr uint64_t Encode(ExactNumber value, Rounding rounding, bool saturate) {
  const uint64_t sign = value.negative ? 0x80 : 0;
  const uint64_t overflow = sign | (saturate ? kInfinity - 1 : kInfinity);
  if (value.kind == ExactNumber::Kind::Nan) return saturate ? 0 : kNan;
  if (value.kind == ExactNumber::Kind::Infinite) return overflow;
  if (value.significand == 0) return 0;

  const int quantum = value.Magnitude() < -22 ? -22 : value.Magnitude() - MantissaBits(value.Magnitude());
  const ExactNumber rounded{value.InUnitsOf(quantum, rounding), quantum};
  if (rounded.significand == 0) return 0;
  const int exponent = rounded.Magnitude();
  if (exponent < -15) return sign | static_cast<uint64_t>(exponent + 23);
  const int mantissaBits = MantissaBits(exponent);
  const uint64_t mantissa = rounded.InUnitsOf(exponent - mantissaBits, rounding) - (uint64_t{1} << mantissaBits);
  if (exponent > 15 || (exponent == 15 && mantissa != 0)) return overflow;
  if (exponent == 0) return sign | 0x08 | mantissa;

  const auto distance = static_cast<unsigned>(exponent < 0 ? -exponent : exponent);
  const int width = 32 - __builtin_clz(distance);
  const uint64_t prefix = width == 1 ? 0x10 : static_cast<uint64_t>(width - 1) << 5;
  const uint64_t field = exponent < 0 ? distance : distance - (1U << (width - 1));
  return sign | prefix | (field << mantissaBits) | mantissa;
}

}  // namespace hifloat8

// A bare power of two. Encoding drops the sign and the mantissa, as the chip does.
namespace e8m0 {

constexpr ExactNumber Decode(uint64_t bits) {
  return {1, static_cast<int>(bits) - 127, false, bits == 0xFF ? ExactNumber::Kind::Nan : ExactNumber::Kind::Finite};
}

constexpr uint64_t Encode(ExactNumber value) {
  if (value.kind != ExactNumber::Kind::Finite) return 0xFF;
  const int field = value.significand == 0 ? 0 : value.Magnitude() + 127;
  return static_cast<uint64_t>(field < 0 ? 0 : field > 0xFF ? 0xFF : field);
}

}  // namespace e8m0

// One element of any real type, from or to the low bits of a word.
[[gnu::always_inline]] constexpr ExactNumber Decode(DataType type, uint64_t bits) {
  const uint32_t unused = 64 - BitsOf(type);
  if (IsSignedInteger(type)) return ExactNumber::OfSigned(static_cast<int64_t>(bits << unused) >> unused);
  bits = bits << unused >> unused;
  if (IsInteger(type)) return {bits};
  if (type == DataType::HiF8) return hifloat8::Decode(bits);
  if (type == DataType::F8E8M0) return e8m0::Decode(bits);
  return FormatOf(type).Decode(bits);
}

// Without `saturate`, an integer that does not fit keeps its low bits. NaN is 0, and an infinity saturates always.
[[gnu::always_inline]] constexpr uint64_t EncodeInteger(DataType type, ExactNumber value, Rounding rounding,
                                                        bool saturate) {
  const uint64_t all = ~uint64_t{0} >> (64 - BitsOf(type));
  if (value.kind == ExactNumber::Kind::Nan) return 0;
  const uint64_t limit = IsSignedInteger(type) ? all / 2 + value.negative : value.negative ? 0 : all;
  uint64_t magnitude = value.InUnitsOf(0, rounding);
  const bool tooLarge = magnitude > limit || (value.significand != 0 && value.Magnitude() >= 64);
  if (value.kind == ExactNumber::Kind::Infinite || (saturate && tooLarge)) magnitude = limit;
  return (value.negative ? 0 - magnitude : magnitude) & all;
}

[[gnu::always_inline]] constexpr uint64_t Encode(DataType type, ExactNumber value,
                                                 Rounding rounding = Rounding::NearestEven, bool saturate = false) {
  if (IsInteger(type)) return EncodeInteger(type, value, rounding, saturate);
  if (type == DataType::HiF8) return hifloat8::Encode(value, rounding, saturate);
  if (type == DataType::F8E8M0) return e8m0::Encode(value);
  return FormatOf(type).Encode(value, rounding, saturate);
}

[[gnu::always_inline]] constexpr float ToFloat(DataType type, uint64_t bits) {
  if (type == DataType::Bf16) return __builtin_bit_cast(float, static_cast<uint32_t>(bits << 16));
  return __builtin_bit_cast(float, static_cast<uint32_t>(Encode(DataType::F32, Decode(type, bits))));
}

[[gnu::always_inline]] constexpr uint64_t FromFloat(DataType type, float value,
                                                    Rounding rounding = Rounding::NearestEven, bool saturate = false) {
  return Encode(type, Decode(DataType::F32, __builtin_bit_cast(uint32_t, value)), rounding, saturate);
}

}  // namespace ascsim
