// A conversion goes through float, in SIMD, where that rounds only once. The rest go element by element.
#include "isa/numbers/simd_targets.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "isa/numbers/convert.cpp"
#include <hwy/foreach_target.h>

#include <algorithm>
#include <array>
#include <limits>

#include "isa/numbers/convert.h"
#include "isa/numbers/float_math-inl.h"
#include "isa/numbers/words.h"

HWY_BEFORE_NAMESPACE();
namespace ascsim::HWY_NAMESPACE {
namespace {

using Words = hn::Vec<decltype(kU32)>;
constexpr size_t kChunk = 256;

template <DataType kType>
void WidenFloats(float* dst, const void* src, size_t count) {
  ForEachVector(count,
                [&](size_t i, size_t n) { StoreFloats<DataType::F32>(LoadFloats<kType>(src, i, n), dst, i, n); });
}

template <class T>
void WidenIntegers(float* dst, const void* src, size_t count) {
  const auto load = [](const void* at) {
    const auto lanes = hn::LoadU(hn::Rebind<T, decltype(kF32)>(), static_cast<const T*>(at));
    if constexpr (sizeof(T) == 4) {
      return hn::ConvertTo(kF32, lanes);
    } else {
      return hn::ConvertTo(kF32, hn::PromoteTo(kI32, lanes));
    }
  };
  ForEachVector(count, [&](size_t i, size_t n) {
    StoreFloats<DataType::F32>(LoadPadded<sizeof(T)>(src, i, n, load), dst, i, n);
  });
}

void WidenByTable(DataType type, float* dst, const void* src, size_t count) {
  static const auto kValues = [] {
    std::array<std::array<float, 256>, kDataTypeCount> values = {};
    for (uint8_t narrow = 0; narrow < kDataTypeCount; ++narrow) {
      if (kDataTypes[narrow].bits > 8) continue;
      for (unsigned bits = 0; bits < 256; ++bits) values[narrow][bits] = ToFloat(DataType{narrow}, bits);
    }
    return values;
  }();
  const float* values = kValues[Index(type)].data();
  const auto* bytes = static_cast<const uint8_t*>(src);
  if (BitsOf(type) != 4) {
    for (size_t i = 0; i < count; ++i) dst[i] = values[bytes[i]];
    return;
  }
  for (size_t i = 0; i < count / 2; ++i) {
    const uint8_t pair = bytes[i];
    dst[2 * i] = values[pair & 0xF];
    dst[2 * i + 1] = values[pair >> 4];
  }
  if (count % 2 != 0) dst[count - 1] = values[bytes[count / 2] & 0xF];
}

void Widen(DataType type, float* dst, const void* src, size_t count) {
  switch (type) {
    case DataType::F32: return WidenFloats<DataType::F32>(dst, src, count);
    case DataType::F16: return WidenFloats<DataType::F16>(dst, src, count);
    case DataType::Bf16: return WidenFloats<DataType::Bf16>(dst, src, count);
    case DataType::I8: return WidenIntegers<int8_t>(dst, src, count);
    case DataType::U8: return WidenIntegers<uint8_t>(dst, src, count);
    case DataType::I16: return WidenIntegers<int16_t>(dst, src, count);
    case DataType::U16: return WidenIntegers<uint16_t>(dst, src, count);
    case DataType::I32: return WidenIntegers<int32_t>(dst, src, count);
    default: return WidenByTable(type, dst, src, count);
  }
}

// Beyond 2^23 every float is whole. Below it, adding and subtracting that rounds to nearest even.
HWY_INLINE Floats Integral(Floats x, Rounding rounding) {
  const Floats size = hn::Abs(x), limit = Splat(0x1p23F), one = Splat(1);
  const Floats nearest = hn::IfThenElse(hn::Lt(size, limit), hn::Sub(hn::Add(size, limit), limit), size);
  if (rounding == Rounding::NearestEven) return hn::CopySignToAbs(nearest, x);
  const Floats down = hn::Sub(nearest, hn::IfThenElseZero(hn::Gt(nearest, size), one));
  auto up = hn::Gt(size, down);
  switch (rounding) {
    case Rounding::Floor: up = hn::And(up, hn::Lt(x, Splat(0))); break;
    case Rounding::Ceil: up = hn::And(up, hn::Gt(x, Splat(0))); break;
    case Rounding::Truncate: up = hn::FirstN(kF32, 0); break;
    case Rounding::Odd: up = hn::And(up, hn::Eq(hn::Sub(hn::Add(down, Splat(0x1p24F)), Splat(0x1p24F)), down)); break;
    default: up = hn::Ge(hn::Sub(size, down), Splat(0.5F)); break;
  }
  return hn::CopySignToAbs(hn::Add(down, hn::IfThenElseZero(up, one)), x);
}

HWY_INLINE Words IntegerBits(Conversion conversion, Floats x) {
  const uint32_t bits = BitsOf(conversion.to);
  x = hn::IfThenElseZero(hn::Eq(x, x), Integral(x, conversion.rounding));
  if (conversion.saturate && bits < 32) {
    const int lowest = IsSignedInteger(conversion.to) ? -(1 << (bits - 1)) : 0;
    x = Clamp(x, static_cast<float>(lowest), static_cast<float>(lowest + (1 << bits) - 1));
  }
  return hn::BitCast(kU32, hn::ConvertTo(kI32, x));
}

// Counts the value in steps of its binade in the narrow format, and rounds that count.
HWY_INLINE Words FloatBits(Conversion conversion, Floats x) {
  const FloatFormat format = FormatOf(conversion.to);
  const auto words = [](uint64_t value) { return hn::Set(kU32, static_cast<uint32_t>(value)); };
  const auto where = [](auto mask) { return hn::RebindMask(kU32, mask); };
  const bool saturate = conversion.saturate || !format.HasNan();

  const auto field = hn::BitCast(kI32, hn::ShiftRight<23>(hn::BitCast(kU32, hn::Abs(x))));
  const auto exponent = hn::Max(hn::Sub(field, hn::Set(kI32, 127)), hn::Set(kI32, format.minExponent));
  const Floats unit = PowerOfTwo(exponent);
  const Floats scale = Splat(static_cast<float>(1 << format.mantissaBits));
  const Floats scaled = hn::IfThenElseZero(hn::Lt(hn::Abs(x), Splat(kInfinity)), hn::Mul(hn::Div(x, unit), scale));
  const auto steps = hn::ConvertTo(kI32, hn::Abs(Integral(scaled, conversion.rounding)));
  const auto binade = hn::Sub(exponent, hn::Set(kI32, format.minExponent));
  Words magnitude =
      hn::Add(hn::ShiftLeftSame(hn::BitCast(kU32, binade), format.mantissaBits), hn::BitCast(kU32, steps));

  const Words largest = words(format.largest), overflow = words(format.largest + !saturate);
  const bool truncates = conversion.rounding == Rounding::Truncate || conversion.rounding == Rounding::Odd;
  const Words ceiling = hn::IfThenElse(where(hn::Lt(x, Splat(0))),
                                       truncates || conversion.rounding == Rounding::Ceil ? largest : overflow,
                                       truncates || conversion.rounding == Rounding::Floor ? largest : overflow);
  magnitude = hn::IfThenElse(where(hn::Eq(hn::Abs(x), Splat(kInfinity))), overflow, hn::Min(magnitude, ceiling));
  const Words sign = hn::IfThenElseZero(hn::TestBit(hn::BitCast(kU32, x), words(1U << 31)), words(format.SignBit()));
  return hn::IfThenElse(where(hn::Eq(x, x)), hn::Or(sign, magnitude), words(saturate ? 0 : format.SignBit() - 1));
}

template <class T>
void NarrowTo(Conversion conversion, void* dst, const float* src, size_t count) {
  ForEachVector(count, [&](size_t i, size_t n) {
    const Floats x = LoadFloats<DataType::F32>(src, i, n);
    const Words bits = IsInteger(conversion.to) ? IntegerBits(conversion, x) : FloatBits(conversion, x);
    StoreTrimmed<sizeof(T)>(dst, i, n, [&](void* at) {
      const hn::Rebind<T, decltype(kU32)> tag;
      if constexpr (sizeof(T) == 4) {
        hn::StoreU(bits, tag, static_cast<T*>(at));
      } else {
        hn::StoreU(hn::TruncateTo(tag, bits), tag, static_cast<T*>(at));
      }
    });
  });
}

template <DataType kType>
void NarrowToNearest(bool saturate, void* dst, const float* src, size_t count) {
  ForEachVector(count, [&](size_t i, size_t n) {
    const Floats x = LoadFloats<DataType::F32>(src, i, n);
    StoreFloats<kType>(saturate ? ClampToFinite<kType>(x) : x, dst, i, n);
  });
}

void Narrow(Conversion conversion, void* dst, const float* src, size_t count) {
  const bool nearest = conversion.rounding == Rounding::NearestEven;
  const DataType to = conversion.to;
  if (to == DataType::F32) return NarrowToNearest<DataType::F32>(conversion.saturate, dst, src, count);
  if (to == DataType::F16 && nearest) return NarrowToNearest<DataType::F16>(conversion.saturate, dst, src, count);
  if (to == DataType::Bf16 && nearest) return NarrowToNearest<DataType::Bf16>(conversion.saturate, dst, src, count);
  if (BitsOf(to) == 32) return NarrowTo<uint32_t>(conversion, dst, src, count);
  if (BitsOf(to) == 16) return NarrowTo<uint16_t>(conversion, dst, src, count);
  uint8_t nibbles[kChunk];
  NarrowTo<uint8_t>(conversion, BitsOf(to) == 8 ? dst : nibbles, src, count);
  for (size_t i = 0; BitsOf(to) == 4 && i < count; ++i) StoreWord(dst, i, 4, nibbles[i]);
}

}  // namespace

void ConvertThroughFloat(Conversion conversion, void* dst, const void* src, size_t count) {
  if (conversion.to == DataType::F32 && !conversion.saturate) {
    return Widen(conversion.from, static_cast<float*>(dst), src, count);
  }
  HWY_ALIGN float widened[kChunk];
  for (size_t first = 0; first < count; first += kChunk) {
    const size_t n = std::min(kChunk, count - first);
    const void* part = static_cast<const std::byte*>(src) + BytesOf(conversion.from, first);
    if (conversion.from != DataType::F32) {
      Widen(conversion.from, widened, part, n);
      part = widened;
    }
    Narrow(conversion, static_cast<std::byte*>(dst) + BytesOf(conversion.to, first), static_cast<const float*>(part),
           n);
  }
}

void RoundFloats(DataType type, Rounding rounding, void* dst, const void* src, size_t count) {
  HWY_ALIGN float values[kChunk] = {};
  for (size_t first = 0; first < count; first += kChunk) {
    const size_t n = std::min(kChunk, count - first);
    Widen(type, values, static_cast<const std::byte*>(src) + BytesOf(type, first), n);
    for (size_t i = 0; i < n; i += kLanes) hn::Store(Integral(hn::Load(kF32, values + i), rounding), kF32, values + i);
    Narrow({type, DataType::F32}, static_cast<std::byte*>(dst) + BytesOf(type, first), values, n);
  }
}

}  // namespace ascsim::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace ascsim {

HWY_EXPORT(ConvertThroughFloat);
HWY_EXPORT(RoundFloats);

namespace {

bool GoesThroughFloat(const Conversion& conversion) {
  const auto [to, from, rounding, saturate] = conversion;
  if (from == DataType::I32) {
    return to == DataType::F32 ? rounding == Rounding::NearestEven : IsInteger(to) && BitsOf(to) < 32 && saturate;
  }
  if (BitsOf(from) > 16 && from != DataType::F32) return false;
  if (IsInteger(to)) return (BitsOf(to) < 32 || to == DataType::I32) && (saturate || IsInteger(from));
  return to != DataType::F64 && to != DataType::HiF8 && to != DataType::F8E8M0;
}

// Away from 1, the leading lost bits are compared with a threshold made of the source's last bits: 14 of a float, or
// the last of a 16-bit float followed by a 1.
Rounding HybridRounding(DataType from, ExactNumber value) {
  if (value.significand == 0 || std::abs(value.Magnitude()) < 4) return Rounding::NearestAway;
  const int width = from == DataType::F32 ? 14 : 2;
  const uint64_t all = (uint64_t{1} << width) - 1;
  const uint64_t threshold = from == DataType::F32 ? value.significand & all : (value.significand & 1) << 1 | 1;
  const int quantum = std::max(value.Magnitude() - hifloat8::MantissaBits(value.Magnitude()), -22);
  const uint64_t lost = value.InUnitsOf(quantum - width, Rounding::Truncate) & all;
  if (lost == 0 || lost < threshold) return Rounding::Truncate;
  return value.negative ? Rounding::Floor : Rounding::Ceil;
}

[[gnu::always_inline]] inline void ConvertEach(Conversion conversion, void* dst, const void* src, size_t count) {
  const auto [to, from, rounding, saturate] = conversion;
  for (size_t i = 0; i < count; ++i) {
    const ExactNumber value = Decode(from, LoadWord(src, i, BitsOf(from)));
    const Rounding direction = rounding == Rounding::Hybrid ? HybridRounding(from, value) : rounding;
    [[clang::always_inline]] StoreWord(dst, i, BitsOf(to), Encode(to, value, direction, saturate));
  }
}

// For pairs that the language converts in the same way: integers keep their low bits, and floats round to nearest even.
template <class To, class From>
void CastEach(void* dst, const void* src, size_t count, bool saturate) {
  for (size_t i = 0; i < count; ++i) {
    auto value = static_cast<From>(LoadWord(src, i, 8 * sizeof(From)));
    if constexpr (std::is_integral_v<To> && sizeof(To) < sizeof(From)) {
      if (saturate) value = std::clamp<From>(value, std::numeric_limits<To>::min(), std::numeric_limits<To>::max());
    }
    const auto result = static_cast<To>(value);
    std::memcpy(static_cast<To*>(dst) + i, &result, sizeof result);
  }
}

DataType PartOf(DataType complex) { return complex == DataType::Complex32 ? DataType::F16 : DataType::F32; }

}  // namespace

void Convert(Conversion conversion, void* dst, const void* src, size_t count) {
  const auto [to, from, rounding, saturate] = conversion;
  if (IsComplex(from)) return Convert({PartOf(to), PartOf(from), rounding, saturate}, dst, src, 2 * count);
  if (GoesThroughFloat(conversion)) return HWY_DYNAMIC_DISPATCH(ConvertThroughFloat)(conversion, dst, src, count);
  using enum DataType;
  if (from == I32 && to == I64) return CastEach<int64_t, int32_t>(dst, src, count, saturate);
  if (from == I32 && to == I16) return CastEach<int16_t, int32_t>(dst, src, count, saturate);
  if (from == I64 && to == I32) return CastEach<int32_t, int64_t>(dst, src, count, saturate);
  if (from == I64 && to == F32 && rounding == Rounding::NearestEven)
    return CastEach<float, int64_t>(dst, src, count, saturate);
  // Constant types make these several times faster.
  if (from == F32 && to == I64) return ConvertEach({I64, F32, rounding, saturate}, dst, src, count);
  if (from == I32 && to == F32) return ConvertEach({F32, I32, rounding, saturate}, dst, src, count);
  ConvertEach(conversion, dst, src, count);
}

void RoundToIntegral(DataType type, Rounding rounding, void* dst, const void* src, size_t count) {
  HWY_DYNAMIC_DISPATCH(RoundFloats)(type, rounding, dst, src, count);
}

}  // namespace ascsim
#endif
