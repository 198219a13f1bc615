// The parameters of copies out of L0C.
#pragma once

#include "ascendc/cube/common.h"
#include "isa/cube/quant_mode.h"
#include "isa/cube/result_copy.h"

enum pad_t : uint8_t { PAD_NONE };

namespace AscendC {

using ::QuantMode_t;
using ascsim::cube::DeqScale;

enum class CO2Layout : uint8_t { NZ, ROW_MAJOR, COLUMN_MAJOR };
enum class ReluMode : uint8_t { NO_RELU, NORMAL_RELU, SCALAR_RELU, VECTOR_RELU };
enum class ClipReluMode : uint8_t { NOCLIP_RELU, CLIP_RELU };
enum class BlockMode : uint8_t {
  BLOCK_MODE_NORMAL,
  BLOCK_MODE_MATRIX,
  BLOCK_MODE_VECTOR,
  BLOCK_MODE_SMALL_CHANNEL,
  BLOCK_MODE_DEPTHWISE
};

struct FixpipeConfig {
  constexpr FixpipeConfig(CO2Layout format, bool isToUB = false) : format(format), isToUB(isToUB) {}

  CO2Layout format;
  bool isToUB;
};
inline constexpr FixpipeConfig CFG_NZ = {CO2Layout::NZ};
inline constexpr FixpipeConfig CFG_ROW_MAJOR = {CO2Layout::ROW_MAJOR};
inline constexpr FixpipeConfig CFG_COLUMN_MAJOR = {CO2Layout::COLUMN_MAJOR};

struct FixpipeParamsV220 {
  FixpipeParamsV220() = default;
  FixpipeParamsV220(ascsim::Field16 nSize, ascsim::Field16 mSize, ascsim::Field16 srcStride, uint32_t dstStride,
                    bool reluEn)
      : nSize(nSize), mSize(mSize), srcStride(srcStride), dstStride(dstStride), reluEn(reluEn) {}
  FixpipeParamsV220(ascsim::Field16 nSize, ascsim::Field16 mSize, ascsim::Field16 srcStride, uint32_t dstStride,
                    bool reluEn, QuantMode_t quantPre, int64_t deqScalar, ascsim::Field16 ndNum,
                    ascsim::Field16 srcNdStride, ascsim::Field16 dstNdStride, uint8_t unitFlag,
                    bool isChannelSplit = false)
      : nSize(nSize),
        mSize(mSize),
        srcStride(srcStride),
        dstStride(dstStride),
        reluEn(reluEn),
        quantPre(quantPre),
        deqScalar(deqScalar),
        ndNum(ndNum),
        srcNdStride(srcNdStride),
        dstNdStride(dstNdStride),
        unitFlag(unitFlag),
        isChannelSplit(isChannelSplit) {}

  ascsim::Field16 nSize = 0;
  ascsim::Field16 mSize = 0;
  ascsim::Field16 srcStride = 0;
  uint32_t dstStride = 0;
  bool reluEn = false;
  QuantMode_t quantPre = NoQuant;
  uint64_t deqScalar = 0;
  ascsim::Field16 ndNum = 1;
  ascsim::Field16 srcNdStride = 0;
  ascsim::Field16 dstNdStride = 0;
  uint8_t unitFlag = 0;
  bool isChannelSplit = false;
};
using FixpipeParamsM300 = FixpipeParamsV220;
using FixpipeParamsM310 = FixpipeParamsV220;

struct Nz2NdParams {
  Nz2NdParams() = default;
  Nz2NdParams(ascsim::Field16 ndNum, ascsim::Field16 srcNdStride, uint32_t dstNdStride)
      : ndNum(ndNum), srcNdStride(srcNdStride), dstNdStride(dstNdStride) {}
#if ASCSIM_ARCH == 2201
  Nz2NdParams(bool nz2ndEn, ascsim::Field16 ndNum, ascsim::Field16 srcNdStride, ascsim::Field16 dstNdStride,
              ascsim::Field16 originalNSize)
      : nz2ndEn(nz2ndEn),
        originalNSize(originalNSize),
        ndNum(ndNum),
        srcNdStride(srcNdStride),
        dstNdStride(dstNdStride) {}

  bool nz2ndEn = false;
  ascsim::Field16 originalNSize = 0;
#endif

  ascsim::Field16 ndNum = 1;
  ascsim::Field16 srcNdStride = 0;
  uint32_t dstNdStride = 0;
};

struct Nz2DnParams {
  Nz2DnParams() = default;
  Nz2DnParams(ascsim::Field16 dnNum, ascsim::Field16 srcNzMatrixStride, uint32_t dstDnMatrixStride,
              ascsim::Field16 srcNzC0Stride)
      : dnNum(dnNum),
        srcNzMatrixStride(srcNzMatrixStride),
        dstDnMatrixStride(dstDnMatrixStride),
        srcNzC0Stride(srcNzC0Stride) {}

  ascsim::Field16 dnNum = 1;
  ascsim::Field16 srcNzMatrixStride = 0;
  uint32_t dstDnMatrixStride = 0;
  ascsim::Field16 srcNzC0Stride = 0;
};

template <CO2Layout format>
struct TransformParams {
  using PARAMS = std::conditional_t<format == CO2Layout::NZ, uint8_t,
                                    std::conditional_t<format == CO2Layout::ROW_MAJOR, Nz2NdParams, Nz2DnParams>>;
};

template <CO2Layout format = CO2Layout::ROW_MAJOR>
struct FixpipeParamsArch3510 {
  FixpipeParamsArch3510() = default;
  FixpipeParamsArch3510(ascsim::Field16 nSize, ascsim::Field16 mSize, ascsim::Field16 srcStride, uint32_t dstStride)
      : nSize(nSize), mSize(mSize), srcStride(srcStride), dstStride(dstStride) {}

  ascsim::Field16 nSize = 0;
  ascsim::Field16 mSize = 0;
  ascsim::Field16 srcStride = 0;
  uint32_t dstStride = 0;
  QuantMode_t quantPre = NoQuant;
  uint64_t deqScalar = 0;
  bool reluEn = false;
  uint8_t unitFlag = 0;
  uint8_t dualDstCtl = 0;
  bool subBlockId = false;
  typename TransformParams<format>::PARAMS params = {};
  bool isChannelSplit = false;
  ReluMode preReluMode = ReluMode::NO_RELU;
  ClipReluMode preClipReluMode = ClipReluMode::NOCLIP_RELU;
  uint64_t reluScalar = 0;
  uint64_t vectorRelu = 0;
};

template <CO2Layout format = CO2Layout::ROW_MAJOR>
struct FixpipeParamsC310 : FixpipeParamsArch3510<format> {
  using FixpipeParamsArch3510<format>::FixpipeParamsArch3510;
};

struct DataCopyCO12DstParams {
  DataCopyCO12DstParams() = default;
  DataCopyCO12DstParams(ascsim::Field16 nSize, ascsim::Field16 mSize, uint32_t dstStride, ascsim::Field16 srcStride,
                        QuantMode_t quantPre, uint8_t reluPre, bool channelSplit, bool nz2ndEn)
      : nSize(nSize),
        mSize(mSize),
        dstStride(dstStride),
        srcStride(srcStride),
        quantPre(quantPre),
        reluPre(reluPre),
        channelSplit(channelSplit),
        nz2ndEn(nz2ndEn) {}

  ascsim::Field16 nSize = 0;
  ascsim::Field16 mSize = 0;
  uint32_t dstStride = 0;
  ascsim::Field16 srcStride = 0;
  QuantMode_t quantPre = NoQuant;
  uint8_t reluPre = 0;
  bool channelSplit = false;
  bool nz2ndEn = false;
  uint8_t sid = 0;
  uint8_t unitFlag = 0;
  uint8_t clipReluPre = 0;
  uint8_t eltWiseOp = 0;
};

struct DataCopyEnhancedParams {
  DataCopyEnhancedParams() = default;
  DataCopyEnhancedParams(BlockMode blockMode, DeqScale deqScale, uint64_t deqValue, uint8_t sidStoreMode, bool isRelu,
                         pad_t padMode, uint64_t padValue)
      : blockMode(blockMode),
        deqScale(deqScale),
        deqValue(deqValue),
        sidStoreMode(sidStoreMode),
        isRelu(isRelu),
        padMode(padMode),
        padValue(padValue) {}

  BlockMode blockMode = BlockMode::BLOCK_MODE_NORMAL;
  DeqScale deqScale = DeqScale::DEQ_NONE;
  uint64_t deqValue = 0;
  uint8_t sidStoreMode = 0;
  bool isRelu = false;
  pad_t padMode = PAD_NONE;
  uint64_t padValue = 0;
  uint64_t deqTensorAddr = 0;
};

}  // namespace AscendC
