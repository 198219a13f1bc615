// The compiler's intrinsics that compute on registers. Each is a call of the register API, with its modes as arguments.
#pragma once

#include "ascendc/reg/arithmetic.h"
#include "ascendc/reg/arrange.h"
#include "ascendc/reg/built_in_types.h"
#include "ascendc/reg/masks.h"
#include "ascendc/reg/reduce.h"

// The C API has the same calls under other names, and defines them with these macros too.
#define ASCSIM_REGISTER_UNARY(name, op)                                                                    \
  template <class T, class... Options>                                                                     \
  void name(ascsim::reg::Vector<T>& dst, ascsim::reg::Vector<T> src, vector_bool mask, Options...) {       \
    ascsim::reg::OnRegisters<ascsim::ElementOp::op, T, ascsim::reg::kMergeOf<Options...>>(dst, src, mask); \
  }

#define ASCSIM_REGISTER_BINARY(name, Call)                                                                           \
  template <class T, class... Options>                                                                               \
  void name(ascsim::reg::Vector<T>& dst, ascsim::reg::Vector<T> src0, ascsim::reg::Vector<T> src1, vector_bool mask, \
            Options...) {                                                                                            \
    AscendC::Reg::Call<T, ascsim::reg::kMergeOf<Options...>>(dst, src0, src1, mask);                                 \
  }

#define ASCSIM_REGISTER_SCALAR(name, Call)                                                                         \
  template <class T, class Scalar, class... Options>                                                               \
  void name(ascsim::reg::Vector<T>& dst, ascsim::reg::Vector<T> src, Scalar value, vector_bool mask, Options...) { \
    AscendC::Reg::Call<T, Scalar, ascsim::reg::kMergeOf<Options...>>(dst, src, value, mask);                       \
  }

#define ASCSIM_REGISTER_SHIFT(name, Call)                                                              \
  template <class T, class U, class... Options>                                                        \
  void name(ascsim::reg::Vector<T>& dst, ascsim::reg::Vector<T> src, ascsim::reg::Vector<U> distances, \
            vector_bool mask, Options...) {                                                            \
    AscendC::Reg::Call<T, U, ascsim::reg::kMergeOf<Options...>>(dst, src, distances, mask);            \
  }

#define ASCSIM_REGISTER_COMPARISON(name, withScalar, mode)                                                  \
  template <class T>                                                                                        \
  void name(vector_bool& dst, ascsim::reg::Vector<T> src0, ascsim::reg::Vector<T> src1, vector_bool mask) { \
    AscendC::Reg::Compare<T, AscendC::CMPMODE::mode>(dst, src0, src1, mask);                                \
  }                                                                                                         \
  template <class T, class Scalar>                                                                          \
  void withScalar(vector_bool& dst, ascsim::reg::Vector<T> src, Scalar value, vector_bool mask) {           \
    AscendC::Reg::Compares<T, AscendC::CMPMODE::mode>(dst, src, value, mask);                               \
  }

#define ASCSIM_REGISTER_REDUCTION(name, Call, kind)                                                         \
  template <class T, class U, class... Options>                                                             \
  void name(ascsim::reg::Vector<T>& dst, ascsim::reg::Vector<U> src, vector_bool mask, Options...) {        \
    AscendC::Reg::Call<AscendC::ReduceType::kind, T, U, ascsim::reg::kMergeOf<Options...>>(dst, src, mask); \
  }

// For a call that needs no template argument but those given. It takes its sources by reference, so it gets copies.
#define ASCSIM_REGISTER_CALL(name, ...)         \
  template <class Dst, class... Sources>        \
  void name(Dst& dst, Sources... sources) {     \
    AscendC::Reg::__VA_ARGS__(dst, sources...); \
  }
#define ASCSIM_REGISTER_CALL_WITH_TWO_RESULTS(name, ...)        \
  template <class First, class Second, class... Sources>        \
  void name(First& first, Second& second, Sources... sources) { \
    AscendC::Reg::__VA_ARGS__(first, second, sources...);       \
  }

#define ASCSIM_MASK_PATTERN(name, Lane)                \
  template <AscendC::Reg::MaskPattern kPattern>        \
  vector_bool name(ascsim::reg::Option<kPattern>) {    \
    return AscendC::Reg::CreateMask<Lane, kPattern>(); \
  }

ASCSIM_REGISTER_UNARY(vabs, Abs)
ASCSIM_REGISTER_UNARY(vneg, Neg)
ASCSIM_REGISTER_UNARY(vrelu, Relu)
ASCSIM_REGISTER_UNARY(vnot, Not)
ASCSIM_REGISTER_UNARY(vexp, Exp)
ASCSIM_REGISTER_UNARY(vln, Ln)
ASCSIM_REGISTER_UNARY(vsqrt, Sqrt)

ASCSIM_REGISTER_BINARY(vadd, Add)
ASCSIM_REGISTER_BINARY(vsub, Sub)
ASCSIM_REGISTER_BINARY(vmul, Mul)
ASCSIM_REGISTER_BINARY(vdiv, Div)
ASCSIM_REGISTER_BINARY(vmax, Max)
ASCSIM_REGISTER_BINARY(vmin, Min)
ASCSIM_REGISTER_BINARY(vand, And)
ASCSIM_REGISTER_BINARY(vor, Or)
ASCSIM_REGISTER_BINARY(vxor, Xor)
ASCSIM_REGISTER_BINARY(vabsdif, AbsSub)
ASCSIM_REGISTER_BINARY(vprelu, Prelu)
ASCSIM_REGISTER_BINARY(vmula, MulAddDst)
ASCSIM_REGISTER_BINARY(vmadd, MulDstAdd)

ASCSIM_REGISTER_SCALAR(vadds, Adds)
ASCSIM_REGISTER_SCALAR(vmuls, Muls)
ASCSIM_REGISTER_SCALAR(vmaxs, Maxs)
ASCSIM_REGISTER_SCALAR(vmins, Mins)
ASCSIM_REGISTER_SCALAR(vlrelu, LeakyRelu)
ASCSIM_REGISTER_SCALAR(vaxpy, Axpy)
ASCSIM_REGISTER_SCALAR(vshls, ShiftLefts)
ASCSIM_REGISTER_SCALAR(vshrs, ShiftRights)

ASCSIM_REGISTER_SHIFT(vshl, ShiftLeft)
ASCSIM_REGISTER_SHIFT(vshr, ShiftRight)

ASCSIM_REGISTER_COMPARISON(vcmp_eq, vcmps_eq, EQ)
ASCSIM_REGISTER_COMPARISON(vcmp_ne, vcmps_ne, NE)
ASCSIM_REGISTER_COMPARISON(vcmp_lt, vcmps_lt, LT)
ASCSIM_REGISTER_COMPARISON(vcmp_le, vcmps_le, LE)
ASCSIM_REGISTER_COMPARISON(vcmp_gt, vcmps_gt, GT)
ASCSIM_REGISTER_COMPARISON(vcmp_ge, vcmps_ge, GE)

ASCSIM_REGISTER_REDUCTION(vcadd, Reduce, SUM)
ASCSIM_REGISTER_REDUCTION(vcmax, Reduce, MAX)
ASCSIM_REGISTER_REDUCTION(vcmin, Reduce, MIN)
ASCSIM_REGISTER_REDUCTION(vcgadd, ReduceDataBlock, SUM)
ASCSIM_REGISTER_REDUCTION(vcgmax, ReduceDataBlock, MAX)
ASCSIM_REGISTER_REDUCTION(vcgmin, ReduceDataBlock, MIN)

ASCSIM_REGISTER_CALL(vbr, Duplicate)
ASCSIM_REGISTER_CALL(vselr, Gather)
ASCSIM_REGISTER_CALL(vusqz, Unsqueeze)
ASCSIM_REGISTER_CALL(pand, And)
ASCSIM_REGISTER_CALL(por, Or)
ASCSIM_REGISTER_CALL(pxor, Xor)
ASCSIM_REGISTER_CALL(pnot, Not)
ASCSIM_REGISTER_CALL(psel, Select)
ASCSIM_REGISTER_CALL(pmov, Move)

ASCSIM_REGISTER_CALL_WITH_TWO_RESULTS(vintlv, Interleave)
ASCSIM_REGISTER_CALL_WITH_TWO_RESULTS(vdintlv, DeInterleave)
ASCSIM_REGISTER_CALL_WITH_TWO_RESULTS(vmull, Mull)
ASCSIM_REGISTER_CALL_WITH_TWO_RESULTS(vaddc, Add)
ASCSIM_REGISTER_CALL_WITH_TWO_RESULTS(vsubc, Sub)
ASCSIM_REGISTER_CALL_WITH_TWO_RESULTS(vaddcs, AddC)
ASCSIM_REGISTER_CALL_WITH_TWO_RESULTS(vsubcs, SubC)
ASCSIM_REGISTER_CALL_WITH_TWO_RESULTS(pintlv_b8, Interleave<uint8_t>)
ASCSIM_REGISTER_CALL_WITH_TWO_RESULTS(pintlv_b16, Interleave<uint16_t>)
ASCSIM_REGISTER_CALL_WITH_TWO_RESULTS(pintlv_b32, Interleave<uint32_t>)
ASCSIM_REGISTER_CALL_WITH_TWO_RESULTS(pdintlv_b8, DeInterleave<uint8_t>)
ASCSIM_REGISTER_CALL_WITH_TWO_RESULTS(pdintlv_b16, DeInterleave<uint16_t>)
ASCSIM_REGISTER_CALL_WITH_TWO_RESULTS(pdintlv_b32, DeInterleave<uint32_t>)

ASCSIM_MASK_PATTERN(pset_b8, uint8_t)
ASCSIM_MASK_PATTERN(pset_b16, uint16_t)
ASCSIM_MASK_PATTERN(pset_b32, uint32_t)
ASCSIM_MASK_PATTERN(pge_b8, uint8_t)
ASCSIM_MASK_PATTERN(pge_b16, uint16_t)
ASCSIM_MASK_PATTERN(pge_b32, uint32_t)

inline vector_bool plt_b8(uint32_t& count, decltype(POST_UPDATE)) { return AscendC::Reg::UpdateMask<uint8_t>(count); }
inline vector_bool plt_b16(uint32_t& count, decltype(POST_UPDATE)) { return AscendC::Reg::UpdateMask<uint16_t>(count); }
inline vector_bool plt_b32(uint32_t& count, decltype(POST_UPDATE)) { return AscendC::Reg::UpdateMask<uint32_t>(count); }

template <class T>
void vsel(ascsim::reg::Vector<T>& dst, ascsim::reg::Vector<T> src0, ascsim::reg::Vector<T> src1, vector_bool mask) {
  AscendC::Reg::Select(dst, src0, src1, mask);
}

template <class T, class... Options>
void vmov(ascsim::reg::Vector<T>& dst, ascsim::reg::Vector<T> src, vector_bool mask = {ascsim::reg::kAllLanes},
          Options...) {
  AscendC::Reg::Move<T, ascsim::reg::kChosen<AscendC::Reg::MaskMergeMode::MERGING, Options...>>(dst, src, mask);
}

// `src` is a scalar, or a register with the value at one end.
template <class T, class Source, class... Options>
void vdup(ascsim::reg::Vector<T>& dst, Source src, vector_bool mask, Options...) {
  namespace reg = ascsim::reg;
  if constexpr (reg::kIsRegister<Source>) {
    reg::api::Duplicate<T, reg::kChosen<reg::api::HighLowPart::LOWEST, Options...>, reg::kMergeOf<Options...>>(dst, src,
                                                                                                               mask);
  } else {
    reg::api::Duplicate<T, reg::kMergeOf<Options...>>(dst, src, mask);
  }
}

template <class T, class Scalar, class... Options>
void vci(ascsim::reg::Vector<T>& dst, Scalar first, Options...) {
  AscendC::Reg::Arange<T, ascsim::reg::kChosen<AscendC::Reg::IndexOrder::INCREASE_ORDER, Options...>>(dst, first);
}

template <class T, class... Options>
void vcpadd(ascsim::reg::Vector<T>& dst, ascsim::reg::Vector<T> src, vector_bool mask, Options...) {
  AscendC::Reg::PairReduceElem<AscendC::Reg::PairReduce::SUM, T, ascsim::reg::kMergeOf<Options...>>(dst, src, mask);
}

template <class T, class... Options>
void vsqz(ascsim::reg::Vector<T>& dst, ascsim::reg::Vector<T> src, vector_bool mask, Options...) {
  AscendC::Reg::Squeeze<T, ascsim::reg::kChosen<AscendC::Reg::GatherMaskMode::NO_STORE_REG, Options...>>(dst, src,
                                                                                                         mask);
}

// The options are a rounding, a saturation, a part and a merge mode, as far as the pair of types has them.
template <class T, class U, class... Options>
void vcvt(ascsim::reg::Vector<T>& dst, ascsim::reg::Vector<U> src, vector_bool mask, Options...) {
  namespace reg = ascsim::reg;
  reg::api::Cast<T, U,
                 reg::kCastTrait<reg::kChosen<AscendC::RoundMode::UNKNOWN, Options...>,
                                 reg::kChosen<reg::api::SatMode::UNKNOWN, Options...>,
                                 reg::kChosen<reg::RegLayout::ZERO, Options...>, reg::kMergeOf<Options...>>>(dst, src,
                                                                                                             mask);
}

template <class T, AscendC::RoundMode kRounding, class... Options>
void vtrc(ascsim::reg::Vector<T>& dst, ascsim::reg::Vector<T> src, ascsim::reg::Option<kRounding>, vector_bool mask,
          Options...) {
  AscendC::Reg::Truncate<T, kRounding, ascsim::reg::kMergeOf<Options...>>(dst, src, mask);
}

// Floats have no parts.
template <class U, AscendC::Reg::RegLayout kPart>
void vexpdif(vector_f32& dst, ascsim::reg::Vector<U> src0, ascsim::reg::Vector<U> src1, vector_bool mask,
             ascsim::reg::Option<kPart>) {
  AscendC::Reg::ExpSub<float, U, kPart>(dst, src0, src1, mask);
}
template <class Scalar, AscendC::Reg::RegLayout kPart>
void vmulscvt(vector_f16& dst, vector_f32 src, Scalar value, vector_bool mask, ascsim::reg::Option<kPart>) {
  AscendC::Reg::MulsCast<half, float, Scalar, kPart>(dst, src, value, mask);
}

template <class T, class U, AscendC::Reg::HighLowPart kPart>
void vpack(ascsim::reg::Vector<T>& dst, ascsim::reg::Vector<U> src, ascsim::reg::Option<kPart>) {
  AscendC::Reg::Pack<T, U, kPart>(dst, src);
}
template <class T, class U, AscendC::Reg::HighLowPart kPart>
void vunpack(ascsim::reg::Vector<T>& dst, ascsim::reg::Vector<U> src, ascsim::reg::Option<kPart>) {
  AscendC::Reg::UnPack<T, U, kPart>(dst, src);
}
template <AscendC::Reg::HighLowPart kPart>
void ppack(vector_bool& dst, vector_bool src, ascsim::reg::Option<kPart>) {
  AscendC::Reg::Pack<kPart>(dst, src);
}
template <AscendC::Reg::HighLowPart kPart>
void punpack(vector_bool& dst, vector_bool src, ascsim::reg::Option<kPart>) {
  AscendC::Reg::UnPack<kPart>(dst, src);
}
