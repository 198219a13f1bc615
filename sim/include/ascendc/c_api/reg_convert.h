// Conversions in the 950's registers. A name adds up to three suffixes to its pair of types: a rounding, `_sat`, and
// from `_v2` to `_v4` the place of the narrow element in the wide one.
#pragma once

#include "ascendc/c_api/reg_compute.h"

#define ASCSIM_AT(name, To, From, rounding, saturation, place)                               \
  template <class = void>                                                                    \
  void name(ascsim::reg::Vector<To>& dst, ascsim::reg::Vector<From> src, vector_bool mask) { \
    vcvt(dst, src, mask, ascsim::reg::Option<AscendC::RoundMode::rounding>(),                \
         ascsim::reg::Option<AscendC::Reg::SatMode::saturation>(), place);                   \
  }

// By the ratio of the two widths.
#define ASCSIM_PLACES_1(name, ...) ASCSIM_AT(name, __VA_ARGS__, PART_P0)
#define ASCSIM_PLACES_2(name, ...)   \
  ASCSIM_PLACES_1(name, __VA_ARGS__) \
  ASCSIM_AT(name##_v2, __VA_ARGS__, PART_P1)
#define ASCSIM_PLACES_4(name, ...)           \
  ASCSIM_PLACES_2(name, __VA_ARGS__)         \
  ASCSIM_AT(name##_v3, __VA_ARGS__, PART_P2) \
  ASCSIM_AT(name##_v4, __VA_ARGS__, PART_P3)

#define ASCSIM_PLAIN(name, ratio, To, From, rounding) ASCSIM_PLACES_##ratio(name, To, From, rounding, UNKNOWN)
#define ASCSIM_SATURATING(name, ratio, To, From, rounding) \
  ASCSIM_PLACES_##ratio(name, To, From, rounding, NO_SAT) ASCSIM_PLACES_##ratio(name##_sat, To, From, rounding, SAT)

// `DEFINE` is one of the two above.
#define ASCSIM_ROUNDINGS(DEFINE, name, ...)   \
  DEFINE(name##_rn, __VA_ARGS__, CAST_RINT)   \
  DEFINE(name##_rna, __VA_ARGS__, CAST_ROUND) \
  DEFINE(name##_rd, __VA_ARGS__, CAST_FLOOR)  \
  DEFINE(name##_ru, __VA_ARGS__, CAST_CEIL)   \
  DEFINE(name##_rz, __VA_ARGS__, CAST_TRUNC)

ASCSIM_PLAIN(asc_bfloat162float, 2, float, bfloat16_t, UNKNOWN)
ASCSIM_PLAIN(asc_e1m2x22bfloat16, 4, bfloat16_t, fp4x2_e1m2_t, UNKNOWN)
ASCSIM_PLAIN(asc_e2m1x22bfloat16, 4, bfloat16_t, fp4x2_e2m1_t, UNKNOWN)
ASCSIM_PLAIN(asc_e4m32float, 4, float, fp8_e4m3fn_t, UNKNOWN)
ASCSIM_PLAIN(asc_e5m22float, 4, float, fp8_e5m2_t, UNKNOWN)
ASCSIM_PLAIN(asc_half2float, 2, float, half, UNKNOWN)
ASCSIM_PLAIN(asc_hif82float, 4, float, hifloat8_t, UNKNOWN)
ASCSIM_PLAIN(asc_hif82half, 2, half, hifloat8_t, UNKNOWN)
ASCSIM_PLAIN(asc_int162float, 2, float, int16_t, UNKNOWN)
ASCSIM_PLAIN(asc_int162int32, 2, int32_t, int16_t, UNKNOWN)
ASCSIM_PLAIN(asc_int162uint32, 2, uint32_t, int16_t, UNKNOWN)
ASCSIM_PLAIN(asc_int322int64, 2, int64_t, int32_t, UNKNOWN)
ASCSIM_PLAIN(asc_int4x22bfloat16, 4, bfloat16_t, int4x2_t, UNKNOWN)
ASCSIM_PLAIN(asc_int4x22half, 4, half, int4x2_t, UNKNOWN)
ASCSIM_PLAIN(asc_int4x22int16, 4, int16_t, int4x2_t, UNKNOWN)
ASCSIM_PLAIN(asc_int82half, 2, half, int8_t, UNKNOWN)
ASCSIM_PLAIN(asc_int82int16, 2, int16_t, int8_t, UNKNOWN)
ASCSIM_PLAIN(asc_int82int32, 4, int32_t, int8_t, UNKNOWN)
ASCSIM_PLAIN(asc_uint162uint32, 2, uint32_t, uint16_t, UNKNOWN)
ASCSIM_PLAIN(asc_uint82half, 2, half, uint8_t, UNKNOWN)
ASCSIM_PLAIN(asc_uint82uint16, 2, uint16_t, uint8_t, UNKNOWN)
ASCSIM_PLAIN(asc_uint82uint32, 4, uint32_t, uint8_t, UNKNOWN)

ASCSIM_SATURATING(asc_int162uint8, 2, uint8_t, int16_t, UNKNOWN)
ASCSIM_SATURATING(asc_int322int16, 2, int16_t, int32_t, UNKNOWN)
ASCSIM_SATURATING(asc_int322uint16, 2, uint16_t, int32_t, UNKNOWN)
ASCSIM_SATURATING(asc_int322uint8, 4, uint8_t, int32_t, UNKNOWN)
ASCSIM_SATURATING(asc_int642int32, 2, int32_t, int64_t, UNKNOWN)
ASCSIM_SATURATING(asc_uint162uint8, 2, uint8_t, uint16_t, UNKNOWN)
ASCSIM_SATURATING(asc_uint322int16, 2, int16_t, uint32_t, UNKNOWN)
ASCSIM_SATURATING(asc_uint322uint16, 2, uint16_t, uint32_t, UNKNOWN)
ASCSIM_SATURATING(asc_uint322uint8, 4, uint8_t, uint32_t, UNKNOWN)

ASCSIM_ROUNDINGS(ASCSIM_PLAIN, asc_bfloat162e1m2x2, 4, fp4x2_e1m2_t, bfloat16_t)
ASCSIM_ROUNDINGS(ASCSIM_PLAIN, asc_bfloat162e2m1x2, 4, fp4x2_e2m1_t, bfloat16_t)
ASCSIM_ROUNDINGS(ASCSIM_SATURATING, asc_bfloat162half, 1, half, bfloat16_t)
ASCSIM_ROUNDINGS(ASCSIM_SATURATING, asc_bfloat162int32, 2, int32_t, bfloat16_t)
ASCSIM_ROUNDINGS(ASCSIM_SATURATING, asc_float2bfloat16, 2, bfloat16_t, float)
ASCSIM_ROUNDINGS(ASCSIM_SATURATING, asc_float2half, 2, half, float)
ASCSIM_ROUNDINGS(ASCSIM_SATURATING, asc_float2int16, 2, int16_t, float)
ASCSIM_ROUNDINGS(ASCSIM_SATURATING, asc_float2int32, 1, int32_t, float)
ASCSIM_ROUNDINGS(ASCSIM_SATURATING, asc_float2int64, 2, int64_t, float)
ASCSIM_ROUNDINGS(ASCSIM_PLAIN, asc_half2bfloat16, 1, bfloat16_t, half)
ASCSIM_ROUNDINGS(ASCSIM_SATURATING, asc_half2int16, 1, int16_t, half)
ASCSIM_ROUNDINGS(ASCSIM_PLAIN, asc_half2int32, 2, int32_t, half)
ASCSIM_ROUNDINGS(ASCSIM_SATURATING, asc_half2int4x2, 4, int4x2_t, half)
ASCSIM_ROUNDINGS(ASCSIM_SATURATING, asc_half2int8, 2, int8_t, half)
ASCSIM_ROUNDINGS(ASCSIM_SATURATING, asc_half2uint8, 2, uint8_t, half)
ASCSIM_ROUNDINGS(ASCSIM_PLAIN, asc_int162half, 1, half, int16_t)
ASCSIM_ROUNDINGS(ASCSIM_PLAIN, asc_int322float, 1, float, int32_t)
ASCSIM_ROUNDINGS(ASCSIM_PLAIN, asc_int642float, 2, float, int64_t)

ASCSIM_SATURATING(asc_float2e4m3_rn, 4, fp8_e4m3fn_t, float, CAST_RINT)
ASCSIM_SATURATING(asc_float2e5m2_rn, 4, fp8_e5m2_t, float, CAST_RINT)
ASCSIM_SATURATING(asc_float2half_ro, 2, half, float, CAST_ODD)
ASCSIM_SATURATING(asc_float2hif8_rh, 4, hifloat8_t, float, CAST_HYBRID)
ASCSIM_SATURATING(asc_float2hif8_rna, 4, hifloat8_t, float, CAST_ROUND)
ASCSIM_SATURATING(asc_half2hif8_rh, 2, hifloat8_t, half, CAST_HYBRID)
ASCSIM_SATURATING(asc_half2hif8_rna, 2, hifloat8_t, half, CAST_ROUND)

#undef ASCSIM_AT
#undef ASCSIM_PLACES_1
#undef ASCSIM_PLACES_2
#undef ASCSIM_PLACES_4
#undef ASCSIM_PLAIN
#undef ASCSIM_SATURATING
#undef ASCSIM_ROUNDINGS

#define ASCSIM_TO_WHOLE_NUMBER(name, rounding)                                           \
  template <class T>                                                                     \
  void name(ascsim::reg::Vector<T>& dst, ascsim::reg::Vector<T> src, vector_bool mask) { \
    vtrc(dst, src, rounding, mask);                                                      \
  }
ASCSIM_TO_WHOLE_NUMBER(asc_rint, ROUND_R)
ASCSIM_TO_WHOLE_NUMBER(asc_round, ROUND_A)
ASCSIM_TO_WHOLE_NUMBER(asc_floor, ROUND_F)
ASCSIM_TO_WHOLE_NUMBER(asc_ceil, ROUND_C)
ASCSIM_TO_WHOLE_NUMBER(asc_trunc, ROUND_Z)
#undef ASCSIM_TO_WHOLE_NUMBER
