// The integer functions of SIMT code. min and max are in ascendc/std.h, since all device code has them.
#pragma once

#include "ascendc/simt/math/results.h"
#include "ascendc/std.h"

namespace ascsim::simt {

// Holds any sum or product of two T.
template <class T>
using Wide = std::conditional_t<sizeof(T) <= 4, std::conditional_t<std::is_signed_v<T>, int64_t, uint64_t>,
                                std::conditional_t<std::is_signed_v<T>, __int128_t, __uint128_t>>;

// The bits of an integer after the usual promotions: 32 or 64 of them.
template <class T>
constexpr auto BitsIn(T x) {
  return static_cast<std::conditional_t<sizeof(T) <= 4, uint32_t, uint64_t>>(x);
}

template <class T>
T Simple(T result) {
  return Charged<MathCost::Simple>(result);
}

template <class T>
T HighProduct(T x, T y) {
  return Simple(static_cast<T>(Wide<T>{x} * y >> 8 * sizeof(T)));
}

template <class T>
T Average(T x, T y, bool roundsUp) {
  return Simple(static_cast<T>((Wide<T>{x} + y + roundsUp) >> 1));
}

template <class T>
T Greater(T x, T y) {
  return Simple(AscendC::Std::max(x, y));
}

template <class T>
T Lesser(T x, T y) {
  return Simple(AscendC::Std::min(x, y));
}

inline uint64_t Magnitude(int64_t x) { return Simple(ExactNumber::OfSigned(x).significand); }
constexpr int64_t SignedLow24(int x) { return ((x & 0xFF'FFFF) ^ 0x80'0000) - 0x80'0000; }

}  // namespace ascsim::simt

ASCSIM_DEVICE_OVERLOAD long labs(long x) { return static_cast<long>(ascsim::simt::Magnitude(x)); }
ASCSIM_DEVICE_OVERLOAD long long llabs(long long x) { return labs(x); }
ASCSIM_DEVICE_OVERLOAD unsigned umax(unsigned x, unsigned y) { return ascsim::simt::Greater(x, y); }
ASCSIM_DEVICE_OVERLOAD unsigned umin(unsigned x, unsigned y) { return ascsim::simt::Lesser(x, y); }
ASCSIM_DEVICE_OVERLOAD long long llmax(long long x, long long y) { return ascsim::simt::Greater(x, y); }
ASCSIM_DEVICE_OVERLOAD long long llmin(long long x, long long y) { return ascsim::simt::Lesser(x, y); }
ASCSIM_DEVICE_OVERLOAD unsigned long long ullmax(unsigned long long x, unsigned long long y) {
  return ascsim::simt::Greater(x, y);
}
ASCSIM_DEVICE_OVERLOAD unsigned long long ullmin(unsigned long long x, unsigned long long y) {
  return ascsim::simt::Lesser(x, y);
}

inline int __mulhi(int x, int y) { return ascsim::simt::HighProduct(x, y); }
inline unsigned __umulhi(unsigned x, unsigned y) { return ascsim::simt::HighProduct(x, y); }
inline long long __mul64hi(long long x, long long y) { return ascsim::simt::HighProduct(x, y); }
inline unsigned long long __umul64hi(unsigned long long x, unsigned long long y) {
  return ascsim::simt::HighProduct(x, y);
}
inline long long __mul_i32toi64(int x, int y) { return ascsim::simt::Simple(int64_t{x} * y); }
inline unsigned long long __mul_i32toi64(unsigned x, unsigned y) { return ascsim::simt::Simple(uint64_t{x} * y); }
inline unsigned __umul24(unsigned x, unsigned y) { return ascsim::simt::Simple((x & 0xFF'FFFF) * (y & 0xFF'FFFF)); }

inline int __mul24(int x, int y) {
  using namespace ascsim::simt;
  return Simple(static_cast<int>(SignedLow24(x) * SignedLow24(y)));
}

inline int __hadd(int x, int y) { return ascsim::simt::Average(x, y, false); }
inline int __rhadd(int x, int y) { return ascsim::simt::Average(x, y, true); }
inline unsigned __uhadd(unsigned x, unsigned y) { return ascsim::simt::Average(x, y, false); }
inline unsigned __urhadd(unsigned x, unsigned y) { return ascsim::simt::Average(x, y, true); }
inline unsigned __sad(int x, int y, unsigned z) { return ascsim::simt::Magnitude(int64_t{x} - y) + z; }
inline unsigned __usad(unsigned x, unsigned y, unsigned z) { return ascsim::simt::Magnitude(int64_t{x} - y) + z; }

template <class T>
auto __brev(T x) {
  using namespace ascsim::simt;
  const auto bits = BitsIn(x);
  return Simple(static_cast<decltype(BitsIn(x))>(__builtin_bitreverse64(bits) >> (64 - 8 * sizeof(bits))));
}

template <class T>
int __clz(T x) {
  const auto bits = ascsim::simt::BitsIn(x);
  return ascsim::simt::Simple(__builtin_clzg(bits, static_cast<int>(8 * sizeof(bits))));
}

template <class T>
int __ffs(T x) {
  return ascsim::simt::Simple(__builtin_ctzg(ascsim::simt::BitsIn(x), -1) + 1);
}

template <class T>
int __popc(T x) {
  return ascsim::simt::Simple(__builtin_popcountll(ascsim::simt::BitsIn(x)));
}

// Each of the four low hexadecimal digits of `selectors` picks one of the eight bytes of x and y.
inline unsigned __byte_perm(unsigned x, unsigned y, unsigned selectors) {
  const uint64_t bytes = uint64_t{y} << 32 | x;
  unsigned result = 0;
  for (int i = 0; i < 4; ++i) result |= (bytes >> 8 * (selectors >> 4 * i & 7) & 0xFF) << 8 * i;
  return ascsim::simt::Simple(result);
}
