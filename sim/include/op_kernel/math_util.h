// Rounding of sizes, which the toolkit gives to the operators that ship with it.
#pragma once

#include <cstdint>

namespace Ops::Base {

template <class T>
constexpr T FloorDiv(T value, T unit) {
  return static_cast<T>(value / unit);
}

template <class T>
constexpr T CeilDiv(T value, T unit) {
  return static_cast<T>(value / unit + (value % unit > 0));
}

template <class T>
constexpr T FloorAlign(T value, T unit) {
  return static_cast<T>(FloorDiv(value, unit) * unit);
}

template <class T>
constexpr T CeilAlign(T value, T unit) {
  return static_cast<T>(CeilDiv(value, unit) * unit);
}

}  // namespace Ops::Base
