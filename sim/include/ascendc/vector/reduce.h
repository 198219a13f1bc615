// Reductions, under their present names and their earlier ones, whose parameters come in other orders.
#pragma once

#include "ascendc/vector/hidden_syncs.h"
#include "ascendc/vector/repeat_params.h"
#include "isa/vector/reduction.h"

namespace ascsim {

template <AscendC::ReduceType kType, class T, class U>
Reduction ReductionOf(Reduction::Scope scope, const Lanes& lanes, const AscendC::LocalTensor<T>& dst,
                      uint16_t dstStride, const AscendC::LocalTensor<U>& src, VectorForm::Strides srcStrides,
                      AscendC::ReduceOrder order = {}) {
  using AscendC::ReduceType;
  static_assert(kType != ReduceType::NONE, "a reduction is a SUM, a MAX or a MIN");
  return {kType == ReduceType::SUM   ? ElementOp::Add
          : kType == ReduceType::MAX ? ElementOp::Max
                                     : ElementOp::Min,
          scope,
          static_cast<Reduction::Order>(order),
          kElementTypeOf<U>,
          kElementTypeOf<T>,
          lanes,
          VectorOperand::Strided(OperandOf(src), srcStrides.block, srcStrides.repeat),
          OperandOf(dst),
          dstStride,
          ThisCore().vector.ctrl};
}

template <AscendC::ReduceType kType, class T>
void ReduceAll(const Lanes& lanes, const AscendC::LocalTensor<T>& dst, const AscendC::LocalTensor<T>& src,
               const AscendC::LocalTensor<T>& scratch, uint16_t srcRepStride, bool fromCount, bool withIndex) {
  using AscendC::ReduceOrder;
  Reduction call = ReductionOf<kType>(Reduction::Scope::All, lanes, dst, 0, src, {1, srcRepStride},
                                      withIndex ? ReduceOrder::ORDER_VALUE_INDEX : ReduceOrder::ORDER_ONLY_VALUE);
  call.scratch = OperandOf(scratch);
  call.fromCount = fromCount;
  IssueOnVector(call);
#ifdef ASCSIM_HAS_VECTOR
  if (kEmulatesMasks || (lanes.counted ? lanes.mask[0] == 0 : lanes.repeats == 0)) return;
  using Element = AscendC::PrimT<T>;
  HiddenFlag(Pipe::V, Pipe::S);
  const VectorRegisters registers = DrainedVectorRegisters();
  dst.SetValue(0, FromWord<Element>(kType == AscendC::ReduceType::SUM ? registers.sum : registers.extreme));
  if (withIndex) dst.SetValue(1, FromWord<Element>(registers.extremeIndex));
  HiddenFlag(Pipe::S, Pipe::V);
  HiddenFlag(Pipe::S, Pipe::Mte3);
#endif
}

}  // namespace ascsim

namespace AscendC {

template <ReduceType reduceType, class T, class U, bool isSetMask = true>
void ReducePairElem(const LocalTensor<T>& dst, const LocalTensor<U>& src, ascsim::MaskArgument mask,
                    ascsim::Field8 repeatTime, ascsim::Field16 dstRepStride, ascsim::Field16 srcBlkStride,
                    ascsim::Field16 srcRepStride) {
  ascsim::IssueOnVector(ascsim::ReductionOf<reduceType>(ascsim::Reduction::Scope::Pair,
                                                        mask.Apply<isSetMask, U>(repeatTime), dst, dstRepStride, src,
                                                        {srcBlkStride, srcRepStride}));
}

template <ReduceType reduceType, class T, class U, bool isSetMask = true>
void ReduceDataBlock(const LocalTensor<T>& dst, const LocalTensor<U>& src, ascsim::MaskArgument mask,
                     ascsim::Field8 repeatTime, ascsim::Field16 dstRepStride, ascsim::Field16 srcBlkStride,
                     ascsim::Field16 srcRepStride) {
  ascsim::IssueOnVector(ascsim::ReductionOf<reduceType>(ascsim::Reduction::Scope::Block,
                                                        mask.Apply<isSetMask, U>(repeatTime), dst, dstRepStride, src,
                                                        {srcBlkStride, srcRepStride}));
}

template <ReduceType reduceType, class T, class U, bool isSetMask = true>
void ReduceRepeat(const LocalTensor<T>& dst, const LocalTensor<U>& src, ascsim::MaskArgument mask,
                  ascsim::Field8 repeatTime, ascsim::Field16 dstRepStride, ascsim::Field16 srcBlkStride,
                  ascsim::Field16 srcRepStride, ReduceOrder order = ReduceOrder::ORDER_VALUE_INDEX) {
  ascsim::IssueOnVector(ascsim::ReductionOf<reduceType>(ascsim::Reduction::Scope::Repeat,
                                                        mask.Apply<isSetMask, U>(repeatTime), dst, dstRepStride, src,
                                                        {srcBlkStride, srcRepStride}, order));
}

#define ASCSIM_REPEATS_FIRST(Name, Present, kind)                                                                     \
  template <class T, bool isSetMask = true>                                                                           \
  void Name(const LocalTensor<T>& dst, const LocalTensor<T>& src, ascsim::Field8 repeatTime,                          \
            ascsim::MaskArgument mask, ascsim::Field16 dstRepStride, ascsim::Field16 srcBlkStride,                    \
            ascsim::Field16 srcRepStride) {                                                                           \
    Present<ReduceType::kind, T, T, isSetMask>(dst, src, mask, repeatTime, dstRepStride, srcBlkStride, srcRepStride); \
  }
ASCSIM_REPEATS_FIRST(PairReduceSum, ReducePairElem, SUM)
ASCSIM_REPEATS_FIRST(BlockReduceSum, ReduceDataBlock, SUM)
ASCSIM_REPEATS_FIRST(BlockReduceMax, ReduceDataBlock, MAX)
ASCSIM_REPEATS_FIRST(BlockReduceMin, ReduceDataBlock, MIN)
#undef ASCSIM_REPEATS_FIRST

#define ASCSIM_WHOLE_REDUCTION(Name, kind)                                                                       \
  template <class T, bool isSetMask = true, class Result>                                                        \
  void Name(const LocalTensor<Result>& dst, const LocalTensor<T>& src, ascsim::MaskArgument mask,                \
            ascsim::Field8 repeatTime, ascsim::Field16 dstRepStride, ascsim::Field16 srcBlkStride,               \
            ascsim::Field16 srcRepStride, ReduceOrder order = ReduceOrder::ORDER_VALUE_INDEX) {                  \
    ReduceRepeat<ReduceType::kind, Result, T, isSetMask>(dst, src, mask, repeatTime, dstRepStride, srcBlkStride, \
                                                         srcRepStride, order);                                   \
  }
ASCSIM_WHOLE_REDUCTION(WholeReduceSum, SUM)
ASCSIM_WHOLE_REDUCTION(WholeReduceMax, MAX)
ASCSIM_WHOLE_REDUCTION(WholeReduceMin, MIN)
#undef ASCSIM_WHOLE_REDUCTION

// A repeat gives one element, so no block stride applies to dst.
template <class T, bool isSetMask = true, class Result>
void RepeatReduceSum(const LocalTensor<Result>& dst, const LocalTensor<T>& src, ascsim::Field8 repeatTime, int32_t mask,
                     int32_t /*dstBlkStride*/, ascsim::Field16 srcBlkStride, ascsim::Field16 dstRepStride,
                     ascsim::Field16 srcRepStride) {
  WholeReduceSum<T, isSetMask>(dst, src, mask, repeatTime, dstRepStride, srcBlkStride, srcRepStride);
}

template <class T, bool isSetMask = true>
void ReduceSum(const LocalTensor<T>& dst, const LocalTensor<T>& src, const LocalTensor<T>& sharedTmpBuffer,
               int32_t count) {
  constexpr bool kSetsMask = isSetMask || ASCSIM_ARCH != 2201;
  ascsim::ReduceAll<ReduceType::SUM>(ascsim::CountedLanes<kSetsMask>(count), dst, src, sharedTmpBuffer,
                                     ascsim::kBlocksPerRepeat, true, false);
}

template <class T>
void ReduceSum(const LocalTensor<T>& dst, const LocalTensor<T>& src, const LocalTensor<T>& sharedTmpBuffer,
               ascsim::MaskArgument mask, int32_t repeatTime, ascsim::Field16 srcRepStride) {
  ascsim::ReduceAll<ReduceType::SUM>(mask.Apply<true, T>(repeatTime), dst, src, sharedTmpBuffer, srcRepStride, false,
                                     false);
}

#define ASCSIM_EXTREME_OF_ALL(Name, kind)                                                                         \
  template <class T>                                                                                              \
  void Name(const LocalTensor<T>& dst, const LocalTensor<T>& src, const LocalTensor<T>& sharedTmpBuffer,          \
            int32_t count, bool calIndex = false) {                                                               \
    ascsim::ReduceAll<ReduceType::kind>(ascsim::CountedLanes(count), dst, src, sharedTmpBuffer,                   \
                                        ascsim::kBlocksPerRepeat, true, calIndex);                                \
  }                                                                                                               \
  template <class T>                                                                                              \
  void Name(const LocalTensor<T>& dst, const LocalTensor<T>& src, const LocalTensor<T>& sharedTmpBuffer,          \
            ascsim::MaskArgument mask, int32_t repeatTime, ascsim::Field16 srcRepStride, bool calIndex = false) { \
    ascsim::ReduceAll<ReduceType::kind>(mask.Apply<true, T>(repeatTime), dst, src, sharedTmpBuffer, srcRepStride, \
                                        false, calIndex);                                                         \
  }
ASCSIM_EXTREME_OF_ALL(ReduceMax, MAX)
ASCSIM_EXTREME_OF_ALL(ReduceMin, MIN)
#undef ASCSIM_EXTREME_OF_ALL

template <class T>
T GetReduceRepeatSumSpr() {
  return ascsim::FromWord<T>(ascsim::DrainedVectorRegisters().sum);
}

template <class T>
T GetAccVal() {
  return GetReduceRepeatSumSpr<T>();
}

template <class T>
void GetReduceRepeatMaxMinSpr(T& value) {
  value = ascsim::FromWord<T>(ascsim::DrainedVectorRegisters().extreme);
}

// The index is an integer in the bits of a T.
template <class T>
void GetReduceRepeatMaxMinSpr(T& value, T& index) {
  const ascsim::VectorRegisters& registers = ascsim::DrainedVectorRegisters();
  value = ascsim::FromWord<T>(registers.extreme);
  index = ascsim::FromWord<T>(registers.extremeIndex);
}

template <class T, class... Index>
void GetReduceMaxMinCount(T& value, Index&... index) {
  GetReduceRepeatMaxMinSpr(value, index...);
}

}  // namespace AscendC
