// AscendC::Std, the vendor's subset of the standard library, and the older traits beside it. Kernels run on the host
// here, so most of it is the real thing.
#pragma once

#include <cstddef>
#include <cstdint>
#include <tuple>
#include <type_traits>
#include <utility>

#include "ascendc/number_types.h"

namespace AscendC {
namespace Std {

using std::add_const, std::add_const_t, std::add_cv, std::add_cv_t, std::add_volatile, std::add_volatile_t;
using std::add_lvalue_reference, std::add_lvalue_reference_t, std::add_rvalue_reference, std::add_rvalue_reference_t;
using std::add_pointer, std::add_pointer_t, std::remove_pointer, std::remove_pointer_t;
using std::bool_constant, std::false_type, std::true_type;
using std::conditional, std::conditional_t, std::decay, std::decay_t, std::enable_if, std::enable_if_t;
using std::declval, std::forward, std::move;
using std::forward_as_tuple, std::get, std::ignore, std::make_tuple, std::tie;
using std::index_sequence, std::index_sequence_for, std::integer_sequence, std::make_index_sequence;
using std::is_array, std::is_array_v, std::is_class, std::is_class_v, std::is_union, std::is_union_v;
using std::is_base_of, std::is_base_of_v, std::is_convertible, std::is_convertible_v, std::is_same, std::is_same_v;
using std::is_const, std::is_const_v, std::is_function, std::is_function_v, std::is_void, std::is_void_v;
using std::is_lvalue_reference, std::is_lvalue_reference_v, std::is_rvalue_reference, std::is_rvalue_reference_v;
using std::is_pointer, std::is_pointer_v, std::is_unsigned, std::is_unsigned_v;
using std::is_reference, std::is_reference_v, std::remove_reference, std::remove_reference_t;
using std::remove_const, std::remove_const_t, std::remove_cv, std::remove_cv_t, std::void_t;
using std::remove_extent, std::remove_extent_t, std::remove_volatile, std::remove_volatile_t;
using std::tuple, std::tuple_element, std::tuple_element_t, std::tuple_size, std::tuple_size_v;

template <class T>
using remove_cvref = std::remove_cv<std::remove_reference_t<T>>;
template <class T>
using remove_cvref_t = typename remove_cvref<T>::type;

template <class T, T... kValues>
using IntegerSequence = integer_sequence<T, kValues...>;
template <class T, T kCount>
using MakeIntegerSequence = std::make_integer_sequence<T, kCount>;
using ignore_t = remove_cvref_t<decltype(ignore)>;

template <class T, class U>
using IsSame = is_same<T, U>;

template <class T, class... Candidates>
inline constexpr bool is_one_of_v = (std::is_same_v<T, Candidates> || ...);
template <class T, class... Candidates>
using is_one_of = bool_constant<is_one_of_v<T, Candidates...>>;

template <class T, T kValue, T... kCandidates>
using is_one_of_value = bool_constant<((kValue == kCandidates) || ...)>;

template <class T>
inline constexpr bool is_floating_point_v =
    std::is_floating_point_v<T> || is_one_of_v<std::remove_cv_t<T>, half, bfloat16_t>;
template <class T>
using is_floating_point = bool_constant<is_floating_point_v<T>>;

template <class T>
struct is_tuple : false_type {};
template <class... Elements>
struct is_tuple<tuple<Elements...>> : true_type {};
template <class T>
struct is_tuple<const T> : is_tuple<T> {};
template <class T>
inline constexpr bool is_tuple_v = is_tuple<T>::value;

using ignore_t = std::remove_const_t<decltype(std::ignore)>;
template <class T, T... kValues>
using IntegerSequence = std::integer_sequence<T, kValues...>;

// A type of its own, so that arithmetic on two of them gives another.
template <class T, T kValue>
struct integral_constant : std::integral_constant<T, kValue> {
  using type = integral_constant;
};
template <size_t kValue>
using Int = integral_constant<size_t, kValue>;

#define ASCSIM_INT_OPERATOR(op)                             \
  template <size_t kA, size_t kB>                           \
  constexpr Int<(kA op kB)> operator op(Int<kA>, Int<kB>) { \
    return {};                                              \
  }
ASCSIM_INT_OPERATOR(+)
ASCSIM_INT_OPERATOR(-)
ASCSIM_INT_OPERATOR(*)
ASCSIM_INT_OPERATOR(/)
ASCSIM_INT_OPERATOR(%)
#undef ASCSIM_INT_OPERATOR

template <class T>
struct is_integral : std::is_integral<T> {};
template <class T>
struct is_integral<const T> : is_integral<T> {};
template <class T, T kValue>
struct is_integral<integral_constant<T, kValue>> : true_type {};
template <class T>
inline constexpr bool is_integral_v = is_integral<T>::value;
template <auto kValue, class T>
struct is_constant : false_type {};
template <auto kValue, class T, T kHeld>
struct is_constant<kValue, integral_constant<T, kHeld>> : bool_constant<kValue == kHeld> {};

template <class T, class U>
constexpr auto min(const T& a, const U& b) {
  using Common = std::common_type_t<decltype(+a), decltype(+b)>;
  using Result = conditional_t<is_same_v<T, U>, T, Common>;
  return static_cast<Common>(a) < static_cast<Common>(b) ? static_cast<Result>(a) : static_cast<Result>(b);
}

template <class T, class U>
constexpr auto max(const T& a, const U& b) {
  using Result = decltype(min(a, b));
  return static_cast<Result>(a) > static_cast<Result>(b) ? static_cast<Result>(a) : static_cast<Result>(b);
}

template <class T>
constexpr T abs(T value) {
  return value < 0 ? static_cast<T>(-value) : static_cast<T>(value + 0);
}

template <class T>
T sqrt(T value) {
  return static_cast<T>(__builtin_sqrt(static_cast<double>(value)));
}

template <class T, class U>
constexpr auto divide(T value, U divisor) {
  return value / divisor;
}
template <class T, class U>
constexpr auto ceil_division(T value, U divisor) {
  return divisor == 0 ? 0 : (value + divisor - 1) / divisor;
}

template <class T, class U>
constexpr auto ceil_div(T value, U divisor) {
  return ceil_division(value, divisor);
}

template <class T, class U>
constexpr auto ceil_align(T value, U multiple) {
  return ceil_division(value, multiple) * multiple;
}

}  // namespace Std

template <class T, class U>
using IsSameType = std::is_same<T, U>;
template <bool kCondition, class Then, class Else>
using Conditional = std::conditional<kCondition, Then, Else>;
using FalseType = std::false_type;
using TrueType = std::true_type;

template <class T, class... Supported>
constexpr bool SupportType() {
  return Std::is_one_of_v<T, Supported...>;
}

}  // namespace AscendC

// The vendor's compiler has these two built in. As packs, they lose to any that a program brings along.
template <class... Two, std::enable_if_t<sizeof...(Two) == 2, int> = 0>
constexpr auto min(const Two&... values) {
  return AscendC::Std::min(values...);
}

template <class... Two, std::enable_if_t<sizeof...(Two) == 2, int> = 0>
constexpr auto max(const Two&... values) {
  return AscendC::Std::max(values...);
}
