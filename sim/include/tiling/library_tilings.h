// Fills the tiling structs of the high-level calls. They carry shapes: the calls cut their work themselves.
#pragma once

#include "ascendc/library/options.h"
#include "ascendc/library/tiling_structs.h"
#include "graph/tensor.h"
#include "tiling/platform/platform_ascendc.h"

#pragma GCC visibility push(default)

namespace AscendC {

void SoftMaxTilingFunc(const ge::Shape& shape, uint32_t typeSize, uint32_t temporaryBytes, SoftMaxTiling& tiling);
void LogSoftMaxTilingFunc(const ge::Shape& shape, uint32_t typeSize, uint32_t temporaryBytes, LogSoftMaxTiling& tiling);
bool IsBasicBlockInSoftMax(const SoftMaxTiling& tiling, uint32_t typeSize = 2);

inline void SoftMaxFlashTilingFunc(const ge::Shape& shape, uint32_t typeSize, uint32_t temporaryBytes,
                                   SoftMaxTiling& tiling, bool /*isUpdate*/ = false) {
  SoftMaxTilingFunc(shape, typeSize, temporaryBytes, tiling);
}
inline void SoftMaxGradTilingFunc(const ge::Shape& shape, uint32_t typeSize, uint32_t temporaryBytes,
                                  SoftMaxTiling& tiling, bool /*isFront*/ = false) {
  SoftMaxTilingFunc(shape, typeSize, temporaryBytes, tiling);
}
inline void SoftMaxFlashV2TilingFunc(const ge::Shape& shape, uint32_t /*typeSize*/, uint32_t stateTypeSize,
                                     uint32_t temporaryBytes, SoftMaxTiling& tiling, bool /*isUpdate*/,
                                     bool /*isBasicBlock*/ = false, bool /*isFlashOutputBrc*/ = false) {
  SoftMaxTilingFunc(shape, stateTypeSize, temporaryBytes, tiling);
}
inline void SoftMaxFlashV3TilingFunc(const ge::Shape& shape, uint32_t /*typeSize*/, uint32_t stateTypeSize,
                                     uint32_t temporaryBytes, SoftMaxTiling& tiling, bool /*isUpdate*/,
                                     bool /*isBasicBlock*/ = false) {
  SoftMaxTilingFunc(shape, stateTypeSize, temporaryBytes, tiling);
}

// The shape is [B, S, H], and may end with H before padding.
void GetLayerNormNDTilingInfo(const ge::Shape& shape, uint32_t temporaryBytes, uint32_t typeSize, bool isReuseSource,
                              LayerNormTiling& tiling);
void GetLayerNormGradNDTilingInfo(const ge::Shape& shape, uint32_t temporaryBytes, uint32_t typeSize,
                                  bool isReuseSource, LayerNormGradTiling& tiling);
void GetLayerNormGradBetaNDTilingInfo(const ge::Shape& shape, uint32_t temporaryBytes, uint32_t typeSize,
                                      bool isReuseSource, LayerNormGradBetaTiling& tiling);
inline void GetLayerNormNDTillingInfo(const ge::Shape& shape, uint32_t temporaryBytes, uint32_t typeSize,
                                      bool isReuseSource, LayerNormTiling& tiling) {
  GetLayerNormNDTilingInfo(shape, temporaryBytes, typeSize, isReuseSource, tiling);
}

void GetLayerNormNDTilingInfo(const ge::Shape& shape, uint32_t temporaryBytes, uint32_t typeSize, bool isReuseSource,
                              bool isComputeRstd, LayerNormSeparateTiling& tiling);
bool GetRmsNormTilingInfo(const ge::Shape& shape, const ge::Shape& original, uint32_t temporaryBytes, uint32_t typeSize,
                          RmsNormTiling& tiling, bool isBasicBlock = false);
bool GetDeepNormTilingInfo(const ge::Shape& shape, const ge::Shape& original, uint32_t temporaryBytes,
                           uint32_t typeSize, bool isReuseSource, bool isBasicBlock, DeepNormTiling& tiling);
bool GetBatchNormNDTilingInfo(const ge::Shape& shape, const ge::Shape& original, uint32_t temporaryBytes,
                              uint32_t typeSize, bool isReuseSource, BatchNormTiling& tiling,
                              bool isBasicBlock = false);
void GetGroupNormNDTilingInfo(const ge::Shape& shape, uint32_t temporaryBytes, uint32_t typeSize, bool isReuseSource,
                              uint32_t groups, GroupNormTiling& tiling);

void PadTilingFunc(const ge::Shape& shape, const ge::Shape& original, uint32_t temporaryBytes, uint32_t typeSize,
                   PadTiling& tiling);
void UnPadTilingFunc(const ge::Shape& shape, uint32_t temporaryBytes, uint32_t typeSize, UnPadTiling& tiling);

void GetTransposeTilingInfo(const ge::Shape& shape, uint32_t temporaryBytes, uint32_t typeSize, uint32_t transposeType,
                            ConfusionTransposeTiling& tiling);
inline void GetConfusionTransposeTilingInfo(const ge::Shape& shape, uint32_t temporaryBytes, uint32_t typeSize,
                                            uint32_t transposeType, ConfusionTransposeTiling& tiling) {
  GetTransposeTilingInfo(shape, temporaryBytes, typeSize, transposeType, tiling);
}

inline void GetConfusionTransposeOnlyTilingInfo(const ge::Shape& shape, uint32_t temporaryBytes, uint32_t typeSize,
                                                ConfusionTransposeTiling& tiling) {
  constexpr uint32_t kTransposeOnly = 7;
  GetTransposeTilingInfo(shape, temporaryBytes, typeSize, kTransposeOnly, tiling);
}

bool TopKTilingFunc(const platform_ascendc::PlatformAscendC& platform, int32_t inner, int32_t outter, int32_t k,
                    uint32_t typeSize, bool isInitIndex, TopKMode mode, bool isLargest, TopkTiling& tiling);

}  // namespace AscendC

#pragma GCC visibility pop
