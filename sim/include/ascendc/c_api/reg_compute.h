// The 950's calls that compute on registers. Lanes that are masked off become 0.
#pragma once

#include "ascendc/reg/intrinsics.h"

using vector_int8_t = vector_s8;
using vector_uint8_t = vector_u8;
using vector_int16_t = vector_s16;
using vector_uint16_t = vector_u16;
using vector_int32_t = vector_s32;
using vector_uint32_t = vector_u32;
using vector_int64_t = vector_s64;
using vector_uint64_t = vector_u64;
using vector_half = vector_f16;
using vector_bfloat16_t = vector_bf16;
using vector_float = vector_f32;
using vector_hifloat8_t = vector_hif8;
using vector_fp8_e4m3fn_t = vector_f8e4m3;
using vector_fp8_e5m2_t = vector_f8e5m2;
using vector_fp8_e8m0_t = vector_f8e8m0;
using vector_fp4x2_e2m1_t = vector_f4e2m1x2;
using vector_fp4x2_e1m2_t = vector_f4e1m2x2;
using vector_int4x2_t = vector_s4x2;

constexpr int64_t asc_get_vf_len() { return AscendC::GetVecLen(); }

// An intrinsic under another name, with the options that the name stands for.
#define ASCSIM_WITH_OPTIONS(name, intrinsic, ...) \
  template <class Dst, class... Sources>          \
  void name(Dst& dst, Sources... sources) {       \
    intrinsic(dst, sources..., __VA_ARGS__);      \
  }

ASCSIM_REGISTER_UNARY(asc_abs, Abs)
ASCSIM_REGISTER_UNARY(asc_neg, Neg)
ASCSIM_REGISTER_UNARY(asc_relu, Relu)
ASCSIM_REGISTER_UNARY(asc_exp, Exp)
ASCSIM_REGISTER_UNARY(asc_ln, Ln)
ASCSIM_REGISTER_UNARY(asc_sqrt, Sqrt)

ASCSIM_REGISTER_BINARY(asc_add, Add)
ASCSIM_REGISTER_BINARY(asc_sub, Sub)
ASCSIM_REGISTER_BINARY(asc_mul, Mul)
ASCSIM_REGISTER_BINARY(asc_div, Div)
ASCSIM_REGISTER_BINARY(asc_max, Max)
ASCSIM_REGISTER_BINARY(asc_min, Min)
ASCSIM_REGISTER_BINARY(asc_abs_sub, AbsSub)
ASCSIM_REGISTER_BINARY(asc_prelu, Prelu)
ASCSIM_REGISTER_BINARY(asc_madd, MulDstAdd)

ASCSIM_REGISTER_SCALAR(asc_add_scalar, Adds)
ASCSIM_REGISTER_SCALAR(asc_mul_scalar, Muls)
ASCSIM_REGISTER_SCALAR(asc_max_scalar, Maxs)
ASCSIM_REGISTER_SCALAR(asc_min_scalar, Mins)
ASCSIM_REGISTER_SCALAR(asc_leakyrelu, LeakyRelu)
ASCSIM_REGISTER_SCALAR(asc_axpy, Axpy)
ASCSIM_REGISTER_SCALAR(asc_shiftleft_scalar, ShiftLefts)
ASCSIM_REGISTER_SCALAR(asc_shiftright_scalar, ShiftRights)

ASCSIM_REGISTER_SHIFT(asc_shiftleft, ShiftLeft)
ASCSIM_REGISTER_SHIFT(asc_shiftright, ShiftRight)

ASCSIM_REGISTER_COMPARISON(asc_eq, asc_eq_scalar, EQ)
ASCSIM_REGISTER_COMPARISON(asc_ne, asc_ne_scalar, NE)
ASCSIM_REGISTER_COMPARISON(asc_lt, asc_lt_scalar, LT)
ASCSIM_REGISTER_COMPARISON(asc_le, asc_le_scalar, LE)
ASCSIM_REGISTER_COMPARISON(asc_gt, asc_gt_scalar, GT)
ASCSIM_REGISTER_COMPARISON(asc_ge, asc_ge_scalar, GE)

ASCSIM_REGISTER_REDUCTION(asc_reduce_sum, Reduce, SUM)
ASCSIM_REGISTER_REDUCTION(asc_reduce_max, Reduce, MAX)
ASCSIM_REGISTER_REDUCTION(asc_reduce_min, Reduce, MIN)
ASCSIM_REGISTER_REDUCTION(asc_reduce_sum_datablock, ReduceDataBlock, SUM)
ASCSIM_REGISTER_REDUCTION(asc_reduce_max_datablock, ReduceDataBlock, MAX)
ASCSIM_REGISTER_REDUCTION(asc_reduce_min_datablock, ReduceDataBlock, MIN)

// Most of these take masks as well as vectors.
ASCSIM_REGISTER_CALL(asc_not, Not)
ASCSIM_REGISTER_CALL(asc_and, And)
ASCSIM_REGISTER_CALL(asc_or, Or)
ASCSIM_REGISTER_CALL(asc_xor, Xor)
ASCSIM_REGISTER_CALL(asc_select, Select)
ASCSIM_REGISTER_CALL(asc_copy, Move)
ASCSIM_REGISTER_CALL(asc_duplicate, Duplicate)
ASCSIM_REGISTER_CALL(asc_duplicate_scalar, Duplicate)
ASCSIM_REGISTER_CALL(asc_unsqueeze, Unsqueeze)
ASCSIM_REGISTER_CALL(asc_pair_reduce_sum, PairReduceElem)

ASCSIM_REGISTER_CALL_WITH_TWO_RESULTS(asc_mull, Mull)
ASCSIM_REGISTER_CALL_WITH_TWO_RESULTS(asc_addc, AddC)
ASCSIM_REGISTER_CALL_WITH_TWO_RESULTS(asc_subc, SubC)
ASCSIM_REGISTER_CALL_WITH_TWO_RESULTS(asc_intlv, Interleave)
ASCSIM_REGISTER_CALL_WITH_TWO_RESULTS(asc_deintlv, DeInterleave)
ASCSIM_REGISTER_CALL_WITH_TWO_RESULTS(asc_intlv_b8, Interleave<uint8_t>)
ASCSIM_REGISTER_CALL_WITH_TWO_RESULTS(asc_intlv_b16, Interleave<uint16_t>)
ASCSIM_REGISTER_CALL_WITH_TWO_RESULTS(asc_intlv_b32, Interleave<uint32_t>)
ASCSIM_REGISTER_CALL_WITH_TWO_RESULTS(asc_deintlv_b8, DeInterleave<uint8_t>)
ASCSIM_REGISTER_CALL_WITH_TWO_RESULTS(asc_deintlv_b16, DeInterleave<uint16_t>)
ASCSIM_REGISTER_CALL_WITH_TWO_RESULTS(asc_deintlv_b32, DeInterleave<uint32_t>)

ASCSIM_WITH_OPTIONS(asc_arange, vci, INC_ORDER)
ASCSIM_WITH_OPTIONS(asc_arange_descend, vci, DEC_ORDER)
ASCSIM_WITH_OPTIONS(asc_squeeze, vsqz, MODE_NO_STORED)
ASCSIM_WITH_OPTIONS(asc_squeeze_with_status, vsqz, MODE_STORED)
ASCSIM_WITH_OPTIONS(asc_squeeze_v2, vsqz, MODE_STORED)
ASCSIM_WITH_OPTIONS(asc_exp_sub, vexpdif, PART_EVEN)
ASCSIM_WITH_OPTIONS(asc_exp_sub_v2, vexpdif, PART_ODD)
ASCSIM_WITH_OPTIONS(asc_muls, vmulscvt, PART_EVEN)
ASCSIM_WITH_OPTIONS(asc_muls_v2, vmulscvt, PART_ODD)

#undef ASCSIM_WITH_OPTIONS

#define ASCSIM_ON_HALF(name, ofVectors, ofMasks, part)                 \
  template <class T, class U>                                          \
  void name(ascsim::reg::Vector<T>& dst, ascsim::reg::Vector<U> src) { \
    ofVectors(dst, src, part);                                         \
  }                                                                    \
  template <class = void>                                              \
  void name(vector_bool& dst, vector_bool src) {                       \
    ofMasks(dst, src, part);                                           \
  }
ASCSIM_ON_HALF(asc_pack, vpack, ppack, LOWER)
ASCSIM_ON_HALF(asc_pack_v2, vpack, ppack, HIGHER)
ASCSIM_ON_HALF(asc_unpack_lower, vunpack, punpack, LOWER)
ASCSIM_ON_HALF(asc_unpack_upper, vunpack, punpack, HIGHER)

#undef ASCSIM_ON_HALF

#define ASCSIM_HISTOGRAM(name, bins, kind) \
  ASCSIM_REGISTER_CALL(                    \
      name, Histograms<uint8_t, uint16_t, AscendC::Reg::HistogramsBinType::bins, AscendC::Reg::HistogramsType::kind>)
ASCSIM_HISTOGRAM(asc_frequency_histogram_bin0, BIN0, FREQUENCY)
ASCSIM_HISTOGRAM(asc_frequency_histogram_bin1, BIN1, FREQUENCY)
ASCSIM_HISTOGRAM(asc_cumulative_histogram_bin0, BIN0, ACCUMULATE)
ASCSIM_HISTOGRAM(asc_cumulative_histogram_bin1, BIN1, ACCUMULATE)

#undef ASCSIM_HISTOGRAM

template <class T>
void asc_add(vector_bool& carry, ascsim::reg::Vector<T>& dst, ascsim::reg::Vector<T> src0, ascsim::reg::Vector<T> src1,
             vector_bool mask) {
  vaddc(carry, dst, src0, src1, mask);
}
template <class T>
void asc_sub(vector_bool& carry, ascsim::reg::Vector<T>& dst, ascsim::reg::Vector<T> src0, ascsim::reg::Vector<T> src1,
             vector_bool mask) {
  vsubc(carry, dst, src0, src1, mask);
}

// A mask from one slice of a vector's bits.
template <class T>
void asc_copy(vector_bool& dst, ascsim::reg::Vector<T> src, int16_t slice) {
  static_assert(sizeof(T) == 2 || sizeof(T) == 4, "a mask is copied from 16-bit or 32-bit elements");
  if (slice < 0 || slice >= 8 * int{sizeof(T)})
    ascsim::rt::Abort(ascsim::FindingKind::BadParameter, nullptr, "part %d lies outside the register", slice);
  dst = ascsim::reg::MaskFromBits(src.reg[0].value, sizeof(T), slice);
}

ASCSIM_MASK_PATTERN(asc_create_mask_b8, uint8_t)
ASCSIM_MASK_PATTERN(asc_create_mask_b16, uint16_t)
ASCSIM_MASK_PATTERN(asc_create_mask_b32, uint32_t)

inline vector_bool asc_update_mask_b8(uint32_t& count) { return plt_b8(count, POST_UPDATE); }
inline vector_bool asc_update_mask_b16(uint32_t& count) { return plt_b16(count, POST_UPDATE); }
inline vector_bool asc_update_mask_b32(uint32_t& count) { return plt_b32(count, POST_UPDATE); }
inline vector_bool asc_get_mask_spr_b16() { return AscendC::Reg::MoveMask<uint16_t>(); }
inline vector_bool asc_get_mask_spr_b32() { return AscendC::Reg::MoveMask<uint32_t>(); }

inline void asc_clear_ar_spr() { AscendC::ClearSpr<AscendC::SpecialPurposeReg::AR>(); }
inline int64_t asc_get_squeeze_status() { return AscendC::GetSpr<AscendC::SpecialPurposeReg::AR>(); }
inline int64_t asc_get_ar_spr() { return asc_get_squeeze_status(); }
