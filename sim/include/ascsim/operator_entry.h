// What the vendor's framework puts before an operator's source. A source generated from a manifest includes it, and
// defines TILING_KEY_VAR and ASCSIM_TILING_STRUCT.
#pragma once

#include <type_traits>

#include "ascendc/operator_names.h"
#include "ascendc/template_arguments.h"
#include "ascendc/tiling_macros.h"
#include "ascsim/operator_launch.h"
#include "kernel_operator.h"
#include "kernel_tiling/kernel_tiling.h"
#include "register/tilingdata_base.h"

// Last, because these macros take the names of enumerators.
#include "ascendc/type_code_macros.h"

// The device's compiler builds these in. As templates, they give way to the C library's.
template <class T>
T sqrt(T value) {
  return static_cast<T>(__builtin_sqrt(value));
}

template <class T, std::enable_if_t<std::is_integral_v<T>, int> = 0>
auto abs(T value) {
  return value < 0 ? -value : +value;
}

namespace ascsim {

struct NoTiling {};

// An address in GM, for any pointer parameter. A tiling struct that is passed by value is loaded from there.
struct EntryArgument {
  template <class T>
  operator T*() const {
    return reinterpret_cast<T*>(address);
  }
  template <class T, std::enable_if_t<std::is_class_v<T>, int> = 0>
  operator T() const {
    return LoadTiling<T>(address);
  }

  uint8_t* address;
};

// Whether a `Part` lies at the start of a `Whole`: as itself, a base or a first member, at any depth.
template <class Whole, class Part, class = void>
inline constexpr bool kStartsWith = std::is_base_of_v<Part, Whole>;
template <class Whole, class Part>
inline constexpr bool kStartsWith<Whole, Part, std::void_t<decltype(Whole{std::declval<Part>()})>> = true;

// For decltype.
template <size_t kIndex, class... Parameters>
std::decay_t<__type_pack_element<kIndex, Parameters...>> ParameterOf(void (*entry)(Parameters...));

template <class T>
constexpr DataType FieldType() {
  if constexpr (std::is_enum_v<T>) {
    return FieldType<std::underlying_type_t<T>>();
  } else if constexpr (std::is_integral_v<T> && !std::is_same_v<T, bool>) {
    // The integer types stand in order of size, the signed one first.
    return static_cast<DataType>(Index(DataType::I8) + 2 * __builtin_ctz(sizeof(T)) + std::is_unsigned_v<T>);
  } else {
    return kDataTypeOf<T>;
  }
}

template <class Member, class Field = std::remove_reference_t<Member>>
constexpr FieldLayout LayoutOfField(size_t offset) {
  using Element = std::remove_cv_t<std::remove_all_extents_t<Field>>;
  return {offset, FieldType<Element>(), std::is_array_v<Field> ? sizeof(Field) / sizeof(Element) : 0};
}

}  // namespace ascsim

#pragma clang diagnostic ignored "-Winvalid-offsetof"
#define ASCSIM_FIELD(Struct, path) \
  ascsim::LayoutOfField<decltype(std::declval<Struct&>().path)>(__builtin_offsetof(Struct, path))

#define ASCSIM_KERNEL_TYPE(type) __attribute__((annotate("ascsim.type", ::ascsim::TaskType<type>::kValue)))
