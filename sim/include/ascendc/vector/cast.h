// Calls that change the type of their elements.
#pragma once

#include "ascendc/vector/hidden_syncs.h"
#include "ascendc/vector/repeat_params.h"
#include "isa/vector/cast.h"

namespace ascsim {

template <class T>
VectorCast CastOf(VectorCast::Kind kind, const VectorForm& form, const AscendC::LocalTensor<T>& dst,
                  const VectorSources& sources, AscendC::RoundMode mode = AscendC::RoundMode::CAST_NONE) {
  const VectorControl& control = ThisCore().vector;
  return {kind,
          kElementTypeOf<T>,
          sources.type,
          form.lanes,
          form.Place(dst, form.dst),
          sources.src0,
          sources.src1,
          sources.scalar,
          control.ctrl,
          control.deqScale,
          RoundingOf(mode),
          mode != AscendC::RoundMode::CAST_NONE};
}

template <bool kPerLane, bool kUpperHalf, class T, class U>
void IssueDequantization(const VectorForm& form, const AscendC::LocalTensor<T>& dst,
                         const AscendC::LocalTensor<U>& src) {
  VectorCast call = CastOf(VectorCast::Kind::CastDequant, form, dst, SourcesOf(form, src));
  call.upperHalf = kUpperHalf;
  call.perLane = kPerLane;
  IssueOnVector(call);
}

}  // namespace ascsim

// Both forms of a call that combines two tensors and converts the result.
#define ASCSIM_FUSED_CAST(Name)                                                                                  \
  template <class T, class U>                                                                                    \
  void Name(const LocalTensor<T>& dst, const LocalTensor<U>& src0, const LocalTensor<U>& src1, uint32_t count) { \
    const ascsim::VectorForm form(ascsim::CountedLanes(count));                                                  \
    ascsim::IssueOnVector(                                                                                       \
        ascsim::CastOf(ascsim::VectorCast::Kind::Name, form, dst, ascsim::SourcesOf(form, src0, src1)));         \
  }                                                                                                              \
  template <class T, class U, bool isSetMask = true>                                                             \
  void Name(const LocalTensor<T>& dst, const LocalTensor<U>& src0, const LocalTensor<U>& src1,                   \
            ascsim::MaskArgument mask, ascsim::Field8 repeatTime, const BinaryRepeatParams& params) {            \
    const ascsim::VectorForm form(mask.Apply<isSetMask, T, U>(repeatTime), params);                              \
    ascsim::IssueOnVector(                                                                                       \
        ascsim::CastOf(ascsim::VectorCast::Kind::Name, form, dst, ascsim::SourcesOf(form, src0, src1)));         \
  }

#define ASCSIM_DEQUANTIZATION(Name)                                                                                \
  template <class T, class U, bool isVecDeq = true, bool halfBlock = true>                                         \
  void Name(const LocalTensor<T>& dst, const LocalTensor<U>& src, uint32_t count) {                                \
    ascsim::IssueDequantization<isVecDeq, halfBlock>(ascsim::VectorForm(ascsim::CountedLanes(count)), dst, src);   \
  }                                                                                                                \
  template <class T, class U, bool isSetMask = true, bool isVecDeq = true, bool halfBlock = true>                  \
  void Name(const LocalTensor<T>& dst, const LocalTensor<U>& src, ascsim::MaskArgument mask,                       \
            ascsim::Field8 repeatTime, const UnaryRepeatParams& params) {                                          \
    ascsim::IssueDequantization<isVecDeq, halfBlock>({mask.Apply<isSetMask, T, U>(repeatTime), params}, dst, src); \
  }

namespace AscendC {

ASCSIM_FUSED_CAST(AddReluCast)
ASCSIM_FUSED_CAST(SubReluCast)
ASCSIM_FUSED_CAST(MulCast)
ASCSIM_FUSED_CAST(AddDeqRelu)
ASCSIM_DEQUANTIZATION(CastDequant)
ASCSIM_DEQUANTIZATION(CastDeq)

#undef ASCSIM_FUSED_CAST
#undef ASCSIM_DEQUANTIZATION

template <bool isSetMask>
void AddDeqRelu(const LocalTensor<half>& dst, const LocalTensor<int32_t>& src0, const LocalTensor<int32_t>& src1,
                ascsim::MaskArgument mask, ascsim::Field8 repeatTime, const BinaryRepeatParams& params) {
  AddDeqRelu<half, int32_t, isSetMask>(dst, src0, src1, mask, repeatTime, params);
}

template <class T, class U>
void Cast(const LocalTensor<T>& dst, const LocalTensor<U>& src, RoundMode roundMode, uint32_t count) {
  const ascsim::VectorForm form(ascsim::CountedLanes(count));
  ascsim::IssueOnVector(
      ascsim::CastOf(ascsim::VectorCast::Kind::Cast, form, dst, ascsim::SourcesOf(form, src), roundMode));
}

template <class T, class U, bool isSetMask = true>
void Cast(const LocalTensor<T>& dst, const LocalTensor<U>& src, RoundMode roundMode, ascsim::MaskArgument mask,
          ascsim::Field8 repeatTime, const UnaryRepeatParams& params) {
  const ascsim::VectorForm form(mask.Apply<isSetMask, T, U>(repeatTime), params);
  ascsim::IssueOnVector(
      ascsim::CastOf(ascsim::VectorCast::Kind::Cast, form, dst, ascsim::SourcesOf(form, src), roundMode));
}

template <class T, RoundMode roundMode>
void Truncate(const LocalTensor<T>& dst, const LocalTensor<T>& src, uint32_t count) {
  const ascsim::VectorForm form(ascsim::CountedLanes(count));
  ascsim::IssueOnVector(
      ascsim::CastOf(ascsim::VectorCast::Kind::Truncate, form, dst, ascsim::SourcesOf(form, src), roundMode));
}

template <class T, class Part>
void Abs(const LocalTensor<T>& dst, const LocalTensor<Complex<Part>>& src, int32_t count) {
  const ascsim::VectorForm form(ascsim::CountedLanes(count));
  ascsim::IssueOnVector(ascsim::CastOf(ascsim::VectorCast::Kind::ComplexAbs, form, dst, ascsim::SourcesOf(form, src)));
}

template <class = BinaryDefaultType, class = BinaryDefaultType, const BinaryConfig& config = DEFAULT_BINARY_CONFIG,
          class T, class A, class B>
void MulsCast(const LocalTensor<T>& dst, const A& src0, const B& src1, uint32_t count) {
  const ascsim::VectorForm form(ascsim::CountedLanes(count));
  ascsim::VectorSources sources = ascsim::SourcesOf<config.scalarTensorIndex>(form, src0, src1);
  if (sources.src0.IsScalar()) sources = {sources.type, sources.src1, sources.src0, sources.scalar};
  ascsim::IssueOnVector(ascsim::CastOf(ascsim::VectorCast::Kind::MulsCast, form, dst, sources, RoundMode::CAST_ROUND));
}

template <class T0 = BinaryDefaultType, class T1 = BinaryDefaultType,
          const BinaryConfig& config = DEFAULT_BINARY_CONFIG, class... Arguments>
void FusedMulsCast(const Arguments&... arguments) {
  MulsCast<T0, T1, config>(arguments...);
}

inline constexpr int32_t VDEQ_TENSOR_SIZE = 16;

struct VdeqInfo {
  VdeqInfo() = default;
  VdeqInfo(const float scales[VDEQ_TENSOR_SIZE], const int16_t offsets[VDEQ_TENSOR_SIZE],
           const bool signModes[VDEQ_TENSOR_SIZE]) {
    __builtin_memcpy(vdeqScale, scales, sizeof vdeqScale);
    __builtin_memcpy(vdeqOffset, offsets, sizeof vdeqOffset);
    __builtin_memcpy(vdeqSignMode, signModes, sizeof vdeqSignMode);
  }

  float vdeqScale[VDEQ_TENSOR_SIZE] = {};
  int16_t vdeqOffset[VDEQ_TENSOR_SIZE] = {};
  bool vdeqSignMode[VDEQ_TENSOR_SIZE] = {};
};

inline void SetDeqScale(half scale) { ascsim::ThisCore().vector.deqScale = scale.Bits(); }

inline void SetDeqScale(float scale, int16_t offset, bool signMode) {
  ascsim::ThisCore().vector.deqScale = ascsim::PackDeqScale(__builtin_bit_cast(uint32_t, scale), offset, signMode);
}

template <class T>
void SetDeqScale(const LocalTensor<T>& vdeq, const VdeqInfo& info) {
  static_assert(sizeof(PrimT<T>) == sizeof(uint64_t), "the table of scales is a tensor of uint64_t");
  for (int32_t i = 0; i < VDEQ_TENSOR_SIZE; ++i) {
    vdeq.SetValue(i, ascsim::PackDeqScale(__builtin_bit_cast(uint32_t, info.vdeqScale[i]), info.vdeqOffset[i],
                                          info.vdeqSignMode[i]));
  }
  ascsim::HiddenFlag(ascsim::Pipe::S, ascsim::Pipe::V);
  ascsim::ThisCore().vector.deqScale = ascsim::OffsetOf(vdeq.GetPhyAddr()) / ascsim::kBlockBytes;
}

}  // namespace AscendC
