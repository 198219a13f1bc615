// Comparisons, and the calls that choose lanes by their bits.
#pragma once

#include "ascendc/vector/hidden_syncs.h"
#include "ascendc/vector/repeat_params.h"
#include "isa/vector/compaction.h"
#include "isa/vector/compare.h"

namespace AscendC {

// Reserved by the vendor: the chip decides what a count means.
enum class GatherMaskMode : uint8_t { VERSION_V1 = 0, VERSION_V2 = 1 };
inline constexpr GatherMaskMode defaultGatherMaskMode =
    ASCSIM_ARCH == 2201 ? GatherMaskMode::VERSION_V2 : GatherMaskMode::VERSION_V1;

struct GatherMaskParams {
  constexpr GatherMaskParams() = default;
  constexpr GatherMaskParams(ascsim::Field8 blockStride, ascsim::Field16 repeats, ascsim::Field16 src0Rep,
                             ascsim::Field8 src1Rep)
      : src0BlockStride(blockStride), repeatTimes(repeats), src0RepeatStride(src0Rep), src1RepeatStride(src1Rep) {}

  ascsim::Field8 src0BlockStride = 1;
  ascsim::Field16 repeatTimes = 0;
  ascsim::Field16 src0RepeatStride = 8;
  ascsim::Field8 src1RepeatStride = 8;
};

}  // namespace AscendC

namespace ascsim {

// For use in decltype: the element type of whichever source is a tensor.
template <class T, class B>
T ElementOfEither(const AscendC::LocalTensor<T>& src0, const B& src1);
template <class T>
T ElementOfEither(const AscendC::PrimT<T>& src0, const AscendC::LocalTensor<T>& src1);

inline void IssueCompare(AscendC::CMPMODE mode, const VectorForm& form, Operand dst, const VectorSources& sources,
                         bool toRegister = false) {
  IssueOnVector(VectorCompare{static_cast<Comparison>(mode), sources.type, toRegister, form.lanes, dst, sources.src0,
                              sources.src1, sources.scalar});
}

// A call that loads the compare mask itself waits for earlier vector instructions after that.
template <class T>
void IssueSelect(AscendC::SELMODE mode, const VectorForm& form, const AscendC::LocalTensor<T>& dst, Operand bits,
                 const VectorSources& sources, bool usesRegister = false) {
  if (!usesRegister) HiddenVectorBarrier();
  IssueOnVector(VectorSelect{static_cast<VectorSelect::Mode>(mode), sources.type, usesRegister, form.lanes, bits,
                             form.Place(dst, form.dst), sources.src0, sources.src1, sources.scalar});
}

// Two tensors are both vectors, except in the mode that takes a scalar.
template <int kScalarTensor, class A, class B>
VectorSources SourcesOfSelect(AscendC::SELMODE mode, const VectorForm& form, const A& src0, const B& src1) {
  return mode == AscendC::SELMODE::VSEL_TENSOR_SCALAR_MODE ? SourcesOf<kScalarTensor>(form, src0, src1)
                                                           : SourcesOf(form, src0, src1);
}

template <class T>
uint64_t Compact(const AscendC::LocalTensor<T>& dst, const AscendC::LocalTensor<T>& src, bool builtIn, uint8_t pattern,
                 Operand bits, bool counted, uint32_t count, const AscendC::GatherMaskParams& params) {
  IssueOnVector(Compaction{kElementTypeOf<T>, builtIn, pattern, counted, count, params.repeatTimes,
                           params.src1RepeatStride, OperandOf(dst), bits,
                           VectorOperand::Strided(OperandOf(src), params.src0BlockStride, params.src0RepeatStride)});
  AscendC::SetMaskNorm();
  if (!kEmulatesMasks) SetMaskBits(0, count);
  return DrainedVectorRegisters().keptCount;
}

}  // namespace ascsim

namespace AscendC {

template <class T, class U>
void Compare(const LocalTensor<U>& dst, const LocalTensor<T>& src0, const LocalTensor<T>& src1, CMPMODE cmpMode,
             uint32_t count) {
  const ascsim::VectorForm form(ascsim::Lanes::Count(count));
  ascsim::IssueCompare(cmpMode, form, ascsim::OperandOf(dst), ascsim::SourcesOf(form, src0, src1));
}

template <class T, class U, bool isSetMask = true>
void Compare(const LocalTensor<U>& dst, const LocalTensor<T>& src0, const LocalTensor<T>& src1, CMPMODE cmpMode,
             ascsim::MaskArgument mask, ascsim::Field8 repeatTime, const BinaryRepeatParams& params) {
  const ascsim::VectorForm form(mask.Apply<isSetMask, T>(repeatTime), params);
  ascsim::IssueCompare(cmpMode, form, ascsim::OperandOf(dst), ascsim::SourcesOf(form, src0, src1));
}

template <class T, bool isSetMask = true>
void Compare(const LocalTensor<T>& src0, const LocalTensor<T>& src1, CMPMODE cmpMode, ascsim::MaskArgument mask,
             const BinaryRepeatParams& params) {
  const ascsim::VectorForm form(mask.Apply<isSetMask, T>(1), params);
  ascsim::IssueCompare(cmpMode, form, {}, ascsim::SourcesOf(form, src0, src1), true);
}

#define ASCSIM_SCALAR_COMPARISON(Name)                                                                              \
  template <class = BinaryDefaultType, class = BinaryDefaultType, bool isSetMask = true,                            \
            const BinaryConfig& config = DEFAULT_BINARY_CONFIG, class U, class A, class B>                          \
  void Name(const LocalTensor<U>& dst, const A& src0, const B& src1, CMPMODE cmpMode, uint32_t count) {             \
    const ascsim::VectorForm form(ascsim::Lanes::Count(count));                                                     \
    ascsim::IssueCompare(cmpMode, form, ascsim::OperandOf(dst),                                                     \
                         ascsim::SourcesOf<config.scalarTensorIndex>(form, src0, src1));                            \
  }                                                                                                                 \
  template <class = BinaryDefaultType, class = BinaryDefaultType, bool isSetMask = true,                            \
            const BinaryConfig& config = DEFAULT_BINARY_CONFIG, class U, class A, class B>                          \
  void Name(const LocalTensor<U>& dst, const A& src0, const B& src1, CMPMODE cmpMode, ascsim::MaskArgument mask,    \
            ascsim::Field8 repeatTime, const UnaryRepeatParams& params) {                                           \
    const ascsim::VectorForm form(mask.Apply<isSetMask, decltype(ascsim::ElementOfEither(src0, src1))>(repeatTime), \
                                  params);                                                                          \
    ascsim::IssueCompare(cmpMode, form, ascsim::OperandOf(dst),                                                     \
                         ascsim::SourcesOf<config.scalarTensorIndex>(form, src0, src1));                            \
  }
ASCSIM_SCALAR_COMPARISON(Compares)
ASCSIM_SCALAR_COMPARISON(CompareScalar)
#undef ASCSIM_SCALAR_COMPARISON

template <class T>
void GetCmpMask(const LocalTensor<T>& dst) {
  ascsim::IssueOnVector(ascsim::CompareMaskMove{ascsim::OperandOf(dst), false});
}

template <class T>
void SetCmpMask(const LocalTensor<T>& src) {
  ascsim::IssueOnVector(ascsim::CompareMaskMove{ascsim::OperandOf(src), true});
}

template <class = BinaryDefaultType, class = BinaryDefaultType, const BinaryConfig& config = DEFAULT_BINARY_CONFIG,
          class T, class U, class A, class B>
void Select(const LocalTensor<T>& dst, const LocalTensor<U>& selMask, const A& src0, const B& src1, SELMODE selMode,
            uint32_t count) {
  const ascsim::VectorForm form(ascsim::CountedLanes(count));
  ascsim::IssueSelect(selMode, form, dst, ascsim::OperandOf(selMask),
                      ascsim::SourcesOfSelect<config.scalarTensorIndex>(selMode, form, src0, src1));
}

template <class = BinaryDefaultType, class = BinaryDefaultType, bool isSetMask = true,
          const BinaryConfig& config = DEFAULT_BINARY_CONFIG, class T, class U, class A, class B>
void Select(const LocalTensor<T>& dst, const LocalTensor<U>& selMask, const A& src0, const B& src1, SELMODE selMode,
            ascsim::MaskArgument mask, ascsim::Field8 repeatTime, const BinaryRepeatParams& params) {
  const ascsim::VectorForm form(mask.Apply<isSetMask, T>(repeatTime), params);
  ascsim::IssueSelect(selMode, form, dst, ascsim::OperandOf(selMask),
                      ascsim::SourcesOfSelect<config.scalarTensorIndex>(selMode, form, src0, src1));
}

// These two take the mask from its register, and their missing operand from the compare mask.
template <class T, SELMODE selMode>
void Select(const LocalTensor<T>& dst, const LocalTensor<T>& src0, const LocalTensor<T>& src1,
            ascsim::Field8 repeatTime, const BinaryRepeatParams& params) {
  const ascsim::VectorForm form(ascsim::LanesInRegister(repeatTime), params);
  ascsim::IssueSelect(selMode, form, dst, {}, ascsim::SourcesOf(form, src0, src1), true);
}

template <class T, class U>
void Select(const LocalTensor<T>& dst, const LocalTensor<U>& selMask, const LocalTensor<T>& src0,
            ascsim::Field8 repeatTime, const BinaryRepeatParams& params) {
  const ascsim::VectorForm form(ascsim::LanesInRegister(repeatTime), params);
  ascsim::IssueSelect(SELMODE::VSEL_TENSOR_SCALAR_MODE, form, dst, ascsim::OperandOf(selMask),
                      ascsim::SourcesOf(form, src0, PrimT<T>{}), true);
}

template <class T, class U, GatherMaskMode = defaultGatherMaskMode>
void GatherMask(const LocalTensor<T>& dst, const LocalTensor<T>& src0, const LocalTensor<U>& src1Pattern,
                bool reduceMode, uint32_t mask, const GatherMaskParams& params, uint64_t& rsvdCnt) {
  rsvdCnt = ascsim::Compact(dst, src0, false, 0, ascsim::OperandOf(src1Pattern), reduceMode, mask, params);
}

template <class T, GatherMaskMode = defaultGatherMaskMode>
void GatherMask(const LocalTensor<T>& dst, const LocalTensor<T>& src0, uint8_t src1Pattern, bool reduceMode,
                uint32_t mask, const GatherMaskParams& params, uint64_t& rsvdCnt) {
  rsvdCnt = ascsim::Compact(dst, src0, true, src1Pattern, {}, reduceMode, mask, params);
}

}  // namespace AscendC
