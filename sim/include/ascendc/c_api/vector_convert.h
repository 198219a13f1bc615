// The 910B's vector calls whose result has another type than their sources.
#pragma once

#include "ascendc/c_api/vector.h"

namespace ascsim {

template <class T, class U, class... More>
void ConvertPointers(VectorCast::Kind kind, AscendC::RoundMode mode, const VectorForm& form, T* dst, const U* src,
                     const More*... more) {
  IssueOnVector(CastOf(kind, form, UbTensorAt(dst), SourcesOf(form, UbTensorAt(src), UbTensorAt(more)...), mode));
}

}  // namespace ascsim

#define ASCSIM_CONVERSION(name, To, From, mode)                                                                       \
  template <class... Extent>                                                                                          \
  void name(To* dst, const From* src, Extent... extent) {                                                             \
    ascsim::ConvertPointers(ascsim::VectorCast::Kind::Cast, AscendC::RoundMode::mode, ascsim::FormOf(extent...), dst, \
                            src);                                                                                     \
  }                                                                                                                   \
  ASCSIM_SYNC_FORM(name)

#define ASCSIM_ROUNDINGS(name, To, From)              \
  ASCSIM_CONVERSION(name##_rn, To, From, CAST_RINT)   \
  ASCSIM_CONVERSION(name##_rna, To, From, CAST_ROUND) \
  ASCSIM_CONVERSION(name##_rd, To, From, CAST_FLOOR)  \
  ASCSIM_CONVERSION(name##_ru, To, From, CAST_CEIL)   \
  ASCSIM_CONVERSION(name##_rz, To, From, CAST_TRUNC)

// These convert only if the two types differ.
#define ASCSIM_RELU_OF_TWO(name, op)                                                                              \
  template <class T, class U, class... Extent>                                                                    \
  void name(T* dst, const U* src0, const U* src1, Extent... extent) {                                             \
    const ascsim::VectorForm form = ascsim::FormOf(extent...);                                                    \
    if constexpr (std::is_same_v<T, U>) {                                                                         \
      ascsim::OnPointers(ascsim::VectorOp::op, form, dst, src0, ascsim::UbTensorAt(src1));                        \
    } else {                                                                                                      \
      ascsim::ConvertPointers(ascsim::VectorCast::Kind::op##Cast, AscendC::RoundMode::CAST_NONE, form, dst, src0, \
                              src1);                                                                              \
    }                                                                                                             \
  }                                                                                                               \
  ASCSIM_SYNC_FORM(name)

#define ASCSIM_PRODUCT_TO_BYTES(name, To)                                                     \
  template <class... Extent>                                                                  \
  void name(To* dst, const half* src0, const half* src1, Extent... extent) {                  \
    ascsim::ConvertPointers(ascsim::VectorCast::Kind::MulCast, AscendC::RoundMode::CAST_NONE, \
                            ascsim::FormOf(extent...), dst, src0, src1);                      \
  }                                                                                           \
  ASCSIM_SYNC_FORM(name)

#define ASCSIM_DEQUANTIZATION(name, perLane, upperHalf)                                                 \
  template <class T, class... Extent>                                                                   \
  void name(T* dst, const int16_t* src, Extent... extent) {                                             \
    ascsim::IssueDequantization<perLane, upperHalf>(ascsim::FormOf(extent...), ascsim::UbTensorAt(dst), \
                                                    ascsim::UbTensorAt(src));                           \
  }                                                                                                     \
  ASCSIM_SYNC_FORM(name)

ASCSIM_CONVERSION(asc_half2float, float, half, CAST_NONE)
ASCSIM_CONVERSION(asc_bfloat162float, float, bfloat16_t, CAST_NONE)
ASCSIM_CONVERSION(asc_float2half, half, float, CAST_NONE)
ASCSIM_CONVERSION(asc_half2int4, int4b_t, half, CAST_NONE)
ASCSIM_CONVERSION(asc_half2int8, int8_t, half, CAST_NONE)
ASCSIM_CONVERSION(asc_half2uint8, uint8_t, half, CAST_NONE)
ASCSIM_CONVERSION(asc_int42half, half, int4b_t, CAST_NONE)
ASCSIM_CONVERSION(asc_int82half, half, int8_t, CAST_NONE)
ASCSIM_CONVERSION(asc_uint82half, half, uint8_t, CAST_NONE)
ASCSIM_CONVERSION(asc_int162half, half, int16_t, CAST_NONE)
ASCSIM_CONVERSION(asc_int162float, float, int16_t, CAST_NONE)
ASCSIM_CONVERSION(asc_int322float, float, int32_t, CAST_NONE)
ASCSIM_CONVERSION(asc_int322int16, int16_t, int32_t, CAST_NONE)
ASCSIM_CONVERSION(asc_int322int64, int64_t, int32_t, CAST_NONE)
ASCSIM_CONVERSION(asc_int642int32, int32_t, int64_t, CAST_NONE)
ASCSIM_CONVERSION(asc_deq_int322half, half, int32_t, CAST_NONE)
ASCSIM_CONVERSION(asc_float2half_ro, half, float, CAST_ODD)

ASCSIM_ROUNDINGS(asc_float2half, half, float)
ASCSIM_ROUNDINGS(asc_float2bfloat16, bfloat16_t, float)
ASCSIM_ROUNDINGS(asc_float2float, float, float)
ASCSIM_ROUNDINGS(asc_float2int16, int16_t, float)
ASCSIM_ROUNDINGS(asc_float2int32, int32_t, float)
ASCSIM_ROUNDINGS(asc_float2int64, int64_t, float)
ASCSIM_ROUNDINGS(asc_half2int4, int4b_t, half)
ASCSIM_ROUNDINGS(asc_half2int8, int8_t, half)
ASCSIM_ROUNDINGS(asc_half2uint8, uint8_t, half)
ASCSIM_ROUNDINGS(asc_half2int16, int16_t, half)
ASCSIM_ROUNDINGS(asc_half2int32, int32_t, half)
ASCSIM_ROUNDINGS(asc_bfloat162int32, int32_t, bfloat16_t)
ASCSIM_ROUNDINGS(asc_int162half, half, int16_t)
ASCSIM_ROUNDINGS(asc_int322float, float, int32_t)
ASCSIM_ROUNDINGS(asc_int642float, float, int64_t)

ASCSIM_RELU_OF_TWO(asc_add_relu, AddRelu)
ASCSIM_RELU_OF_TWO(asc_sub_relu, SubRelu)
ASCSIM_PRODUCT_TO_BYTES(asc_mul_cast_half2int8, int8_t)
ASCSIM_PRODUCT_TO_BYTES(asc_mul_cast_half2uint8, uint8_t)
ASCSIM_DEQUANTIZATION(asc_deq_int162b8_l, false, false)
ASCSIM_DEQUANTIZATION(asc_deq_int162b8_h, false, true)
ASCSIM_DEQUANTIZATION(asc_vdeq_int162b8_l, true, false)
ASCSIM_DEQUANTIZATION(asc_vdeq_int162b8_h, true, true)

#undef ASCSIM_CONVERSION
#undef ASCSIM_ROUNDINGS
#undef ASCSIM_RELU_OF_TWO
#undef ASCSIM_PRODUCT_TO_BYTES
#undef ASCSIM_DEQUANTIZATION

inline constexpr int32_t ASC_VDEQ_SIZE = AscendC::VDEQ_TENSOR_SIZE;

inline void asc_set_deq_scale(half scale) { AscendC::SetDeqScale(scale); }
inline void asc_set_deq_scale(float scale, int16_t offset, bool isSigned) {
  AscendC::SetDeqScale(scale, offset, isSigned);
}
template <class T>
void asc_set_deq_scale(T* table, const float* scales, const int16_t* offsets, const bool* areSigned) {
  AscendC::SetDeqScale(ascsim::UbTensorAt(table), {scales, offsets, areSigned});
}
