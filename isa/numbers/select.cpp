#include "isa/numbers/simd_targets.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "isa/numbers/select.cpp"
#include <hwy/foreach_target.h>

#include "isa/numbers/elementwise.h"
#include "isa/numbers/simd-inl.h"

HWY_BEFORE_NAMESPACE();
namespace ascsim::HWY_NAMESPACE {
namespace {

template <class T>
HWY_INLINE T ElementAt(const void* data, size_t position) {
  T value;
  std::memcpy(&value, static_cast<const uint8_t*>(data) + position * sizeof(T), sizeof value);
  return value;
}

template <class T>
void SelectLanes(void* dst, const uint8_t* bits, const void* a, const void* b, size_t count, unsigned scalars) {
  constexpr hn::ScalableTag<T> kTag;
  constexpr hn::Repartition<uint8_t, decltype(kTag)> kBytes;
  constexpr size_t kStep = hn::MaxLanes(kTag);
  const bool scalarA = scalars & kScalarA, scalarB = scalars & kScalarB;
  const auto load = [&](const void* data, bool isScalar, size_t i) {
    return isScalar ? hn::Set(kTag, ElementAt<T>(data, 0))
                    : hn::BitCast(kTag, hn::LoadU(kBytes, static_cast<const uint8_t*>(data) + i * sizeof(T)));
  };
  auto* out = static_cast<uint8_t*>(dst);
  size_t i = 0;
  for (; i + kStep <= count; i += kStep) {
    uint64_t word = 0;
    std::memcpy(&word, bits + i / 8, CeilDiv(kStep, 8));
    word >>= i % 8;
    const auto mask = hn::LoadMaskBits(kTag, reinterpret_cast<const uint8_t*>(&word));
    const auto chosen = hn::IfThenElse(mask, load(a, scalarA, i), load(b, scalarB, i));
    hn::StoreU(hn::BitCast(kBytes, chosen), kBytes, out + i * sizeof(T));
  }
  for (; i < count; ++i) {
    const T value = (bits[i / 8] >> i % 8 & 1) ? ElementAt<T>(a, scalarA ? 0 : i) : ElementAt<T>(b, scalarB ? 0 : i);
    std::memcpy(out + i * sizeof(T), &value, sizeof value);
  }
}

}  // namespace

void Select(void* dst, const uint8_t* bits, const void* a, const void* b, size_t count, uint32_t elementBytes,
            unsigned scalars) {
  switch (elementBytes) {
    case 1: return SelectLanes<uint8_t>(dst, bits, a, b, count, scalars);
    case 2: return SelectLanes<uint16_t>(dst, bits, a, b, count, scalars);
    case 4: return SelectLanes<uint32_t>(dst, bits, a, b, count, scalars);
    default: return SelectLanes<uint64_t>(dst, bits, a, b, count, scalars);
  }
}

}  // namespace ascsim::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace ascsim {

HWY_EXPORT(Select);

void SelectElements(void* dst, const uint8_t* bits, const void* a, const void* b, size_t count, uint32_t elementBytes,
                    unsigned scalars) {
  HWY_DYNAMIC_DISPATCH(Select)(dst, bits, a, b, count, elementBytes, scalars);
}

}  // namespace ascsim
#endif
