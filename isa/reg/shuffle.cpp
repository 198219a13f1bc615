#include "isa/reg/shuffle.h"

#include <algorithm>
#include <cstring>
#include <tuple>
#include <unordered_map>
#include <utility>

#include "isa/numbers/elementwise.h"

namespace ascsim::reg {
namespace {

template <size_t kBytes>
using Word =
    std::tuple_element_t<std::countr_zero(kBytes), std::tuple<uint8_t, uint16_t, uint32_t, uint64_t, __uint128_t>>;

// Taking each group as one wide integer lets the compiler vectorise these loops.
template <class T, class Group>
void MoveGroups(Shuffle shuffle, uint32_t part, T* __restrict result, const T* a, const T* b) {
  constexpr uint32_t kGroups = kVectorBytes / sizeof(Group);
  constexpr uint32_t kBits = 8 * sizeof(T);
  if (shuffle == Shuffle::Pick) {
    for (const T* source : {a, b}) {
      const auto* groups = reinterpret_cast<const Group*>(source);
      for (uint32_t i = 0; i < kGroups; ++i) *result++ = static_cast<T>(groups[i] >> part * kBits);
    }
    std::fill_n(result, kVectorBytes / sizeof(T) - 2 * kGroups, T{0});
    return;
  }
  const uint32_t shift = shuffle == Shuffle::Place ? part * kBits : 0;
  const T* slice = shuffle == Shuffle::Place ? a : a + part * kGroups;
  auto* groups = reinterpret_cast<Group*>(result);
  for (uint32_t i = 0; i < kGroups; ++i) groups[i] = static_cast<Group>(Group{slice[i]} << shift);
}

template <class T>
void Zip(uint32_t half, T* __restrict result, const T* a, const T* b) {
  constexpr uint32_t kPairs = kVectorBytes / sizeof(T) / 2;
  for (size_t i = 0, first = half * kPairs; i < kPairs; ++i) {
    result[2 * i] = a[first + i];
    result[2 * i + 1] = b[first + i];
  }
}

template <class T>
void MoveElements(Form form, T* __restrict result, const T* a, const T* b) {
  constexpr uint32_t kLanes = kVectorBytes / sizeof(T);
  constexpr uint32_t kBlockLanes = kBlockBytes / sizeof(T);
  const uint32_t factor = form.amount;
  switch (const auto shuffle = static_cast<Shuffle>(form.mode)) {
    case Shuffle::Broadcast: std::fill_n(result, kLanes, T{a[form.part]}); break;
    case Shuffle::Tile:
      for (uint32_t i = 0; i < kLanes; i += kBlockLanes)
        std::copy_n(a + form.part * kBlockLanes, kBlockLanes, result + i);
      break;
    case Shuffle::Repeat:
      if (factor == 2) return Zip(form.part, result, a, a);
      for (uint32_t i = 0, count = kLanes / factor; i < count; ++i) {
        std::fill_n(result + i * factor, factor, T{a[form.part * count + i]});
      }
      break;
    case Shuffle::Zip: Zip(form.part, result, a, b); break;
    default:
      if (factor == 2) return MoveGroups<T, Word<2 * sizeof(T)>>(shuffle, form.part, result, a, b);
      if constexpr (sizeof(T) == 1) MoveGroups<T, uint32_t>(shuffle, form.part, result, a, b);
  }
}

// Where each byte of a result comes from, found by shuffling registers that hold their own positions.
struct Routes {
  explicit Routes(Form form) {
    Register positions, ones, twos;
    for (uint32_t i = 0; i < kVectorBytes; ++i) positions.As<uint8_t>()[i] = static_cast<uint8_t>(i);
    std::memset(&ones, 1, sizeof ones);
    std::memset(&twos, 2, sizeof twos);
    ShuffleBytes(form, position, positions, positions);
    ShuffleBytes(form, source, ones, twos);
  }

  Register position;
  Register source;  // 1 for a, 2 for b, 0 for a zero.

  // Loops ask the same thing again and again.
  Bits lastResult;
  std::array<Bits, 2> lastSources;
};

Routes& RoutesOf(Form form) {
  thread_local std::unordered_map<uint64_t, Routes> known;
  form.code = Code::Shuffle;
  form.flags = kNoFlags;
  return known.try_emplace(std::bit_cast<uint64_t>(form), form).first->second;
}

}  // namespace

void ShuffleBytes(Form form, Register& result, const Register& a, const Register& b) {
  const auto move = [&]<class T>(T) { MoveElements(form, result.As<T>(), a.As<T>(), b.As<T>()); };
  switch (WidthOf(form.type)) {
    case 1: return move(uint8_t{});
    case 2: return move(uint16_t{});
    case 4: return move(uint32_t{});
    default: return move(uint64_t{});
  }
}

Bits ShuffleBits(Form form, const Bits& a, const Bits& b) {
  constexpr uint8_t kSet = 1, kClear = 0;
  Register bytesOfA, bytesOfB, moved;
  SelectElements(&bytesOfA, a.Bytes(), &kSet, &kClear, kVectorBytes, 1, kScalarA | kScalarB);
  SelectElements(&bytesOfB, b.Bytes(), &kSet, &kClear, kVectorBytes, 1, kScalarA | kScalarB);
  ShuffleBytes(form, moved, bytesOfA, bytesOfB);
  Bits result;
  FindCompareKernel(DataType::U8)(result.Bytes(), &moved, &kSet, kVectorBytes, Comparison::Equal, kScalarB);
  return result;
}

std::array<Bits, 2> SourcesOf(Form form, const Bits& result) {
  Routes& routes = RoutesOf(form);
  if (std::exchange(routes.lastResult, result) == result) return routes.lastSources;
  routes.lastSources = {};
  for (uint32_t i = 0; i < kVectorBytes; ++i) {
    const uint8_t source = routes.source.As<uint8_t>()[i];
    if (source != 0) routes.lastSources[source - 1].Set(routes.position.As<uint8_t>()[i], result[i]);
  }
  return routes.lastSources;
}

}  // namespace ascsim::reg
