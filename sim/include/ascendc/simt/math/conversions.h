// The conversions of SIMT code, named __FROM2TO_ROUNDING, and reinterpretations.
#pragma once

#include "ascendc/simt/math/results.h"

namespace ascsim::simt {

// To the same type, this rounds to a whole number. A pair converts each of its elements.
template <class To, class From>
To Cast(From x, Rounding rounding = Rounding::NearestEven, Saturation asked = Saturation::Off) {
  // Only a narrowing instruction has a say in saturation.
  constexpr bool kNarrows = sizeof(To) < sizeof(From) || std::is_same_v<To, half>;
  if constexpr (std::is_same_v<To, From>) {
    const double value = x;
    const bool isWhole = !(__builtin_fabs(value) < 0x1p23);
    return Result<To, MathCost::Float>(isWhole ? value : __builtin_copysign(Converted<int>(x, rounding), value));
  } else {
    return Charged<MathCost::Float>(Converted<To>(x, rounding, kNarrows ? asked : Saturation::Global));
  }
}

template <class To, class From>
To Cast(Pair<From> x, Rounding rounding = Rounding::NearestEven, Saturation asked = Saturation::Off) {
  return {Cast<decltype(To::x)>(x.x, rounding, asked), Converted<decltype(To::y)>(x.y, rounding, asked)};
}

}  // namespace ascsim::simt

// Templates, so that a kernel pays only for parsing the few that it calls.
#define ASCSIM_CAST(name, From, To, rounding, saturation)                                               \
  template <class = void>                                                                               \
  To name(From x) {                                                                                     \
    return ascsim::simt::Cast<To>(x, ascsim::Rounding::rounding, ascsim::simt::Saturation::saturation); \
  }

#define ASCSIM_PLAIN(name, From, To, rounding) ASCSIM_CAST(name, From, To, rounding, Off)
#define ASCSIM_WITH_SAT(name, From, To, rounding) \
  ASCSIM_CAST(name, From, To, rounding, Off)      \
  ASCSIM_CAST(name##_sat, From, To, rounding, On)

#define ASCSIM_ROUNDINGS(Define, name, From, To)                                                                    \
  Define(name##_rn, From, To, NearestEven) Define(name##_rz, From, To, Truncate) Define(name##_rd, From, To, Floor) \
      Define(name##_ru, From, To, Ceil) Define(name##_rna, From, To, NearestAway)

// To its own whole numbers, and to and from each integer type.
#define ASCSIM_WHOLE_NUMBER_CASTS(name, T, From32Bits)                  \
  ASCSIM_ROUNDINGS(ASCSIM_PLAIN, __##name##2##name, T, T)               \
  ASCSIM_ROUNDINGS(ASCSIM_PLAIN, __##name##2int, T, int)                \
  ASCSIM_ROUNDINGS(ASCSIM_PLAIN, __##name##2uint, T, unsigned)          \
  ASCSIM_ROUNDINGS(ASCSIM_PLAIN, __##name##2ll, T, long long)           \
  ASCSIM_ROUNDINGS(ASCSIM_PLAIN, __##name##2ull, T, unsigned long long) \
  ASCSIM_ROUNDINGS(From32Bits, __int2##name, int, T)                    \
  ASCSIM_ROUNDINGS(From32Bits, __uint2##name, unsigned, T)              \
  ASCSIM_ROUNDINGS(ASCSIM_PLAIN, __ll2##name, long long, T)             \
  ASCSIM_ROUNDINGS(ASCSIM_PLAIN, __ull2##name, unsigned long long, T)

ASCSIM_WHOLE_NUMBER_CASTS(float, float, ASCSIM_PLAIN)
ASCSIM_WHOLE_NUMBER_CASTS(half, half, ASCSIM_WITH_SAT)
ASCSIM_WHOLE_NUMBER_CASTS(bfloat16, bfloat16_t, ASCSIM_PLAIN)

ASCSIM_ROUNDINGS(ASCSIM_WITH_SAT, __float2half, float, half)
ASCSIM_ROUNDINGS(ASCSIM_WITH_SAT, __float22half2, float2, half2)
ASCSIM_ROUNDINGS(ASCSIM_WITH_SAT, __float2bfloat16, float, bfloat16_t)
ASCSIM_ROUNDINGS(ASCSIM_WITH_SAT, __float22bfloat162, float2, bfloat16x2_t)
ASCSIM_ROUNDINGS(ASCSIM_WITH_SAT, __bfloat162half, bfloat16_t, half)
ASCSIM_ROUNDINGS(ASCSIM_PLAIN, __half2bfloat16, half, bfloat16_t)

ASCSIM_WITH_SAT(__float2half_ro, float, half, Odd)
ASCSIM_WITH_SAT(__float22half2_ro, float2, half2, Odd)
ASCSIM_WITH_SAT(__float22hif82_rna, float2, hifloat8x2_t, NearestAway)
ASCSIM_WITH_SAT(__float22hif82_rh, float2, hifloat8x2_t, Hybrid)
ASCSIM_WITH_SAT(__half22hif82_rna, half2, hifloat8x2_t, NearestAway)
ASCSIM_WITH_SAT(__half22hif82_rh, half2, hifloat8x2_t, Hybrid)

ASCSIM_PLAIN(__float2half, float, half, NearestEven)
ASCSIM_PLAIN(__float2bfloat16, float, bfloat16_t, NearestEven)
ASCSIM_PLAIN(__half2float, half, float, NearestEven)
ASCSIM_PLAIN(__half22float2, half2, float2, NearestEven)
ASCSIM_PLAIN(__bfloat162float, bfloat16_t, float, NearestEven)
ASCSIM_PLAIN(__bfloat1622float2, bfloat16x2_t, float2, NearestEven)
ASCSIM_PLAIN(__hif822float2, hifloat8x2_t, float2, NearestEven)
ASCSIM_PLAIN(__e4m3x22float2, float8_e4m3x2_t, float2, NearestEven)
ASCSIM_PLAIN(__e5m2x22float2, float8_e5m2x2_t, float2, NearestEven)
ASCSIM_CAST(__hif822half2, hifloat8x2_t, half2, NearestEven, Global)

#undef ASCSIM_WHOLE_NUMBER_CASTS
#undef ASCSIM_ROUNDINGS
#undef ASCSIM_WITH_SAT
#undef ASCSIM_PLAIN
#undef ASCSIM_CAST

enum __asc_fp8_interpretation_t { __ASC_E4M3, __ASC_E5M2 };
enum __asc_saturation_t { __ASC_NOSAT, __ASC_SATFINITE };
using __asc_fp8x2_storage_t = unsigned short;

template <class = void>
__asc_fp8x2_storage_t __asc_cvt_float2_to_fp8x2(float2 x, __asc_saturation_t saturate,
                                                __asc_fp8_interpretation_t format) {
  using namespace ascsim;
  const auto asked = saturate == __ASC_SATFINITE ? simt::Saturation::On : simt::Saturation::Off;
  return format == __ASC_E4M3 ? ToWord(simt::Cast<float8_e4m3x2_t>(x, Rounding::NearestEven, asked))
                              : ToWord(simt::Cast<float8_e5m2x2_t>(x, Rounding::NearestEven, asked));
}

constexpr float __int_as_float(int x) { return __builtin_bit_cast(float, x); }
constexpr float __uint_as_float(unsigned x) { return __builtin_bit_cast(float, x); }
constexpr int __float_as_int(float x) { return __builtin_bit_cast(int, x); }
constexpr unsigned __float_as_uint(float x) { return __builtin_bit_cast(unsigned, x); }

// Packing and unpacking. The element x is the low half of a pair.
#define ASCSIM_PAIR_FUNCTIONS(name, T, T2)                                    \
  constexpr T __ushort_as_##name(unsigned short x) { return T::FromBits(x); } \
  constexpr T __low2##name(T2 pair) { return pair.x; }                        \
  constexpr T __high2##name(T2 pair) { return pair.y; }                       \
  constexpr T2 __low2##name##2(T2 pair) { return {pair.x, pair.x}; }          \
  constexpr T2 __high2##name##2(T2 pair) { return {pair.y, pair.y}; }         \
  constexpr T2 __lows2##name##2(T2 a, T2 b) { return {a.x, b.x}; }            \
  constexpr T2 __highs2##name##2(T2 a, T2 b) { return {a.y, b.y}; }           \
  constexpr T2 __halves2##name##2(T low, T high) { return {low, high}; }      \
  constexpr T2 __lowhigh2highlow(T2 pair) { return {pair.y, pair.x}; }        \
  inline float __low2float(T2 pair) { return __##name##2float(pair.x); }      \
  inline float __high2float(T2 pair) { return __##name##2float(pair.y); }     \
  inline T2 __floats2##name##2_rn(float low, float high) { return __float22##name##2_rn({low, high}); }
ASCSIM_PAIR_FUNCTIONS(half, half, half2)
ASCSIM_PAIR_FUNCTIONS(bfloat16, bfloat16_t, bfloat16x2_t)
#undef ASCSIM_PAIR_FUNCTIONS

constexpr bfloat16x2_t __bfloat162bfloat162(bfloat16_t x) { return {x, x}; }
inline bfloat16x2_t __float2bfloat162_rn(float x) { return __floats2bfloat162_rn(x, x); }
