// The number types of Ascend C that C++ lacks.
#pragma once

#include <cstdint>
#include <type_traits>

#include "isa/data_type.h"
#include "isa/numbers/float_format.h"

namespace ascsim {

template <class T>
constexpr DataType FindDataType() {
  if constexpr (std::is_same_v<T, bool>) {
    return DataType::Bool;
  } else if constexpr (std::is_floating_point_v<T>) {
    return sizeof(T) == 4 ? DataType::F32 : DataType::F64;
  } else if constexpr (std::is_enum_v<T>) {
    return FindDataType<std::underlying_type_t<T>>();
  } else if constexpr (std::is_integral_v<T>) {
    return static_cast<DataType>(Index(DataType::I8) + 2 * __builtin_ctz(sizeof(T)) + std::is_unsigned_v<T>);
  } else {
    return T::kDataType;
  }
}

template <class T>
inline constexpr DataType kDataTypeOf = FindDataType<std::remove_cv_t<T>>();

// The bit pattern of a scalar in the low bits of a word, as instructions carry it, and back.
template <class T>
uint64_t ToWord(const T& value) {
  static_assert(sizeof(T) <= sizeof(uint64_t));
  uint64_t word = 0;
  __builtin_memcpy(&word, &value, sizeof(T));
  return word;
}

template <class T>
T FromWord(uint64_t word) {
  T value;
  __builtin_memcpy(static_cast<void*>(&value), &word, sizeof(T));
  return value;
}

// Rounds once, whatever the type of the value.
template <DataType kType, class T>
constexpr uint64_t EncodeScalar(T value) {
  if constexpr (std::is_same_v<T, float>) {
    return FromFloat(kType, value);
  } else if constexpr (std::is_floating_point_v<T>) {
    return Encode(kType, Decode(DataType::F64, __builtin_bit_cast(uint64_t, static_cast<double>(value))));
  } else if constexpr (std::is_unsigned_v<T>) {
    return Encode(kType, ExactNumber{value});
  } else {
    return Encode(kType, ExactNumber::OfSigned(static_cast<int64_t>(value)));
  }
}

// half and bfloat16_t. Arithmetic with their own type or an integer rounds to 16 bits; with a float it gives a float.
template <DataType kType>
class Float16 {
  template <class T>
  static constexpr bool kNarrow = std::is_base_of_v<Float16, T> || std::is_integral_v<T>;
  template <class A, class B>
  using Result = std::enable_if_t<kNarrow<A> && kNarrow<B>, Float16>;

 public:
  static constexpr DataType kDataType = kType;

  Float16() = default;
  template <class T, std::enable_if_t<std::is_arithmetic_v<T> || std::is_enum_v<T>, int> = 0>
  constexpr Float16(T value) : bits_(static_cast<uint16_t>(EncodeScalar<kType>(value))) {}
  template <DataType kOther>
  constexpr Float16(const Float16<kOther>& other) : Float16(static_cast<float>(other)) {}
  template <class = void>
  Float16(const volatile Float16& other) : bits_(other.bits_) {}
  template <class = void>
  void operator=(Float16 other) volatile {
    bits_ = other.bits_;
  }

  static constexpr Float16 FromBits(uint16_t bits) { return __builtin_bit_cast(Float16, bits); }
  constexpr uint16_t Bits() const { return bits_; }
  constexpr operator float() const {
    // Reference code on the host widens in its innermost loop, and a normal half needs only a new exponent bias.
    const uint32_t magnitude = bits_ & 0x7FFFU;
    if (kType != DataType::F16 || magnitude < 0x400 || magnitude >= 0x7C00) return ToFloat(kType, bits_);
    return __builtin_bit_cast(float, (bits_ & 0x8000U) << 16 | ((magnitude << 13) + ((127U - 15) << 23)));
  }

  constexpr Float16 operator+() const { return *this; }
  constexpr Float16 operator-() const { return FromBits(bits_ ^ 0x8000); }

#define ASCSIM_FLOAT16_OPERATOR(op)                                          \
  template <class A, class B>                                                \
  friend constexpr Result<A, B> operator op(A a, B b) {                      \
    return static_cast<float>(Float16(a)) op static_cast<float>(Float16(b)); \
  }                                                                          \
  template <class T>                                                         \
  constexpr Float16& operator op##=(T other) {                               \
    return *this = Float16(*this op other);                                  \
  }
  ASCSIM_FLOAT16_OPERATOR(+)
  ASCSIM_FLOAT16_OPERATOR(-)
  ASCSIM_FLOAT16_OPERATOR(*)
  ASCSIM_FLOAT16_OPERATOR(/)
#undef ASCSIM_FLOAT16_OPERATOR

  constexpr Float16& operator++() { return *this += 1; }
  constexpr Float16& operator--() { return *this -= 1; }
  constexpr Float16 operator++(int) {
    const Float16 before = *this;
    ++*this;
    return before;
  }
  constexpr Float16 operator--(int) {
    const Float16 before = *this;
    --*this;
    return before;
  }

 private:
  uint16_t bits_;
};

// A byte with one 8-bit float or two 4-bit ones, without arithmetic. Conversions concern the low one of two.
// `kVariant` tells apart types that share a format.
template <DataType kType, int kVariant = 0>
struct FloatByte {
  static constexpr DataType kDataType = kType;

  FloatByte() = default;
  template <class T, std::enable_if_t<std::is_arithmetic_v<T>, int> = 0>
  constexpr FloatByte(T value) : bits(static_cast<uint8_t>(EncodeScalar<kType>(value))) {}
  constexpr explicit operator float() const { return ToFloat(kType, bits); }

  uint8_t bits;
};

// A tensor of these packs two in a byte, the first in the low half.
struct Int4 {
  static constexpr DataType kDataType = DataType::I4;

  Int4() = default;
  constexpr Int4(int value) : storage(static_cast<uint8_t>(value & 0xF)) {}
  constexpr operator int8_t() const { return static_cast<int8_t>(((storage & 0xF) ^ 8) - 8); }

  uint8_t storage;
};

}  // namespace ascsim

using half = ascsim::Float16<ascsim::DataType::F16>;
using bfloat16_t = ascsim::Float16<ascsim::DataType::Bf16>;

using hifloat8_t = ascsim::FloatByte<ascsim::DataType::HiF8>;
using float8_e4m3_t = ascsim::FloatByte<ascsim::DataType::F8E4M3>;
using float8_e5m2_t = ascsim::FloatByte<ascsim::DataType::F8E5M2>;
using float8_e8m0_t = ascsim::FloatByte<ascsim::DataType::F8E8M0>;
using float4_e2m1x2_t = ascsim::FloatByte<ascsim::DataType::F4E2M1>;
using float4_e1m2x2_t = ascsim::FloatByte<ascsim::DataType::F4E1M2>;
using fp8_e4m3fn_t = float8_e4m3_t;
using fp8_e5m2_t = float8_e5m2_t;
using fp8_e8m0_t = float8_e8m0_t;
using fp4x2_e2m1_t = float4_e2m1x2_t;
using fp4x2_e1m2_t = float4_e1m2x2_t;
using int4b_t = ascsim::Int4;

struct int4x2_t {
  static constexpr ascsim::DataType kDataType = ascsim::DataType::I4;
  uint8_t data;
};

namespace AscendC {

using ::fp8_e8m0_t;
using ::int4b_t;

// Cube operands that come with MX scales.
using mx_fp8_e4m3_t = ascsim::FloatByte<ascsim::DataType::F8E4M3, 1>;
using mx_fp8_e5m2_t = ascsim::FloatByte<ascsim::DataType::F8E5M2, 1>;
using mx_fp8_e8m0_t = ascsim::FloatByte<ascsim::DataType::F8E8M0, 1>;

template <class T>
struct Complex {
  using EleType = T;
  static constexpr ascsim::DataType kDataType =
      sizeof(T) == 2 ? ascsim::DataType::Complex32 : ascsim::DataType::Complex64;

  constexpr Complex() : Complex(0, 0) {}
  constexpr Complex(T realPart, T imagPart) : real(realPart), imag(imagPart) {}
  template <class U, std::enable_if_t<std::is_convertible_v<U, T>, int> = 0>
  constexpr Complex(U realPart) : Complex(static_cast<T>(realPart), 0) {}
  constexpr bool operator==(const Complex& other) const { return real == other.real && imag == other.imag; }

  T real;
  T imag;
};

enum class RoundMode : uint8_t {
  CAST_NONE = 0,
  CAST_RINT,
  CAST_FLOOR,
  CAST_CEIL,
  CAST_ROUND,
  CAST_TRUNC,
  CAST_ODD,
  CAST_HYBRID,
  CAST_EVEN,
  CAST_ZERO,
  UNKNOWN = 0xFF,
};

}  // namespace AscendC

using complex32 = AscendC::Complex<half>;
using complex64 = AscendC::Complex<float>;

namespace ascsim {

constexpr Rounding RoundingOf(AscendC::RoundMode mode) {
  using AscendC::RoundMode;
  switch (mode) {
    case RoundMode::CAST_FLOOR: return Rounding::Floor;
    case RoundMode::CAST_CEIL: return Rounding::Ceil;
    case RoundMode::CAST_ROUND: return Rounding::NearestAway;
    case RoundMode::CAST_TRUNC:
    case RoundMode::CAST_ZERO: return Rounding::Truncate;
    case RoundMode::CAST_ODD: return Rounding::Odd;
    case RoundMode::CAST_HYBRID: return Rounding::Hybrid;
    default: return Rounding::NearestEven;
  }
}

}  // namespace ascsim
