// The compiler's intrinsics beneath the vector calls, as on the 310P and 910B. Each is the API's call on pointers, with
// the mask that is in the register.
#pragma once

#include "ascendc/data_copy.h"
#include "ascendc/vector/moving_intrinsics.h"
#include "ascendc/vector/vector.h"

namespace ascsim {

inline VectorForm RawForm(uint32_t repeats, const AscendC::UnaryRepeatParams& strides) {
  return {LanesInRegister(repeats), strides};
}
inline VectorForm RawForm(uint32_t repeats, const AscendC::BinaryRepeatParams& strides) {
  return {LanesInRegister(repeats), strides};
}

}  // namespace ascsim

inline void set_vector_mask(uint64_t high, uint64_t low) { ascsim::SetMaskBits(high, low); }
inline void set_mask_count() { AscendC::SetMaskCount(); }
inline void set_mask_norm() { AscendC::SetMaskNorm(); }

// After the repeats come the block strides of dst and each source, and then their repeat strides.
#define ASCSIM_UNARY_INTRINSIC(name, op)                                                \
  template <class T, class... Strides>                                                  \
  void name(T* dst, const T* src, ascsim::Field8 repeats, Strides... strides) {         \
    const auto form = ascsim::RawForm(repeats, AscendC::UnaryRepeatParams(strides...)); \
    ascsim::IssueElementwise(ascsim::VectorOp::op, form, ascsim::UbTensorAt(dst),       \
                             ascsim::SourcesOf(form, ascsim::UbTensorAt(src)));         \
  }

#define ASCSIM_SCALAR_INTRINSIC(name, op)                                                                 \
  template <class T, class U, class... Strides>                                                           \
  void name(T* dst, const U* src, AscendC::PrimT<U> scalar, ascsim::Field8 repeats, Strides... strides) { \
    const auto form = ascsim::RawForm(repeats, AscendC::UnaryRepeatParams(strides...));                   \
    ascsim::IssueElementwise(ascsim::VectorOp::op, form, ascsim::UbTensorAt(dst),                         \
                             ascsim::SourcesOf(form, ascsim::UbTensorAt(src), scalar));                   \
  }

#define ASCSIM_BINARY_INTRINSIC(name, op)                                                                  \
  template <class T, class U, class... Strides>                                                            \
  void name(T* dst, const U* src0, const U* src1, ascsim::Field8 repeats, Strides... strides) {            \
    const auto form = ascsim::RawForm(repeats, AscendC::BinaryRepeatParams(strides...));                   \
    ascsim::IssueElementwise(ascsim::VectorOp::op, form, ascsim::UbTensorAt(dst),                          \
                             ascsim::SourcesOf(form, ascsim::UbTensorAt(src0), ascsim::UbTensorAt(src1))); \
  }

#define ASCSIM_CONVERSION_INTRINSIC(name, To, From, mode)                                                       \
  template <class... Strides>                                                                                   \
  void name(To* dst, const From* src, ascsim::Field8 repeats, Strides... strides) {                             \
    AscendC::Cast<To, From, false>(ascsim::UbTensorAt(dst), ascsim::UbTensorAt(src), AscendC::RoundMode::mode,  \
                                   AscendC::MASK_PLACEHOLDER, repeats, AscendC::UnaryRepeatParams(strides...)); \
  }

// The last letter names the rounding.
#define ASCSIM_ROUNDING_INTRINSICS(name, To, From)           \
  ASCSIM_CONVERSION_INTRINSIC(name##r, To, From, CAST_RINT)  \
  ASCSIM_CONVERSION_INTRINSIC(name##a, To, From, CAST_ROUND) \
  ASCSIM_CONVERSION_INTRINSIC(name##f, To, From, CAST_FLOOR) \
  ASCSIM_CONVERSION_INTRINSIC(name##c, To, From, CAST_CEIL)  \
  ASCSIM_CONVERSION_INTRINSIC(name##z, To, From, CAST_TRUNC)

#define ASCSIM_BLOCK_REDUCTION_INTRINSIC(name, Call)                                                              \
  template <class T>                                                                                              \
  void name(T* dst, const T* src, ascsim::Field8 repeats, ascsim::Field16 dstRepeat, ascsim::Field16 srcBlock,    \
            ascsim::Field16 srcRepeat) {                                                                          \
    AscendC::Call<T, false>(ascsim::UbTensorAt(dst), ascsim::UbTensorAt(src), repeats, AscendC::MASK_PLACEHOLDER, \
                            dstRepeat, srcBlock, srcRepeat);                                                      \
  }

// To a bit for each lane in UB, from two vectors or from one and a scalar; and to the compare register.
#define ASCSIM_COMPARISON_INTRINSICS(suffix, mode)                                                                   \
  template <class T, class... Strides>                                                                               \
  void vcmpv_##suffix(uint8_t* dst, const T* src0, const T* src1, ascsim::Field8 repeats, Strides... strides) {      \
    AscendC::Compare<T, uint8_t, false>(ascsim::UbTensorAt(dst), ascsim::UbTensorAt(src0), ascsim::UbTensorAt(src1), \
                                        AscendC::CMPMODE::mode, AscendC::MASK_PLACEHOLDER, repeats,                  \
                                        AscendC::BinaryRepeatParams(strides...));                                    \
  }                                                                                                                  \
  template <class T, class... Strides>                                                                               \
  void vcmpvs_##suffix(uint8_t* dst, const T* src, AscendC::PrimT<T> scalar, ascsim::Field8 repeats,                 \
                       Strides... strides) {                                                                         \
    AscendC::Compares<T, uint8_t, false>(ascsim::UbTensorAt(dst), ascsim::UbTensorAt(src), scalar,                   \
                                         AscendC::CMPMODE::mode, AscendC::MASK_PLACEHOLDER, repeats,                 \
                                         AscendC::UnaryRepeatParams(strides...));                                    \
  }                                                                                                                  \
  template <class T, class... Strides>                                                                               \
  void vcmp_##suffix(const T* src0, const T* src1, uint8_t repeats, Strides... strides) {                            \
    if (repeats != 1) ascsim::rt::Unsupported("vcmp_" #suffix " is simulated for one repeat only");                  \
    AscendC::Compare<T, false>(ascsim::UbTensorAt(src0), ascsim::UbTensorAt(src1), AscendC::CMPMODE::mode,           \
                               AscendC::MASK_PLACEHOLDER, AscendC::BinaryRepeatParams(strides...));                  \
  }

ASCSIM_COMPARISON_INTRINSICS(eq, EQ)
ASCSIM_COMPARISON_INTRINSICS(ne, NE)
ASCSIM_COMPARISON_INTRINSICS(lt, LT)
ASCSIM_COMPARISON_INTRINSICS(le, LE)
ASCSIM_COMPARISON_INTRINSICS(gt, GT)
ASCSIM_COMPARISON_INTRINSICS(ge, GE)

ASCSIM_UNARY_INTRINSIC(vabs, Abs)
ASCSIM_UNARY_INTRINSIC(vnot, Not)
ASCSIM_UNARY_INTRINSIC(vrelu, Relu)
ASCSIM_UNARY_INTRINSIC(vexp, Exp)
ASCSIM_UNARY_INTRINSIC(vln, Ln)
ASCSIM_UNARY_INTRINSIC(vsqrt, Sqrt)
ASCSIM_UNARY_INTRINSIC(vrsqrt, Rsqrt)
ASCSIM_UNARY_INTRINSIC(vrec, Reciprocal)

ASCSIM_SCALAR_INTRINSIC(vadds, Adds)
ASCSIM_SCALAR_INTRINSIC(vmuls, Muls)
ASCSIM_SCALAR_INTRINSIC(vmaxs, Maxs)
ASCSIM_SCALAR_INTRINSIC(vmins, Mins)
ASCSIM_SCALAR_INTRINSIC(vlrelu, LeakyRelu)
ASCSIM_SCALAR_INTRINSIC(vaxpy, Axpy)
ASCSIM_SCALAR_INTRINSIC(vshl, ShiftLeft)

ASCSIM_BINARY_INTRINSIC(vadd, Add)
ASCSIM_BINARY_INTRINSIC(vsub, Sub)
ASCSIM_BINARY_INTRINSIC(vmul, Mul)
ASCSIM_BINARY_INTRINSIC(vdiv, Div)
ASCSIM_BINARY_INTRINSIC(vmax, Max)
ASCSIM_BINARY_INTRINSIC(vmin, Min)
ASCSIM_BINARY_INTRINSIC(vand, And)
ASCSIM_BINARY_INTRINSIC(vor, Or)
ASCSIM_BINARY_INTRINSIC(vaddrelu, AddRelu)
ASCSIM_BINARY_INTRINSIC(vsubrelu, SubRelu)
ASCSIM_BINARY_INTRINSIC(vmla, MulAddDst)
ASCSIM_BINARY_INTRINSIC(vmadd, FusedMulAdd)
ASCSIM_BINARY_INTRINSIC(vmaddrelu, MulAddRelu)

ASCSIM_CONVERSION_INTRINSIC(vconv_f162f32, float, half, CAST_NONE)
ASCSIM_CONVERSION_INTRINSIC(vconv_bf162f32, float, bfloat16_t, CAST_NONE)
ASCSIM_CONVERSION_INTRINSIC(vconv_f322f16, half, float, CAST_NONE)
ASCSIM_CONVERSION_INTRINSIC(vconv_f162s8, int8_t, half, CAST_NONE)
ASCSIM_CONVERSION_INTRINSIC(vconv_f162u8, uint8_t, half, CAST_NONE)
ASCSIM_CONVERSION_INTRINSIC(vconv_s82f16, half, int8_t, CAST_NONE)
ASCSIM_CONVERSION_INTRINSIC(vconv_u82f16, half, uint8_t, CAST_NONE)
ASCSIM_CONVERSION_INTRINSIC(vconv_s162f16, half, int16_t, CAST_NONE)
ASCSIM_CONVERSION_INTRINSIC(vconv_s162f32, float, int16_t, CAST_NONE)
ASCSIM_CONVERSION_INTRINSIC(vconv_s322f32, float, int32_t, CAST_NONE)
ASCSIM_CONVERSION_INTRINSIC(vconv_s322s16, int16_t, int32_t, CAST_NONE)
ASCSIM_CONVERSION_INTRINSIC(vconv_s322s64, int64_t, int32_t, CAST_NONE)
ASCSIM_CONVERSION_INTRINSIC(vconv_s642s32, int32_t, int64_t, CAST_NONE)
ASCSIM_CONVERSION_INTRINSIC(vconv_s42f16, half, int4b_t, CAST_NONE)
ASCSIM_CONVERSION_INTRINSIC(vconv_f162s4, int4b_t, half, CAST_NONE)
ASCSIM_CONVERSION_INTRINSIC(vconv_deq, half, int32_t, CAST_NONE)
ASCSIM_CONVERSION_INTRINSIC(vconv_f322f16o, half, float, CAST_ODD)
ASCSIM_ROUNDING_INTRINSICS(vconv_f322f16, half, float)
ASCSIM_ROUNDING_INTRINSICS(vconv_f322bf16, bfloat16_t, float)
ASCSIM_ROUNDING_INTRINSICS(vconv_f322f32, float, float)
ASCSIM_ROUNDING_INTRINSICS(vconv_f322s16, int16_t, float)
ASCSIM_ROUNDING_INTRINSICS(vconv_f322s32, int32_t, float)
ASCSIM_ROUNDING_INTRINSICS(vconv_f322s64, int64_t, float)
ASCSIM_ROUNDING_INTRINSICS(vconv_f162s4, int4b_t, half)
ASCSIM_ROUNDING_INTRINSICS(vconv_f162s8, int8_t, half)
ASCSIM_ROUNDING_INTRINSICS(vconv_f162u8, uint8_t, half)
ASCSIM_ROUNDING_INTRINSICS(vconv_f162s16, int16_t, half)
ASCSIM_ROUNDING_INTRINSICS(vconv_f162s32, int32_t, half)
ASCSIM_ROUNDING_INTRINSICS(vconv_bf162s32, int32_t, bfloat16_t)
ASCSIM_ROUNDING_INTRINSICS(vconv_s162f16, half, int16_t)
ASCSIM_ROUNDING_INTRINSICS(vconv_s322f32, float, int32_t)
ASCSIM_ROUNDING_INTRINSICS(vconv_s642f32, float, int64_t)

ASCSIM_BLOCK_REDUCTION_INTRINSIC(vcgadd, BlockReduceSum)
ASCSIM_BLOCK_REDUCTION_INTRINSIC(vcgmax, BlockReduceMax)
ASCSIM_BLOCK_REDUCTION_INTRINSIC(vcgmin, BlockReduceMin)
ASCSIM_BLOCK_REDUCTION_INTRINSIC(vcpadd, PairReduceSum)

#undef ASCSIM_COMPARISON_INTRINSICS
#undef ASCSIM_UNARY_INTRINSIC
#undef ASCSIM_SCALAR_INTRINSIC
#undef ASCSIM_BINARY_INTRINSIC
#undef ASCSIM_CONVERSION_INTRINSIC
#undef ASCSIM_ROUNDING_INTRINSICS
#undef ASCSIM_BLOCK_REDUCTION_INTRINSIC

// It has no source, but takes the strides of one.
template <class T>
void vector_dup(T* dst, AscendC::PrimT<T> scalar, ascsim::Field8 repeats, ascsim::Field16 dstBlock,
                uint16_t /*srcBlock*/, ascsim::Field8 dstRepeat, uint16_t /*srcRepeat*/) {
  AscendC::Duplicate<T, false>(ascsim::UbTensorAt(dst), scalar, AscendC::MASK_PLACEHOLDER, repeats, dstBlock,
                               dstRepeat);
}

template <class T>
void vbrcb(T* dst, const T* src, ascsim::Field16 dstBlock, ascsim::Field16 dstRepeat, ascsim::Field8 repeats) {
  AscendC::Brcb(ascsim::UbTensorAt(dst), ascsim::UbTensorAt(src), repeats, {dstBlock, dstRepeat});
}

inline void set_cmpmask(const void* src) { AscendC::SetCmpMask(ascsim::UbTensorAt(static_cast<const uint8_t*>(src))); }
inline void get_cmpmask(void* dst) { AscendC::GetCmpMask(ascsim::UbTensorAt(static_cast<uint8_t*>(dst))); }

// The compare register holds the bits in mode 0, the scalar in mode 1, where src1 has the bits, and their address in 2.
template <class T>
void vsel(T* dst, const T* src0, const void* src1, ascsim::Field8 repeats, ascsim::Field8 dstBlock,
          ascsim::Field8 src0Block, ascsim::Field8 src1Block, ascsim::Field8 dstRepeat, ascsim::Field8 src0Repeat,
          ascsim::Field8 src1Repeat, uint8_t mode = 0) {
  using AscendC::SELMODE;
  using ascsim::UbTensorAt;
  const AscendC::BinaryRepeatParams strides(dstBlock, src0Block, src1Block, dstRepeat, src0Repeat, src1Repeat);
  const auto second = UbTensorAt(static_cast<const T*>(src1));
  if (mode == 0) {
    AscendC::Select<T, SELMODE::VSEL_CMPMASK_SPR>(UbTensorAt(dst), UbTensorAt(src0), second, repeats, strides);
  } else if (mode == 1) {
    AscendC::Select<T, uint8_t>(UbTensorAt(dst), UbTensorAt(static_cast<const uint8_t*>(src1)), UbTensorAt(src0),
                                repeats, strides);
  } else if (mode == 2) {
    AscendC::Select<T, SELMODE::VSEL_TENSOR_TENSOR_MODE>(UbTensorAt(dst), UbTensorAt(src0), second, repeats, strides);
  } else {
    ascsim::rt::Unsupported("vsel has no mode %d", mode);
  }
}

template <class T>
void vcadd(T* dst, const T* src, ascsim::Field8 repeats, ascsim::Field16 dstRepeat, ascsim::Field16 srcBlock,
           ascsim::Field16 srcRepeat, bool accumulates = false) {
  if (accumulates) ascsim::rt::Unsupported("vcadd into the accumulator is not simulated");
  AscendC::WholeReduceSum<T, false>(ascsim::UbTensorAt(dst), ascsim::UbTensorAt(src), AscendC::MASK_PLACEHOLDER,
                                    repeats, dstRepeat, srcBlock, srcRepeat);
}

namespace AscendC {

inline constexpr uint32_t BRCB_BROADCAST_NUMBER = 8;

// The bits of the sum, whatever its type.
inline int64_t GetAccVal() { return static_cast<int64_t>(ascsim::DrainedVectorRegisters().sum); }

template <class T>
void TransDataTo5HDImpl(T* const* dstList, T* const* srcList, const TransDataTo5HDParams& params) {
  TransDataTo5HD<T>(reinterpret_cast<const uint64_t*>(dstList), reinterpret_cast<const uint64_t*>(srcList), params);
}

// Operators call these inner forms of DataCopyPad to copy a type as another.
template <class T>
void DataCopyPadGm2UBImpl(T* dst, T* src, const DataCopyExtParams& blocks, const DataCopyPadExtParams<T>& padding) {
  GlobalTensor<T> source;
  source.SetGlobalBuffer(src);
  DataCopyPad(ascsim::UbTensorAt(dst), source, blocks, padding);
}

template <class T>
void DataCopyPadUB2GMImpl(T* dst, T* src, const DataCopyExtParams& blocks) {
  GlobalTensor<T> destination;
  destination.SetGlobalBuffer(dst);
  DataCopyPad(destination, ascsim::UbTensorAt(src), blocks);
}

}  // namespace AscendC
