// Norms, their gradients, and Welford's running statistics.
#pragma once

#include "ascendc/library/call.h"

namespace ascsim::library {

template <class Tiling>
Rows TokensOf(const Tiling& tiling) {
  return {tiling.bLength * tiling.sLength, tiling.originalHLength, tiling.hLength};
}

}  // namespace ascsim::library

namespace AscendC {

struct LayerNormConfig {
  bool isNoBeta = false;
  bool isNoGamma = false;
  bool isOnlyOutput = false;
  bool isOutputRstd = true;
};
inline constexpr LayerNormConfig LNCFG_NORM;

struct NormalizeConfig {
  ReducePattern reducePattern = ReducePattern::AR;
  int32_t aLength = -1;
  bool isNoBeta = false;
  bool isNoGamma = false;
  bool isOnlyOutput = false;
};
inline constexpr NormalizeConfig NLCFG_NORM;
inline constexpr NormalizeConfig NLCFG_NOBETA = {ReducePattern::AR, -1, true, false};
inline constexpr NormalizeConfig NLCFG_NOGAMMA = {ReducePattern::AR, -1, false, true};
inline constexpr NormalizeConfig NLCFG_NOOPT = {ReducePattern::AR, -1, true, true};

struct LayerNormPara {
  uint32_t aLength;
  uint32_t rLength;
  uint32_t rLengthWithPadding;
};
using NormalizePara = LayerNormPara;

struct LayerNormGradShapeInfo {
  DataFormat dataFormat = DataFormat::ND;
};

struct WelfordUpdateConfig {
  bool isInplace = false;
};
inline constexpr WelfordUpdateConfig WFUPDATE_DEFAULT_CFG;

struct WelfordUpdateParam {
  uint32_t rnLength;
  uint32_t abLength;
  uint32_t abComputeLength;
  float nRec;
};

struct WelfordFinalizeConfig {
  bool isCorrection = false;
};
inline constexpr WelfordFinalizeConfig WFFINALIZE_DEFAULT_CFG;

struct WelfordFinalizePara {
  uint32_t rnLength;
  uint32_t abLength;
  uint32_t headCount;
  uint32_t headCountLength;
  uint32_t tailCount;
  uint32_t tailCountLength;
  float abRec;
  float rRec;
  float rRecWithCorrection;
};

template <class T, bool isReuseSource = false>
void LayerNorm(const LocalTensor<T>& dst, const LocalTensor<T>& mean, const LocalTensor<T>& variance,
               const LocalTensor<T>& src, const LocalTensor<T>& gamma, const LocalTensor<T>& beta,
               const hl::Temporary& tmp, PrimT<T> epsilon, const LayerNormTiling& tiling) {
  hl::ExpectReusable<T>(isReuseSource, "LayerNorm");
  hl::Run("LayerNorm", tmp,
          hl::Normalization{hl::Normalization::Kind::Layer, hl::TokensOf(tiling), dst, src, gamma, beta, epsilon, mean,
                            variance});
}
template <class T, bool isReuseSource = false>
void LayerNorm(const LocalTensor<T>& dst, const LocalTensor<T>& mean, const LocalTensor<T>& variance,
               const LocalTensor<T>& src, const LocalTensor<T>& gamma, const LocalTensor<T>& beta, PrimT<T> epsilon,
               const LayerNormTiling& tiling) {
  LayerNorm<T, isReuseSource>(dst, mean, variance, src, gamma, beta, hl::Stack(), epsilon, tiling);
}

template <class U, class T, bool isReuseSource = false, const LayerNormConfig& config = LNCFG_NORM>
void LayerNorm(const LocalTensor<T>& dst, const LocalTensor<float>& mean, const LocalTensor<float>& spread,
               const LocalTensor<T>& src, const LocalTensor<U>& gamma, const LocalTensor<U>& beta, float epsilon,
               const hl::Temporary& tmp, const LayerNormPara& para, const LayerNormSeparateTiling& /*tiling*/) {
  hl::Run("LayerNorm", tmp,
          hl::Normalization{hl::Normalization::Kind::Layer,
                            {para.aLength, para.rLength, para.rLengthWithPadding},
                            dst,
                            src,
                            hl::Argument(gamma).If(!config.isNoGamma),
                            hl::Argument(beta).If(!config.isNoBeta),
                            epsilon,
                            hl::Argument(mean).If(!config.isOnlyOutput),
                            hl::Argument(spread).If(!config.isOnlyOutput && !config.isOutputRstd),
                            hl::Argument(spread).If(!config.isOnlyOutput && config.isOutputRstd)});
}
template <class U, class T, bool isReuseSource = false, const LayerNormConfig& config = LNCFG_NORM>
void LayerNorm(const LocalTensor<T>& dst, const LocalTensor<float>& mean, const LocalTensor<float>& spread,
               const LocalTensor<T>& src, const LocalTensor<U>& gamma, const LocalTensor<U>& beta, float epsilon,
               const LayerNormPara& para, const LayerNormSeparateTiling& tiling) {
  LayerNorm<U, T, false, config>(dst, mean, spread, src, gamma, beta, epsilon, hl::Stack(), para, tiling);
}

template <class U, class T, bool isReuseSource = false, const NormalizeConfig& config = NLCFG_NORM>
void Normalize(const LocalTensor<T>& dst, const LocalTensor<float>& rstd, const LocalTensor<float>& mean,
               const LocalTensor<float>& variance, const LocalTensor<T>& src, const LocalTensor<U>& gamma,
               const LocalTensor<U>& beta, const hl::Temporary& tmp, float epsilon, const NormalizePara& para) {
  static_assert(config.reducePattern == ReducePattern::AR, "Normalize takes the pattern AR only");
  hl::Expect(config.aLength <= 0 || para.aLength == uint32_t(config.aLength), "Normalize",
             "the same aLength in its config and its parameters");
  hl::Run("Normalize", tmp,
          hl::Normalization{hl::Normalization::Kind::GivenStatistics,
                            {para.aLength, para.rLength, para.rLengthWithPadding},
                            dst,
                            src,
                            hl::Argument(gamma).If(!config.isNoGamma),
                            hl::Argument(beta).If(!config.isNoBeta),
                            epsilon,
                            mean,
                            variance,
                            hl::Argument(rstd).If(!config.isOnlyOutput)});
}
template <class U, class T, bool isReuseSource = false, const NormalizeConfig& config = NLCFG_NORM>
void Normalize(const LocalTensor<T>& dst, const LocalTensor<float>& rstd, const LocalTensor<float>& mean,
               const LocalTensor<float>& variance, const LocalTensor<T>& src, const LocalTensor<U>& gamma,
               const LocalTensor<U>& beta, float epsilon, const NormalizePara& para) {
  Normalize<U, T, false, config>(dst, rstd, mean, variance, src, gamma, beta, hl::Stack(), epsilon, para);
}

template <class T, bool isBasicBlock = false>
void RmsNorm(const LocalTensor<T>& dst, const LocalTensor<T>& src, const LocalTensor<T>& gamma,
             const hl::Temporary& tmp, PrimT<T> epsilon, const RmsNormTiling& tiling) {
  hl::ExpectBasicBlock(isBasicBlock, "RmsNorm", hl::TokensOf(tiling));
  hl::Run("RmsNorm", tmp,
          hl::Normalization{hl::Normalization::Kind::Rms, hl::TokensOf(tiling), dst, src, gamma, {}, epsilon});
}
template <class T, bool isBasicBlock = false>
void RmsNorm(const LocalTensor<T>& dst, const LocalTensor<T>& src, const LocalTensor<T>& gamma, PrimT<T> epsilon,
             const RmsNormTiling& tiling) {
  RmsNorm<T, isBasicBlock>(dst, src, gamma, hl::Stack(), epsilon, tiling);
}

template <class T, bool isReuseSrc = false, bool isBasicBlock = false>
void DeepNorm(const LocalTensor<T>& dst, const LocalTensor<T>& mean, const LocalTensor<T>& variance,
              const LocalTensor<T>& src, const LocalTensor<T>& gx, const LocalTensor<T>& beta,
              const LocalTensor<T>& gamma, const hl::Temporary& tmp, PrimT<T> alpha, PrimT<T> epsilon,
              const DeepNormTiling& tiling) {
  hl::ExpectReusable<T>(isReuseSrc, "DeepNorm");
  hl::ExpectBasicBlock(isBasicBlock, "DeepNorm", hl::TokensOf(tiling));
  hl::Run("DeepNorm", tmp,
          hl::Normalization{hl::Normalization::Kind::Layer,
                            hl::TokensOf(tiling),
                            dst,
                            src,
                            gamma,
                            beta,
                            epsilon,
                            mean,
                            variance,
                            {},
                            alpha,
                            gx});
}
template <class T, bool isReuseSrc = false, bool isBasicBlock = false>
void DeepNorm(const LocalTensor<T>& dst, const LocalTensor<T>& mean, const LocalTensor<T>& variance,
              const LocalTensor<T>& src, const LocalTensor<T>& gx, const LocalTensor<T>& beta,
              const LocalTensor<T>& gamma, PrimT<T> alpha, PrimT<T> epsilon, const DeepNormTiling& tiling) {
  DeepNorm<T, isReuseSrc, isBasicBlock>(dst, mean, variance, src, gx, beta, gamma, hl::Stack(), alpha, epsilon, tiling);
}

template <class T, bool isReuseSource = false, bool isBasicBlock = false>
void BatchNorm(const LocalTensor<T>& dst, const LocalTensor<T>& mean, const LocalTensor<T>& variance,
               const LocalTensor<T>& src, const LocalTensor<T>& gamma, const LocalTensor<T>& beta,
               const hl::Temporary& tmp, PrimT<T> epsilon, const BatchNormTiling& tiling) {
  const hl::Rows shape = {tiling.originalBLength, tiling.meanVarSize, tiling.meanVarSize};
  hl::ExpectBasicBlock(isBasicBlock, "BatchNorm", shape);
  hl::Run("BatchNorm", tmp,
          hl::Normalization{hl::Normalization::Kind::Batch, shape, dst, src, gamma, beta, epsilon, mean, variance});
}
template <class T, bool isReuseSource = false, bool isBasicBlock = false>
void BatchNorm(const LocalTensor<T>& dst, const LocalTensor<T>& mean, const LocalTensor<T>& variance,
               const LocalTensor<T>& src, const LocalTensor<T>& gamma, const LocalTensor<T>& beta, PrimT<T> epsilon,
               const BatchNormTiling& tiling) {
  BatchNorm<T, isReuseSource, isBasicBlock>(dst, mean, variance, src, gamma, beta, hl::Stack(), epsilon, tiling);
}

template <class T, bool isReuseSource = false>
void GroupNorm(const LocalTensor<T>& dst, const LocalTensor<T>& mean, const LocalTensor<T>& variance,
               const LocalTensor<T>& src, const LocalTensor<T>& gamma, const LocalTensor<T>& beta,
               const hl::Temporary& tmp, PrimT<T> epsilon, const GroupNormTiling& tiling) {
  const hl::Rows shape = {tiling.n * tiling.c, tiling.hw, tiling.hwAlignSize};
  hl::Normalization request{hl::Normalization::Kind::Group, shape, dst, src, gamma, beta, epsilon, mean, variance};
  request.groups = tiling.g;
  request.channels = tiling.d;
  hl::ExpectReusable<T>(isReuseSource, "GroupNorm");
  hl::Run("GroupNorm", tmp, request);
}
template <class T, bool isReuseSource = false>
void GroupNorm(const LocalTensor<T>& dst, const LocalTensor<T>& mean, const LocalTensor<T>& variance,
               const LocalTensor<T>& src, const LocalTensor<T>& gamma, const LocalTensor<T>& beta, PrimT<T> epsilon,
               const GroupNormTiling& tiling) {
  GroupNorm<T, isReuseSource>(dst, mean, variance, src, gamma, beta, hl::Stack(), epsilon, tiling);
}

template <class T, bool isReuseSource = false>
void LayerNormGrad(const LocalTensor<T>& dx, const LocalTensor<T>& normalized, const LocalTensor<T>& dy,
                   const LocalTensor<T>& x, const LocalTensor<T>& variance, const LocalTensor<T>& mean,
                   const LocalTensor<T>& gamma, const hl::Temporary& tmp, PrimT<T> epsilon,
                   const LayerNormGradTiling& tiling, const LayerNormGradShapeInfo& shape = {}) {
  if (shape.dataFormat != DataFormat::ND) ascsim::rt::Unsupported("LayerNormGrad takes the format ND only");
  hl::ExpectReusable<T>(isReuseSource, "LayerNormGrad");
  hl::Run("LayerNormGrad", tmp,
          hl::NormGradient{hl::TokensOf(tiling), dx, normalized, dy, x, variance, mean, gamma, epsilon});
}
template <class T, bool isReuseSource = false>
void LayerNormGrad(const LocalTensor<T>& dx, const LocalTensor<T>& normalized, const LocalTensor<T>& dy,
                   const LocalTensor<T>& x, const LocalTensor<T>& variance, const LocalTensor<T>& mean,
                   const LocalTensor<T>& gamma, PrimT<T> epsilon, const LayerNormGradTiling& tiling,
                   const LayerNormGradShapeInfo& shape = {}) {
  LayerNormGrad<T, isReuseSource>(dx, normalized, dy, x, variance, mean, gamma, hl::Stack(), epsilon, tiling, shape);
}

template <class T, bool isReuseSource = false>
void LayerNormGradBeta(const LocalTensor<T>& dGamma, const LocalTensor<T>& dBeta, const LocalTensor<T>& normalized,
                       const LocalTensor<T>& dy, const hl::Temporary& tmp, const LayerNormGradBetaTiling& tiling) {
  hl::ExpectReusable<T>(isReuseSource, "LayerNormGradBeta");
  hl::Run("LayerNormGradBeta", tmp, hl::NormParameterGradient{hl::TokensOf(tiling), dGamma, dBeta, normalized, dy});
}
template <class T, bool isReuseSource = false>
void LayerNormGradBeta(const LocalTensor<T>& dGamma, const LocalTensor<T>& dBeta, const LocalTensor<T>& normalized,
                       const LocalTensor<T>& dy, const LayerNormGradBetaTiling& tiling) {
  LayerNormGradBeta<T, isReuseSource>(dGamma, dBeta, normalized, dy, hl::Stack(), tiling);
}

template <class T, class U, bool isReuseSource = false, const WelfordUpdateConfig& config = WFUPDATE_DEFAULT_CFG>
void WelfordUpdate(const LocalTensor<U>& mean, const LocalTensor<U>& squares, const LocalTensor<U>& inMean,
                   const LocalTensor<U>& inSquares, const LocalTensor<T>& x, const hl::Temporary& tmp,
                   const WelfordUpdateParam& para) {
  const uint32_t length = config.isInplace ? para.abLength : para.abComputeLength;
  hl::Expect(para.rnLength == 1, "WelfordUpdate", "an rnLength of 1");
  hl::Run("WelfordUpdate", tmp,
          hl::WelfordStep{para.abComputeLength, length, mean, squares, inMean, inSquares, x, para.nRec});
}
template <class T, class U, bool isReuseSource = false, const WelfordUpdateConfig& config = WFUPDATE_DEFAULT_CFG>
void WelfordUpdate(const LocalTensor<U>& mean, const LocalTensor<U>& squares, const LocalTensor<U>& inMean,
                   const LocalTensor<U>& inSquares, const LocalTensor<T>& x, const WelfordUpdateParam& para) {
  WelfordUpdate<T, U, false, config>(mean, squares, inMean, inSquares, x, hl::Stack(), para);
}

}  // namespace AscendC

namespace ascsim::library {

inline void FinishWelford(WelfordTotal request, const Temporary& tmp, const AscendC::WelfordFinalizePara& para,
                          bool isCorrected) {
  const bool hasTail = para.tailCount != 0 && para.tailCountLength != 0;
  request.headLength = hasTail ? para.headCountLength : para.abLength;
  request.headCount = hasTail ? para.headCount : para.rnLength;
  request.tailCount = para.tailCount;
  request.meanScale =
      hasTail || request.counts.IsPresent() ? para.rRec : para.abRec / static_cast<float>(para.rnLength);
  request.varianceScale = isCorrected ? para.rRecWithCorrection : para.rRec;
  Run("WelfordFinalize", tmp, request);
}

}  // namespace ascsim::library

namespace AscendC {

template <bool isReuseSource = false, const WelfordFinalizeConfig& config = WFFINALIZE_DEFAULT_CFG>
void WelfordFinalize(const LocalTensor<float>& mean, const LocalTensor<float>& variance,
                     const LocalTensor<float>& means, const LocalTensor<float>& squares, const hl::Temporary& tmp,
                     const WelfordFinalizePara& para) {
  hl::FinishWelford({para.abLength, mean, variance, means, squares}, tmp, para, config.isCorrection);
}
template <bool isReuseSource = false, const WelfordFinalizeConfig& config = WFFINALIZE_DEFAULT_CFG>
void WelfordFinalize(const LocalTensor<float>& mean, const LocalTensor<float>& variance,
                     const LocalTensor<float>& means, const LocalTensor<float>& squares,
                     const WelfordFinalizePara& para) {
  WelfordFinalize<false, config>(mean, variance, means, squares, hl::Stack(), para);
}
template <bool isReuseSource = false, const WelfordFinalizeConfig& config = WFFINALIZE_DEFAULT_CFG>
void WelfordFinalize(const LocalTensor<float>& mean, const LocalTensor<float>& variance,
                     const LocalTensor<float>& means, const LocalTensor<float>& squares,
                     const LocalTensor<int32_t>& counts, const hl::Temporary& tmp, const WelfordFinalizePara& para) {
  hl::FinishWelford({para.abLength, mean, variance, means, squares, counts}, tmp, para, config.isCorrection);
}
template <bool isReuseSource = false, const WelfordFinalizeConfig& config = WFFINALIZE_DEFAULT_CFG>
void WelfordFinalize(const LocalTensor<float>& mean, const LocalTensor<float>& variance,
                     const LocalTensor<float>& means, const LocalTensor<float>& squares,
                     const LocalTensor<int32_t>& counts, const WelfordFinalizePara& para) {
  WelfordFinalize<false, config>(mean, variance, means, squares, counts, hl::Stack(), para);
}

}  // namespace AscendC
