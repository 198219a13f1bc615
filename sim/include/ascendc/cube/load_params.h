// The parameters of loads into L1, L0A and L0B.
#pragma once

#include "ascendc/cube/common.h"

namespace AscendC {

struct Nd2NzParams {
  Nd2NzParams() = default;
  Nd2NzParams(ascsim::Field16 ndNum, ascsim::Field16 nValue, ascsim::cube::Field16Or<uint32_t> dValue,
              ascsim::cube::Field16Or<uint64_t> srcNdMatrixStride, ascsim::cube::Field16Or<uint64_t> srcDValue,
              ascsim::Field16 dstNzC0Stride, ascsim::Field16 dstNzNStride,
              ascsim::cube::Field16Or<uint32_t> dstNzMatrixStride)
      : ndNum(ndNum),
        nValue(nValue),
        dValue(dValue),
        srcNdMatrixStride(srcNdMatrixStride),
        srcDValue(srcDValue),
        dstNzC0Stride(dstNzC0Stride),
        dstNzNStride(dstNzNStride),
        dstNzMatrixStride(dstNzMatrixStride) {}

  ascsim::Field16 ndNum = 0;
  ascsim::Field16 nValue = 0;
  ascsim::cube::Field16Or<uint32_t> dValue = 0;
  ascsim::cube::Field16Or<uint64_t> srcNdMatrixStride = 0;
  ascsim::cube::Field16Or<uint64_t> srcDValue = 0;
  ascsim::Field16 dstNzC0Stride = 0;
  ascsim::Field16 dstNzNStride = 0;
  ascsim::cube::Field16Or<uint32_t> dstNzMatrixStride = 0;
};

struct Dn2NzParams {
  Dn2NzParams() = default;
  Dn2NzParams(ascsim::Field16 dnNum, ascsim::Field16 nValue, uint32_t dValue, uint64_t srcDnMatrixStride,
              uint64_t srcDValue, ascsim::Field16 dstNzC0Stride, ascsim::Field16 dstNzNStride,
              uint32_t dstNzMatrixStride)
      : dnNum(dnNum),
        nValue(nValue),
        dValue(dValue),
        srcDnMatrixStride(srcDnMatrixStride),
        srcDValue(srcDValue),
        dstNzC0Stride(dstNzC0Stride),
        dstNzNStride(dstNzNStride),
        dstNzMatrixStride(dstNzMatrixStride) {}

  ascsim::Field16 dnNum = 0;
  ascsim::Field16 nValue = 0;
  uint32_t dValue = 0;
  uint64_t srcDnMatrixStride = 0;
  uint64_t srcDValue = 0;
  ascsim::Field16 dstNzC0Stride = 0;
  ascsim::Field16 dstNzNStride = 0;
  uint32_t dstNzMatrixStride = 0;
};

struct LoadData2DParams {
  LoadData2DParams() = default;
  LoadData2DParams(ascsim::Field16 startIndex, ascsim::Field8 repeatTimes, ascsim::Field16 srcStride, uint8_t sid,
                   ascsim::Field16 dstGap, bool ifTranspose, uint8_t addrMode)
      : startIndex(startIndex),
        repeatTimes(repeatTimes),
        srcStride(srcStride),
        sid(sid),
        dstGap(dstGap),
        ifTranspose(ifTranspose),
        addrMode(addrMode) {}

  ascsim::Field16 startIndex = 0;
  ascsim::Field8 repeatTimes = 0;
  ascsim::Field16 srcStride = 0;
  uint8_t sid = 0;
  ascsim::Field16 dstGap = 0;
  bool ifTranspose = false;
  uint8_t addrMode = 0;
};
using LoadData2dParams = LoadData2DParams;

struct LoadData2DParamsV2 {
  LoadData2DParamsV2() = default;
  LoadData2DParamsV2(uint32_t mStartPosition, uint32_t kStartPosition, ascsim::Field16 mStep, ascsim::Field16 kStep,
                     int32_t srcStride, ascsim::Field16 dstStride, bool ifTranspose, uint8_t sid)
      : mStartPosition(mStartPosition),
        kStartPosition(kStartPosition),
        mStep(mStep),
        kStep(kStep),
        srcStride(srcStride),
        dstStride(dstStride),
        ifTranspose(ifTranspose),
        sid(sid) {}

  uint32_t mStartPosition = 0;
  uint32_t kStartPosition = 0;
  ascsim::Field16 mStep = 0;
  ascsim::Field16 kStep = 0;
  int32_t srcStride = 0;
  ascsim::Field16 dstStride = 0;
  bool ifTranspose = false;
  uint8_t sid = 0;
};

struct LoadData2DMxParams {
  LoadData2DMxParams() = default;
  LoadData2DMxParams(ascsim::Field16 xStartPosition, ascsim::Field16 yStartPosition, ascsim::Field8 xStep,
                     ascsim::Field8 yStep, ascsim::Field16 srcStride, ascsim::Field16 dstStride)
      : xStartPosition(xStartPosition),
        yStartPosition(yStartPosition),
        xStep(xStep),
        yStep(yStep),
        srcStride(srcStride),
        dstStride(dstStride) {}

  ascsim::Field16 xStartPosition = 0;
  ascsim::Field16 yStartPosition = 0;
  ascsim::Field8 xStep = 0;
  ascsim::Field8 yStep = 0;
  ascsim::Field16 srcStride = 0;
  ascsim::Field16 dstStride = 0;
};

struct LoadData2dTransposeParams {
  LoadData2dTransposeParams() = default;
  LoadData2dTransposeParams(ascsim::Field16 startIndex, ascsim::Field8 repeatTimes, ascsim::Field16 srcStride,
                            ascsim::Field16 dstGap, ascsim::Field16 dstFracGap, uint8_t addrMode = 0)
      : startIndex(startIndex),
        repeatTimes(repeatTimes),
        srcStride(srcStride),
        dstGap(dstGap),
        dstFracGap(dstFracGap),
        addrMode(addrMode) {}

  ascsim::Field16 startIndex = 0;
  ascsim::Field8 repeatTimes = 0;
  ascsim::Field16 srcStride = 0;
  ascsim::Field16 dstGap = 0;
  ascsim::Field16 dstFracGap = 0;
  uint8_t addrMode = 0;
};

struct LoadData2dTransposeParamsV2 {
  LoadData2dTransposeParamsV2() = default;
  LoadData2dTransposeParamsV2(ascsim::Field16 startIndex, ascsim::Field8 repeatTimes, ascsim::Field16 srcStride,
                              ascsim::Field16 dstGap, ascsim::Field16 dstFracGap, ascsim::Field16 srcFracGap,
                              uint8_t addrMode = 0)
      : startIndex(startIndex),
        repeatTimes(repeatTimes),
        srcStride(srcStride),
        dstGap(dstGap),
        dstFracGap(dstFracGap),
        srcFracGap(srcFracGap),
        addrMode(addrMode) {}

  ascsim::Field16 startIndex = 0;
  ascsim::Field8 repeatTimes = 0;
  ascsim::Field16 srcStride = 0;
  ascsim::Field16 dstGap = 0;
  ascsim::Field16 dstFracGap = 0;
  ascsim::Field16 srcFracGap = 0;
  uint8_t addrMode = 0;
};

template <class T>
struct InitConstValueParams {
  InitConstValueParams() = default;
  InitConstValueParams(ascsim::Field16 repeatTimes, ascsim::Field16 blockNum, ascsim::Field16 dstGap, T initValue)
      : repeatTimes(repeatTimes), blockNum(blockNum), dstGap(dstGap), initValue(initValue) {}
  InitConstValueParams(ascsim::Field16 repeatTimes, T initValue) : repeatTimes(repeatTimes), initValue(initValue) {}

  ascsim::Field16 repeatTimes = 0;
  ascsim::Field16 blockNum = 0;
  ascsim::Field16 dstGap = 0;
  T initValue = {};
};

}  // namespace AscendC
