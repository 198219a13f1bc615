// The names that the register API had under MicroAPI.
#pragma once

#include "ascendc/reg/arrange.h"
#include "ascendc/reg/masks.h"
#include "ascendc/reg/reduce.h"
#include "ascendc/reg/store.h"

namespace ascsim::reg {

// The tensor API has calls of the same names, and kernels use both namespaces at once.
template <class First>
using IfLoads = std::enable_if_t<kIsRegister<First> || std::is_same_v<std::decay_t<First>, MaskReg>>;

}  // namespace ascsim::reg

namespace ascsim::reg::api {

template <class T = DefaultType, auto... modes, class Dst, class... Rest>
IfLoads<Dst> DataCopy(Dst& dst, Rest&&... rest) {
  if constexpr (std::is_same_v<T, DefaultType>) {
    LoadAlign(dst, rest...);
  } else {
    LoadAlign<T, modes...>(dst, rest...);
  }
}

template <class T = DefaultType, auto... modes, class Dst, class Src, class... Rest>
std::enable_if_t<std::is_pointer_v<std::decay_t<Dst>>> DataCopy(Dst&& dstAddr, Src& src, Rest&&... rest) {
  using Element = std::remove_pointer_t<std::decay_t<Dst>>;
  StoreAlign<std::conditional_t<std::is_same_v<T, DefaultType>, Element, T>, modes...>(dstAddr, src, rest...);
}

template <class T = DefaultType, auto... modes, class Dst, class Address, class... Rest>
IfLoads<Dst> DataCopyUnAlign(Dst& dstReg, UnalignReg& ureg, Address&& srcAddr, Rest&&... rest) {
  LoadUnAlign<std::remove_pointer_t<std::decay_t<Address>>, modes...>(dstReg, ureg, srcAddr, rest...);
}

template <class T = DefaultType, auto... modes, class Address, class Src, class... Rest>
IfLoads<Src> DataCopyUnAlign(Address&& dstAddr, Src& src, UnalignReg& ureg, Rest&&... rest) {
  StoreUnAlign<std::remove_pointer_t<std::decay_t<Address>>, modes...>(dstAddr, src, ureg, rest...);
}

template <class T>
void DataCopyUnAlignPre(UnalignReg& ureg, T* srcAddr, AddrReg areg = {}) {
  LoadUnAlignPre(ureg, srcAddr, areg);
}

template <class T = DefaultType, auto... modes, class Address, class... Rest>
void DataCopyUnAlignPost(Address&& dstAddr, Rest&&... rest) {
  StoreUnAlignPost<std::remove_pointer_t<std::decay_t<Address>>, modes...>(dstAddr, rest...);
}

template <class T0 = DefaultType, class T1, class T2 = DefaultType, class T3, class T4>
void DataCopyGather(T3& dstReg, T1* baseAddr, T4& index, MaskReg mask) {
  Gather<T0, T1, T2>(dstReg, baseAddr, index, mask);
}

template <class T = DefaultType, class U, class S>
void DataCopyGatherB(U& dstReg, T* baseAddr, S& index, MaskReg mask) {
  GatherB(dstReg, baseAddr, index, mask);
}

template <class T = DefaultType, class U = DefaultType, class S, class V>
void DataCopyScatter(T* baseAddr, S& srcReg, V& index, MaskReg mask) {
  Scatter<T, U>(baseAddr, srcReg, index, mask);
}

template <class T = DefaultType, MaskMergeMode mode = MaskMergeMode::MERGING, class U>
IfLoads<U> Copy(U& dstReg, U& srcReg, MaskReg mask = {kAllLanes}) {
  Move<T, mode>(dstReg, srcReg, mask);
}

template <class T = DefaultType, GatherMaskMode store = GatherMaskMode::NO_STORE_REG, class U>
void GatherMask(U& dstReg, U& srcReg, MaskReg mask) {
  Squeeze<T, store>(dstReg, srcReg, mask);
}

template <class T = DefaultType, CMPMODE mode = CMPMODE::EQ, class U, class S>
void CompareScalar(MaskReg& dst, U& srcReg, S scalarValue, MaskReg mask) {
  Compares<T, mode>(dst, srcReg, scalarValue, mask);
}

template <class T = DefaultType, class U = DefaultType, MaskMergeMode mode = MaskMergeMode::ZEROING, class S, class V>
void ReduceSum(S& dstReg, V srcReg, MaskReg mask) {
  Reduce<ReduceType::SUM, T, U, mode>(dstReg, srcReg, mask);
}

template <class T = DefaultType, MaskMergeMode mode = MaskMergeMode::ZEROING, class U>
void ReduceMax(U& dstReg, U srcReg, MaskReg mask) {
  Reduce<ReduceType::MAX, T, T, mode>(dstReg, srcReg, mask);
}

template <class T = DefaultType, MaskMergeMode mode = MaskMergeMode::ZEROING, class U>
void ReduceMin(U& dstReg, U srcReg, MaskReg mask) {
  Reduce<ReduceType::MIN, T, T, mode>(dstReg, srcReg, mask);
}

template <class T = DefaultType, MaskMergeMode mode = MaskMergeMode::ZEROING, class U>
void ReduceSumWithDataBlock(U& dstReg, U srcReg, MaskReg mask) {
  ReduceDataBlock<ReduceType::SUM, T, T, mode>(dstReg, srcReg, mask);
}

template <class T = DefaultType, MaskMergeMode mode = MaskMergeMode::ZEROING, class U>
void ReduceMaxWithDataBlock(U& dstReg, U srcReg, MaskReg mask) {
  ReduceDataBlock<ReduceType::MAX, T, T, mode>(dstReg, srcReg, mask);
}

template <class T = DefaultType, MaskMergeMode mode = MaskMergeMode::ZEROING, class U>
void ReduceMinWithDataBlock(U& dstReg, U srcReg, MaskReg mask) {
  ReduceDataBlock<ReduceType::MIN, T, T, mode>(dstReg, srcReg, mask);
}

template <class T = DefaultType, MaskMergeMode mode = MaskMergeMode::ZEROING, class U>
void PairReduceSum(U& dstReg, U srcReg, MaskReg mask) {
  PairReduceElem<PairReduce::SUM, T, mode>(dstReg, srcReg, mask);
}

template <class T = DefaultType, auto... modes, class... Args>
void AddCarryOut(Args&&... args) {
  Add<T, modes...>(args...);
}

template <class T = DefaultType, auto... modes, class... Args>
void AddCarryOuts(Args&&... args) {
  AddC<T, modes...>(args...);
}

template <class T = DefaultType, auto... modes, class... Args>
void SubCarryOut(Args&&... args) {
  Sub<T, modes...>(args...);
}

template <class T = DefaultType, auto... modes, class... Args>
void SubCarryOuts(Args&&... args) {
  SubC<T, modes...>(args...);
}

template <class T = DefaultType, auto... modes, class... Args>
void FusedAbsSub(Args&&... args) {
  AbsSub<T, modes...>(args...);
}

template <class T = DefaultType, auto... modes, class... Args>
void FusedMulDstAdd(Args&&... args) {
  MulDstAdd<T, modes...>(args...);
}

template <class T = DefaultType, auto... modes, class... Args>
void Mula(Args&&... args) {
  MulAddDst<T, modes...>(args...);
}

template <class T = DefaultType, auto... modes, class... Args>
void PrefixSum(Args&&... args) {
  Unsqueeze<T, modes...>(args...);
}

template <class T = DefaultType, class U = DefaultType, auto... modes, class... Args>
void FusedExpSub(Args&&... args) {
  ExpSub<T, U, modes...>(args...);
}

template <class T0 = DefaultType, class T1 = DefaultType, class T2, RegLayout layout = RegLayout::ZERO, class T3,
          class T4>
void FusedMulsCast(T3& dstReg, T4& srcReg, T2 scalarValue, MaskReg mask) {
  MulsCast<T0, T1, T2, layout>(dstReg, srcReg, scalarValue, mask);
}

inline void MaskMov(MaskReg& dst, MaskReg src, MaskReg mask = {kAllLanes}) { Move(dst, src, mask); }
inline void MaskNot(MaskReg& dst, MaskReg src, MaskReg mask) { Not(dst, src, mask); }
inline void MaskAnd(MaskReg& dst, MaskReg src0, MaskReg src1, MaskReg mask) { And(dst, src0, src1, mask); }
inline void MaskOr(MaskReg& dst, MaskReg src0, MaskReg src1, MaskReg mask) { Or(dst, src0, src1, mask); }
inline void MaskXor(MaskReg& dst, MaskReg src0, MaskReg src1, MaskReg mask) { Xor(dst, src0, src1, mask); }
inline void MaskSel(MaskReg& dst, MaskReg src0, MaskReg src1, MaskReg mask) { Select(dst, src0, src1, mask); }

template <class T>
void MaskInterleave(MaskReg& dst0, MaskReg& dst1, MaskReg src0, MaskReg src1) {
  Interleave<T>(dst0, dst1, src0, src1);
}

template <class T>
void MaskDeInterleave(MaskReg& dst0, MaskReg& dst1, MaskReg src0, MaskReg src1) {
  DeInterleave<T>(dst0, dst1, src0, src1);
}

template <HighLowPart part = HighLowPart::LOWEST>
void MaskPack(MaskReg& dst, MaskReg src) {
  Pack<part>(dst, src);
}

template <HighLowPart part = HighLowPart::LOWEST>
void MaskUnPack(MaskReg& dst, MaskReg src) {
  UnPack<part>(dst, src);
}

}  // namespace ascsim::reg::api
