// What the API needs to know about a tensor's element type.
#pragma once

#include <cstdint>
#include <type_traits>

#include "ascendc/number_types.h"

namespace ascsim {

template <class T, class = void>
struct ElementOf {
  using Type = T;
  static constexpr bool kIsTrait = false;
};

template <class Trait>
struct ElementOf<Trait, std::void_t<typename Trait::LiteType>> {
  using Type = typename Trait::LiteType;
  static constexpr bool kIsTrait = true;
};

// A tensor counts these in halves of a byte.
template <class T>
inline constexpr bool kIsHalfByte =
    std::is_same_v<T, int4b_t> || std::is_same_v<T, fp4x2_e2m1_t> || std::is_same_v<T, fp4x2_e1m2_t>;

// half, bfloat16_t and the smaller floats.
template <class T, class = void>
inline constexpr bool kIsFloatClass = false;
template <class T>
inline constexpr bool kIsFloatClass<T, std::void_t<decltype(T::kDataType)>> =
    T::kDataType >= DataType::F4E2M1 && T::kDataType <= DataType::Bf16;

template <class T>
constexpr uint64_t BytesOfElements(uint64_t count) {
  using Element = typename ElementOf<T>::Type;
  return kIsHalfByte<Element> ? count / 2 : count * sizeof(Element);
}

template <class T>
constexpr uint64_t ElementsInBytes(uint64_t bytes) {
  using Element = typename ElementOf<T>::Type;
  return kIsHalfByte<Element> ? bytes * 2 : bytes / sizeof(Element);
}

}  // namespace ascsim

namespace AscendC {

// The element type of a tensor whose argument is either that type or a TensorTrait.
template <class T>
using PrimT = typename ascsim::ElementOf<T>::Type;

template <class T>
struct SizeOfBits {
  static constexpr uint32_t value = ascsim::kIsHalfByte<T> ? 4 : 8 * sizeof(T);
};

}  // namespace AscendC
