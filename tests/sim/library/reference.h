// What the kernel in calls.asc uses to set up tensors, and to compare them with double-precision references.
#pragma once

#include <cmath>

#include "../vector/checks.h"

// A function of an index, behind a pointer so that the code that takes one is compiled once.
class Formula {
 public:
  template <class Function>
  __aicore__ Formula(const Function& function)
      : function_(&function),
        call_([](const void* self, uint32_t i) -> double { return (*static_cast<const Function*>(self))(i); }) {}

  __aicore__ double operator()(uint32_t i) const { return call_(function_, i); }

 private:
  const void* function_;
  double (*call_)(const void*, uint32_t);
};

// Multiples of 1/64 from -4 to 4, which a half holds exactly.
__aicore__ inline double Noise(uint32_t i, uint32_t seed = 0) {
  return ((i + 977 * seed) * 2654435761U >> 23) / 64.0 - 4;
}

__aicore__ __attribute__((noinline)) inline double Total(uint32_t count, Formula term) {
  double sum = 0;
  for (uint32_t i = 0; i < count; ++i) sum += term(i);
  return sum;
}

__aicore__ __attribute__((noinline)) inline double Greatest(uint32_t count, Formula term) {
  double most = -INFINITY;
  for (uint32_t i = 0; i < count; ++i) most = term(i) > most ? term(i) : most;
  return most;
}

template <class T>
__aicore__ inline LocalTensor<T> Input(uint32_t slot, uint32_t count, Formula value) {
  return Filled<T>(slot, value, count);
}

// The error is relative, but for values below `floor`.
struct Tolerance {
  double error = 0;
  double floor = 1;
};

template <class T>
inline constexpr Tolerance kRounded = {sizeof(T) == 2 ? 1e-3 : 1e-5};

template <class T>
__aicore__ __attribute__((noinline)) void Expect(Judge& judge, const LocalTensor<T>& tensor, uint32_t count,
                                                 Formula expected, Tolerance tolerance = {},
                                                 uint32_t line = __builtin_LINE()) {
  PipeBarrier<PIPE_ALL>();
  bool holds = true;
  for (uint32_t i = 0; i < count && holds; ++i) {
    const double wanted = expected(i), got = static_cast<double>(tensor.GetValue(i));
    holds = std::isfinite(static_cast<float>(wanted))
                ? std::fabs(got - wanted) <= tolerance.error * std::fmax(std::fabs(wanted), tolerance.floor)
                : got == static_cast<float>(wanted) || (std::isnan(got) && std::isnan(wanted));
    if (!holds)
      AscendC::printf("line %u: element %u is %f, not %f\n", line, i, static_cast<float>(got),
                      static_cast<float>(wanted));
  }
  judge.That(holds, line);
  PipeBarrier<PIPE_ALL>();
}
