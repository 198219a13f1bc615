// Image preprocessing (AIPP) on the way in from GM.
#pragma once

#include "ascendc/cube/common.h"
#include "isa/cube/load_image.h"

namespace AscendC {

using AippInputFormat = ascsim::cube::ImageFormat;

template <class T>
struct AippPaddingParams {
  uint32_t paddingMode = 0;
  T paddingValueCh0 = {}, paddingValueCh1 = {}, paddingValueCh2 = {}, paddingValueCh3 = {};
};

struct AippSwapParams {
  bool isSwapRB = false, isSwapUV = false, isSwapAX = false;
};

struct AippSingleLineParams {
  bool isSingleLineCopy = false;
};

struct AippDataTypeConvParams {
  uint8_t dtcMeanCh0 = 0, dtcMeanCh1 = 0, dtcMeanCh2 = 0;
  half dtcMinCh0 = 0, dtcMinCh1 = 0, dtcMinCh2 = 0;
  half dtcVarCh0 = 1, dtcVarCh1 = 1, dtcVarCh2 = 1;
  uint32_t dtcRoundMode = 0;
};

template <class T>
struct AippChannelPaddingParams {
  uint32_t cPaddingMode = 0;
  T cPaddingValue = {};
};

struct AippColorSpaceConvParams {
  bool isEnableCsc = false;
  int16_t cscMatrixR0C0 = 0, cscMatrixR0C1 = 0, cscMatrixR0C2 = 0;
  int16_t cscMatrixR1C0 = 0, cscMatrixR1C1 = 0, cscMatrixR1C2 = 0;
  int16_t cscMatrixR2C0 = 0, cscMatrixR2C1 = 0, cscMatrixR2C2 = 0;
  uint8_t cscBiasIn0 = 0, cscBiasIn1 = 0, cscBiasIn2 = 0;
  uint8_t cscBiasOut0 = 0, cscBiasOut1 = 0, cscBiasOut2 = 0;
};

template <class T>
struct AippParams {
  AippPaddingParams<T> paddingParams;
  AippSwapParams swapParams;
  AippSingleLineParams singleLineParams;
  AippDataTypeConvParams dtcParams;
  AippChannelPaddingParams<T> cPaddingParams;
  AippColorSpaceConvParams cscParams;
};

struct LoadImageToLocalParams {
  LoadImageToLocalParams() = default;
  LoadImageToLocalParams(ascsim::Field16 width, ascsim::Field16 height = 0, ascsim::Field16 x = 0,
                         ascsim::Field16 y = 0, ascsim::Field16 sourceWidth = 0, ascsim::Field8 top = 0,
                         ascsim::Field8 bottom = 0, ascsim::Field16 left = 0, ascsim::Field16 right = 0,
                         uint8_t sid = 0)
      : horizSize(width),
        vertSize(height),
        horizStartPos(x),
        vertStartPos(y),
        srcHorizSize(sourceWidth),
        topPadSize(top),
        botPadSize(bottom),
        leftPadSize(left),
        rightPadSize(right),
        sid(sid) {}

  ascsim::Field16 horizSize = 0, vertSize = 0, horizStartPos = 0, vertStartPos = 0, srcHorizSize = 0;
  ascsim::Field8 topPadSize = 0, botPadSize = 0;
  ascsim::Field16 leftPadSize = 0, rightPadSize = 0;
  uint8_t sid = 0;
};

template <class T, class U>
void SetAippFunctions(const GlobalTensor<T>& src0, const GlobalTensor<T>& src1, AippInputFormat format,
                      AippParams<U> config) {
  const auto& [border, swaps, lines, conversion, channels, colours] = config;
  if (colours.isEnableCsc || conversion.dtcRoundMode != 0) {
    ascsim::rt::Unsupported("SetAippFunctions with isEnableCsc or dtcRoundMode is not simulated");
  }
  const auto bits = [](U value) { return static_cast<uint16_t>(ascsim::ToWord(value)); };
  ascsim::ThisCore().cube.image = {ascsim::OperandOf(src0),
                                   ascsim::OperandOf(src1),
                                   format,
                                   ascsim::kDataTypeOf<U>,
                                   swaps.isSwapRB,
                                   swaps.isSwapUV,
                                   swaps.isSwapAX,
                                   lines.isSingleLineCopy,
                                   border.paddingMode,
                                   channels.cPaddingMode,
                                   {bits(border.paddingValueCh0), bits(border.paddingValueCh1),
                                    bits(border.paddingValueCh2), bits(border.paddingValueCh3)},
                                   bits(channels.cPaddingValue),
                                   {conversion.dtcMeanCh0, conversion.dtcMeanCh1, conversion.dtcMeanCh2},
                                   {conversion.dtcMinCh0, conversion.dtcMinCh1, conversion.dtcMinCh2},
                                   {conversion.dtcVarCh0, conversion.dtcVarCh1, conversion.dtcVarCh2}};
}

template <class T, class U>
void SetAippFunctions(const GlobalTensor<T>& src0, AippInputFormat format, AippParams<U> config) {
  SetAippFunctions(src0, GlobalTensor<T>(), format, config);
}

template <class T>
void LoadImageToLocal(const LocalTensor<T>& dst, const LoadImageToLocalParams& params) {
  ascsim::Issue(ascsim::cube::LoadImage{ascsim::OperandOf(dst), ascsim::cube::kTypeOf<T>, ascsim::ThisCore().cube.image,
                                        params.horizSize, params.vertSize, params.horizStartPos, params.vertStartPos,
                                        params.srcHorizSize, params.topPadSize, params.botPadSize, params.leftPadSize,
                                        params.rightPadSize});
}

}  // namespace AscendC
