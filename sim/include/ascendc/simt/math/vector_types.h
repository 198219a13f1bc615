// The short vector types of SIMT code, such as float4 and half2, and the functions that make them.
#pragma once

#include "ascendc/number_types.h"

namespace ascsim::simt {

// Vectors of two and four elements are aligned to their size.
template <class T, int kCount>
struct ShortVector;

template <class T>
struct alignas(2 * sizeof(T)) ShortVector<T, 2> {
  T x, y;
};

template <class T>
struct ShortVector<T, 3> {
  T x, y, z;
};

template <class T>
struct alignas(4 * sizeof(T)) ShortVector<T, 4> {
  T x, y, z, w;
};

template <class T>
using Pair = ShortVector<T, 2>;

// The compiler driver turns to clang's own vectors for a source that declares, say, int4 again as one of those.
#ifdef ASCSIM_CLANG_VECTORS
template <class T>
using Quad = T __attribute__((ext_vector_type(4)));
#else
template <class T>
using Quad = ShortVector<T, 4>;
#endif

// The arithmetic operators work element by element, on two vectors or on a vector and a scalar.
template <class Operation, class T, int kCount>
constexpr ShortVector<T, kCount> EachElement(Operation operation, ShortVector<T, kCount> a, ShortVector<T, kCount> b) {
  a.x = static_cast<T>(operation(a.x, b.x));
  a.y = static_cast<T>(operation(a.y, b.y));
  if constexpr (kCount > 2) a.z = static_cast<T>(operation(a.z, b.z));
  if constexpr (kCount > 3) a.w = static_cast<T>(operation(a.w, b.w));
  return a;
}

template <class T, int kCount>
constexpr ShortVector<T, kCount> Repeated(T value) {
  return EachElement([value](T, T) { return value; }, ShortVector<T, kCount>{}, {});
}

#define ASCSIM_VECTOR_OPERATOR(op)                                                                   \
  template <class T, int kCount>                                                                     \
  constexpr ShortVector<T, kCount> operator op(ShortVector<T, kCount> a, ShortVector<T, kCount> b) { \
    return EachElement([](T left, T right) { return left op right; }, a, b);                         \
  }                                                                                                  \
  template <class T, int kCount>                                                                     \
  constexpr ShortVector<T, kCount> operator op(ShortVector<T, kCount> a, std::common_type_t<T> b) {  \
    return a op Repeated<T, kCount>(b);                                                              \
  }                                                                                                  \
  template <class T, int kCount>                                                                     \
  constexpr ShortVector<T, kCount> operator op(std::common_type_t<T> a, ShortVector<T, kCount> b) {  \
    return Repeated<T, kCount>(a) op b;                                                              \
  }                                                                                                  \
  template <class T, int kCount, class Other>                                                        \
  constexpr ShortVector<T, kCount>& operator op##=(ShortVector<T, kCount>& a, Other b) {             \
    return a = a op b;                                                                               \
  }
ASCSIM_VECTOR_OPERATOR(+)
ASCSIM_VECTOR_OPERATOR(-)
ASCSIM_VECTOR_OPERATOR(*)
ASCSIM_VECTOR_OPERATOR(/)
#undef ASCSIM_VECTOR_OPERATOR

template <class T, int kCount>
constexpr ShortVector<T, kCount> operator-(ShortVector<T, kCount> a) {
  return EachElement([](T value, T) { return -value; }, a, a);
}

}  // namespace ascsim::simt

#define ASCSIM_SHORT_VECTORS(name, T)                                   \
  using name##2 = ascsim::simt::ShortVector<T, 2>;                      \
  using name##3 = ascsim::simt::ShortVector<T, 3>;                      \
  using name##4 = ascsim::simt::Quad<T>;                                \
  constexpr name##2 make_##name##2(T x, T y) { return {x, y}; }         \
  constexpr name##3 make_##name##3(T x, T y, T z) { return {x, y, z}; } \
  constexpr name##4 make_##name##4(T x, T y, T z, T w) { return name##4 {x, y, z, w}; }
ASCSIM_SHORT_VECTORS(char, signed char)
ASCSIM_SHORT_VECTORS(uchar, unsigned char)
ASCSIM_SHORT_VECTORS(short, short)
ASCSIM_SHORT_VECTORS(ushort, unsigned short)
ASCSIM_SHORT_VECTORS(int, int)
ASCSIM_SHORT_VECTORS(uint, unsigned)
ASCSIM_SHORT_VECTORS(long, long)
ASCSIM_SHORT_VECTORS(ulong, unsigned long)
ASCSIM_SHORT_VECTORS(longlong, long long)
ASCSIM_SHORT_VECTORS(ulonglong, unsigned long long)
ASCSIM_SHORT_VECTORS(float, float)
#undef ASCSIM_SHORT_VECTORS

using half2 = ascsim::simt::Pair<half>;
using bfloat16x2_t = ascsim::simt::Pair<bfloat16_t>;
using hifloat8x2_t = ascsim::simt::Pair<hifloat8_t>;
using float8_e4m3x2_t = ascsim::simt::Pair<float8_e4m3_t>;
using float8_e5m2x2_t = ascsim::simt::Pair<float8_e5m2_t>;

constexpr half2 make_half2(half x, half y) { return {x, y}; }
constexpr bfloat16x2_t make_bfloat162(bfloat16_t x, bfloat16_t y) { return {x, y}; }
