// `dst = a + b` and the like, which work on the whole of `dst`, or for a comparison on the whole of `a`.
#pragma once

#include "ascendc/tensor.h"
#include "ascendc/vector/vector.h"

#define ASCSIM_TENSOR_OPERATOR(symbol, Function, ...)                                                              \
  template <class T>                                                                                               \
  auto operator symbol(const LocalTensor<T>& a, const LocalTensor<T>& b) {                                         \
    const auto compute = [a, b](const auto& dst) { Function(dst, a, b, ##__VA_ARGS__, ascsim::CountOf(dst, a)); }; \
    return ascsim::TensorExpression<decltype(compute)>{compute};                                                   \
  }

namespace ascsim {

template <class T, class U>
uint32_t CountOf(const AscendC::LocalTensor<T>& dst, const AscendC::LocalTensor<U>& src) {
  return std::is_same_v<T, U> ? dst.GetSize() : src.GetSize();
}

}  // namespace ascsim

namespace AscendC {

ASCSIM_TENSOR_OPERATOR(+, Add)
ASCSIM_TENSOR_OPERATOR(-, Sub)
ASCSIM_TENSOR_OPERATOR(*, Mul)
ASCSIM_TENSOR_OPERATOR(/, Div)
ASCSIM_TENSOR_OPERATOR(&, And)
ASCSIM_TENSOR_OPERATOR(|, Or)
ASCSIM_TENSOR_OPERATOR(<, Compare, CMPMODE::LT)
ASCSIM_TENSOR_OPERATOR(>, Compare, CMPMODE::GT)
ASCSIM_TENSOR_OPERATOR(<=, Compare, CMPMODE::LE)
ASCSIM_TENSOR_OPERATOR(>=, Compare, CMPMODE::GE)
ASCSIM_TENSOR_OPERATOR(==, Compare, CMPMODE::EQ)
ASCSIM_TENSOR_OPERATOR(!=, Compare, CMPMODE::NE)

}  // namespace AscendC

#undef ASCSIM_TENSOR_OPERATOR
