// Integer helpers of the scalar unit.
#pragma once

#include <cstdint>
#include <type_traits>

#ifndef likely
#define likely(condition) __builtin_expect(static_cast<bool>(condition), true)
#endif
#ifndef unlikely
#define unlikely(condition) __builtin_expect(static_cast<bool>(condition), false)
#endif

namespace AscendC {

template <int kBit>
int64_t GetBitCount(uint64_t value) {
  static_assert(kBit == 0 || kBit == 1, "a bit is 0 or 1");
  return __builtin_popcountll(kBit ? value : ~value);
}

// The position of the lowest such bit, or -1.
template <int kBit>
int64_t GetSFFValue(uint64_t value) {
  static_assert(kBit == 0 || kBit == 1, "a bit is 0 or 1");
  return __builtin_ffsll(static_cast<int64_t>(kBit ? value : ~value)) - 1;
}

inline int64_t CountLeadingZero(uint64_t value) { return value == 0 ? 64 : __builtin_clzll(value); }
inline int64_t CountBitsCntSameAsSignBit(int64_t value) {
  return value == 0 || value == -1 ? -1 : __builtin_clrsbll(value);
}

// Earlier names of the same calls.
template <int kBit>
int64_t ScalarGetCountOfValue(uint64_t value) {
  return GetBitCount<kBit>(value);
}
template <int kBit>
int64_t ScalarGetSFFValue(uint64_t value) {
  return GetSFFValue<kBit>(value);
}
inline int64_t ScalarCountLeadingZero(uint64_t value) { return CountLeadingZero(value); }

constexpr int32_t CeilDivision(int32_t value, int32_t divisor) {
  return divisor == 0 ? 0 : (value + divisor - 1) / divisor;
}
constexpr uint32_t DivCeil(uint32_t value, uint32_t divisor) { return (value + divisor - 1) / divisor; }
constexpr uint32_t Ceil(uint32_t value, uint32_t divisor) { return DivCeil(value, divisor); }
constexpr uint32_t ConstCeil(uint32_t value, uint32_t divisor) { return DivCeil(value, divisor); }
constexpr uint32_t AlignUp(uint32_t value, uint32_t multiple) { return DivCeil(value, multiple) * multiple; }

// The two numbers with which Simt::UintDiv divides by `divisor`, after Granlund and Montgomery.
template <class T>
constexpr void GetUintDivMagicAndShift(T& magic, T& shift, std::common_type_t<T> divisor) {
  static_assert(std::is_unsigned_v<T> && sizeof(T) >= 4, "the divisor is uint32_t or uint64_t");
  shift = divisor <= 1 ? 0 : 64 - __builtin_clzll(divisor - 1);
  const __uint128_t excess = (__uint128_t{1} << shift) - divisor;
  magic = static_cast<T>((excess << 8 * sizeof(T)) / divisor + 1);
}

}  // namespace AscendC
