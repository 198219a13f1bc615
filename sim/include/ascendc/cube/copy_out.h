// The forms of DataCopy that take data out of L0C and L1.
#pragma once

#include "ascendc/cube/fixpipe.h"
#include "ascendc/data_copy.h"

namespace AscendC {

// `Tensor` is LocalTensor or GlobalTensor.
template <class T, class U, template <class> class Tensor>
void DataCopy(const Tensor<T>& dst, const LocalTensor<U>& src, const DataCopyCO12DstParams& params) {
  if (params.reluPre > 1 || params.clipReluPre != 0 || params.eltWiseOp != 0) {
    ascsim::rt::Unsupported("this chip has no clipReluPre or eltWiseOp, and no reluPre above 1");
  }
  auto fixpipe = ascsim::cube::FixpipeOf(dst, src, ascsim::ThisCore().cube.quantParameters, params,
                                         params.nz2ndEn ? CO2Layout::ROW_MAJOR : CO2Layout::NZ);
  fixpipe.relu = params.reluPre != 0;
  fixpipe.channelSplit = params.channelSplit;
  ascsim::cube::IssueInOlderUnits(fixpipe);
}

// The enhanced parameters concern only the 310P's path between L0C and UB.
template <class T, class U>
void DataCopy(const LocalTensor<T>& dst, const LocalTensor<U>& src, const DataCopyParams& params,
              const DataCopyEnhancedParams& enhanced) {
  using ascsim::cube::ResultCopy;
  const ascsim::Operand to = ascsim::OperandOf(dst);
  const ascsim::Operand from = ascsim::OperandOf(src);
  if (ascsim::SpaceOf(to.address) != ascsim::Space::L0C && ascsim::SpaceOf(from.address) != ascsim::Space::L0C)
    return DataCopy(dst, src, params);
  if (enhanced.blockMode != BlockMode::BLOCK_MODE_MATRIX && enhanced.blockMode != BlockMode::BLOCK_MODE_VECTOR) {
    ascsim::rt::Unsupported("a copy between L0C and UB needs BLOCK_MODE_MATRIX or BLOCK_MODE_VECTOR");
  }
  const auto form =
      enhanced.blockMode == BlockMode::BLOCK_MODE_MATRIX ? ResultCopy::Form::Fractals : ResultCopy::Form::FirstRows;
  ascsim::Issue(ResultCopy{to,
                           from,
                           ascsim::cube::kTypeOf<T>,
                           ascsim::cube::kTypeOf<U>,
                           form,
                           params.blockCount,
                           params.blockLen,
                           params.srcGap,
                           params.dstGap,
                           enhanced.deqScale,
                           enhanced.deqValue,
                           {ascsim::LocalAddress(ascsim::Space::Ub, enhanced.deqTensorAddr)},
                           enhanced.sidStoreMode,
                           enhanced.isRelu});
}

template <class T>
void DataCopy(const LocalTensor<T>& dst, const GlobalTensor<T>& src, const DataCopyParams& params,
              const DataCopyEnhancedParams& /*enhanced*/) {
  DataCopy(dst, src, params);
}

template <class T>
void DataCopy(const GlobalTensor<T>& dst, const LocalTensor<T>& src, const DataCopyParams& params,
              const DataCopyEnhancedParams& /*enhanced*/) {
  DataCopy(dst, src, params);
}

// `Extent` is a count of elements or DataCopyParams.
template <class T, uint8_t subBlockId = 0, class Extent = DataCopyParams>
void DataCopyL1ToUB(const LocalTensor<T>& dst, const LocalTensor<T>& src, const Extent& extent) {
  static_assert(subBlockId < 2, "a cube core has two vector cores");
  const ascsim::Operand to = ascsim::OperandOf(dst);
  if (ascsim::SpaceOf(to.address) != ascsim::Space::Ub ||
      ascsim::SpaceOf(ascsim::OperandOf(src).address) != ascsim::Space::L1) {
    return ascsim::rt::Report(ascsim::FindingKind::BadParameter, nullptr, "src must be in L1, and dst in UB");
  }
  ascsim::rt::CopyBlocks(subBlockId == 0 ? to : ascsim::cube::InSecondUb(to), ascsim::OperandOf(src),
                         ascsim::BlocksOf<T>(extent));
}

template <class T, class U>
void BroadCastVecToMM(const LocalTensor<T>& dst, const LocalTensor<U>& src, int32_t blockCount, ascsim::Field8 blockLen,
                      ascsim::Field8 srcGap, ascsim::Field8 dstGap) {
  using ascsim::cube::ResultCopy;
  ascsim::Issue(ResultCopy{ascsim::OperandOf(dst), ascsim::OperandOf(src), ascsim::cube::kTypeOf<T>,
                           ascsim::cube::kTypeOf<U>, ResultCopy::Form::Broadcast, static_cast<uint32_t>(blockCount),
                           blockLen, srcGap, dstGap});
}

}  // namespace AscendC
