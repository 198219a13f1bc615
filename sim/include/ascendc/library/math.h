// Element-wise mathematics and activations.
#pragma once

#include "ascendc/library/call.h"

namespace AscendC {

enum class AtanAlgo { TAYLOR_EXPANSION = 0, POLYNOMIAL_APPROXIMATION };
struct AtanConfig {
  AtanAlgo algo = AtanAlgo::TAYLOR_EXPANSION;
};

enum class ErfAlgo { PADE_APPROXIMATION = 0, SUBSECTION_POLYNOMIAL_APPROXIMATION };
struct ErfConfig {
  ErfAlgo algo = ErfAlgo::PADE_APPROXIMATION;
};

enum class TanhAlgo { INTRINSIC = 0, SUBSECTION_COMPENSATION };
struct TanhConfig {
  TanhAlgo algo = TanhAlgo::INTRINSIC;
};

enum class PowerAlgo { INTRINSIC = 0, DOUBLE_FLOAT_TECH };
struct PowerConfig {
  PowerAlgo algo = PowerAlgo::INTRINSIC;
};

inline constexpr uint32_t FMOD_ITERATION_NUM_MAX = 11;
enum class FmodAlgo { NORMAL = 0, ITERATION_COMPENSATION };
struct FmodConfig {
  FmodAlgo algo = FmodAlgo::NORMAL;
  uint32_t iterationNum = FMOD_ITERATION_NUM_MAX;
};

inline constexpr AtanConfig defaultAtanConfig;
inline constexpr CosConfig defaultCosConfig;
inline constexpr SinConfig defaultSinConfig;
inline constexpr ErfConfig defaultErfConfig;
inline constexpr TanhConfig DEFAULT_TANH_CONFIG;
inline constexpr PowerConfig defaultPowerConfig;
inline constexpr FmodConfig DEFAULT_FMOD_CONFIG;

// These define both forms of `Name`. After `degree` come any further template parameters.
#define ASCSIM_FUNCTION_OF_ONE(Name, degree, ...) \
  ASCSIM_FORMS_OF_ONE(Name, degree, bool isReuseSource = false, ##__VA_ARGS__)
#define ASCSIM_FORMS_OF_ONE(Name, degree, ...)                                                                   \
  template <class T, __VA_ARGS__>                                                                                \
  void Name(const LocalTensor<T>& dst, const LocalTensor<T>& src, const hl::Temporary& tmp,                      \
            uint32_t count = hl::kWholeTensor) {                                                                 \
    hl::Run(#Name, tmp, hl::Map{hl::Function::Name, hl::CountOf(count, src), dst, src, {}, {}, degree});         \
  }                                                                                                              \
  template <class T, __VA_ARGS__>                                                                                \
  void Name(const LocalTensor<T>& dst, const LocalTensor<T>& src, uint32_t count = hl::kWholeTensor) {           \
    hl::Run(#Name, hl::Stack(), hl::Map{hl::Function::Name, hl::CountOf(count, src), dst, src, {}, {}, degree}); \
  }

#define ASCSIM_FUNCTION_OF_TWO(Name, function, A, B, sized, degree, ...)                                            \
  template <class T, bool isReuseSource = false, ##__VA_ARGS__>                                                     \
  void Name(const LocalTensor<T>& dst, const A& a, const B& b, const hl::Temporary& tmp,                            \
            uint32_t count = hl::kWholeTensor) {                                                                    \
    hl::Run(#Name, tmp, hl::Map{hl::Function::function, hl::CountOf(count, sized), dst, a, b, {}, degree});         \
  }                                                                                                                 \
  template <class T, bool isReuseSource = false, ##__VA_ARGS__>                                                     \
  void Name(const LocalTensor<T>& dst, const A& a, const B& b, uint32_t count = hl::kWholeTensor) {                 \
    hl::Run(#Name, hl::Stack(), hl::Map{hl::Function::function, hl::CountOf(count, sized), dst, a, b, {}, degree}); \
  }

ASCSIM_FUNCTION_OF_ONE(Acos, 0)
ASCSIM_FUNCTION_OF_ONE(Acosh, 0)
ASCSIM_FUNCTION_OF_ONE(Asin, 0)
ASCSIM_FUNCTION_OF_ONE(Asinh, 0)
ASCSIM_FUNCTION_OF_ONE(Atan, 0, const AtanConfig& config = defaultAtanConfig)
ASCSIM_FUNCTION_OF_ONE(Atanh, 0)
ASCSIM_FUNCTION_OF_ONE(Ceil, 0)
ASCSIM_FUNCTION_OF_ONE(Cos, config.algo == CosAlgo::RADIAN_REDUCTION, const CosConfig& config = defaultCosConfig)
ASCSIM_FUNCTION_OF_ONE(Cosh, 0)
ASCSIM_FUNCTION_OF_ONE(Digamma, 0)
ASCSIM_FUNCTION_OF_ONE(Erf, 0, const ErfConfig& config = defaultErfConfig)
ASCSIM_FUNCTION_OF_ONE(Erfc, 0)
ASCSIM_FUNCTION_OF_ONE(Floor, 0)
ASCSIM_FUNCTION_OF_ONE(Frac, 0)
ASCSIM_FUNCTION_OF_ONE(Lgamma, 0)
ASCSIM_FUNCTION_OF_ONE(Log, 0)
ASCSIM_FUNCTION_OF_ONE(Log10, 0)
ASCSIM_FUNCTION_OF_ONE(Log2, 0)
ASCSIM_FUNCTION_OF_ONE(Round, 0)
ASCSIM_FUNCTION_OF_ONE(Sigmoid, 0)
ASCSIM_FUNCTION_OF_ONE(Sign, 0)
ASCSIM_FUNCTION_OF_ONE(Sin, config.algo == SinAlgo::RADIAN_REDUCTION, const SinConfig& config = defaultSinConfig)
ASCSIM_FUNCTION_OF_ONE(Sinh, 0)
ASCSIM_FUNCTION_OF_ONE(Tan, 0)
ASCSIM_FUNCTION_OF_ONE(Tanh, config.algo != TanhAlgo::INTRINSIC, const TanhConfig& config = DEFAULT_TANH_CONFIG)
ASCSIM_FUNCTION_OF_ONE(Trunc, 0)
ASCSIM_FORMS_OF_ONE(FasterGelu, highPrecision, bool highPrecision = false, bool highPerformance = false)
ASCSIM_FORMS_OF_ONE(FasterGeluV2, highPrecision, bool highPrecision = false, bool highPerformance = false)
ASCSIM_FORMS_OF_ONE(Gelu, highPrecision, bool highPrecision = false, bool highPerformance = false)

ASCSIM_FUNCTION_OF_TWO(Fmod, Fmod, LocalTensor<T>, LocalTensor<T>, a,
                       config.algo == FmodAlgo::NORMAL ? 2 : config.iterationNum,
                       const FmodConfig& config = DEFAULT_FMOD_CONFIG)
ASCSIM_FUNCTION_OF_TWO(GeGLU, GeGLU, LocalTensor<T>, LocalTensor<T>, a, 0)
ASCSIM_FUNCTION_OF_TWO(Hypot, Hypot, LocalTensor<T>, LocalTensor<T>, a, 0)
ASCSIM_FUNCTION_OF_TWO(Power, Power, LocalTensor<T>, LocalTensor<T>, a, 0, const PowerConfig& = defaultPowerConfig)
ASCSIM_FUNCTION_OF_TWO(Power, Power, LocalTensor<T>, PrimT<T>, a, 0, const PowerConfig& = defaultPowerConfig)
ASCSIM_FUNCTION_OF_TWO(Power, Power, PrimT<T>, LocalTensor<T>, b, 0, const PowerConfig& = defaultPowerConfig)
ASCSIM_FUNCTION_OF_TWO(ReGlu, ReGlu, LocalTensor<T>, LocalTensor<T>, a, 0)
ASCSIM_FUNCTION_OF_TWO(Xor, BitwiseXor, LocalTensor<T>, LocalTensor<T>, a, 0)

#undef ASCSIM_FORMS_OF_ONE
#undef ASCSIM_FUNCTION_OF_ONE
#undef ASCSIM_FUNCTION_OF_TWO

template <class T, uint8_t taylorExpandLevel, bool isReuseSource = false>
void Exp(const LocalTensor<T>& dst, const LocalTensor<T>& src, const hl::Temporary& tmp, uint32_t count) {
  hl::Run("Exp", tmp, hl::Map{hl::Function::Exp, count, dst, src, {}, {}, taylorExpandLevel});
}
template <class T, uint8_t taylorExpandLevel, bool isReuseSource = false>
void Exp(const LocalTensor<T>& dst, const LocalTensor<T>& src, uint32_t count) {
  Exp<T, taylorExpandLevel>(dst, src, hl::Stack(), count);
}

template <class T, class U, bool isReuseSource = false>
void Axpy(const LocalTensor<T>& dst, const LocalTensor<U>& src, PrimT<U> scalar, const hl::Temporary& tmp,
          uint32_t count) {
  hl::Run("Axpy", tmp, hl::Map{hl::Function::Axpy, count, dst, src, scalar, dst});
}

template <class T, bool isReuseSource = false>
void ClampMax(const LocalTensor<T>& dst, const LocalTensor<T>& src, const hl::Temporary& tmp, PrimT<T> most,
              uint32_t count) {
  hl::Run("ClampMax", tmp, hl::Map{hl::Function::Clamp, count, dst, src, {}, most});
}
template <class T, bool isReuseSource = false>
void ClampMax(const LocalTensor<T>& dst, const LocalTensor<T>& src, PrimT<T> most, uint32_t count) {
  ClampMax(dst, src, hl::Stack(), most, count);
}

template <class T, bool isReuseSource = false>
void ClampMin(const LocalTensor<T>& dst, const LocalTensor<T>& src, const hl::Temporary& tmp, PrimT<T> least,
              uint32_t count) {
  hl::Run("ClampMin", tmp, hl::Map{hl::Function::Clamp, count, dst, src, least});
}
template <class T, bool isReuseSource = false>
void ClampMin(const LocalTensor<T>& dst, const LocalTensor<T>& src, PrimT<T> least, uint32_t count) {
  ClampMin(dst, src, hl::Stack(), least, count);
}

template <class T, bool isReuseSource = false>
void Swish(const LocalTensor<T>& dst, const LocalTensor<T>& src, uint32_t count, PrimT<T> beta) {
  hl::Run("Swish", {}, hl::Map{hl::Function::Swish, count, dst, src, beta});
}

template <class T, bool isReuseSource = false>
void Silu(const LocalTensor<T>& dst, const LocalTensor<T>& src, uint32_t count) {
  hl::Run("Silu", {}, hl::Map{hl::Function::Swish, count, dst, src, 1.0F});
}

template <class T, bool isReuseSource = false>
void SwiGLU(const LocalTensor<T>& dst, const LocalTensor<T>& src0, const LocalTensor<T>& src1, float beta,
            const hl::Temporary& tmp, uint32_t count = hl::kWholeTensor) {
  hl::Run("SwiGLU", tmp, hl::Map{hl::Function::SwiGLU, hl::CountOf(count, src0), dst, src0, src1, beta});
}
template <class T, bool isReuseSource = false>
void SwiGLU(const LocalTensor<T>& dst, const LocalTensor<T>& src0, const LocalTensor<T>& src1, float beta,
            uint32_t count = hl::kWholeTensor) {
  SwiGLU(dst, src0, src1, beta, hl::Stack(), count);
}

template <class T>
void Arange(const LocalTensor<T>& dst, PrimT<T> first, PrimT<T> step, int32_t count) {
  hl::Run("Arange", {}, hl::Map{hl::Function::Arange, static_cast<uint32_t>(count), dst, first, step});
}
template <class T>
void ArithProgression(const LocalTensor<T>& dst, PrimT<T> first, PrimT<T> step, int32_t count) {
  Arange(dst, first, step, count);
}

}  // namespace AscendC
