// dst = a + b and the like, over the whole of dst. A comparison covers the whole of the shorter source.
#pragma once

#include "ascendc/vector/arithmetic.h"
#include "ascendc/vector/compare.h"

namespace ascsim {

template <class Compute>
TensorExpression<Compute> Deferred(Compute compute) {
  return {compute};
}

template <class T>
uint32_t ElementsOf(const AscendC::LocalTensor<T>& tensor) {
  return tensor.GetSize();
}

template <class T>
uint32_t BitwiseLanesOf(const AscendC::LocalTensor<T>& tensor) {
  return kEmulatesMasks ? tensor.GetSize() : tensor.GetLength() / sizeof(uint16_t);
}

}  // namespace ascsim

namespace AscendC {

#define ASCSIM_TENSOR_OPERATOR(symbol, Call, count)                                           \
  template <class T>                                                                          \
  auto operator symbol(const LocalTensor<T>& a, const LocalTensor<T>& b) {                    \
    return ascsim::Deferred([=](const LocalTensor<T>& dst) { Call(dst, a, b, count(dst)); }); \
  }
ASCSIM_TENSOR_OPERATOR(+, Add, ascsim::ElementsOf)
ASCSIM_TENSOR_OPERATOR(-, Sub, ascsim::ElementsOf)
ASCSIM_TENSOR_OPERATOR(*, Mul, ascsim::ElementsOf)
ASCSIM_TENSOR_OPERATOR(/, Div, ascsim::ElementsOf)
ASCSIM_TENSOR_OPERATOR(&, And, ascsim::BitwiseLanesOf)
ASCSIM_TENSOR_OPERATOR(|, Or, ascsim::BitwiseLanesOf)
#undef ASCSIM_TENSOR_OPERATOR

#define ASCSIM_TENSOR_COMPARISON(symbol, mode)                                                  \
  template <class T>                                                                            \
  auto operator symbol(const LocalTensor<T>& a, const LocalTensor<T>& b) {                      \
    return ascsim::Deferred([=](const auto& dst) {                                              \
      Compare(dst, a, b, CMPMODE::mode, a.GetSize() < b.GetSize() ? a.GetSize() : b.GetSize()); \
    });                                                                                         \
  }
ASCSIM_TENSOR_COMPARISON(<, LT)
ASCSIM_TENSOR_COMPARISON(>, GT)
ASCSIM_TENSOR_COMPARISON(==, EQ)
ASCSIM_TENSOR_COMPARISON(<=, LE)
ASCSIM_TENSOR_COMPARISON(>=, GE)
ASCSIM_TENSOR_COMPARISON(!=, NE)
#undef ASCSIM_TENSOR_COMPARISON

}  // namespace AscendC
