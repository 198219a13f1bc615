// The parameters of image-to-column loads.
#pragma once

#include "ascendc/cube/common.h"

namespace AscendC {

inline constexpr uint8_t PAD_SIZE = 4;

enum class FmatrixMode : uint8_t { FMATRIX_LEFT, FMATRIX_RIGHT };

// Whether a load takes these from its own parameters, or from earlier calls.
struct IsResetLoad3dConfig {
  bool isSetFMatrix = true;
  bool isSetPadding = true;
};
inline constexpr IsResetLoad3dConfig IS_RESER_LOAD3D_DEFAULT_CONFIG = {true, true};

// The padding of an 8-bit float is given as its bit pattern.
template <class T>
using PadValueOf = std::conditional_t<sizeof(T) == 1 && ascsim::IsFloat(ascsim::kDataTypeOf<T>), uint8_t, T>;

template <class T>
struct LoadData3DParamsV1 {
  LoadData3DParamsV1() = default;
  LoadData3DParamsV1(const uint8_t pads[PAD_SIZE], ascsim::Field16 l1H, ascsim::Field16 l1W, ascsim::Field16 c1Index,
                     ascsim::Field8 fetchFilterW, ascsim::Field8 fetchFilterH, int16_t leftTopW, int16_t leftTopH,
                     ascsim::Field8 strideW, ascsim::Field8 strideH, ascsim::Field8 filterW, ascsim::Field8 filterH,
                     ascsim::Field8 dilationFilterW, ascsim::Field8 dilationFilterH, ascsim::Field8 jumpStride,
                     uint8_t repeatMode, ascsim::Field8 repeatTime, uint8_t cSize, PadValueOf<T> padValue)
      : padList{pads[0], pads[1], pads[2], pads[3]},
        l1H(l1H),
        l1W(l1W),
        c1Index(c1Index),
        fetchFilterW(fetchFilterW),
        fetchFilterH(fetchFilterH),
        leftTopW(leftTopW),
        leftTopH(leftTopH),
        strideW(strideW),
        strideH(strideH),
        filterW(filterW),
        filterH(filterH),
        dilationFilterW(dilationFilterW),
        dilationFilterH(dilationFilterH),
        jumpStride(jumpStride),
        repeatMode(repeatMode),
        repeatTime(repeatTime),
        cSize(cSize),
        padValue(padValue) {}

  uint8_t padList[PAD_SIZE] = {};  // Left, right, top, bottom.
  ascsim::Field16 l1H = 0;
  ascsim::Field16 l1W = 0;
  ascsim::Field16 c1Index = 0;
  ascsim::Field8 fetchFilterW = 0;
  ascsim::Field8 fetchFilterH = 0;
  int16_t leftTopW = 0;
  int16_t leftTopH = 0;
  ascsim::Field8 strideW = 0;
  ascsim::Field8 strideH = 0;
  ascsim::Field8 filterW = 0;
  ascsim::Field8 filterH = 0;
  ascsim::Field8 dilationFilterW = 0;
  ascsim::Field8 dilationFilterH = 0;
  ascsim::Field8 jumpStride = 0;
  uint8_t repeatMode = 0;
  ascsim::Field8 repeatTime = 0;
  uint8_t cSize = 0;
  PadValueOf<T> padValue = {};
};

template <class T>
struct LoadData3DParamsV2 {
  LoadData3DParamsV2() = default;
  LoadData3DParamsV2(const uint8_t pads[PAD_SIZE], ascsim::Field16 l1H, ascsim::Field16 l1W,
                     ascsim::Field16 channelSize, ascsim::Field16 kExtension, ascsim::Field16 mExtension,
                     ascsim::Field16 kStartPt, ascsim::Field16 mStartPt, ascsim::Field8 strideW, ascsim::Field8 strideH,
                     ascsim::Field8 filterW, ascsim::Field8 filterH, ascsim::Field8 dilationFilterW,
                     ascsim::Field8 dilationFilterH, bool enTranspose, bool enSmallK, PadValueOf<T> padValue,
                     bool filterSizeW = false, bool filterSizeH = false, bool fMatrixCtrl = false)
      : padList{pads[0], pads[1], pads[2], pads[3]},
        l1H(l1H),
        l1W(l1W),
        channelSize(channelSize),
        kExtension(kExtension),
        mExtension(mExtension),
        kStartPt(kStartPt),
        mStartPt(mStartPt),
        strideW(strideW),
        strideH(strideH),
        filterW(filterW),
        filterH(filterH),
        dilationFilterW(dilationFilterW),
        dilationFilterH(dilationFilterH),
        enTranspose(enTranspose),
        enSmallK(enSmallK),
        padValue(padValue),
        filterSizeW(filterSizeW),
        filterSizeH(filterSizeH),
        fMatrixCtrl(fMatrixCtrl) {}

  uint8_t padList[PAD_SIZE] = {};  // Left, right, top, bottom.
  ascsim::Field16 l1H = 0;
  ascsim::Field16 l1W = 0;
  ascsim::Field16 channelSize = 0;
  ascsim::Field16 kExtension = 0;
  ascsim::Field16 mExtension = 0;
  ascsim::Field16 kStartPt = 0;
  ascsim::Field16 mStartPt = 0;
  ascsim::Field8 strideW = 1;
  ascsim::Field8 strideH = 1;
  ascsim::Field8 filterW = 1;
  ascsim::Field8 filterH = 1;
  ascsim::Field8 dilationFilterW = 1;
  ascsim::Field8 dilationFilterH = 1;
  bool enTranspose = false;
  bool enSmallK = false;
  PadValueOf<T> padValue = {};
  bool filterSizeW = false;
  bool filterSizeH = false;
  bool fMatrixCtrl = false;
};

struct LoadData3DParamsV2Pro {
  LoadData3DParamsV2Pro() = default;
  LoadData3DParamsV2Pro(ascsim::Field16 channelSize, bool enTranspose, bool enSmallK, bool filterSizeW,
                        bool filterSizeH, bool fMatrixCtrl, uint64_t extConfig, uint64_t filterConfig)
      : channelSize(channelSize),
        enTranspose(enTranspose),
        enSmallK(enSmallK),
        filterSizeW(filterSizeW),
        filterSizeH(filterSizeH),
        fMatrixCtrl(fMatrixCtrl),
        extConfig(extConfig),
        filterConfig(filterConfig) {}

  ascsim::Field16 channelSize = 0;
  bool enTranspose = false;
  bool enSmallK = false;
  bool filterSizeW = false;
  bool filterSizeH = false;
  bool fMatrixCtrl = false;
  uint64_t extConfig = 0;
  uint64_t filterConfig = 0x0101'0101'0101;
};

struct LoadDataRepeatParam {
  LoadDataRepeatParam() = default;
  LoadDataRepeatParam(ascsim::Field16 repeatStride, ascsim::Field8 repeatTime, uint8_t repeatMode,
                      ascsim::Field16 dstStride = 0)
      : repeatStride(repeatStride), repeatTime(repeatTime), repeatMode(repeatMode), dstStride(dstStride) {}

  ascsim::Field16 repeatStride = 0;
  ascsim::Field8 repeatTime = 1;
  uint8_t repeatMode = 0;
  ascsim::Field16 dstStride = 0;
  uint8_t reserved = 0;
};
using LoadDataRepeatParamWithStride = LoadDataRepeatParam;

}  // namespace AscendC
