// Softmax, its flash forms and its gradient.
#pragma once

#include "ascendc/library/call.h"

namespace AscendC {

enum class SoftmaxMode { SOFTMAX_NORMAL = 0, SOFTMAX_OUTPUT_WITHOUT_BRC };

struct SoftmaxConfig {
  constexpr SoftmaxConfig(bool checksTiling, uint32_t rows = 0, uint32_t columns = 0,
                          SoftmaxMode outputMode = SoftmaxMode::SOFTMAX_NORMAL)
      : isCheckTiling(checksTiling), oriSrcM(rows), oriSrcK(columns), mode(outputMode) {}

  bool isCheckTiling;
  uint32_t oriSrcM;
  uint32_t oriSrcK;
  SoftmaxMode mode;
};
inline constexpr SoftmaxConfig SOFTMAX_DEFAULT_CFG = {true};

struct SoftMaxShapeInfo {
  uint32_t srcM = 0;
  uint32_t srcK = 0;
  uint32_t oriSrcM = 0;
  uint32_t oriSrcK = 0;
};

struct SoftMaxParams {
  uint32_t srcM = 0;
  uint32_t srcK = 0;
  uint32_t oriSrcM = 0;
  uint32_t oriSrcK = 0;
  uint32_t loopCnt = 1;
  uint32_t splitMeanCnt = 8;
  float alpha = 0.9375F;
};

}  // namespace AscendC

namespace ascsim::library {

// The shape comes from the first that has one: the config, the argument, the tensor and the tiling.
template <class T, class Tiling>
Softmax SoftmaxOf(Softmax::Kind kind, bool isBasicBlock, bool isNz, const AscendC::LocalTensor<T>& dst,
                  const AscendC::LocalTensor<T>& src, const Tiling& tiling, const AscendC::SoftMaxShapeInfo& given,
                  const AscendC::SoftmaxConfig& config = AscendC::SOFTMAX_DEFAULT_CFG) {
  Softmax request{kind, {tiling.srcM, tiling.srcK, tiling.srcK}, isNz, dst, src};
  if (config.oriSrcM != 0 && config.oriSrcK != 0) {
    request.shape = {config.oriSrcM, config.oriSrcK, RoundUpToBlock<T>(config.oriSrcK)};
  } else if (given.srcM != 0 && given.srcK != 0) {
    request.shape = {given.srcM, given.oriSrcK != 0 ? given.oriSrcK : given.srcK, given.srcK};
  } else if (const AscendC::ShapeInfo info = src.GetShapeInfo(); info.shapeDim != 0) {
    const uint32_t pitch = info.shape[info.shapeDim - 1];
    request.shape = {pitch == 0 ? 0 : static_cast<uint32_t>(GetShapeSize(info) / pitch),
                     info.originalShapeDim != 0 ? info.originalShape[info.originalShapeDim - 1] : pitch, pitch};
  }
  if (isBasicBlock && config.oriSrcM == 0) {
    ExpectBasicBlock(true, "softmax", request.shape);
    Expect(request.shape.pitch * sizeof(T) >= 256, "softmax", "rows of at least 256 B with isBasicBlock");
  }
  request.packsState = config.mode == AscendC::SoftmaxMode::SOFTMAX_OUTPUT_WITHOUT_BRC;
  return request;
}

inline void RunSoftmax(const char* name, const Temporary& tmp, Softmax request, const RowState& state,
                       const RowState& earlier = {}, const Argument& correction = {}) {
  request.state = state;
  request.earlier = earlier;
  request.correction = correction;
  Run(name, tmp, request);
}

}  // namespace ascsim::library

namespace AscendC {

// In each call, U is the type of what is kept for each row: T or float.
template <class T, bool isReuseSource = false, bool isBasicBlock = false, bool isDataFormatNZ = false,
          const SoftmaxConfig& config = SOFTMAX_DEFAULT_CFG, class U>
void SoftMax(const LocalTensor<T>& dst, const LocalTensor<U>& sum, const LocalTensor<U>& max, const LocalTensor<T>& src,
             const hl::Temporary& tmp, const SoftMaxTiling& tiling, const SoftMaxShapeInfo& shape = {}) {
  hl::RunSoftmax("SoftMax", tmp,
                 hl::SoftmaxOf(hl::Softmax::Kind::Plain, isBasicBlock, isDataFormatNZ, dst, src, tiling, shape, config),
                 {sum, max});
}
template <class T, bool isReuseSource = false, bool isBasicBlock = false, bool isDataFormatNZ = false,
          const SoftmaxConfig& config = SOFTMAX_DEFAULT_CFG, class U>
void SoftMax(const LocalTensor<T>& dst, const LocalTensor<U>& sum, const LocalTensor<U>& max, const LocalTensor<T>& src,
             const SoftMaxTiling& tiling, const SoftMaxShapeInfo& shape = {}) {
  SoftMax<T, false, isBasicBlock, isDataFormatNZ, config>(dst, sum, max, src, hl::Stack(), tiling, shape);
}
template <class T, bool isReuseSource = false, bool isBasicBlock = false,
          const SoftmaxConfig& config = SOFTMAX_DEFAULT_CFG>
void SoftMax(const LocalTensor<T>& dst, const LocalTensor<T>& src, const hl::Temporary& tmp,
             const SoftMaxTiling& tiling, const SoftMaxShapeInfo& shape = {}) {
  hl::Run("SoftMax", tmp,
          hl::SoftmaxOf(hl::Softmax::Kind::Plain, isBasicBlock, false, dst, src, tiling, shape, config));
}
template <class T, bool isReuseSource = false, bool isBasicBlock = false,
          const SoftmaxConfig& config = SOFTMAX_DEFAULT_CFG>
void SoftMax(const LocalTensor<T>& dst, const LocalTensor<T>& src, const SoftMaxTiling& tiling,
             const SoftMaxShapeInfo& shape = {}) {
  SoftMax<T, false, isBasicBlock, config>(dst, src, hl::Stack(), tiling, shape);
}

template <class T, bool isReuseSource = false, bool isBasicBlock = false, bool isDataFormatNZ = false,
          const SoftmaxConfig& config = SOFTMAX_DEFAULT_CFG, class U>
void SimpleSoftMax(const LocalTensor<T>& dst, const LocalTensor<U>& inSum, const LocalTensor<U>& inMax,
                   const LocalTensor<T>& src, const hl::Temporary& tmp, const SoftMaxTiling& tiling,
                   const SoftMaxShapeInfo& shape = {}) {
  hl::RunSoftmax(
      "SimpleSoftMax", tmp,
      hl::SoftmaxOf(hl::Softmax::Kind::Simple, isBasicBlock, isDataFormatNZ, dst, src, tiling, shape, config), {},
      {inSum, inMax});
}
template <class T, bool isReuseSource = false, bool isBasicBlock = false, bool isDataFormatNZ = false,
          const SoftmaxConfig& config = SOFTMAX_DEFAULT_CFG, class U>
void SimpleSoftMax(const LocalTensor<T>& dst, const LocalTensor<U>& inSum, const LocalTensor<U>& inMax,
                   const LocalTensor<T>& src, const SoftMaxTiling& tiling, const SoftMaxShapeInfo& shape = {}) {
  SimpleSoftMax<T, false, isBasicBlock, isDataFormatNZ, config>(dst, inSum, inMax, src, hl::Stack(), tiling, shape);
}

template <class T, bool isReuseSource = false, bool isDataFormatNZ = false>
void LogSoftMax(const LocalTensor<T>& dst, const LocalTensor<T>& sum, const LocalTensor<T>& max,
                const LocalTensor<T>& src, const hl::Temporary& tmp, const LogSoftMaxTiling& tiling,
                const SoftMaxShapeInfo& shape = {}) {
  hl::RunSoftmax("LogSoftMax", tmp,
                 hl::SoftmaxOf(hl::Softmax::Kind::Logarithmic, false, isDataFormatNZ, dst, src, tiling, shape),
                 {sum, max});
}

template <class T, bool isReuseSource = false, bool isBasicBlock = false, class U>
void SoftmaxFlash(const LocalTensor<T>& dst, const LocalTensor<U>& sum, const LocalTensor<U>& max,
                  const LocalTensor<T>& src, const LocalTensor<T>& expMax, const LocalTensor<U>& inSum,
                  const LocalTensor<U>& inMax, const hl::Temporary& tmp, const SoftMaxTiling& tiling,
                  bool isUpdate = false, const SoftMaxShapeInfo& shape = {}) {
  hl::RunSoftmax("SoftmaxFlash", tmp,
                 hl::SoftmaxOf(hl::Softmax::Kind::Flash, isBasicBlock, false, dst, src, tiling, shape), {sum, max},
                 isUpdate ? hl::RowState{inSum, inMax} : hl::RowState{}, expMax);
}
template <class T, bool isReuseSource = false, bool isBasicBlock = false, class U>
void SoftmaxFlash(const LocalTensor<T>& dst, const LocalTensor<U>& sum, const LocalTensor<U>& max,
                  const LocalTensor<T>& src, const LocalTensor<T>& expMax, const LocalTensor<U>& inSum,
                  const LocalTensor<U>& inMax, const SoftMaxTiling& tiling, bool isUpdate = false,
                  const SoftMaxShapeInfo& shape = {}) {
  SoftmaxFlash<T, false, isBasicBlock>(dst, sum, max, src, expMax, inSum, inMax, hl::Stack(), tiling, isUpdate, shape);
}

template <class T, bool isUpdate = false, bool isReuseSource = false, bool isBasicBlock = false,
          bool isDataFormatNZ = false, const SoftmaxConfig& config = SOFTMAX_DEFAULT_CFG, class U>
void SoftmaxFlashV2(const LocalTensor<T>& dst, const hl::Argument& tileMax, const LocalTensor<U>& sum,
                    const LocalTensor<U>& max, const LocalTensor<T>& src, const LocalTensor<T>& expMax,
                    const LocalTensor<U>& inSum, const LocalTensor<U>& inMax, const hl::Temporary& tmp,
                    const SoftMaxTiling& tiling, const SoftMaxShapeInfo& shape = {}) {
  hl::Softmax request =
      hl::SoftmaxOf(hl::Softmax::Kind::FlashV2, isBasicBlock, isDataFormatNZ, dst, src, tiling, shape, config);
  hl::Expect(!tileMax.IsPresent() || request.packsState, "SoftmaxFlashV2",
             "SOFTMAX_OUTPUT_WITHOUT_BRC to give outReduceMax");
  request.tileMax = tileMax.If(isUpdate);
  hl::RunSoftmax("SoftmaxFlashV2", tmp, request, {sum, max}, isUpdate ? hl::RowState{inSum, inMax} : hl::RowState{},
                 expMax);
}
template <class T, bool isUpdate = false, bool isReuseSource = false, bool isBasicBlock = false,
          bool isDataFormatNZ = false, const SoftmaxConfig& config = SOFTMAX_DEFAULT_CFG>
void SoftmaxFlashV2(const LocalTensor<T>& dst, const LocalTensor<T>& tileMax, const LocalTensor<T>& sum,
                    const LocalTensor<T>& max, const LocalTensor<T>& src, const LocalTensor<T>& expMax,
                    const LocalTensor<T>& inSum, const LocalTensor<T>& inMax, const SoftMaxTiling& tiling,
                    const SoftMaxShapeInfo& shape = {}) {
  SoftmaxFlashV2<T, isUpdate, false, isBasicBlock, isDataFormatNZ, config>(dst, tileMax, sum, max, src, expMax, inSum,
                                                                           inMax, hl::Stack(), tiling, shape);
}
template <class T, bool isUpdate = false, bool isReuseSource = false, bool isBasicBlock = false,
          bool isDataFormatNZ = false, const SoftmaxConfig& config = SOFTMAX_DEFAULT_CFG, class U>
void SoftmaxFlashV2(const LocalTensor<T>& dst, const LocalTensor<U>& sum, const LocalTensor<U>& max,
                    const LocalTensor<T>& src, const LocalTensor<T>& expMax, const LocalTensor<U>& inSum,
                    const LocalTensor<U>& inMax, const hl::Temporary& tmp, const SoftMaxTiling& tiling,
                    const SoftMaxShapeInfo& shape = {}) {
  SoftmaxFlashV2<T, isUpdate, false, isBasicBlock, isDataFormatNZ, config>(dst, hl::Argument(), sum, max, src, expMax,
                                                                           inSum, inMax, tmp, tiling, shape);
}
template <class T, bool isUpdate = false, bool isReuseSource = false, bool isBasicBlock = false,
          bool isDataFormatNZ = false, const SoftmaxConfig& config = SOFTMAX_DEFAULT_CFG, class U>
void SoftmaxFlashV2(const LocalTensor<T>& dst, const LocalTensor<U>& sum, const LocalTensor<U>& max,
                    const LocalTensor<T>& src, const LocalTensor<T>& expMax, const LocalTensor<U>& inSum,
                    const LocalTensor<U>& inMax, const SoftMaxTiling& tiling, const SoftMaxShapeInfo& shape = {}) {
  SoftmaxFlashV2<T, isUpdate, false, isBasicBlock, isDataFormatNZ, config>(dst, sum, max, src, expMax, inSum, inMax,
                                                                           hl::Stack(), tiling, shape);
}

// The kernel's own way to a tiling. Only the shape counts.
constexpr SoftMaxTiling SoftMaxFlashV2TilingFunc(const SoftMaxShapeInfo& shape, uint32_t /*typeSize*/,
                                                 uint32_t /*stateTypeSize*/, uint32_t /*temporaryBytes*/,
                                                 bool /*isUpdate*/ = false, bool /*isBasicBlock*/ = false,
                                                 bool /*isDataFormatNZ*/ = false, bool /*isFlashOutputBrc*/ = false) {
  return {shape.srcM, shape.srcK, shape.srcM * shape.srcK};
}

template <class T, class U, bool isUpdate = false, bool isReuseSource = false, bool isBasicBlock = false,
          bool isDataFormatNZ = false, const SoftmaxConfig& config = SOFTMAX_DEFAULT_CFG>
void SoftmaxFlashV3(const LocalTensor<T>& dst, const LocalTensor<U>& mean, const LocalTensor<U>& sum,
                    const LocalTensor<U>& max, const LocalTensor<T>& src, const LocalTensor<T>& expMax,
                    const LocalTensor<U>& inMean, const LocalTensor<U>& inSum, const LocalTensor<U>& inMax,
                    const hl::Temporary& tmp, const SoftMaxTiling& tiling, const SoftMaxParams& params) {
  if (params.splitMeanCnt != 8) ascsim::rt::Unsupported("SoftmaxFlashV3 takes a splitMeanCnt of 8 only");
  hl::Softmax request = hl::SoftmaxOf(hl::Softmax::Kind::FlashV3, false, isDataFormatNZ, dst, src, tiling,
                                      {params.srcM, params.srcK, params.oriSrcM, params.oriSrcK}, config);
  hl::Expect(request.shape.rows % 8 == 0 && request.shape.pitch % 64 == 0 && request.shape.pitch >= 512,
             "SoftmaxFlashV3", "a multiple of 8 rows, whose length is a multiple of 64 from 512 on");
  request.tiles = params.loopCnt;
  request.alpha = params.alpha;
  hl::RunSoftmax("SoftmaxFlashV3", tmp, request, {sum, max, mean},
                 isUpdate ? hl::RowState{inSum, inMax, inMean} : hl::RowState{}, expMax);
}
template <class T, class U, bool isUpdate = false, bool isReuseSource = false, bool isBasicBlock = false,
          bool isDataFormatNZ = false, const SoftmaxConfig& config = SOFTMAX_DEFAULT_CFG>
void SoftmaxFlashV3(const LocalTensor<T>& dst, const LocalTensor<U>& mean, const LocalTensor<U>& sum,
                    const LocalTensor<U>& max, const LocalTensor<T>& src, const LocalTensor<T>& expMax,
                    const LocalTensor<U>& inMean, const LocalTensor<U>& inSum, const LocalTensor<U>& inMax,
                    const SoftMaxTiling& tiling, const SoftMaxParams& params) {
  SoftmaxFlashV3<T, U, isUpdate, false, false, isDataFormatNZ, config>(dst, mean, sum, max, src, expMax, inMean, inSum,
                                                                       inMax, hl::Stack(), tiling, params);
}

template <class T, bool isReuseSource = false, bool isDataFormatNZ = false>
void SoftmaxGrad(const LocalTensor<T>& dst, const LocalTensor<T>& gradient, const LocalTensor<T>& src,
                 const hl::Temporary& tmp, const SoftMaxTiling& tiling, bool isFront = false,
                 const SoftMaxShapeInfo& shape = {}) {
  hl::Softmax request = hl::SoftmaxOf(isFront ? hl::Softmax::Kind::GradientFront : hl::Softmax::Kind::Gradient, false,
                                      isDataFormatNZ, dst, src, tiling, shape);
  request.gradient = gradient;
  hl::Run("SoftmaxGrad", tmp, request);
}
template <class T, bool isReuseSource = false, bool isDataFormatNZ = false>
void SoftmaxGrad(const LocalTensor<T>& dst, const LocalTensor<T>& gradient, const LocalTensor<T>& src,
                 const SoftMaxTiling& tiling, bool isFront = false, const SoftMaxShapeInfo& shape = {}) {
  SoftmaxGrad<T, false, isDataFormatNZ>(dst, gradient, src, hl::Stack(), tiling, isFront, shape);
}

template <class T, bool isBasicBlock = false, bool isDataFormatNZ = false>
void SoftmaxGradFront(const LocalTensor<T>& dst, const LocalTensor<T>& gradient, const LocalTensor<T>& src,
                      const hl::Temporary& tmp, const SoftMaxTiling& tiling, const SoftMaxShapeInfo& shape = {}) {
  hl::Softmax request =
      hl::SoftmaxOf(hl::Softmax::Kind::GradientFront, isBasicBlock, isDataFormatNZ, dst, src, tiling, shape);
  request.gradient = gradient;
  hl::Run("SoftmaxGradFront", tmp, request);
}
template <class T, bool isBasicBlock = false, bool isDataFormatNZ = false>
void SoftmaxGradFront(const LocalTensor<T>& dst, const LocalTensor<T>& gradient, const LocalTensor<T>& src,
                      const SoftMaxTiling& tiling, const SoftMaxShapeInfo& shape = {}) {
  SoftmaxGradFront<T, isBasicBlock, isDataFormatNZ>(dst, gradient, src, hl::Stack(), tiling, shape);
}

// Fills each row whose maximum has the bits `from`. True if there was one.
template <class T1, class T2, bool isDataFormatNZ = false, uint8_t stepSizeMode = 0>
bool AdjustSoftMaxRes(const LocalTensor<T1>& result, const LocalTensor<T2>& max, uint32_t from, PrimT<T1> to,
                      const SoftMaxShapeInfo& shape) {
  bool adjusted = false;
  hl::Run(
      "AdjustSoftMaxRes", {},
      hl::SoftmaxAdjustment{
          {shape.srcM, shape.srcK, shape.srcK}, isDataFormatNZ, stepSizeMode != 0, result, max, to, from, &adjusted});
  return adjusted;
}

}  // namespace AscendC
