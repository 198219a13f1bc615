// The forms of DataCopy that prepare the cube's operands.
#pragma once

#include "ascendc/cube/load_params.h"
#include "ascendc/cube/table_copy.h"
#include "ascsim/copy_request.h"

namespace ascsim::cube {

inline NdToNz NdToNzOf(Operand dst, Operand src, DataType type, const AscendC::Nd2NzParams& params) {
  return {dst,
          src,
          type,
          params.ndNum,
          params.nValue,
          params.dValue,
          params.srcNdMatrixStride,
          params.srcDValue,
          params.dstNzC0Stride,
          params.dstNzNStride,
          params.dstNzMatrixStride};
}

}  // namespace ascsim::cube

namespace AscendC {

template <class T, bool enableSmallC0 = false>
void DataCopy(const LocalTensor<T>& dst, const GlobalTensor<T>& src, const Nd2NzParams& params) {
  auto copy = ascsim::cube::NdToNzOf(ascsim::OperandOf(dst), ascsim::OperandOf(src), ascsim::cube::kTypeOf<T>, params);
  copy.smallC0 = enableSmallC0;
  copy.bypassesL2 = src.BypassesL2();
  ascsim::Issue(copy);
}

template <class T>
void DataCopy(const LocalTensor<T>& dst, const LocalTensor<T>& src, const Nd2NzParams& params) {
  ascsim::rt::CopyWithinCore(
      ascsim::cube::NdToNzOf(ascsim::OperandOf(dst), ascsim::OperandOf(src), ascsim::cube::kTypeOf<T>, params));
}

// On other chips, eight values in braces must go on meaning Nd2NzParams.
#if ASCSIM_ARCH == 3510
template <class T, bool enableSmallC0 = false>
void DataCopy(const LocalTensor<T>& dst, const GlobalTensor<T>& src, const Dn2NzParams& params) {
  ascsim::IssueOnCube(ascsim::cube::NdToNz{ascsim::OperandOf(dst), ascsim::OperandOf(src), ascsim::cube::kTypeOf<T>,
                                           params.dnNum, params.nValue, params.dValue, params.srcDnMatrixStride,
                                           params.srcDValue, params.dstNzC0Stride, params.dstNzNStride,
                                           params.dstNzMatrixStride, true, enableSmallC0, src.BypassesL2()});
}
#endif

// 16-bit biases, which the bias table holds as floats. Generic code also names one type twice.
template <class T, class U>
void DataCopy(const LocalTensor<T>& dst, const LocalTensor<U>& src, const DataCopyParams& params) {
  if constexpr (std::is_same_v<T, U>) {
    DataCopy<T>(dst, src, params);
  } else {
    ascsim::cube::CopyToTable(dst, src, params);
  }
}

// From UB to GM, and on the cube core that serves a Matmul object from there to L1.
template <class T, class Params>
void DataCopyPad(const LocalTensor<T>& dst, const LocalTensor<T>& src, const Params& params,
                 const Nd2NzParams& layout) {
  if (g_coreType == AIC) return;
  const uint64_t written = uint64_t{params.blockCount} * (params.blockLen + params.dstStride);
  const uint64_t read = sizeof(T) * (uint64_t{layout.nValue} * layout.srcDValue + layout.dValue);
  GlobalTensor<T> staged;
  staged.SetGlobalBuffer(
      reinterpret_cast<T*>(ascsim::rt::StagingForTscm(ascsim::OperandOf(dst), written > read ? written : read)));
  DataCopyPad(staged, src, params);
  DataCopy(dst, staged, layout);
}

}  // namespace AscendC
