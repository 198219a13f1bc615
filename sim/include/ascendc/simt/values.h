// What warp operations and atomics do with their values.
#pragma once

#include <cstdint>
#include <type_traits>

namespace ascsim::simt {

// An argument that converts to the type which another one has decided.
template <class T>
using Like = std::common_type_t<T>;

template <class T>
uint64_t ToBits(T value) {
  static_assert(sizeof(T) <= sizeof(uint64_t), "this call takes values of at most 8 bytes");
  uint64_t bits = 0;
  __builtin_memcpy(&bits, &value, sizeof value);
  return bits;
}

template <class T>
T FromBits(uint64_t bits) {
  T value;
  __builtin_memcpy(&value, &bits, sizeof value);
  return value;
}

// Integers wrap around.
template <class T>
T Sum(T a, T b) {
  if constexpr (std::is_integral_v<T>) {
    return static_cast<T>(static_cast<uint64_t>(a) + static_cast<uint64_t>(b));
  } else {
    return a + b;
  }
}

// A NaN loses to a number.
template <class T>
T Larger(T a, T b) {
  return a < b || a != a ? b : a;
}
template <class T>
T Smaller(T a, T b) {
  return b < a || a != a ? b : a;
}

}  // namespace ascsim::simt
