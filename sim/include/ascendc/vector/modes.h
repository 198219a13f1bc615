// Enumerations and settings that vector calls take, on tensors and on registers.
#pragma once

#include <cstdint>

namespace AscendC {

enum class MaskMode : uint8_t { NORMAL = 0, COUNTER };
enum class CMPMODE : uint8_t { LT = 0, GT, EQ, LE, GE, NE };
enum class SELMODE : uint8_t { VSEL_CMPMASK_SPR = 0, VSEL_TENSOR_SCALAR_MODE, VSEL_TENSOR_TENSOR_MODE };
enum class ReduceType { NONE = -1, SUM = 0, MAX, MIN };
enum class ReduceOrder : uint8_t { ORDER_VALUE_INDEX = 0, ORDER_INDEX_VALUE, ORDER_ONLY_VALUE, ORDER_ONLY_INDEX };

// Which of two tensors stands for a scalar.
struct BinaryConfig {
  int8_t scalarTensorIndex = 1;
};
inline constexpr BinaryConfig DEFAULT_BINARY_CONFIG = {1};
struct BinaryDefaultType {};

enum class ExpAlgo { INTRINSIC = 0, PRECISION_1ULP_FTZ_TRUE, PRECISION_1ULP_FTZ_FALSE };
enum class LnAlgo { INTRINSIC = 0, PRECISION_1ULP_FTZ_TRUE, PRECISION_1ULP_FTZ_FALSE };
enum class LogAlgo { INTRINSIC = 0, PRECISION_1ULP_FTZ_TRUE, PRECISION_1ULP_FTZ_FALSE };
enum class Log2Algo { INTRINSIC = 0, PRECISION_1ULP_FTZ_TRUE, PRECISION_1ULP_FTZ_FALSE };
enum class Log10Algo { INTRINSIC = 0, PRECISION_1ULP_FTZ_TRUE, PRECISION_1ULP_FTZ_FALSE };
enum class ReciprocalAlgo { INTRINSIC = 0, PRECISION_1ULP_FTZ_TRUE, PRECISION_1ULP_FTZ_FALSE };
enum class SqrtAlgo {
  INTRINSIC = 0,
  FAST_INVERSE,
  PRECISION_1ULP_FTZ_TRUE,
  PRECISION_0ULP_FTZ_FALSE,
  PRECISION_1ULP_FTZ_FALSE
};
enum class RsqrtAlgo {
  INTRINSIC = 0,
  FAST_INVERSE,
  PRECISION_1ULP_FTZ_TRUE,
  PRECISION_0ULP_FTZ_FALSE,
  PRECISION_1ULP_FTZ_FALSE
};
enum class DivAlgo {
  INTRINSIC = 0,
  DIFF_COMPENSATION,
  PRECISION_1ULP_FTZ_TRUE,
  PRECISION_0ULP_FTZ_TRUE,
  PRECISION_0ULP_FTZ_FALSE,
  PRECISION_1ULP_FTZ_FALSE
};

}  // namespace AscendC

namespace ascsim {

template <class Algo>
struct AlgoConfig {
  Algo algo = Algo::INTRINSIC;
};

template <class Algo>
constexpr bool KeepsSubnormals(Algo algo) {
  return algo != Algo::INTRINSIC && algo != Algo::PRECISION_1ULP_FTZ_TRUE;
}
constexpr bool KeepsSubnormals(AscendC::DivAlgo algo) { return algo >= AscendC::DivAlgo::PRECISION_0ULP_FTZ_FALSE; }

}  // namespace ascsim

namespace AscendC {

using ExpConfig = ascsim::AlgoConfig<ExpAlgo>;
using LnConfig = ascsim::AlgoConfig<LnAlgo>;
using LogConfig = ascsim::AlgoConfig<LogAlgo>;
using Log2Config = ascsim::AlgoConfig<Log2Algo>;
using Log10Config = ascsim::AlgoConfig<Log10Algo>;
using ReciprocalConfig = ascsim::AlgoConfig<ReciprocalAlgo>;
using SqrtConfig = ascsim::AlgoConfig<SqrtAlgo>;
using RsqrtConfig = ascsim::AlgoConfig<RsqrtAlgo>;
using DivConfig = ascsim::AlgoConfig<DivAlgo>;

inline constexpr ExpConfig DEFAULT_EXP_CONFIG;
inline constexpr LnConfig DEFAULT_LN_CONFIG;
inline constexpr ReciprocalConfig DEFAULT_RECIPROCAL_CONFIG;
inline constexpr SqrtConfig DEFAULT_SQRT_CONFIG;
inline constexpr RsqrtConfig DEFAULT_RSQRT_CONFIG;
inline constexpr DivConfig DEFAULT_DIV_CONFIG;

}  // namespace AscendC
