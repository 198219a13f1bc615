#include "isa/numbers/float_format.h"
#include "isa/numbers/lanewise.h"

namespace ascsim {
namespace {

// Orders the bits of a 16-bit float without widening them.
template <DataType kType>
struct Ordered16 {
  int16_t bits;

  int16_t Magnitude() const { return static_cast<int16_t>(bits & 0x7FFF); }
  int16_t Rank() const { return static_cast<int16_t>(bits < 0 ? -Magnitude() : Magnitude()); }
  bool IsNumber() const { return Magnitude() <= static_cast<int16_t>(FormatOf(kType).largest + 1); }
  bool Orders(Ordered16 other) const { return IsNumber() && other.IsNumber(); }
  bool operator<(Ordered16 other) const { return Orders(other) && Rank() < other.Rank(); }
  bool operator==(Ordered16 other) const { return Orders(other) && Rank() == other.Rank(); }
};

// Eight bytes of 0 or 1 as eight bits.
uint8_t PackBits(const uint8_t* flags) {
  uint64_t word = 0;
  std::memcpy(&word, flags, sizeof word);
  return static_cast<uint8_t>(word * 0x0102'0408'1020'4080 >> 56);
}

template <class T>
void Compare(uint8_t* bits, const void* a, const void* b, size_t count, Comparison comparison, unsigned scalars) {
  using enum Comparison;
  constexpr size_t kStep = 32;
  LaneBuffer<T, kStep> x(a, scalars & kScalarA), y(b, scalars & kScalarB);
  const bool swapped = comparison == Greater || comparison == GreaterEqual;
  const auto& left = swapped ? y : x;
  const auto& right = swapped ? x : y;
  const uint8_t ifLess = comparison != Equal && comparison != NotEqual;
  const uint8_t ifEqual = comparison != Less && comparison != Greater;
  const uint8_t inverted = comparison == NotEqual;

  for (size_t first = 0; first < count; first += kStep) {
    const size_t lanes = std::min(kStep, count - first);
    if (lanes == kStep) {
      x.Load(first, kStep);
      y.Load(first, kStep);
    } else {
      x.Load(first, lanes);
      y.Load(first, lanes);
    }
    uint8_t flags[kStep];
    for (size_t i = 0; i < kStep; ++i) {
      flags[i] = (((left[i] < right[i]) & ifLess) | ((left[i] == right[i]) & ifEqual)) ^ inverted;
    }
    if (lanes < kStep) std::fill(flags + lanes, flags + kStep, 0);
    for (size_t i = 0; i < lanes; i += 8) bits[(first + i) / 8] = PackBits(flags + i);
  }
}

}  // namespace

CompareKernel FindCompareKernel(DataType type) {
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
    case DataType::F16: return Compare<Ordered16<DataType::F16>>;
    case DataType::Bf16: return Compare<Ordered16<DataType::Bf16>>;
    case DataType::F32: return Compare<float>;
    case DataType::F64: return Compare<double>;
    default: return nullptr;
  }
}

}  // namespace ascsim
