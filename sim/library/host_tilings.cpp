#include <algorithm>

#include "sim/library/scratch.h"
#include "tiling/library_tilings.h"
#include "tiling/temporary_sizes.h"

namespace ascsim::library {
namespace {

// Most formulas hold no more floats for each element at one time.
constexpr uint32_t kLiveBytes = 4 * sizeof(float);

uint32_t Capped(uint64_t bytes) {
  return static_cast<uint32_t>(std::min<uint64_t>(RoundUp(bytes, kBlockBytes), INT32_MAX));
}

uint32_t Dim(const ge::Shape& shape, size_t axis) { return static_cast<uint32_t>(shape.GetDim(axis)); }

// Counts from the last axis, and gives 1 for one that the shape lacks.
uint32_t DimFromEnd(const ge::Shape& shape, size_t distance) {
  return distance < shape.GetDimNum() ? Dim(shape, shape.GetDimNum() - 1 - distance) : 1;
}

template <class Tiling>
void SetRows(const ge::Shape& shape, uint32_t stateTypeSize, Tiling& tiling) {
  tiling = {};
  tiling.srcSize = tiling.splitSize = static_cast<uint32_t>(shape.GetShapeSize());
  tiling.srcK = tiling.splitK = DimFromEnd(shape, 0);
  tiling.srcM = tiling.splitM = tiling.outMaxM = tiling.reduceM = tiling.srcSize / std::max(tiling.srcK, 1U);
  tiling.outMaxK = tiling.reduceK = kBlockBytes / std::max(stateTypeSize, 1U);
  tiling.outMaxSize = tiling.reduceSize = tiling.outMaxM * tiling.outMaxK;
  tiling.rangeM = 1;
}

template <class Tiling>
void SetTokens(const ge::Shape& shape, const ge::Shape& original, Tiling& tiling) {
  tiling = {};
  tiling.bLength = Dim(shape, 0);
  tiling.sLength = Dim(shape, 1);
  tiling.hLength = Dim(shape, 2);
  tiling.originalHLength = DimFromEnd(original, 0);
}

}  // namespace

TemporarySizes SizesFor(int64_t elements) {
  return {Capped(std::max<int64_t>(elements, 0) * kLiveBytes + kLeastScratchBytes), kLeastScratchBytes};
}

TemporarySizes SizesForSort(int64_t elements) {
  const uint32_t bytes =
      Capped(RoundUp(std::max<int64_t>(elements, 0), 32) * kSortBytesPerElement + kLeastScratchBytes);
  return {bytes, bytes};
}

void GiveFactor(uint32_t typeSize, uint32_t& multiple, uint32_t& extraBytes) {
  multiple = kLiveBytes / std::max(typeSize, 1U);
  extraBytes = kLeastScratchBytes;
}

}  // namespace ascsim::library

namespace AscendC {

using namespace ascsim::library;

void SoftMaxTilingFunc(const ge::Shape& shape, uint32_t typeSize, uint32_t, SoftMaxTiling& tiling) {
  SetRows(shape, typeSize, tiling);
}

void LogSoftMaxTilingFunc(const ge::Shape& shape, uint32_t typeSize, uint32_t, LogSoftMaxTiling& tiling) {
  SetRows(shape, typeSize, tiling);
}

bool IsBasicBlockInSoftMax(const SoftMaxTiling& tiling, uint32_t typeSize) {
  return ascsim::library::IsBasicBlock(tiling.srcM, tiling.srcK) && tiling.srcK * typeSize >= 256;
}

void GetLayerNormNDTilingInfo(const ge::Shape& shape, uint32_t, uint32_t, bool, LayerNormTiling& tiling) {
  SetTokens(shape, shape, tiling);
}

void GetLayerNormGradNDTilingInfo(const ge::Shape& shape, uint32_t, uint32_t, bool, LayerNormGradTiling& tiling) {
  SetTokens(shape, shape, tiling);
}

void GetLayerNormGradBetaNDTilingInfo(const ge::Shape& shape, uint32_t, uint32_t, bool,
                                      LayerNormGradBetaTiling& tiling) {
  SetTokens(shape, shape, tiling);
}

void GetLayerNormNDTilingInfo(const ge::Shape& shape, uint32_t, uint32_t, bool, bool, LayerNormSeparateTiling& tiling) {
  tiling = {.aLength = Dim(shape, 0), .rLength = Dim(shape, 1)};
}

bool GetRmsNormTilingInfo(const ge::Shape& shape, const ge::Shape& original, uint32_t, uint32_t, RmsNormTiling& tiling,
                          bool isBasicBlock) {
  SetTokens(shape, original, tiling);
  return shape.GetDimNum() == 3 && original.GetDimNum() == 3 &&
         (!isBasicBlock || ascsim::library::IsBasicBlock(tiling.bLength * tiling.sLength, tiling.hLength));
}

bool GetDeepNormTilingInfo(const ge::Shape& shape, const ge::Shape& original, uint32_t, uint32_t, bool,
                           bool isBasicBlock, DeepNormTiling& tiling) {
  SetTokens(shape, original, tiling);
  return shape.GetDimNum() == 3 && original.GetDimNum() == 3 &&
         (!isBasicBlock || ascsim::library::IsBasicBlock(tiling.bLength * tiling.sLength, tiling.hLength));
}

bool GetBatchNormNDTilingInfo(const ge::Shape& shape, const ge::Shape& original, uint32_t, uint32_t, bool,
                              BatchNormTiling& tiling, bool isBasicBlock) {
  tiling = {.originalBLength = Dim(original, 0), .meanVarSize = Dim(shape, 1) * Dim(shape, 2)};
  return shape.GetDimNum() == 3 && original.GetDimNum() == 3 &&
         (!isBasicBlock || ascsim::library::IsBasicBlock(tiling.originalBLength, tiling.meanVarSize));
}

void GetGroupNormNDTilingInfo(const ge::Shape& shape, uint32_t, uint32_t typeSize, bool, uint32_t groups,
                              GroupNormTiling& tiling) {
  tiling = {.n = Dim(shape, 0), .c = Dim(shape, 1), .hw = Dim(shape, 2) * Dim(shape, 3), .g = groups};
  tiling.d = tiling.c / std::max(groups, 1U);
  tiling.hwAlignSize = static_cast<uint32_t>(ascsim::RoundUp(tiling.hw, ascsim::kBlockBytes / std::max(typeSize, 1U)));
  tiling.dhwAlignSize = tiling.d * tiling.hwAlignSize;
}

void PadTilingFunc(const ge::Shape& shape, const ge::Shape& original, uint32_t, uint32_t, PadTiling& tiling) {
  tiling = {.srcHeight = Dim(shape, 0), .srcWidth = Dim(shape, 1), .srcOriWidth = Dim(original, 1)};
}

void UnPadTilingFunc(const ge::Shape& shape, uint32_t, uint32_t, UnPadTiling& tiling) {
  tiling = {.srcHeight = Dim(shape, 0), .srcWidth = Dim(shape, 1)};
}

void GetTransposeTilingInfo(const ge::Shape& shape, uint32_t, uint32_t, uint32_t, ConfusionTransposeTiling& tiling) {
  tiling = {DimFromEnd(shape, 3), DimFromEnd(shape, 2), DimFromEnd(shape, 1), DimFromEnd(shape, 0)};
}

bool TopKTilingFunc(const platform_ascendc::PlatformAscendC&, int32_t inner, int32_t outter, int32_t k, uint32_t, bool,
                    TopKMode, bool, TopkTiling& tiling) {
  tiling = {.allDataSize = inner * outter, .innerDataSize = inner};
  return k >= 1 && k <= inner && inner % 32 == 0;
}

}  // namespace AscendC
