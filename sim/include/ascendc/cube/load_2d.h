// Loads of whole fractals, and Fill.
#pragma once

#include "ascendc/cube/load_params.h"
#include "isa/cube/fill.h"
#include "isa/cube/load_2d.h"

namespace ascsim::cube {

inline void Load(Operand dst, Operand src, DataType type, const AscendC::LoadData2DParams& params,
                 bool bypassesL2 = false) {
  IssueOnCube(Load2d{dst, src, type, params.startIndex, params.repeatTimes, params.srcStride, params.dstGap,
                     params.ifTranspose, params.addrMode != 0, bypassesL2});
}

inline void Load(Operand dst, Operand src, DataType type, const AscendC::LoadData2DParamsV2& params,
                 bool bypassesL2 = false) {
  IssueOnCube(LoadRectangle{dst, src, type, params.mStartPosition, params.kStartPosition, params.mStep, params.kStep,
                            params.srcStride, params.dstStride, params.ifTranspose, bypassesL2});
}

inline void Load(Operand dst, Operand src, const AscendC::LoadData2DMxParams& params) {
  IssueOnCube(LoadScales{dst, src, params.xStartPosition, params.yStartPosition, params.xStep, params.yStep,
                         params.srcStride, params.dstStride});
}

}  // namespace ascsim::cube

namespace AscendC {

template <class T>
void LoadData(const LocalTensor<T>& dst, const LocalTensor<T>& src, const LoadData2DParams& params) {
  ascsim::cube::Load(ascsim::OperandOf(dst), ascsim::OperandOf(src), ascsim::cube::kTypeOf<T>, params);
}

template <class T>
void LoadData(const LocalTensor<T>& dst, const GlobalTensor<T>& src, const LoadData2DParams& params) {
  ascsim::cube::Load(ascsim::OperandOf(dst), ascsim::OperandOf(src), ascsim::cube::kTypeOf<T>, params,
                     src.BypassesL2());
}

template <class T>
void LoadData(const LocalTensor<T>& dst, const LocalTensor<T>& src, const LoadData2DParamsV2& params) {
  ascsim::cube::Load(ascsim::OperandOf(dst), ascsim::OperandOf(src), ascsim::cube::kTypeOf<T>, params);
}

template <class T>
void LoadData(const LocalTensor<T>& dst, const GlobalTensor<T>& src, const LoadData2DParamsV2& params) {
  ascsim::cube::Load(ascsim::OperandOf(dst), ascsim::OperandOf(src), ascsim::cube::kTypeOf<T>, params,
                     src.BypassesL2());
}

template <class T, class U = T>
void LoadData(const LocalTensor<U>& dst, const LocalTensor<T>& src, const LocalTensor<fp8_e8m0_t>& srcMx,
              const LoadData2DParamsV2& params, const LoadData2DMxParams& scaleParams) {
  static_assert(ascsim::cube::kTypeOf<T> == ascsim::cube::kTypeOf<U>, "dst and src must have the same number format");
  ascsim::cube::Load(ascsim::OperandOf(dst), ascsim::OperandOf(src), ascsim::cube::kTypeOf<T>, params);
  ascsim::cube::Load(ascsim::cube::ScalesOf(ascsim::OperandOf(dst)), ascsim::OperandOf(srcMx), scaleParams);
}

template <class T>
void LoadDataWithTranspose(const LocalTensor<T>& dst, const LocalTensor<T>& src,
                           const LoadData2dTransposeParams& params) {
  ascsim::IssueOnCube(ascsim::cube::LoadTransposed{
      ascsim::OperandOf(dst), ascsim::OperandOf(src), ascsim::cube::kTypeOf<T>, params.startIndex, params.repeatTimes,
      params.srcStride, params.dstGap, params.dstFracGap, 0, params.addrMode != 0, false});
}

template <class T>
void LoadDataWithTranspose(const LocalTensor<T>& dst, const LocalTensor<T>& src,
                           const LoadData2dTransposeParamsV2& params) {
  ascsim::IssueOnCube(ascsim::cube::LoadTransposed{
      ascsim::OperandOf(dst), ascsim::OperandOf(src), ascsim::cube::kTypeOf<T>, params.startIndex, params.repeatTimes,
      params.srcStride, params.dstGap, params.dstFracGap, params.srcFracGap, params.addrMode != 0, true});
}

// The chip moves consecutive fractals, whatever srcStride and dstGap say.
template <class T = int8_t, class U = uint8_t, ascsim::cube::IfElementIs<T, int8_t> = true,
          ascsim::cube::IfElementIs<U, uint8_t> = true>
void LoadDataWithSparse(const LocalTensor<T>& dst, const LocalTensor<T>& src, const LocalTensor<U>& idx,
                        const LoadData2DParams& params) {
  ascsim::IssueOnCube(ascsim::cube::LoadSparse{ascsim::OperandOf(dst), ascsim::OperandOf(src), ascsim::OperandOf(idx),
                                               params.startIndex, params.repeatTimes, params.ifTranspose});
}

template <class T, class U = PrimT<T>, ascsim::cube::IfElementIs<T, U> = true>
void Fill(const LocalTensor<T>& dst, const InitConstValueParams<U>& params) {
  ascsim::IssueOnCube(ascsim::cube::Fill{ascsim::OperandOf(dst), ascsim::cube::kTypeOf<T>,
                                         ascsim::ToWord(params.initValue), params.repeatTimes, params.blockNum,
                                         params.dstGap});
}

template <class T, class U = PrimT<T>, ascsim::cube::IfElementIs<T, U> = true>
void InitConstValue(const LocalTensor<T>& dst, const InitConstValueParams<U>& params) {
  Fill(dst, params);
}

template <class T>
void LoadUnzipIndex(const GlobalTensor<T>& /*src*/, uint32_t /*entries*/) {
  ascsim::rt::Unsupported("LoadUnzipIndex is not simulated: the compressed format is not documented");
}

template <class T>
void LoadDataUnzip(const LocalTensor<T>& /*dst*/, const GlobalTensor<T>& /*src*/) {
  ascsim::rt::Unsupported("LoadDataUnzip is not simulated: the compressed format is not documented");
}

}  // namespace AscendC
