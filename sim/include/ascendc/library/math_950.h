// The element-wise calls that only the 950 has.
#pragma once

#include "ascendc/library/call.h"

namespace AscendC {

#define ASCSIM_REUSE_CONFIG(Name, NAME) \
  struct Name##Config {                 \
    bool isReuseSource;                 \
  };                                    \
  inline constexpr Name##Config DEFAULT_##NAME##_CONFIG = {false};

#define ASCSIM_LOGIC_OF_ONE(Name, NAME, function)                                                             \
  ASCSIM_REUSE_CONFIG(Name, NAME)                                                                             \
  template <const Name##Config& config = DEFAULT_##NAME##_CONFIG, class T, class U>                           \
  void Name(const LocalTensor<T>& dst, const LocalTensor<U>& src, const hl::Temporary& tmp, uint32_t count) { \
    hl::RunOn950(#Name, tmp, hl::Map{hl::Function::function, count, dst, src});                               \
  }                                                                                                           \
  template <const Name##Config& config = DEFAULT_##NAME##_CONFIG, class T, class U>                           \
  void Name(const LocalTensor<T>& dst, const LocalTensor<U>& src, uint32_t count) {                           \
    Name(dst, src, hl::Stack(), count);                                                                       \
  }

#define ASCSIM_LOGIC_OF_TWO(Name, NAME)                                                                          \
  ASCSIM_REUSE_CONFIG(Name, NAME)                                                                                \
  template <const Name##Config& config = DEFAULT_##NAME##_CONFIG, class T, class U>                              \
  void Name(const LocalTensor<T>& dst, const LocalTensor<U>& src0, const LocalTensor<U>& src1, uint32_t count) { \
    hl::RunOn950(#Name, hl::Stack(), hl::Map{hl::Function::Name, count, dst, src0, src1});                       \
  }

#define ASCSIM_LOGIC_WITH_SCALAR(Name, NAME, function)                                                                 \
  struct Name##Config {                                                                                                \
    bool isReuseSource;                                                                                                \
    int8_t scalarTensorIndex;                                                                                          \
  };                                                                                                                   \
  inline constexpr Name##Config DEFAULT_##NAME##_CONFIG = {false, 1};                                                  \
  template <const Name##Config& config = DEFAULT_##NAME##_CONFIG, class T, class A, class B>                           \
  void Name(const LocalTensor<T>& dst, const A& src0, const B& src1, uint32_t count) {                                 \
    const hl::Argument a = src0, b = src1;                                                                             \
    const bool startsWithScalar = a.IsScalar() || (!b.IsScalar() && config.scalarTensorIndex == 0);                    \
    hl::RunOn950(#Name, hl::Stack(),                                                                                   \
                 hl::Map{hl::Function::function, count, dst, startsWithScalar ? b : a, {}, startsWithScalar ? a : b}); \
  }

ASCSIM_LOGIC_OF_ONE(BitwiseNot, BITWISE_NOT, BitwiseNot)
ASCSIM_LOGIC_OF_ONE(IsInf, IS_INF, IsInf)
ASCSIM_LOGIC_OF_ONE(IsNan, IS_NAN, IsNan)
ASCSIM_LOGIC_OF_ONE(LogicalNot, LOGICAL_NOT, LogicalNot)
ASCSIM_LOGIC_OF_ONE(Rint, RINT, Round)
ASCSIM_LOGIC_OF_TWO(BitwiseAnd, BITWISE_AND)
ASCSIM_LOGIC_OF_TWO(BitwiseOr, BITWISE_OR)
ASCSIM_LOGIC_OF_TWO(BitwiseXor, BITWISE_XOR)
ASCSIM_LOGIC_OF_TWO(LogicalAnd, LOGICAL_AND)
ASCSIM_LOGIC_OF_TWO(LogicalOr, LOGICAL_OR)
ASCSIM_LOGIC_OF_TWO(LogicalXor, LOGICAL_XOR)
// The scalar, which may be the first element of a tensor, goes in the third place.
ASCSIM_LOGIC_WITH_SCALAR(LogicalAnds, LOGICAL_ANDS, LogicalAnd)
ASCSIM_LOGIC_WITH_SCALAR(LogicalOrs, LOGICAL_ORS, LogicalOr)
ASCSIM_REUSE_CONFIG(Clamp, CLAMP)
ASCSIM_REUSE_CONFIG(Fma, FMA)
ASCSIM_REUSE_CONFIG(SinCos, SINCOS)

#undef ASCSIM_LOGIC_OF_ONE
#undef ASCSIM_LOGIC_OF_TWO
#undef ASCSIM_LOGIC_WITH_SCALAR
#undef ASCSIM_REUSE_CONFIG

template <class T, class U>
void IsFinite(const LocalTensor<U>& dst, const LocalTensor<T>& src, uint32_t count) {
  hl::RunOn950("IsFinite", hl::Stack(), hl::Map{hl::Function::IsFinite, count, dst, src});
}

template <const ClampConfig& config = DEFAULT_CLAMP_CONFIG, class T, class Least, class Most>
void Clamp(const LocalTensor<T>& dst, const LocalTensor<T>& src, const Least& least, const Most& most, uint32_t count) {
  hl::RunOn950("Clamp", hl::Stack(), hl::Map{hl::Function::Clamp, count, dst, src, hl::As<T>(least), hl::As<T>(most)});
}

template <class T, class A, class B, class V>
void Where(const LocalTensor<T>& dst, const A& src0, const B& src1, const LocalTensor<V>& condition, uint32_t count) {
  hl::RunOn950("Where", hl::Stack(),
               hl::Map{hl::Function::Where, count, dst, hl::As<T>(src0), hl::As<T>(src1), condition});
}

template <const FmaConfig& config = DEFAULT_FMA_CONFIG, class T>
void Fma(const LocalTensor<T>& dst, const LocalTensor<T>& src0, const LocalTensor<T>& src1, const LocalTensor<T>& src2,
         const hl::Temporary& tmp, uint32_t count) {
  hl::RunOn950("Fma", tmp, hl::Map{hl::Function::Fma, count, dst, src0, src1, src2});
}
template <const FmaConfig& config = DEFAULT_FMA_CONFIG, class T>
void Fma(const LocalTensor<T>& dst, const LocalTensor<T>& src0, const LocalTensor<T>& src1, const LocalTensor<T>& src2,
         uint32_t count) {
  Fma(dst, src0, src1, src2, hl::Stack(), count);
}

template <const SinCosConfig& config = DEFAULT_SINCOS_CONFIG, class T>
void SinCos(const LocalTensor<T>& sine, const LocalTensor<T>& cosine, const LocalTensor<T>& src,
            const hl::Temporary& tmp, uint32_t count) {
  hl::RunOn950("SinCos", tmp, hl::Map{hl::Function::Sin, count, sine, src});
  hl::RunOn950("SinCos", tmp, hl::Map{hl::Function::Cos, count, cosine, src});
}
template <const SinCosConfig& config = DEFAULT_SINCOS_CONFIG, class T>
void SinCos(const LocalTensor<T>& sine, const LocalTensor<T>& cosine, const LocalTensor<T>& src, uint32_t count) {
  SinCos(sine, cosine, src, hl::Stack(), count);
}

inline constexpr uint16_t PHILOX_KEY_SIZE = 2;
inline constexpr uint16_t PHILOX_COUNTER_SIZE = 4;
using PhiloxKey = uint32_t[PHILOX_KEY_SIZE];
using PhiloxCounter = uint32_t[PHILOX_COUNTER_SIZE];

struct PhiloxRandomParams {
  uint32_t stride;
  uint32_t row;
  uint32_t column;
};

template <uint16_t Rounds = 7, class T>
void PhiloxRandom(const LocalTensor<T>& dst, const PhiloxKey& key, const PhiloxCounter& counter,
                  const PhiloxRandomParams& params) {
  static_assert(Rounds == 7 || Rounds == 10, "PhiloxRandom takes 7 or 10 rounds");
  hl::RunOn950("PhiloxRandom", hl::Stack(),
               hl::RandomFill{Rounds,
                              {params.row, params.column, params.stride},
                              {key[0], key[1]},
                              {counter[0], counter[1], counter[2], counter[3]},
                              dst});
}
template <uint16_t Rounds = 7, class T>
void PhiloxRandom(const LocalTensor<T>& dst, const PhiloxKey& key, const PhiloxCounter& counter, uint16_t count) {
  PhiloxRandom<Rounds>(dst, key, counter, PhiloxRandomParams{0, 1, count});
}

}  // namespace AscendC
