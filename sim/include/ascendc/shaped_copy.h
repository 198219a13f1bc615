// The copies between GM and UB that change the layout: slices, NZ to ND, and the 950's NDDMA.
#pragma once

#include <cstdint>

#include "ascendc/shaped_copy_params.h"
#include "ascendc/tensor.h"
#include "isa/transfer/element_copy.h"

namespace AscendC {

template <class T>
void DataCopy(const LocalTensor<T>& dst, const GlobalTensor<T>& src, const SliceInfo dstSlice[],
              const SliceInfo srcSlice[], uint32_t rank = 1) {
  ascsim::rt::CopySlice({dst.AsOperand(), src.AsOperand(), ascsim::kDataTypeOf<PrimT<T>>, src.BypassesL2()}, dstSlice,
                        srcSlice, rank);
}

template <class T>
void DataCopy(const GlobalTensor<T>& dst, const LocalTensor<T>& src, const SliceInfo dstSlice[],
              const SliceInfo srcSlice[], uint32_t rank = 1) {
  ascsim::rt::CopySlice({dst.AsOperand(), src.AsOperand(), ascsim::kDataTypeOf<PrimT<T>>, dst.BypassesL2()}, dstSlice,
                        srcSlice, rank);
}

template <class T>
void DataCopy(const GlobalTensor<T>& dst, const LocalTensor<T>& src, const Nz2NdParamsFull& params) {
  static_assert(sizeof(PrimT<T>) >= 2, "a copy from NZ to ND needs elements of at least 16 bits");
  ascsim::rt::CopyNzToNd({dst.AsOperand(), src.AsOperand(), ascsim::kDataTypeOf<PrimT<T>>, dst.BypassesL2()}, params);
}

template <class T, uint8_t kRank, const NdDmaConfig& kConfig = kDefaultNdDmaConfig>
void DataCopy(const LocalTensor<T>& dst, const GlobalTensor<T>& src, const NdDmaParams<T, kRank>& params) {
  ascsim::ElementCopy copy;
  copy.dst = dst.AsOperand();
  copy.src = src.AsOperand();
  copy.type = ascsim::kDataTypeOf<T>;
  copy.padValue = ascsim::ToWord(params.constantValue);
  copy.padsWithEdge = kConfig.isNearestValueMode;
  copy.bypassesL2 = src.BypassesL2();
  const NdDmaLoopInfo<kRank>& loops = params.loopInfo;
  const auto padding = [](uint16_t forAll, uint16_t own) { return forAll == NdDmaConfig::unsetPad ? own : forAll; };
  for (uint8_t axis = 0; axis < kRank; ++axis) {
    copy.dimensions[axis] = {loops.loopSrcStride[axis], loops.loopDstStride[axis], loops.loopSize[axis],
                             padding(kConfig.loopLpSize, loops.loopLpSize[axis]),
                             padding(kConfig.loopRpSize, loops.loopRpSize[axis])};
  }
  ascsim::IssueOnVector(copy);
}

// The cache that this empties is not modelled: every copy reads GM as it is.
inline void NdDmaDci() {}

}  // namespace AscendC
