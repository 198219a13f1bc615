// DataCopy and DataCopyPad in the forms that leave the layout as it is.
#pragma once

#include <cstdint>

#include "ascendc/copy_params.h"
#include "ascendc/cube/table_copy.h"
#include "ascendc/tensor.h"
#include "ascsim/copy_request.h"

namespace ascsim {

template <class T>
CopyRequest BlocksOf(uint32_t elements) {
  return {kDataTypeOf<AscendC::PrimT<T>>, CopyForm::Aligned, 1, BytesOfElements<T>(elements)};
}

template <class T>
CopyRequest BlocksOf(const AscendC::DataCopyParams& params) {
  return {kDataTypeOf<AscendC::PrimT<T>>,          CopyForm::Aligned, params.blockCount,
          uint64_t{params.blockLen} * kBlockBytes, params.srcStride,  params.dstStride};
}

template <class T, AscendC::PaddingMode kMode, class Params>
CopyRequest PaddedBlocksOf(const Params& params) {
  static_assert(kMode == AscendC::PaddingMode::Normal || ASCSIM_ARCH == 3510, "only the 950 has the Compact mode");
  const CopyForm form = kMode == AscendC::PaddingMode::Compact ? CopyForm::Compact : CopyForm::Padded;
  return {kDataTypeOf<AscendC::PrimT<T>>, form, params.blockCount, params.blockLen, params.srcStride, params.dstStride};
}

template <class T>
void Copy(const AscendC::LocalTensor<T>& dst, const AscendC::GlobalTensor<T>& src, const CopyRequest& request) {
  rt::CopyBlocks(OperandOf(dst), OperandOf(src), request, src.BypassesL2());
}

template <class T>
void Copy(const AscendC::GlobalTensor<T>& dst, const AscendC::LocalTensor<T>& src, const CopyRequest& request) {
  rt::CopyBlocks(OperandOf(dst), OperandOf(src), request, dst.BypassesL2());
}

template <class T>
void Copy(const AscendC::LocalTensor<T>& dst, const AscendC::LocalTensor<T>& src, const CopyRequest& request) {
  rt::CopyBlocks(OperandOf(dst), OperandOf(src), request);
}

// A copy that brings a padding value leaves it in the register, where later copies without one find it.
template <class Value>
CopyRequest WithPadding(CopyRequest request, const AscendC::DataCopyPadExtParams<Value>& padding) {
  if (padding.isPad) ThisCore().transfer.padValue = ToWord(padding.paddingValue);
  request.leftElements = padding.leftPadding;
  request.rightElements = padding.rightPadding;
  // With no padding asked for, only the 950 uses the value to fill up the last 32 B.
  request.repeatsFirstElement =
      padding.leftPadding + padding.rightPadding == 0 && !(ASCSIM_ARCH == 3510 && padding.isPad);
  return request;
}

inline CopyLoop* LoopsOf(AscendC::DataCopyMVType direction) {
  TransferControl& control = ThisCore().transfer;
  return direction == AscendC::DataCopyMVType::UB_TO_OUT ? control.storeLoops : control.loadLoops;
}

}  // namespace ascsim

namespace AscendC {

template <class T>
void DataCopy(const LocalTensor<T>& dst, const GlobalTensor<T>& src, uint32_t count) {
  ascsim::Copy(dst, src, ascsim::BlocksOf<T>(count));
}

template <class T>
void DataCopy(const GlobalTensor<T>& dst, const LocalTensor<T>& src, uint32_t count) {
  ascsim::Copy(dst, src, ascsim::BlocksOf<T>(count));
}

template <class T>
void DataCopy(const LocalTensor<T>& dst, const LocalTensor<T>& src, uint32_t count) {
  if (ascsim::cube::IsTable(dst)) return ascsim::cube::CopyToTable(dst, src, count);
  ascsim::Copy(dst, src, ascsim::BlocksOf<T>(count));
}

template <class T>
void DataCopy(const LocalTensor<T>& dst, const GlobalTensor<T>& src, const DataCopyParams& params) {
  ascsim::Copy(dst, src, ascsim::BlocksOf<T>(params));
}

template <class T>
void DataCopy(const GlobalTensor<T>& dst, const LocalTensor<T>& src, const DataCopyParams& params) {
  ascsim::Copy(dst, src, ascsim::BlocksOf<T>(params));
}

template <class T>
void DataCopy(const LocalTensor<T>& dst, const LocalTensor<T>& src, const DataCopyParams& params) {
  if (ascsim::cube::IsTable(dst)) return ascsim::cube::CopyToTable(dst, src, params);
  ascsim::Copy(dst, src, ascsim::BlocksOf<T>(params));
}

template <class T, PaddingMode kMode = PaddingMode::Normal>
void DataCopyPad(const LocalTensor<T>& dst, const GlobalTensor<T>& src, const DataCopyExtParams& params,
                 const DataCopyPadExtParams<PrimT<T>>& padding) {
  ascsim::Copy(dst, src, ascsim::WithPadding(ascsim::PaddedBlocksOf<T, kMode>(params), padding));
}

template <class T, PaddingMode kMode = PaddingMode::Normal>
void DataCopyPad(const LocalTensor<T>& dst, const GlobalTensor<T>& src, const DataCopyParams& params,
                 const DataCopyPadParams& padding) {
  ascsim::Copy(dst, src, ascsim::WithPadding(ascsim::PaddedBlocksOf<T, kMode>(params), padding));
}

template <class T, PaddingMode kMode = PaddingMode::Normal>
void DataCopyPad(const GlobalTensor<T>& dst, const LocalTensor<T>& src, const DataCopyExtParams& params) {
  ascsim::Copy(dst, src, ascsim::PaddedBlocksOf<T, kMode>(params));
}

template <class T, PaddingMode kMode = PaddingMode::Normal>
void DataCopyPad(const GlobalTensor<T>& dst, const LocalTensor<T>& src, const DataCopyParams& params) {
  ascsim::Copy(dst, src, ascsim::PaddedBlocksOf<T, kMode>(params));
}

// Each core has one padding register, so the position only says which core is meant.
template <class T, TPosition kPosition = TPosition::MAX>
void SetPadValue(T value) {
  ascsim::ThisCore().transfer.padValue = ascsim::ToWord(value);
}

inline void SetLoopModePara(const LoopModeParams& loops, DataCopyMVType direction) {
  const auto loop = [](uint32_t count, uint64_t dstPitch, uint64_t srcPitch) {
    return ascsim::CopyLoop{count, static_cast<int64_t>(dstPitch), static_cast<int64_t>(srcPitch)};
  };
  ascsim::rt::SetCopyLoops(ascsim::LoopsOf(direction),
                           loop(loops.loop1Size, loops.loop1DstStride, loops.loop1SrcStride),
                           loop(loops.loop2Size, loops.loop2DstStride, loops.loop2SrcStride));
}

inline void ResetLoopModePara(DataCopyMVType direction) {
  ascsim::rt::SetCopyLoops(ascsim::LoopsOf(direction), {}, {});
}

}  // namespace AscendC
