#include "isa/numbers/simd_targets.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "isa/numbers/compare.cpp"
#include <hwy/foreach_target.h>

#include <algorithm>

#include "isa/numbers/elementwise.h"
#include "isa/numbers/simd-inl.h"

HWY_BEFORE_NAMESPACE();
namespace ascsim::HWY_NAMESPACE {
namespace {

constexpr size_t kWordLanes = 64;

// One bit for each of 64 elements.
struct Relation {
  uint64_t less = 0;
  uint64_t equal = 0;
};

template <class Tag, class Mask>
HWY_INLINE uint64_t BitsFrom(Tag tag, Mask mask) {
  uint64_t bits = 0;
  hn::StoreMaskBits(tag, mask, reinterpret_cast<uint8_t*>(&bits));
  return bits;
}

// With an infinity given, the elements are the bits of 16-bit floats, which are ordered without widening them.
template <class T, int16_t kInfinityBits>
HWY_INLINE Relation Relate(const T* a, const T* b) {
  constexpr hn::ScalableTag<T> kTag;
  Relation relation;
  for (size_t i = 0; i < kWordLanes; i += hn::MaxLanes(kTag)) {
    auto x = hn::LoadU(kTag, a + i), y = hn::LoadU(kTag, b + i);
    uint64_t unordered = 0;
    if constexpr (kInfinityBits != 0) {
      const auto sizeOfX = hn::And(x, hn::Set(kTag, INT16_MAX)), sizeOfY = hn::And(y, hn::Set(kTag, INT16_MAX));
      unordered = BitsFrom(kTag, hn::Gt(hn::Max(sizeOfX, sizeOfY), hn::Set(kTag, kInfinityBits)));
      x = hn::IfThenElse(hn::Lt(x, hn::Zero(kTag)), hn::Neg(sizeOfX), x);
      y = hn::IfThenElse(hn::Lt(y, hn::Zero(kTag)), hn::Neg(sizeOfY), y);
    }
    relation.less |= (BitsFrom(kTag, hn::Lt(x, y)) & ~unordered) << i;
    relation.equal |= (BitsFrom(kTag, hn::Eq(x, y)) & ~unordered) << i;
  }
  return relation;
}

// Hands out 64 elements at a time: of an array, its padded end, or copies of a scalar.
template <class T>
class Elements {
 public:
  HWY_INLINE Elements(const void* data, bool isScalar) : array_(isScalar ? nullptr : static_cast<const T*>(data)) {
    T value;
    if (isScalar) std::fill_n(own_, kWordLanes, *static_cast<T*>(std::memcpy(&value, data, sizeof value)));
  }
  HWY_INLINE const T* From(size_t first, size_t count) {
    if (array_ == nullptr) return own_;
    if (count == kWordLanes) return array_ + first;
    std::fill_n(own_, kWordLanes, T{});
    return static_cast<T*>(std::memcpy(own_, array_ + first, count * sizeof(T)));
  }

 private:
  const T* array_;
  T own_[kWordLanes];
};

template <class T, int16_t kInfinityBits = 0>
void Compare(uint8_t* bits, const void* a, const void* b, size_t count, Comparison comparison, unsigned scalars) {
  using enum Comparison;
  const bool swapped = comparison == Greater || comparison == GreaterEqual;
  Elements<T> left(swapped ? b : a, scalars & (swapped ? kScalarB : kScalarA));
  Elements<T> right(swapped ? a : b, scalars & (swapped ? kScalarA : kScalarB));
  for (size_t first = 0; first < count; first += kWordLanes) {
    const size_t lanes = std::min(kWordLanes, count - first);
    const auto [less, equal] = Relate<T, kInfinityBits>(left.From(first, lanes), right.From(first, lanes));
    uint64_t word = less | equal;
    if (comparison == Less || comparison == Greater) word = less;
    if (comparison == Equal) word = equal;
    if (comparison == NotEqual) word = ~equal;
    if (lanes == kWordLanes) {
      std::memcpy(bits + first / 8, &word, sizeof word);
    } else {
      word &= (uint64_t{1} << lanes) - 1;
      std::memcpy(bits + first / 8, &word, CeilDiv(lanes, 8));
    }
  }
}

}  // namespace

CompareKernel ComparisonOf(DataType type) {
  switch (type) {
    case DataType::I8: return Compare<int8_t>;
    case DataType::Bool:
    case DataType::U8: return Compare<uint8_t>;
    case DataType::I16: return Compare<int16_t>;
    case DataType::U16: return Compare<uint16_t>;
    case DataType::I32: return Compare<int32_t>;
    case DataType::U32: return Compare<uint32_t>;
    case DataType::I64: return Compare<int64_t>;
    case DataType::U64: return Compare<uint64_t>;
    case DataType::F16: return Compare<int16_t, FormatOf(DataType::F16).largest + 1>;
    case DataType::Bf16: return Compare<int16_t, FormatOf(DataType::Bf16).largest + 1>;
    case DataType::F32: return Compare<float>;
    case DataType::F64: return Compare<double>;
    default: return nullptr;
  }
}

}  // namespace ascsim::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace ascsim {

HWY_EXPORT(ComparisonOf);

CompareKernel FindCompareKernel(DataType type) { return HWY_DYNAMIC_DISPATCH(ComparisonOf)(type); }

}  // namespace ascsim
#endif
