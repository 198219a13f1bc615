// Reductions and running sums along one axis of a matrix.
#pragma once

#include "ascendc/library/call.h"

namespace AscendC {

// R marks the axis that is reduced.
namespace Pattern::Reduce {

struct AR {
  static constexpr bool kAlongRows = true;
};
struct RA {
  static constexpr bool kAlongRows = false;
};

}  // namespace Pattern::Reduce

// Before the 950, each row starts a block. There, rows are dense.
#define ASCSIM_AXIS_REDUCTION(Name, kind)                                                                              \
  template <class T, class pattern, bool isReuseSource = false>                                                        \
  void Name(const LocalTensor<T>& dst, const LocalTensor<T>& src, const hl::Temporary& tmp, const uint32_t shape[],    \
            bool srcInnerPad) {                                                                                        \
    const uint32_t pitch = srcInnerPad && ASCSIM_ARCH != 3510 ? hl::RoundUpToBlock<T>(shape[1]) : shape[1];            \
    hl::Run(                                                                                                           \
        #Name, tmp,                                                                                                    \
        hl::AxisReduction{hl::AxisReduction::Kind::kind, {shape[0], shape[1], pitch}, pattern::kAlongRows, dst, src}); \
  }                                                                                                                    \
  template <class T, class pattern, bool isReuseSource = false>                                                        \
  void Name(const LocalTensor<T>& dst, const LocalTensor<T>& src, const uint32_t shape[], bool srcInnerPad) {          \
    Name<T, pattern>(dst, src, hl::Stack(), shape, srcInnerPad);                                                       \
  }

ASCSIM_AXIS_REDUCTION(ReduceAll, All)
ASCSIM_AXIS_REDUCTION(ReduceAny, Any)
ASCSIM_AXIS_REDUCTION(ReduceMax, Max)
ASCSIM_AXIS_REDUCTION(ReduceMean, Mean)
ASCSIM_AXIS_REDUCTION(ReduceMin, Min)
ASCSIM_AXIS_REDUCTION(ReduceProd, Product)
ASCSIM_AXIS_REDUCTION(ReduceSum, Sum)

#undef ASCSIM_AXIS_REDUCTION

struct SumParams {
  uint32_t outter = 1;
  uint32_t inner;
  uint32_t n;
};
using MeanParams = SumParams;

template <class T, int32_t reduceDim = -1, bool isReuseSource = false, bool isBasicBlock = false>
void Sum(const LocalTensor<T>& dst, const LocalTensor<T>& src, const hl::Temporary& tmp, const SumParams& params) {
  static_assert(reduceDim == -1, "Sum takes the last axis only");
  hl::Run("Sum", tmp,
          hl::AxisReduction{hl::AxisReduction::Kind::Sum, {params.outter, params.n, params.inner}, true, dst, src});
}
template <class T, int32_t reduceDim = -1, bool isReuseSource = false, bool isBasicBlock = false>
void Sum(const LocalTensor<T>& dst, const LocalTensor<T>& src, const SumParams& params) {
  Sum<T, reduceDim>(dst, src, hl::Stack(), params);
}

template <class T, class accType = T, bool isReuseSource = false, bool isBasicBlock = false, int32_t reduceDim = -1>
void Mean(const LocalTensor<T>& dst, const LocalTensor<T>& src, const hl::Temporary& tmp, const MeanParams& params) {
  static_assert(reduceDim == -1, "Mean takes the last axis only");
  static_assert(sizeof(accType) >= sizeof(T), "the accType of Mean cannot be narrower than its elements");
  hl::AxisReduction request{hl::AxisReduction::Kind::Mean, {params.outter, params.n, params.inner}, true, dst, src};
  request.sumsInHalf = std::is_same_v<accType, half>;
  hl::Run("Mean", tmp, request);
}
template <class T, class accType = T, bool isReuseSource = false, bool isBasicBlock = false, int32_t reduceDim = -1>
void Mean(const LocalTensor<T>& dst, const LocalTensor<T>& src, const MeanParams& params) {
  Mean<T, accType, false, false, reduceDim>(dst, src, hl::Stack(), params);
}

template <class T, bool isReuseSource = false>
void ReduceXorSum(const LocalTensor<T>& dst, const LocalTensor<T>& src0, const LocalTensor<T>& src1,
                  const hl::Temporary& tmp, uint32_t count) {
  hl::Run("ReduceXorSum", tmp,
          hl::AxisReduction{hl::AxisReduction::Kind::XorSum, {1, count, count}, true, dst, src0, src1});
}
template <class T, bool isReuseSource = false>
void ReduceXorSum(const LocalTensor<T>& dst, const LocalTensor<T>& src0, const LocalTensor<T>& src1, uint32_t count) {
  ReduceXorSum(dst, src0, src1, hl::Stack(), count);
}

enum class CumSumAlgorithm { CUMSUM_ALGORITHM_LINEBYLINE = 0, CUMSUM_ALGORITHM_SKLANSKY };

struct CumSumConfig {
  bool isLastAxis = true;
  bool isReuseSource = false;
  bool outputLastRow = false;
  CumSumAlgorithm algorithm = CumSumAlgorithm::CUMSUM_ALGORITHM_LINEBYLINE;
};
inline constexpr CumSumConfig defaultCumSumConfig = {true, false, true};

struct CumSumInfo {
  uint32_t outter = 0;
  uint32_t inner = 0;
};

template <class T, const CumSumConfig& config = defaultCumSumConfig>
void CumSum(const LocalTensor<T>& dst, const LocalTensor<T>& lastRow, const LocalTensor<T>& src,
            const hl::Temporary& tmp, const CumSumInfo& info) {
  hl::Run("CumSum", tmp,
          hl::RunningSum{{info.outter, info.inner, info.inner},
                         config.isLastAxis,
                         config.algorithm == CumSumAlgorithm::CUMSUM_ALGORITHM_LINEBYLINE,
                         dst,
                         hl::Argument(lastRow).If(config.outputLastRow),
                         src});
}
template <class T, const CumSumConfig& config = defaultCumSumConfig>
void CumSum(const LocalTensor<T>& dst, const LocalTensor<T>& lastRow, const LocalTensor<T>& src,
            const CumSumInfo& info) {
  CumSum<T, config>(dst, lastRow, src, hl::Stack(), info);
}

}  // namespace AscendC
