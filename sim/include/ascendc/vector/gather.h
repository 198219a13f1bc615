// Calls that take their addresses from a tensor of byte offsets.
#pragma once

#include "ascendc/vector/repeat_params.h"
#include "isa/vector/gather.h"

namespace AscendC {

// Gatherb and Brcb have the same fields. Only the two strides of dst have an effect on a chip.
struct BlockRepeatParams {
  constexpr BlockRepeatParams() = default;
  constexpr BlockRepeatParams(ascsim::Field16 dstBlk, ascsim::Field16 dstRep)
      : dstRepStride(dstRep), dstBlkStride(dstBlk) {}

  uint32_t blockNumber = 8;
  ascsim::Field16 dstRepStride = 8;
  ascsim::Field16 dstBlkStride = 1;
  uint8_t src0BlkStride = 1;
  uint8_t src1BlkStride = 1;
  uint8_t src0RepStride = 8;
  uint8_t src1RepStride = 8;
  bool repeatStrideMode = false;
  bool strideSizeMode = false;
};
using GatherRepeatParams = BlockRepeatParams;
using BrcbRepeatParams = BlockRepeatParams;

}  // namespace AscendC

namespace ascsim {

template <class T, class Offset>
void IssueIndexedMove(bool scatters, const VectorForm& form, const AscendC::LocalTensor<T>& vector,
                      const AscendC::LocalTensor<T>& table, const AscendC::LocalTensor<Offset>& offsets,
                      uint32_t base) {
  static_assert(std::is_same_v<AscendC::PrimT<Offset>, uint32_t>, "offsets are a tensor of uint32_t");
  IssueOnVector(IndexedMove{scatters, kElementTypeOf<T>, form.lanes, form.Place(vector, form.dst), OperandOf(table),
                            OperandOf(offsets), base});
}

}  // namespace ascsim

namespace AscendC {

template <class T, class Offset>
void Gather(const LocalTensor<T>& dst, const LocalTensor<T>& src, const LocalTensor<Offset>& srcOffset,
            uint32_t srcBaseOffset, uint32_t count) {
  ascsim::IssueIndexedMove(false, ascsim::VectorForm(ascsim::CountedLanes(count)), dst, src, srcOffset, srcBaseOffset);
}

template <class T, class Offset>
void Gather(const LocalTensor<T>& dst, const LocalTensor<T>& src, const LocalTensor<Offset>& srcOffset,
            uint32_t srcBaseOffset, ascsim::MaskArgument mask, ascsim::Field8 repeatTime,
            ascsim::Field16 dstRepStride) {
  ascsim::IssueIndexedMove(false, {mask.Apply<true, T>(repeatTime), {1, dstRepStride}, {}, {}}, dst, src, srcOffset,
                           srcBaseOffset);
}

template <class T, class Offset>
void Scatter(const LocalTensor<T>& dst, const LocalTensor<T>& src, const LocalTensor<Offset>& dstOffset,
             uint32_t dstBaseAddr, uint32_t count) {
  ascsim::IssueIndexedMove(true, ascsim::VectorForm(ascsim::CountedLanes(count)), src, dst, dstOffset, dstBaseAddr);
}

template <class T, class Offset>
void Scatter(const LocalTensor<T>& dst, const LocalTensor<T>& src, const LocalTensor<Offset>& dstOffset,
             uint32_t dstBaseAddr, ascsim::MaskArgument mask, ascsim::Field8 repeatTime, ascsim::Field8 srcRepStride) {
  ascsim::IssueIndexedMove(true, {mask.Apply<true, T>(repeatTime), {1, srcRepStride}, {}, {}}, src, dst, dstOffset,
                           dstBaseAddr);
}

template <class T>
void Gatherb(const LocalTensor<T>& dst, const LocalTensor<T>& src, const LocalTensor<uint32_t>& offset,
             ascsim::Field8 repeatTime, const GatherRepeatParams& params) {
  if (!ascsim::kEmulatesMasks) ResetMask();
  ascsim::IssueOnVector(ascsim::BlockGather{
      ascsim::kElementTypeOf<T>, repeatTime,
      ascsim::VectorOperand::Strided(ascsim::OperandOf(dst), params.dstBlkStride, params.dstRepStride),
      ascsim::OperandOf(src), ascsim::OperandOf(offset)});
}

// The simulator has no use for the scratch buffer.
template <class T>
void BilinearInterpolation(const LocalTensor<T>& dst, const LocalTensor<T>& src0,
                           const LocalTensor<uint32_t>& src0Offset, const LocalTensor<T>& src1,
                           ascsim::MaskArgument mask, ascsim::Field8 hRepeat, bool repeatMode,
                           ascsim::Field16 dstBlkStride, ascsim::Field16 vROffset, ascsim::Field8 vRepeat,
                           const LocalTensor<uint8_t>& /*sharedTmpBuffer*/) {
  ascsim::IssueOnVector(ascsim::Interpolation{
      ascsim::kElementTypeOf<T>, mask.Apply<true, T>(vRepeat), hRepeat, repeatMode, vROffset, dstBlkStride,
      ascsim::OperandOf(dst), ascsim::OperandOf(src0), ascsim::OperandOf(src0Offset), ascsim::OperandOf(src1)});
}

}  // namespace AscendC
