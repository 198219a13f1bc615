// The parameters of the copies between GM and UB that change the layout.
#pragma once

#include <cstdint>

#include "ascsim/field.h"
#include "isa/data_type.h"

namespace AscendC {

// One dimension of a slice, in elements. `stride` is the gap between pieces, which in the first dimension are
// `burstLen` blocks of 32 B long, and in the others one index.
struct SliceInfo {
  constexpr SliceInfo() {}
  constexpr SliceInfo(uint32_t first, uint32_t last, uint32_t gap, uint32_t blocks, uint32_t extent = 0)
      : startIndex(first), endIndex(last), stride(gap), burstLen(blocks), shapeValue(extent) {}

  uint32_t startIndex = 0;
  uint32_t endIndex = 31;
  uint32_t stride = 0;
  uint32_t burstLen = 32;
  uint32_t shapeValue = 0;
};

struct Nz2NdParamsFull {
  using Field = ascsim::Field16;

  constexpr Nz2NdParamsFull() {}
  constexpr Nz2NdParamsFull(Field matrices, Field rows, Field columns, Field srcMatrixStride, Field srcColumnStride,
                            Field dstRowStride, Field dstMatrixStride)
      : ndNum(matrices),
        nValue(rows),
        dValue(columns),
        srcNdMatrixStride(srcMatrixStride),
        srcNStride(srcColumnStride),
        dstDStride(dstRowStride),
        dstNdMatrixStride(dstMatrixStride) {}

  Field ndNum = 1;
  Field nValue = 0;
  Field dValue = 0;
  Field srcNdMatrixStride = 1;  // In 256 elements.
  Field srcNStride = 0;         // In 16 elements.
  Field dstDStride = 0;
  Field dstNdMatrixStride = 1;
};

struct NdDmaConfig {
  static constexpr uint16_t unsetPad = 0xffff;

  bool isNearestValueMode = false;
  uint16_t loopLpSize = unsetPad;  // If set, they hold for every dimension.
  uint16_t loopRpSize = unsetPad;
  bool ascOptimize = false;
};
inline constexpr NdDmaConfig kDefaultNdDmaConfig;

template <uint8_t kRank>
struct NdDmaLoopInfo {
  static_assert(kRank >= 1 && kRank <= 5, "a copy has 1 to 5 dimensions");

  uint64_t loopSrcStride[kRank] = {};
  uint32_t loopDstStride[kRank] = {};
  uint32_t loopSize[kRank] = {};
  ascsim::Field8 loopLpSize[kRank] = {};
  ascsim::Field8 loopRpSize[kRank] = {};
};

template <class T, uint8_t kRank>
struct NdDmaParams {
  NdDmaLoopInfo<kRank> loopInfo;
  T constantValue;
};

// Their earlier names.
using MultiCopyConfig = NdDmaConfig;
inline constexpr NdDmaConfig kDefaultMultiCopyConfig;
template <uint8_t kRank>
using MultiCopyLoopInfo = NdDmaLoopInfo<kRank>;
template <class T, uint8_t kRank>
using MultiCopyParams = NdDmaParams<T, kRank>;

}  // namespace AscendC

namespace ascsim {

struct CopyEnds {
  Operand dst;
  Operand src;
  DataType type;
  bool bypassesL2;
};

// The chip has no such instructions: these issue a series of plain copies.
namespace rt {

void CopySlice(const CopyEnds& ends, const AscendC::SliceInfo* dst, const AscendC::SliceInfo* src, uint32_t rank);
void CopyNzToNd(const CopyEnds& ends, const AscendC::Nz2NdParamsFull& params);

}  // namespace rt
}  // namespace ascsim
