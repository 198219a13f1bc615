// How large a temporary each high-level call needs, and from what size it gains no more. The calls cut their work to
// fit, so the sizes follow from the number of elements alone. The parameters without names make no difference.
#pragma once

#include <cstdint>

#include "ascendc/library/options.h"
#include "graph/tensor.h"
#include "tiling/platform/platform_ascendc.h"

#pragma GCC visibility push(default)

namespace ascsim::library {

struct TemporarySizes {
  uint32_t most, least;

  void Give(uint32_t& maxValue, uint32_t& minValue) const {
    maxValue = most;
    minValue = least;
  }
};

TemporarySizes SizesFor(int64_t elements);
TemporarySizes SizesForSort(int64_t elements);
// Gives the temporary as a multiple of a tensor's bytes, and a number of bytes more.
void GiveFactor(uint32_t typeSize, uint32_t& multiple, uint32_t& extraBytes);

inline TemporarySizes SizesFor(const ge::Shape& shape) { return SizesFor(shape.GetShapeSize()); }

}  // namespace ascsim::library

#pragma GCC visibility pop

namespace AscendC {

using TensorShape = ge::Shape;
using TensorDataType = ge::DataType;

// The parameters are those before the results, and name the tensor's `shape`.
#define ASCSIM_SIZES(Name, ...)                                           \
  inline bool Name(__VA_ARGS__, uint32_t& maxValue, uint32_t& minValue) { \
    ascsim::library::SizesFor(shape).Give(maxValue, minValue);            \
    return true;                                                          \
  }
#define ASCSIM_EACH_SIZE(Name, ...)                                                                    \
  inline uint32_t Get##Name##MaxTmpSize(__VA_ARGS__) { return ascsim::library::SizesFor(shape).most; } \
  inline uint32_t Get##Name##MinTmpSize(__VA_ARGS__) { return ascsim::library::SizesFor(shape).least; }
#define ASCSIM_FACTOR(Name, typeSize, ...)                                                          \
  inline void Get##Name##TmpBufferFactorSize(__VA_ARGS__ __VA_OPT__(, ) uint32_t& maxLiveNodeCount, \
                                             uint32_t& extraBuf) {                                  \
    ascsim::library::GiveFactor(typeSize, maxLiveNodeCount, extraBuf);                              \
  }
// The usual pair for an element-wise call, after any leading parameter.
#define ASCSIM_ELEMENTWISE(Name, ...)                                                                       \
  ASCSIM_SIZES(Get##Name##MaxMinTmpSize, __VA_ARGS__ __VA_OPT__(, ) const ge::Shape& shape, uint32_t, bool) \
  ASCSIM_FACTOR(Name, typeSize, __VA_ARGS__ __VA_OPT__(, ) uint32_t typeSize)

ASCSIM_ELEMENTWISE(Acos)
ASCSIM_ELEMENTWISE(Acosh)
ASCSIM_ELEMENTWISE(Asin)
ASCSIM_ELEMENTWISE(Asinh)
ASCSIM_ELEMENTWISE(Atan)
ASCSIM_ELEMENTWISE(Atanh)
ASCSIM_ELEMENTWISE(Axpy)
ASCSIM_ELEMENTWISE(Ceil)
ASCSIM_ELEMENTWISE(Clamp)
ASCSIM_ELEMENTWISE(Cos)
ASCSIM_ELEMENTWISE(Cosh)
ASCSIM_ELEMENTWISE(Digamma)
ASCSIM_ELEMENTWISE(Erf)
ASCSIM_ELEMENTWISE(Erfc)
ASCSIM_ELEMENTWISE(Exp)
ASCSIM_ELEMENTWISE(Floor)
ASCSIM_ELEMENTWISE(Fmod)
ASCSIM_ELEMENTWISE(Frac)
ASCSIM_ELEMENTWISE(GeGLU)
ASCSIM_ELEMENTWISE(Hypot)
ASCSIM_ELEMENTWISE(Lgamma)
ASCSIM_ELEMENTWISE(Log)
ASCSIM_ELEMENTWISE(Log10)
ASCSIM_ELEMENTWISE(Log2)
ASCSIM_ELEMENTWISE(Sign)
ASCSIM_ELEMENTWISE(Sin)
ASCSIM_ELEMENTWISE(Sinh)
ASCSIM_ELEMENTWISE(Tan)
ASCSIM_ELEMENTWISE(Tanh)
ASCSIM_ELEMENTWISE(Trunc)
ASCSIM_ELEMENTWISE(Xor)
ASCSIM_ELEMENTWISE(Cos, const CosConfig&)
ASCSIM_ELEMENTWISE(Sin, const SinConfig&)

ASCSIM_ELEMENTWISE(BitwiseAnd, const platform_ascendc::PlatformAscendC&)
ASCSIM_ELEMENTWISE(BitwiseNot, const platform_ascendc::PlatformAscendC&)
ASCSIM_ELEMENTWISE(BitwiseOr, const platform_ascendc::PlatformAscendC&)
ASCSIM_ELEMENTWISE(BitwiseXor, const platform_ascendc::PlatformAscendC&)
ASCSIM_ELEMENTWISE(Fma, const platform_ascendc::PlatformAscendC&)
ASCSIM_ELEMENTWISE(IsInf, const platform_ascendc::PlatformAscendC&)
ASCSIM_ELEMENTWISE(IsNan, const platform_ascendc::PlatformAscendC&)
ASCSIM_ELEMENTWISE(LogicalAnd, const platform_ascendc::PlatformAscendC&)
ASCSIM_ELEMENTWISE(LogicalAnds, const platform_ascendc::PlatformAscendC&)
ASCSIM_ELEMENTWISE(LogicalNot, const platform_ascendc::PlatformAscendC&)
ASCSIM_ELEMENTWISE(LogicalOr, const platform_ascendc::PlatformAscendC&)
ASCSIM_ELEMENTWISE(LogicalOrs, const platform_ascendc::PlatformAscendC&)
ASCSIM_ELEMENTWISE(LogicalXor, const platform_ascendc::PlatformAscendC&)
ASCSIM_ELEMENTWISE(Rint, const platform_ascendc::PlatformAscendC&)
ASCSIM_ELEMENTWISE(Round, const platform_ascendc::PlatformAscendC&)
ASCSIM_ELEMENTWISE(SinCos, const platform_ascendc::PlatformAscendC&)
ASCSIM_ELEMENTWISE(Where, const platform_ascendc::PlatformAscendC&)

ASCSIM_SIZES(GetAscendDequantMaxMinTmpSize, const ge::Shape& shape, uint32_t)
ASCSIM_SIZES(GetAscendQuantMaxMinTmpSize, const ge::Shape& shape, uint32_t)
ASCSIM_SIZES(GetDequantizeMaxMinTmpSize, const ge::Shape& shape, uint32_t)
ASCSIM_SIZES(GetGeluMaxMinTmpSize, const ge::Shape& shape, uint32_t)
ASCSIM_SIZES(GetPadMaxMinTmpSize, const ge::Shape& shape, uint32_t)
ASCSIM_SIZES(GetQuantizeMaxMinTmpSize, const ge::Shape& shape, uint32_t)
ASCSIM_SIZES(GetDropOutMaxMinTmpSize, const ge::Shape& shape, uint32_t, bool)
ASCSIM_SIZES(GetLayerNormMaxMinTmpSize, const ge::Shape& shape, uint32_t, bool)
ASCSIM_SIZES(GetLayerNormGradMaxMinTmpSize, const ge::Shape& shape, uint32_t, bool)
ASCSIM_SIZES(GetLayerNormGradBetaMaxMinTmpSize, const ge::Shape& shape, uint32_t, bool)
ASCSIM_SIZES(GetReduceXorSumMaxMinTmpSize, const ge::Shape& shape, uint32_t, bool)
ASCSIM_SIZES(GetReGluMaxMinTmpSize, const ge::Shape& shape, uint32_t, bool)
ASCSIM_SIZES(GetSigmoidMaxMinTmpSize, const ge::Shape& shape, uint32_t, bool)
ASCSIM_SIZES(GetWelfordFinalizeMaxMinTmpSize, const ge::Shape& shape, uint32_t, bool)

ASCSIM_SIZES(GetReduceAllMaxMinTmpSize, const ge::Shape& shape, ge::DataType, ReducePattern, bool, bool)
ASCSIM_SIZES(GetReduceAnyMaxMinTmpSize, const ge::Shape& shape, ge::DataType, ReducePattern, bool, bool)
ASCSIM_SIZES(GetReduceMaxMaxMinTmpSize, const ge::Shape& shape, ge::DataType, ReducePattern, bool, bool)
ASCSIM_SIZES(GetReduceMeanMaxMinTmpSize, const ge::Shape& shape, ge::DataType, ReducePattern, bool, bool)
ASCSIM_SIZES(GetReduceMinMaxMinTmpSize, const ge::Shape& shape, ge::DataType, ReducePattern, bool, bool)
ASCSIM_SIZES(GetReduceProdMaxMinTmpSize, const ge::Shape& shape, ge::DataType, ReducePattern, bool, bool)
ASCSIM_SIZES(GetReduceSumMaxMinTmpSize, const ge::Shape& shape, ge::DataType, ReducePattern, bool, bool)

ASCSIM_SIZES(GetAntiQuantizeMaxMinTmpSize, const ge::Shape& shape, const ge::Shape&, bool, ge::DataType, ge::DataType)
ASCSIM_SIZES(GetAscendAntiQuantMaxMinTmpSize, const ge::Shape& shape, const ge::Shape&, bool, ge::DataType,
             ge::DataType)
ASCSIM_SIZES(GetBroadCastMaxMinTmpSize, const platform_ascendc::PlatformAscendC&, const ge::Shape&,
             const ge::Shape& shape, uint32_t, bool)
ASCSIM_SIZES(GetConfusionTransposeMaxMinTmpSize, const ge::Shape& shape, uint32_t, uint32_t)
ASCSIM_SIZES(GetCumSumMaxMinTmpSize, const ge::Shape& shape, uint32_t, bool, bool)
ASCSIM_SIZES(GetDeepNormMaxMinTmpSize, const ge::Shape& shape, uint32_t, bool, bool)
ASCSIM_SIZES(GetGroupNormMaxMinTmpSize, const ge::Shape& shape, uint32_t, bool, uint32_t)
ASCSIM_SIZES(GetLayerNormMaxMinTmpSize, const ge::Shape& shape, uint32_t, bool, bool, bool)
ASCSIM_SIZES(GetMeanMaxMinTmpSize, uint32_t shape, uint32_t, uint32_t, bool)
ASCSIM_SIZES(GetNormalizeMaxMinTmpSize, const ge::Shape& shape, uint32_t, uint32_t, bool, bool, bool)
ASCSIM_SIZES(GetSelectMaxMinTmpSize, const ge::Shape&, const ge::Shape&, uint32_t, const ge::Shape& shape, uint32_t,
             bool)
ASCSIM_SIZES(GetSelectWithBytesMaskMaxMinTmpSize, const ge::Shape&, const ge::Shape&, uint32_t, const ge::Shape& shape,
             uint32_t, bool)
ASCSIM_SIZES(GetSumMaxMinTmpSize, uint32_t shape, uint32_t, bool)
ASCSIM_SIZES(GetTransDataMaxMinTmpSize, const platform_ascendc::PlatformAscendC&, const ge::Shape&,
             const ge::Shape& shape, ge::DataType, const TransDataConfig&)
ASCSIM_SIZES(GetTransposeMaxMinTmpSize, const ge::Shape& shape, uint32_t, uint32_t)
ASCSIM_SIZES(GetUnPadMaxMinTmpSize, const platform_ascendc::PlatformAscendC&, const ge::Shape& shape, uint32_t)
ASCSIM_SIZES(GetWelfordUpdateMaxMinTmpSize, const ge::Shape& shape, uint32_t, uint32_t, bool, bool)

ASCSIM_EACH_SIZE(AscendAntiQuant, const ge::Shape& shape, const ge::Shape&, bool, ge::DataType, ge::DataType)
ASCSIM_EACH_SIZE(DropOut, const ge::Shape& shape, uint32_t, bool)
ASCSIM_EACH_SIZE(Gelu, const ge::Shape& shape, uint32_t)
ASCSIM_EACH_SIZE(LogSoftMax, const ge::Shape& shape, uint32_t, bool)
ASCSIM_EACH_SIZE(Select, const ge::Shape&, const ge::Shape&, uint32_t, const ge::Shape& shape, uint32_t, bool)
ASCSIM_EACH_SIZE(SelectWithBytesMask, const ge::Shape&, const ge::Shape&, uint32_t, const ge::Shape& shape, uint32_t,
                 bool)
ASCSIM_EACH_SIZE(SoftMax, const ge::Shape& shape, uint32_t, bool)
ASCSIM_EACH_SIZE(SoftMaxFlash, const ge::Shape& shape, uint32_t, bool, bool)
ASCSIM_EACH_SIZE(SoftMaxFlashV2, const ge::Shape& shape, uint32_t, uint32_t, bool, bool = false, bool = false)
ASCSIM_EACH_SIZE(SoftMaxGrad, const ge::Shape& shape, uint32_t, bool, bool)

ASCSIM_FACTOR(AntiQuantize, 1, const ge::Shape&, const ge::Shape&, ge::DataType, ge::DataType)
ASCSIM_FACTOR(AscendAntiQuant, 1, const ge::Shape&, const ge::Shape&, bool, ge::DataType, ge::DataType)
ASCSIM_FACTOR(AscendDequant, sizeof(int32_t), const ge::Shape&)
ASCSIM_FACTOR(AscendQuant, sizeof(float))
ASCSIM_FACTOR(Dequantize, sizeof(int32_t), const ge::Shape&)
ASCSIM_FACTOR(Mean, typeSize, uint32_t typeSize)
ASCSIM_FACTOR(Power, typeSize, bool, bool, bool, uint32_t typeSize)
ASCSIM_FACTOR(Quantize, sizeof(float))
ASCSIM_FACTOR(SwiGLU, typeSize, uint32_t typeSize)

#undef ASCSIM_ELEMENTWISE
#undef ASCSIM_FACTOR
#undef ASCSIM_EACH_SIZE
#undef ASCSIM_SIZES

// These take no temporary.
inline void GetArangeMaxMinTmpSize(uint32_t& maxValue, uint32_t& minValue) { maxValue = minValue = 0; }
inline void GetArithProgressionMaxMinTmpSize(uint32_t& maxValue, uint32_t& minValue) { maxValue = minValue = 0; }
inline void GetSiluTmpSize(const ge::Shape&, uint32_t, bool, uint32_t& maxValue, uint32_t& minValue) {
  maxValue = minValue = 0;
}
inline void GetSwishTmpSize(const ge::Shape&, uint32_t, bool, uint32_t& maxValue, uint32_t& minValue) {
  maxValue = minValue = 0;
}

inline void GetPowerMaxMinTmpSize(const ge::Shape& base, const ge::Shape& exponent, bool, uint32_t, bool,
                                  uint32_t& maxValue, uint32_t& minValue) {
  ascsim::library::SizesFor(base.GetShapeSize() > 1 ? base : exponent).Give(maxValue, minValue);
}

inline void GetSwiGLUMaxMinTmpSize(const ge::Shape& shape, uint32_t, uint32_t& maxValue, uint32_t& minValue, bool) {
  ascsim::library::SizesFor(shape).Give(maxValue, minValue);
}

inline void GetSoftMaxFlashV3MaxMinTmpSize(const ge::Shape& shape, uint32_t, uint32_t, uint32_t& maxValue,
                                           uint32_t& minValue, bool, bool = false) {
  ascsim::library::SizesFor(shape).Give(maxValue, minValue);
}

inline bool GetRmsNormMaxMinTmpSize(const ge::Shape& shape, uint32_t, uint32_t& maxValue, uint32_t& minValue,
                                    bool = false) {
  ascsim::library::SizesFor(shape).Give(maxValue, minValue);
  return true;
}

inline bool GetBatchNormMaxMinTmpSize(const ge::Shape& shape, const ge::Shape&, uint32_t typeSize, bool,
                                      uint32_t& maxValue, uint32_t& minValue, bool = false) {
  return GetRmsNormMaxMinTmpSize(shape, typeSize, maxValue, minValue);
}

inline bool GetTopKMaxMinTmpSize(const platform_ascendc::PlatformAscendC&, int32_t inner, int32_t outter, bool, bool,
                                 TopKMode mode, bool, uint32_t, uint32_t& maxValue, uint32_t& minValue) {
  ascsim::library::SizesForSort(mode == TopKMode::TOPK_NSMALL ? int64_t{inner} * outter : inner)
      .Give(maxValue, minValue);
  return true;
}

inline bool GetTopKMaxMinTmpSize(int32_t inner, int32_t outter, int32_t, bool, bool, TopKMode mode, bool, ge::DataType,
                                 const TopKConfig&, uint32_t& maxValue, uint32_t& minValue) {
  return GetTopKMaxMinTmpSize(platform_ascendc::PlatformAscendC(nullptr), inner, outter, false, false, mode, false, 0,
                              maxValue, minValue);
}

inline void GetSortMaxMinTmpSize(const ge::Shape& shape, ge::DataType, ge::DataType, bool, const SortConfig&,
                                 uint32_t& maxValue, uint32_t& minValue) {
  ascsim::library::SizesForSort(shape.GetShapeSize()).Give(maxValue, minValue);
}

// For the Sort that takes pairs, or on the 310P region proposals of 8 elements.
inline uint32_t GetConcatTmpSize(const platform_ascendc::PlatformAscendC& platform, uint32_t count, uint32_t typeSize) {
  return platform.GetCurNpuArch() == NpuArch::DAV_2002 ? count * 8 * typeSize : 0;
}
inline uint32_t GetSortTmpSize(const platform_ascendc::PlatformAscendC& platform, uint32_t count, uint32_t typeSize) {
  return count * 8 * (platform.GetCurNpuArch() == NpuArch::DAV_2002 ? typeSize : 1);
}

}  // namespace AscendC
