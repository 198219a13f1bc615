// What the kernel in calls.asc uses to set up tensors and judge them.
#pragma once

#include "kernel_operator.h"

using namespace AscendC;

inline constexpr uint32_t kLength = 320;  // Five repeats of floats; two and a half of halves.
inline constexpr uint32_t kSlotBytes = 8192;

// Whole numbers from -8 to 8, in an order that depends on the seed.
__aicore__ inline float Small(uint32_t i, uint32_t seed) {
  return static_cast<float>((i * i * 7 + i * (seed + 3) + seed) % 17) - 8;
}

template <class T>
__aicore__ inline LocalTensor<T> Slot(uint32_t slot) {
  return LocalTensor<uint8_t>(TPosition::VECCALC, slot * kSlotBytes, kSlotBytes).ReinterpretCast<T>();
}

template <class T, class Value>
__aicore__ __attribute__((noinline)) LocalTensor<T> Filled(uint32_t slot, Value value, uint32_t count = kLength) {
  PipeBarrier<PIPE_ALL>();
  const LocalTensor<T> tensor = Slot<T>(slot);
  for (uint32_t i = 0; i < count; ++i) tensor.SetValue(i, static_cast<T>(value(i)));
  PipeBarrier<PIPE_ALL>();
  return tensor;
}

// Counts the checks in result[0], and leaves the line of the first that fails in result[1].
class Judge {
 public:
  __aicore__ explicit Judge(GM_ADDR result) { result_.SetGlobalBuffer(reinterpret_cast<__gm__ uint32_t*>(result), 2); }

  __aicore__ __attribute__((noinline)) void That(bool holds, uint32_t line = __builtin_LINE()) {
    result_.SetValue(0, result_.GetValue(0) + 1);
    if (!holds && result_.GetValue(1) == 0) result_.SetValue(1, line);
  }

  template <class T, class Expected>
  __aicore__ __attribute__((noinline)) void Each(const LocalTensor<T>& tensor, uint32_t count, Expected expected,
                                                 float tolerance = 0, uint32_t line = __builtin_LINE()) {
    PipeBarrier<PIPE_ALL>();
    bool holds = true;
#pragma clang loop unroll(disable)
    for (uint32_t i = 0; i < count; ++i) {
      const auto wanted = static_cast<float>(expected(i)), got = static_cast<float>(tensor.GetValue(i));
      holds = holds && (got == wanted || __builtin_fabsf(got - wanted) <= tolerance * __builtin_fabsf(wanted));
    }
    That(holds, line);
    PipeBarrier<PIPE_ALL>();
  }

 private:
  GlobalTensor<uint32_t> result_;
};
