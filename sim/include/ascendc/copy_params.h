// The parameters of DataCopy and DataCopyPad.
#pragma once

#include <cstdint>
#include <type_traits>

#include "ascendc/element.h"
#include "ascsim/field.h"

namespace AscendC {

// Lengths and gaps are in 32 B blocks. In DataCopyPad the length, and a gap in GM, are in bytes.
struct DataCopyParams {
  constexpr DataCopyParams() {}
  constexpr DataCopyParams(ascsim::Field16 count, ascsim::Field16 length, ascsim::Field16 srcGapIn,
                           ascsim::Field16 dstGapIn)
      : blockCount(count), blockLen(length), srcStride(srcGapIn), dstStride(dstGapIn) {}

  ascsim::Field16 blockCount = 1;
  ascsim::Field16 blockLen = 0;
  union {
    ascsim::Field16 srcStride = 0;
    ascsim::Field16 srcGap;
  };
  union {
    ascsim::Field16 dstStride = 0;
    ascsim::Field16 dstGap;
  };
};

struct DataCopyExtParams {
  using Gap = std::conditional_t<ASCSIM_ARCH == 3510, int64_t, uint32_t>;

  constexpr DataCopyExtParams() {}
  constexpr DataCopyExtParams(ascsim::Field16 count, uint32_t bytes, Gap srcGap, Gap dstGap, uint32_t reserved)
      : blockCount(count), blockLen(bytes), srcStride(srcGap), dstStride(dstGap), rsv(reserved) {}

  ascsim::Field16 blockCount = 1;
  uint32_t blockLen = 0;
  Gap srcStride = 0;
  Gap dstStride = 0;
  uint32_t rsv = 0;
};

// The paddings are in elements.
template <class T>
struct DataCopyPadExtParams {
  constexpr DataCopyPadExtParams() {}
  constexpr DataCopyPadExtParams(bool hasValue, ascsim::Field8 left, ascsim::Field8 right, T value)
      : isPad(hasValue), leftPadding(left), rightPadding(right), paddingValue(value) {}

  bool isPad = false;
  ascsim::Field8 leftPadding = 0;
  ascsim::Field8 rightPadding = 0;
  T paddingValue = {};
};

// Here the value is a bit pattern.
struct DataCopyPadParams : DataCopyPadExtParams<uint64_t> {
  using DataCopyPadExtParams::DataCopyPadExtParams;
};

enum class PaddingMode : uint8_t { Normal = 0, Compact };
enum class DataCopyMVType : uint8_t { UB_TO_OUT = 0, OUT_TO_UB = 1 };

// Two loops around each copy, with strides in bytes from start to start.
struct LoopModeParams {
  uint32_t loop1Size = 0;
  uint32_t loop2Size = 0;
  uint64_t loop1SrcStride = 0;
  uint64_t loop1DstStride = 0;
  uint64_t loop2SrcStride = 0;
  uint64_t loop2DstStride = 0;

  constexpr LoopModeParams() {}
  constexpr LoopModeParams(uint32_t size1, uint32_t size2, uint64_t srcStride1, uint64_t dstStride1,
                           uint64_t srcStride2, uint64_t dstStride2)
      : loop1Size(size1),
        loop2Size(size2),
        loop1SrcStride(srcStride1),
        loop1DstStride(dstStride1),
        loop2SrcStride(srcStride2),
        loop2DstStride(dstStride2) {}
};

}  // namespace AscendC
