// Quantisation, and its two inverses: from 32-bit sums (dequantisation) and from small weights (antiquantisation).
#pragma once

#include "ascendc/library/call.h"

namespace AscendC {

enum class QuantizePolicy : int32_t { PER_TENSOR, PER_CHANNEL, PER_TOKEN, PER_GROUP };
using AntiQuantizePolicy = QuantizePolicy;
using DequantizePolicy = QuantizePolicy;
using AscendQuantPolicy = QuantizePolicy;
using AscendAntiQuantPolicy = QuantizePolicy;
using AscendDeQuantPolicy = QuantizePolicy;

struct QuantizeParams {
  uint32_t m;
  uint32_t n;
  uint32_t groupSize = 0;
};
using AntiQuantizeParams = QuantizeParams;
using DequantizeParams = QuantizeParams;

struct QuantizeConfig {
  QuantizePolicy policy;
  bool hasOffset;
  RoundMode roundMode = RoundMode::CAST_RINT;
  int32_t kDim = 1;
};

struct DequantizeConfig {
  QuantizePolicy policy;
  bool hasOffset = false;
  int32_t kDim = 1;
};
using AntiQuantizeConfig = DequantizeConfig;

struct AscendQuantParam {
  uint32_t m;
  uint32_t n;
  uint32_t calCount;
  uint32_t groupSize = 0;
};
using AscendAntiQuantParam = AscendQuantParam;
using AscendDeQuantParam = AscendQuantParam;

struct AscendQuantConfig {
  constexpr AscendQuantConfig(uint32_t count, uint32_t offsets, uint32_t scales, uint32_t temporaryBytes,
                              bool offset = false, int32_t axis = 1, RoundMode mode = RoundMode::CAST_RINT)
      : calcCount(count),
        offsetCount(offsets),
        scaleCount(scales),
        workLocalSize(temporaryBytes),
        hasOffset(offset),
        kDim(axis),
        roundMode(mode) {}
  constexpr AscendQuantConfig(bool offset, int32_t axis = 1, RoundMode mode = RoundMode::CAST_RINT)
      : AscendQuantConfig(0, 0, 0, 0, offset, axis, mode) {}

  uint32_t calcCount;
  uint32_t offsetCount;
  uint32_t scaleCount;
  uint32_t workLocalSize;
  bool hasOffset;
  int32_t kDim;
  RoundMode roundMode;
};
inline constexpr AscendQuantConfig ASCEND_QUANT_DEFAULT_CFG = {0, 0, 0, 0};

struct AscendAntiQuantConfig {
  bool hasOffset;
  bool isTranspose;
  int32_t kDim = 1;
};

struct AntiQuantShapeInfo {
  uint32_t offsetHeight = 0;
  uint32_t offsetWidth = 0;
  uint32_t scaleHeight = 0;
  uint32_t scaleWidth = 0;
};

struct AscendDeQuantConfig {
  bool hasOffset;
  int32_t kDim = 1;
};

enum class DeQuantMode : uint8_t { DEQUANT_WITH_SINGLE_ROW = 0, DEQUANT_WITH_MULTI_ROW };

struct DequantParams {
  uint32_t m;
  uint32_t n;
  uint32_t calCount;
};

}  // namespace AscendC

namespace ascsim::library {

inline Quantization QuantizationOf(Quantization::Order order, const AscendC::QuantizeConfig& config,
                                   const AscendC::QuantizeParams& params, const Argument& dst, const Argument& src,
                                   const Argument& scale, const Argument& offset) {
  using Policy = AscendC::QuantizePolicy;
  Quantization request{order,
                       {params.m, params.n, params.n},
                       params.n,
                       0,
                       0,
                       dst,
                       src,
                       scale,
                       offset.If(config.hasOffset),
                       RoundingOf(config.roundMode)};
  if (config.policy == Policy::PER_CHANNEL) request.groupColumns = 1;
  if (config.policy == Policy::PER_TOKEN) request.groupRows = 1;
  if (config.policy == Policy::PER_GROUP) {
    request.groupRows = config.kDim == 0 ? params.groupSize : 1;
    request.groupColumns = config.kDim == 0 ? 1 : params.groupSize;
  }
  return request;
}

inline AscendC::QuantizeParams ParamsOf(const AscendC::AscendQuantParam& para) {
  return {para.n == 0 ? 0 : para.calCount / para.n, para.n, para.groupSize};
}

// By tensor if the scale is a scalar, and else by `channels`.
inline void Quantize(const Argument& dst, const Argument& src, const Temporary& tmp, const Argument& scale,
                     const Argument& offset, uint32_t channels, uint32_t count,
                     const AscendC::AscendQuantConfig& config = AscendC::ASCEND_QUANT_DEFAULT_CFG) {
  count = config.calcCount != 0 ? config.calcCount : CountOf(count, src);
  channels = scale.IsScalar() ? count : config.scaleCount != 0 ? config.scaleCount : CountOf(channels, scale);
  Quantization request = QuantizationOf(Quantization::Order::ScaleFirst, {AscendC::QuantizePolicy::PER_CHANNEL, true},
                                        {channels == 0 ? 0 : count / channels, channels}, dst, src, scale, offset);
  request.inHalves = dst.type == DataType::I8 && src.type != DataType::Bf16;
  Run("AscendQuant", tmp, request);
}

// src is [k, n], or transposed [n, k]. `groups` scales lie along k.
inline void AntiQuantize(bool isTransposed, const Argument& dst, const Argument& src, const Argument& offset,
                         const Argument& scale, const Temporary& tmp, uint32_t k, uint32_t groups) {
  const uint32_t n = k == 0 ? 0 : src.count / k;
  if (n == 0) return;
  if (groups == 0) groups = scale.count >= n ? scale.count / n : 1;
  const auto groupSize = static_cast<uint32_t>(scale.type == DataType::F8E8M0 ? 32 : CeilDiv(k, groups));
  Run("AscendAntiQuant", tmp,
      QuantizationOf(Quantization::Order::OffsetFirst,
                     {AscendC::QuantizePolicy::PER_GROUP, true, AscendC::RoundMode::CAST_RINT, isTransposed},
                     {isTransposed ? n : k, isTransposed ? k : n, groupSize}, dst, src, scale, offset));
}

template <bool kIsTransposed, class Scale>
uint32_t GroupsOf(const Scale& scale, const AscendC::AntiQuantShapeInfo& given) {
  if constexpr (std::is_arithmetic_v<Scale> || kIsFloatClass<Scale>) {
    return 1;
  } else {
    const uint32_t groups = kIsTransposed ? given.scaleWidth : given.scaleHeight;
    return groups != 0 || scale.GetShapeInfo().shapeDim != 2 ? groups : scale.GetShapeInfo().shape[kIsTransposed];
  }
}

}  // namespace ascsim::library

namespace AscendC {

template <const QuantizeConfig& config, class DstT, class SrcT, class ScaleT, class OffsetT>
void Quantize(const LocalTensor<DstT>& dst, const LocalTensor<SrcT>& src, const hl::Temporary& tmp, const ScaleT& scale,
              const OffsetT& offset, const QuantizeParams& params) {
  hl::RunOn950("Quantize", tmp,
               hl::QuantizationOf(hl::Quantization::Order::ScaleFirst, config, params, dst, src, scale, offset));
}
template <const QuantizeConfig& config, class DstT, class SrcT, class ScaleT, class OffsetT>
void Quantize(const LocalTensor<DstT>& dst, const LocalTensor<SrcT>& src, const ScaleT& scale, const OffsetT& offset,
              const QuantizeParams& params) {
  Quantize<config>(dst, src, hl::Stack(), scale, offset, params);
}

template <const AntiQuantizeConfig& config, class DstT, class SrcT, class ScaleT, class OffsetT>
void AntiQuantize(const LocalTensor<DstT>& dst, const LocalTensor<SrcT>& src, const ScaleT& scale,
                  const OffsetT& offset, const hl::Temporary& tmp, const AntiQuantizeParams& params) {
  hl::RunOn950("AntiQuantize", tmp,
               hl::QuantizationOf(hl::Quantization::Order::OffsetFirst,
                                  {config.policy, config.hasOffset, RoundMode::CAST_RINT, config.kDim}, params, dst,
                                  src, scale, offset));
}
template <const AntiQuantizeConfig& config, class DstT, class SrcT, class ScaleT, class OffsetT>
void AntiQuantize(const LocalTensor<DstT>& dst, const LocalTensor<SrcT>& src, const ScaleT& scale,
                  const OffsetT& offset, const AntiQuantizeParams& params) {
  AntiQuantize<config>(dst, src, scale, offset, hl::Stack(), params);
}

template <const DequantizeConfig& config, class DstT, class SrcT, class ScaleT, class OffsetT>
void Dequantize(const LocalTensor<DstT>& dst, const LocalTensor<SrcT>& src, const ScaleT& scale, const OffsetT& offset,
                const hl::Temporary& tmp, const DequantizeParams& params) {
  static_assert(!config.hasOffset, "Dequantize takes no offset");
  AntiQuantize<config>(dst, src, scale, offset, tmp, params);
}
template <const DequantizeConfig& config, class DstT, class SrcT, class ScaleT, class OffsetT>
void Dequantize(const LocalTensor<DstT>& dst, const LocalTensor<SrcT>& src, const ScaleT& scale, const OffsetT& offset,
                const DequantizeParams& params) {
  Dequantize<config>(dst, src, scale, offset, hl::Stack(), params);
}

// The forms of AscendQuant by tensor and by channel. The template parameters come last.
#define ASCSIM_QUANT_FORMS(Dst, config, ...)                                                                      \
  template <__VA_ARGS__>                                                                                          \
  void AscendQuant(const LocalTensor<Dst>& dst, const LocalTensor<T>& src, const hl::Temporary& tmp, float scale, \
                   float offset, uint32_t count = hl::kWholeTensor) {                                             \
    hl::Quantize(dst, src, tmp, scale, offset, 0, count, config);                                                 \
  }                                                                                                               \
  template <__VA_ARGS__>                                                                                          \
  void AscendQuant(const LocalTensor<Dst>& dst, const LocalTensor<T>& src, float scale, float offset,             \
                   uint32_t count = hl::kWholeTensor) {                                                           \
    hl::Quantize(dst, src, hl::Stack(), scale, offset, 0, count, config);                                         \
  }                                                                                                               \
  template <__VA_ARGS__>                                                                                          \
  void AscendQuant(const LocalTensor<Dst>& dst, const LocalTensor<T>& src, const hl::Temporary& tmp,              \
                   const LocalTensor<T>& scale, PrimT<T> offset, uint32_t scales = hl::kWholeTensor,              \
                   uint32_t count = hl::kWholeTensor) {                                                           \
    hl::Quantize(dst, src, tmp, scale, offset, scales, count, config);                                            \
  }                                                                                                               \
  template <__VA_ARGS__>                                                                                          \
  void AscendQuant(const LocalTensor<Dst>& dst, const LocalTensor<T>& src, const LocalTensor<T>& scale,           \
                   PrimT<T> offset, uint32_t scales = hl::kWholeTensor, uint32_t count = hl::kWholeTensor) {      \
    hl::Quantize(dst, src, hl::Stack(), scale, offset, scales, count, config);                                    \
  }                                                                                                               \
  template <__VA_ARGS__>                                                                                          \
  void AscendQuant(const LocalTensor<Dst>& dst, const LocalTensor<T>& src, const hl::Temporary& tmp,              \
                   const LocalTensor<T>& scale, const LocalTensor<T>& offset, uint32_t scales = hl::kWholeTensor, \
                   uint32_t offsets = hl::kWholeTensor, uint32_t count = hl::kWholeTensor) {                      \
    hl::Expect(offsets == scales, "AscendQuant", "as many offsets as scales");                                    \
    hl::Quantize(dst, src, tmp, scale, offset, scales, count, config);                                            \
  }                                                                                                               \
  template <__VA_ARGS__>                                                                                          \
  void AscendQuant(const LocalTensor<Dst>& dst, const LocalTensor<T>& src, const LocalTensor<T>& scale,           \
                   const LocalTensor<T>& offset, uint32_t scales = hl::kWholeTensor,                              \
                   uint32_t offsets = hl::kWholeTensor, uint32_t count = hl::kWholeTensor) {                      \
    hl::Expect(offsets == scales, "AscendQuant", "as many offsets as scales");                                    \
    hl::Quantize(dst, src, hl::Stack(), scale, offset, scales, count, config);                                    \
  }

ASCSIM_QUANT_FORMS(int8_t, config, class T, bool isReuseSource = false,
                   const AscendQuantConfig& config = ASCEND_QUANT_DEFAULT_CFG)
#if ASCSIM_ARCH == 3510
ASCSIM_QUANT_FORMS(DstT, ASCEND_QUANT_DEFAULT_CFG, class DstT, class T, bool isReuseSource = false)
#endif

#undef ASCSIM_QUANT_FORMS

template <class DstT, class SrcT, class ScaleT, bool isReuseSource = false, const AscendQuantConfig& config,
          const AscendQuantPolicy& policy, class OffsetT>
void AscendQuant(const LocalTensor<DstT>& dst, const LocalTensor<SrcT>& src, const hl::Temporary& tmp,
                 const LocalTensor<ScaleT>& scale, const OffsetT& offset, const AscendQuantParam& para) {
  hl::RunOn950(
      "AscendQuant", tmp,
      hl::QuantizationOf(hl::Quantization::Order::ScaleFirst, {policy, config.hasOffset, config.roundMode, config.kDim},
                         hl::ParamsOf(para), dst, src, scale, offset));
}
template <class DstT, class SrcT, class ScaleT, bool isReuseSource = false, const AscendQuantConfig& config,
          const AscendQuantPolicy& policy, class OffsetT>
void AscendQuant(const LocalTensor<DstT>& dst, const LocalTensor<SrcT>& src, const LocalTensor<ScaleT>& scale,
                 const OffsetT& offset, const AscendQuantParam& para) {
  AscendQuant<DstT, SrcT, ScaleT, false, config, policy>(dst, src, hl::Stack(), scale, offset, para);
}

// The scale and offset are both tensors or both scalars.
template <class SrcT, class DstT, bool isTranspose, class Offset, class Scale>
void AscendAntiQuant(const LocalTensor<DstT>& dst, const LocalTensor<SrcT>& src, const Offset& offset,
                     const Scale& scale, const hl::Temporary& tmp, uint32_t k, const AntiQuantShapeInfo& shape = {}) {
  hl::AntiQuantize(isTranspose, dst, src, hl::As<DstT>(offset), hl::As<DstT>(scale), tmp, k,
                   hl::GroupsOf<isTranspose>(scale, shape));
}
template <class SrcT, class DstT, bool isTranspose, class Offset, class Scale>
void AscendAntiQuant(const LocalTensor<DstT>& dst, const LocalTensor<SrcT>& src, const Offset& offset,
                     const Scale& scale, uint32_t k, const AntiQuantShapeInfo& shape = {}) {
  AscendAntiQuant<SrcT, DstT, isTranspose>(dst, src, offset, scale, hl::Stack(), k, shape);
}
template <class SrcT, class DstT, bool isTranspose, class Scale>
void AscendAntiQuant(const LocalTensor<DstT>& dst, const LocalTensor<SrcT>& src, const Scale& scale,
                     const hl::Temporary& tmp, uint32_t k, const AntiQuantShapeInfo& shape = {}) {
  hl::AntiQuantize(isTranspose, dst, src, {}, hl::As<DstT>(scale), tmp, k, hl::GroupsOf<isTranspose>(scale, shape));
}
template <class SrcT, class DstT, bool isTranspose>
void AscendAntiQuant(const LocalTensor<DstT>& dst, const LocalTensor<SrcT>& src, const LocalTensor<fp8_e8m0_t>& scale,
                     uint32_t k, const AntiQuantShapeInfo& shape = {}) {
  AscendAntiQuant<SrcT, DstT, isTranspose>(dst, src, scale, hl::Stack(), k, shape);
}

template <class DstT, class SrcT, class ScaleT, const AscendAntiQuantConfig& config,
          const AscendAntiQuantPolicy& policy>
void AscendAntiQuant(const LocalTensor<DstT>& dst, const LocalTensor<SrcT>& src, const LocalTensor<ScaleT>& scale,
                     const LocalTensor<ScaleT>& offset, const hl::Temporary& tmp, const AscendAntiQuantParam& para) {
  hl::RunOn950(
      "AscendAntiQuant", tmp,
      hl::QuantizationOf(hl::Quantization::Order::OffsetFirst,
                         {policy, config.hasOffset, RoundMode::CAST_RINT, (config.kDim == 1) != config.isTranspose},
                         hl::ParamsOf(para), dst, src, scale, offset));
}
template <class DstT, class SrcT, class ScaleT, const AscendAntiQuantConfig& config,
          const AscendAntiQuantPolicy& policy>
void AscendAntiQuant(const LocalTensor<DstT>& dst, const LocalTensor<SrcT>& src, const LocalTensor<ScaleT>& scale,
                     const LocalTensor<ScaleT>& offset, const AscendAntiQuantParam& para) {
  AscendAntiQuant<DstT, SrcT, ScaleT, config, policy>(dst, src, scale, offset, hl::Stack(), para);
}

}  // namespace AscendC

namespace ascsim::library {

template <class DstT>
void Dequantize(AscendC::DeQuantMode mode, const AscendC::LocalTensor<DstT>& dst, const Argument& src,
                const Argument& scale, const Temporary& tmp, AscendC::DequantParams params) {
  if (mode == AscendC::DeQuantMode::DEQUANT_WITH_SINGLE_ROW && params.m == 1 && params.calCount != 0 &&
      params.calCount == RoundUpToBlock<DstT>(params.calCount) && params.n % params.calCount == 0) {
    params = {params.n / params.calCount, params.calCount, params.calCount};
  }
  Run("AscendDequant", tmp,
      Quantization{Quantization::Order::OffsetFirst,
                   {params.m, params.calCount, params.n},
                   RoundUpToBlock<DstT>(params.n),
                   0,
                   1,
                   dst,
                   src,
                   scale});
}

}  // namespace ascsim::library

namespace AscendC {

template <class DstT, class ScaleT, DeQuantMode mode = DeQuantMode::DEQUANT_WITH_SINGLE_ROW>
void AscendDequant(const LocalTensor<DstT>& dst, const LocalTensor<int32_t>& src, const LocalTensor<ScaleT>& scale,
                   const hl::Temporary& tmp, DequantParams params) {
  hl::Dequantize(mode, dst, src, scale, tmp, params);
}
template <class DstT, class ScaleT, DeQuantMode mode = DeQuantMode::DEQUANT_WITH_SINGLE_ROW>
void AscendDequant(const LocalTensor<DstT>& dst, const LocalTensor<int32_t>& src, const LocalTensor<ScaleT>& scale,
                   DequantParams params) {
  hl::Dequantize(mode, dst, src, scale, hl::Stack(), params);
}
template <class DstT, class ScaleT, DeQuantMode mode = DeQuantMode::DEQUANT_WITH_SINGLE_ROW>
void AscendDequant(const LocalTensor<DstT>& dst, const LocalTensor<int32_t>& src, ScaleT scale,
                   const hl::Temporary& tmp, DequantParams params) {
  hl::Dequantize(mode, dst, src, scale, tmp, params);
}
template <class DstT, class ScaleT, DeQuantMode mode = DeQuantMode::DEQUANT_WITH_SINGLE_ROW>
void AscendDequant(const LocalTensor<DstT>& dst, const LocalTensor<int32_t>& src, ScaleT scale, DequantParams params) {
  hl::Dequantize(mode, dst, src, scale, hl::Stack(), params);
}
template <class DstT, class ScaleT, DeQuantMode mode = DeQuantMode::DEQUANT_WITH_SINGLE_ROW>
void AscendDequant(const LocalTensor<DstT>& dst, const LocalTensor<int32_t>& src, const LocalTensor<ScaleT>& scale,
                   const hl::Temporary& tmp, uint32_t count = hl::kWholeTensor) {
  hl::Dequantize(mode, dst, src, scale, tmp, {1, src.GetSize(), hl::CountOf(count, scale)});
}
template <class DstT, class ScaleT, DeQuantMode mode = DeQuantMode::DEQUANT_WITH_SINGLE_ROW>
void AscendDequant(const LocalTensor<DstT>& dst, const LocalTensor<int32_t>& src, const LocalTensor<ScaleT>& scale,
                   uint32_t count = hl::kWholeTensor) {
  AscendDequant<DstT, ScaleT, mode>(dst, src, scale, hl::Stack(), count);
}

template <class DstT, class SrcT, class ScaleT, const AscendDeQuantConfig& config, const AscendDeQuantPolicy& policy>
void AscendDequant(const LocalTensor<DstT>& dst, const LocalTensor<SrcT>& src, const LocalTensor<ScaleT>& scale,
                   const LocalTensor<ScaleT>& offset, const hl::Temporary& tmp, const AscendDeQuantParam& para) {
  static_assert(!config.hasOffset, "AscendDequant takes no offset");
  hl::RunOn950(
      "AscendDequant", tmp,
      hl::QuantizationOf(hl::Quantization::Order::OffsetFirst, {policy, false, RoundMode::CAST_RINT, config.kDim},
                         hl::ParamsOf(para), dst, src, scale, offset));
}
template <class DstT, class SrcT, class ScaleT, const AscendDeQuantConfig& config, const AscendDeQuantPolicy& policy>
void AscendDequant(const LocalTensor<DstT>& dst, const LocalTensor<SrcT>& src, const LocalTensor<ScaleT>& scale,
                   const LocalTensor<ScaleT>& offset, const AscendDeQuantParam& para) {
  AscendDequant<DstT, SrcT, ScaleT, config, policy>(dst, src, scale, offset, hl::Stack(), para);
}

}  // namespace AscendC
