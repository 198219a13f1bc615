// SIMD primitives whose results are the same on every target. Highway's own MulAdd, Min, Max and 16-bit float
// conversions are not. Included once for each target: see simd_targets.h.
#if defined(ASCSIM_SIMD_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef ASCSIM_SIMD_INL_H
#undef ASCSIM_SIMD_INL_H
#else
#define ASCSIM_SIMD_INL_H
#endif

#include "isa/numbers/simd_targets.h"

#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace ascsim::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

inline constexpr hn::ScalableTag<float> kF32;
inline constexpr hn::RebindToSigned<decltype(kF32)> kI32;
inline constexpr hn::RebindToUnsigned<decltype(kF32)> kU32;
inline constexpr hn::Rebind<uint16_t, decltype(kF32)> kU16;
inline constexpr size_t kLanes = hn::MaxLanes(kF32);
using Floats = hn::Vec<decltype(kF32)>;

HWY_INLINE Floats Splat(float value) { return hn::Set(kF32, value); }

#if HWY_TARGET == HWY_AVX3 || HWY_TARGET == HWY_AVX2

inline constexpr hn::Rebind<hwy::float16_t, decltype(kF32)> kF16;

HWY_INLINE Floats FusedMulAdd(Floats a, Floats b, Floats c) { return hn::MulAdd(a, b, c); }
HWY_INLINE Floats LoadHalves(const void* src) {
  Floats values = hn::PromoteTo(kF32, hn::LoadU(kF16, static_cast<const hwy::float16_t*>(src)));
  // Hides where they came from. Clang would otherwise compare them as halves, one lane at a time.
  asm("" : "+v"(values.raw));
  return values;
}
HWY_INLINE void StoreHalves(Floats values, void* dst) {
  hn::StoreU(hn::DemoteTo(kF16, values), kF16, static_cast<hwy::float16_t*>(dst));
}

#else

inline Floats FusedMulAdd(Floats a, Floats b, Floats c) {
  float lanes[3][kLanes];
  hn::StoreU(a, kF32, lanes[0]);
  hn::StoreU(b, kF32, lanes[1]);
  hn::StoreU(c, kF32, lanes[2]);
  for (size_t i = 0; i < kLanes; ++i) lanes[0][i] = std::fma(lanes[0][i], lanes[1][i], lanes[2][i]);
  return hn::LoadU(kF32, lanes[0]);
}
HWY_NOINLINE inline Floats LoadHalves(const void* src) {
  uint16_t bits[kLanes];
  float lanes[kLanes];
  std::memcpy(bits, src, sizeof bits);
  for (size_t i = 0; i < kLanes; ++i) lanes[i] = ToFloat(DataType::F16, bits[i]);
  return hn::LoadU(kF32, lanes);
}
HWY_NOINLINE inline void StoreHalves(Floats values, void* dst) {
  uint16_t bits[kLanes];
  float lanes[kLanes];
  hn::StoreU(values, kF32, lanes);
  for (size_t i = 0; i < kLanes; ++i) bits[i] = static_cast<uint16_t>(FromFloat(DataType::F16, lanes[i]));
  std::memcpy(dst, bits, sizeof bits);
}

#endif

// Hosts differ in which NaN an operation returns. The test is on the bits, because the compiler turns a float
// comparison of widened halves into scalar code.
HWY_INLINE Floats WithCanonicalNan(Floats values) {
  const auto bits = hn::BitCast(kI32, values), nan = hn::Set(kI32, 0x7FFF'FFFF);
  return hn::BitCast(kF32, hn::IfThenElse(hn::Gt(hn::And(bits, nan), hn::Set(kI32, 0x7F80'0000)), nan, bits));
}

// kLanes elements of half, bfloat16 or float.
template <DataType kType>
HWY_INLINE Floats LoadFloats(const void* src) {
  if constexpr (kType == DataType::F16) {
    return LoadHalves(src);
  } else if constexpr (kType == DataType::Bf16) {
    const auto bits = hn::PromoteTo(kU32, hn::LoadU(kU16, static_cast<const uint16_t*>(src)));
    return hn::BitCast(kF32, hn::ShiftLeft<16>(bits));
  } else {
    return hn::LoadU(kF32, static_cast<const float*>(src));
  }
}

// Rounds to nearest even, and makes NaNs canonical.
template <DataType kType>
HWY_INLINE void StoreFloats(Floats values, void* dst) {
  if constexpr (kType == DataType::F16) {
    StoreHalves(WithCanonicalNan(values), dst);
  } else if constexpr (kType == DataType::Bf16) {
    const auto bits = hn::BitCast(kU32, values);
    const auto bias = hn::Add(hn::Set(kU32, 0x7FFF), hn::And(hn::ShiftRight<16>(bits), hn::Set(kU32, 1)));
    const auto rounded = hn::IfThenElse(hn::RebindMask(kU32, hn::Eq(values, values)),
                                        hn::ShiftRight<16>(hn::Add(bits, bias)), hn::Set(kU32, 0x7FFF));
    hn::StoreU(hn::DemoteTo(kU16, hn::BitCast(kI32, rounded)), kU16, static_cast<uint16_t*>(dst));
  } else {
    hn::StoreU(WithCanonicalNan(values), kF32, static_cast<float*>(dst));
  }
}

// Copies the first `bytes` of kSize, and touches nothing beyond them in `src` (CopyIn) or `dst` (CopyOut).
template <size_t kSize>
HWY_INLINE void CopyIn(uint8_t (&dst)[kSize], const void* src, size_t bytes) {
#if HWY_TARGET == HWY_AVX3
  const hn::CappedTag<uint8_t, kSize> tag;
  hn::StoreU(hn::MaskedLoad(hn::FirstN(tag, bytes), tag, static_cast<const uint8_t*>(src)), tag, dst);
#else
  std::memset(dst, 0, kSize);
  std::memcpy(dst, src, bytes);
#endif
}

template <size_t kSize>
HWY_INLINE void CopyOut(void* dst, const uint8_t (&src)[kSize], size_t bytes) {
#if HWY_TARGET == HWY_AVX3
  const hn::CappedTag<uint8_t, kSize> tag;
  hn::BlendedStore(hn::LoadU(tag, src), hn::FirstN(tag, bytes), tag, static_cast<uint8_t*>(dst));
#else
  std::memcpy(dst, src, bytes);
#endif
}

// Calls load(pointer) on `count` <= kLanes elements of kBytes from position `first`, padded with zeros.
template <size_t kBytes, class Load>
HWY_INLINE auto LoadPadded(const void* array, size_t first, size_t count, Load load) {
  const uint8_t* src = static_cast<const uint8_t*>(array) + first * kBytes;
  if (count == kLanes) return load(src);
  uint8_t padded[kLanes * kBytes];
  CopyIn(padded, src, count * kBytes);
  return load(padded);
}

template <size_t kBytes, class Store>
HWY_INLINE void StoreTrimmed(void* array, size_t first, size_t count, Store store) {
  uint8_t* dst = static_cast<uint8_t*>(array) + first * kBytes;
  if (count == kLanes) return store(dst);
  uint8_t padded[kLanes * kBytes];
  store(padded);
  CopyOut(dst, padded, count * kBytes);
}

template <DataType kType>
HWY_INLINE Floats LoadFloats(const void* array, size_t first, size_t count) {
  return LoadPadded<BytesOf(kType)>(array, first, count, [](const void* src) { return LoadFloats<kType>(src); });
}

template <DataType kType>
HWY_INLINE void StoreFloats(Floats values, void* array, size_t first, size_t count) {
  StoreTrimmed<BytesOf(kType)>(array, first, count, [&](void* dst) { StoreFloats<kType>(values, dst); });
}

// Calls step(first, lanes) for each whole vector of an array, and for what is left.
template <class Step>
HWY_INLINE void ForEachVector(size_t count, Step step) {
  size_t first = 0;
  for (; first + kLanes <= count; first += kLanes) [[clang::always_inline]]
    step(first, kLanes);
  if (first < count) [[clang::always_inline]]
    step(first, count % kLanes);
}

}  // namespace ascsim::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
