// Loops for operations written on one element at a time, in a form that the compiler turns into baseline SIMD.
#pragma once

#include <algorithm>
#include <cstring>

#include "isa/numbers/elementwise.h"

namespace ascsim {

// Holds the next few elements of an array, or copies of a scalar. Working on copies makes dst == src safe.
template <class T, size_t kCount>
class LaneBuffer {
 public:
  LaneBuffer(const void* data, bool isScalar) : array_(isScalar ? nullptr : static_cast<const std::byte*>(data)) {
    T value{};
    if (isScalar) std::memcpy(&value, data, sizeof value);
    std::fill_n(lanes_, kCount, value);
  }

  void Load(size_t first, size_t count) {
    if (array_ != nullptr) std::memcpy(lanes_, array_ + first * sizeof(T), count * sizeof(T));
  }
  T operator[](size_t lane) const { return lanes_[lane]; }

 private:
  const std::byte* array_;
  T lanes_[kCount];
};

template <class T, unsigned kSources, T (*kApply)(T, T, T)>
void LanewiseKernel(void* dst, const void* a, const void* b, const void* c, size_t count, unsigned scalars) {
  constexpr size_t kStep = kBlockBytes / sizeof(T);
  LaneBuffer<T, kStep> x(a, scalars & kScalarA);
  LaneBuffer<T, kStep> y(kSources >= 2 ? b : nullptr, kSources >= 2 && (scalars & kScalarB));
  LaneBuffer<T, kStep> z(kSources >= 3 ? c : nullptr, kSources >= 3 && (scalars & kScalarC));
  const auto step = [&](size_t first, size_t lanes) __attribute__((always_inline)) {
    T results[kStep];
    x.Load(first, lanes);
    y.Load(first, lanes);
    z.Load(first, lanes);
    for (size_t i = 0; i < lanes; ++i) results[i] = kApply(x[i], y[i], z[i]);
    std::memcpy(static_cast<std::byte*>(dst) + first * sizeof(T), results, lanes * sizeof(T));
  };
  size_t first = 0;
  for (; first + kStep <= count; first += kStep) step(first, kStep);
  for (; first < count; ++first) step(first, 1);
}

}  // namespace ascsim
