// GELU and a softmax over rows, on tiles of floats.
#pragma once

#include <cmath>

#include "measure.h"

namespace bench {

constexpr uint32_t kRowLength = 512;
constexpr uint32_t kTileRows = 16;
constexpr uint32_t kTile = kTileRows * kRowLength;

// GELU is x / (1 + exp(kLinear * (x + kCubic * x^3))).
constexpr float kLinear = -1.5957691F;
constexpr float kCubic = 0.044715F;

inline bool IsNear(double value, double expected) { return std::abs(value - expected) <= 1e-5 * std::abs(expected); }

// These check the last tile, of results from the samples.
template <class Array>
bool IsGelu(const Array& y, size_t count) {
  for (size_t i = count - kTile; i < count; ++i) {
    const double x = Sample(i);
    if (!IsNear(y[i], x / (1 + std::exp(kLinear * (x + kCubic * x * x * x))))) return false;
  }
  return true;
}

template <class Array>
bool IsSoftmax(const Array& y, size_t count) {
  for (size_t row = count - kTile; row < count; row += kRowLength) {
    double sum = 0;
    for (size_t i = row; i < row + kRowLength; ++i) sum += std::exp(Sample(i));
    for (size_t i = row; i < row + kRowLength; ++i) {
      if (!IsNear(y[i], std::exp(Sample(i)) / sum)) return false;
    }
  }
  return true;
}

}  // namespace bench
