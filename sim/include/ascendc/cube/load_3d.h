// Image-to-column loads and their control registers.
#pragma once

#include <initializer_list>

#include "ascendc/cube/load_3d_params.h"
#include "isa/cube/load_3d.h"

namespace AscendC {

inline void SetFmatrix(ascsim::Field16 l1H, ascsim::Field16 l1W, const uint8_t padList[PAD_SIZE],
                       const FmatrixMode& mode) {
  ascsim::ThisCore().cube.featureMaps[mode == FmatrixMode::FMATRIX_RIGHT] = {l1H,        l1W,        padList[0],
                                                                             padList[1], padList[2], padList[3]};
}

// The vendor's inner names for the two modes, which libraries call too.
inline void Load3DSetFMatrixCal(ascsim::Field16 l1H, ascsim::Field16 l1W, const uint8_t padList[PAD_SIZE]) {
  SetFmatrix(l1H, l1W, padList, FmatrixMode::FMATRIX_LEFT);
}

inline void Load3DSetFMatrixBCal(ascsim::Field16 l1H, ascsim::Field16 l1W, const uint8_t padList[PAD_SIZE]) {
  SetFmatrix(l1H, l1W, padList, FmatrixMode::FMATRIX_RIGHT);
}

template <class T>
void SetLoadDataPaddingValue(const T padValue) {
  ascsim::ThisCore().cube.padValue = ascsim::ToWord(padValue);
}

inline void SetLoadDataBoundary(uint32_t boundary) {
  if (ASCSIM_ARCH == 3510 && boundary != 0) ascsim::rt::Unsupported("the 950 has no SetLoadDataBoundary");
  ascsim::ThisCore().cube.boundary = boundary;
}

inline void SetLoadDataRepeat(const LoadDataRepeatParam& params) {
  if (ASCSIM_ARCH != 3510 && params.dstStride != 0) ascsim::rt::Unsupported("a 3D load with dstStride needs a 950");
  ascsim::ThisCore().cube.loadRepeat = {params.repeatStride, params.repeatTime, params.repeatMode, params.dstStride};
}

inline void SetLoadDataRepeatWithStride(const LoadDataRepeatParamWithStride& params) { SetLoadDataRepeat(params); }

}  // namespace AscendC

namespace ascsim::cube {

template <class Params>
void SetRegisters(const AscendC::IsResetLoad3dConfig& config, const Params& params, bool right) {
  if (config.isSetFMatrix)
    AscendC::SetFmatrix(params.l1H, params.l1W, params.padList, static_cast<AscendC::FmatrixMode>(right));
  if (config.isSetPadding) AscendC::SetLoadDataPaddingValue(params.padValue);
}

template <class T, class Params>
Convolution ConvolutionOf(const AscendC::LocalTensor<T>& src, const Params& params, bool right) {
  const CubeControl& control = ThisCore().cube;
  const Window window = {params.filterH, params.filterW,         params.strideH,
                         params.strideW, params.dilationFilterH, params.dilationFilterW};
  return {OperandOf(src), kTypeOf<T>, control.featureMaps[right], window, control.padValue, control.boundary};
}

template <class T, class U>
void Load(Operand dst, const AscendC::LocalTensor<T>& src, const AscendC::LoadData3DParamsV2<U>& params) {
  if (params.enSmallK) rt::Unsupported("enSmallK is no longer supported by the chips");
  Convolution source = ConvolutionOf(src, params, params.fMatrixCtrl);
  source.window.height += params.filterSizeH ? 256 : 0;
  source.window.width += params.filterSizeW ? 256 : 0;
  IssueOnCube(Load3d{dst, source, params.channelSize, params.mStartPt, params.kStartPt, params.mExtension,
                     params.kExtension, ThisCore().cube.loadRepeat, params.enTranspose});
}

// Reads the fields of a packed word from its low end.
class BitReader {
 public:
  explicit BitReader(uint64_t word) : word_(word) {}
  uint64_t Take(uint32_t bits) {
    const uint64_t field = word_ & ((uint64_t{1} << bits) - 1);
    word_ >>= bits;
    return field;
  }

 private:
  uint64_t word_;
};

inline void Unpack(uint64_t extent, uint64_t window, uint32_t strideBits,
                   AscendC::LoadData3DParamsV2<uint8_t>& params) {
  BitReader reader(extent);
  for (Field16* field : {&params.kExtension, &params.mExtension, &params.kStartPt, &params.mStartPt})
    *field = reader.Take(16);
  reader = BitReader(window);
  for (Field8* field : {&params.strideW, &params.strideH}) *field = reader.Take(strideBits);
  for (Field8* field : {&params.filterW, &params.filterH, &params.dilationFilterW, &params.dilationFilterH})
    *field = reader.Take(8);
}

}  // namespace ascsim::cube

namespace AscendC {

template <class T, const IsResetLoad3dConfig& config = IS_RESER_LOAD3D_DEFAULT_CONFIG, class U = PrimT<T>,
          ascsim::cube::IfElementIs<T, U> = true>
void LoadData(const LocalTensor<T>& dst, const LocalTensor<T>& src, const LoadData3DParamsV1<U>& params) {
  ascsim::cube::SetRegisters(config, params, false);
  ascsim::cube::Convolution source = ascsim::cube::ConvolutionOf(src, params, false);
  source.boundary *= ascsim::kBlockBytes;
  ascsim::IssueOnCube(ascsim::cube::Load3dLine{ascsim::OperandOf(dst), source, params.leftTopH, params.leftTopW,
                                               params.c1Index, params.fetchFilterH, params.fetchFilterW,
                                               params.jumpStride, params.repeatTime, params.repeatMode, params.cSize});
}

template <class T, const IsResetLoad3dConfig& config = IS_RESER_LOAD3D_DEFAULT_CONFIG, class U = PrimT<T>,
          ascsim::cube::IfElementIs<T, U> = true>
void LoadData(const LocalTensor<T>& dst, const LocalTensor<T>& src, const LoadData3DParamsV2<U>& params) {
  ascsim::cube::SetRegisters(config, params, params.fMatrixCtrl);
  ascsim::cube::Load(ascsim::OperandOf(dst), src, params);
}

template <class T, const IsResetLoad3dConfig& config = IS_RESER_LOAD3D_DEFAULT_CONFIG, class U = PrimT<T>,
          ascsim::cube::IfElementIs<T, U> = true>
void LoadDataWithStride(const LocalTensor<T>& dst, const LocalTensor<T>& src, const LoadData3DParamsV2<U>& params) {
  if (ASCSIM_ARCH != 3510) ascsim::rt::Unsupported("LoadDataWithStride needs a 950");
  if (ascsim::ThisCore().cube.loadRepeat.dstStride == 0) {
    ascsim::rt::Report(ascsim::FindingKind::BadParameter, "call SetLoadDataRepeatWithStride first",
                       "LoadDataWithStride has no dstStride");
  }
  LoadData<T, config>(dst, src, params);
}

template <class T>
void LoadData(const LocalTensor<T>& dst, const LocalTensor<T>& src, const LoadData3DParamsV2Pro& packed) {
  LoadData3DParamsV2<uint8_t> params;
  ascsim::cube::Unpack(packed.extConfig, packed.filterConfig, 8, params);
  params.channelSize = packed.channelSize;
  params.enTranspose = packed.enTranspose;
  params.enSmallK = packed.enSmallK;
  params.filterSizeW = packed.filterSizeW;
  params.filterSizeH = packed.filterSizeH;
  params.fMatrixCtrl = packed.fMatrixCtrl;
  ascsim::cube::Load(ascsim::OperandOf(dst), src, params);
}

}  // namespace AscendC
