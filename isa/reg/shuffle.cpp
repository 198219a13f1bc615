#include "isa/reg/shuffle.h"

#include <algorithm>
#include <cstring>
#include <unordered_map>

namespace ascsim::reg {
namespace {

// A constant factor lets the compiler vectorise these loops.
template <class T, uint32_t kFactor>
void MoveGroups(Shuffle shuffle, uint32_t part, T* __restrict result, const T* a, const T* b) {
  constexpr uint32_t kGroups = kVectorBytes / sizeof(T) / kFactor;
  if (shuffle == Shuffle::Pick) {
    for (uint32_t i = 0; i < kGroups; ++i) result[i] = a[i * kFactor + part];
    for (uint32_t i = 0; i < kGroups; ++i) result[kGroups + i] = b[i * kFactor + part];
    std::fill(result + 2 * kGroups, result + kFactor * kGroups, T{0});
    return;
  }
  const uint32_t position = shuffle == Shuffle::Place ? part : 0;
  const T* slice = shuffle == Shuffle::Place ? a : a + part * kGroups;
  for (uint32_t i = 0; i < kGroups; ++i) {
    for (uint32_t k = 0; k < kFactor; ++k) result[i * kFactor + k] = k == position ? slice[i] : T{0};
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
      for (uint32_t i = 0, count = kLanes / factor; i < count; ++i) {
        std::fill_n(result + i * factor, factor, T{a[form.part * count + i]});
      }
      break;
    case Shuffle::Zip:
      for (uint32_t i = 0, first = form.part * kLanes / 2; i < kLanes / 2; ++i) {
        result[2 * i] = a[first + i];
        result[2 * i + 1] = b[first + i];
      }
      break;
    default: (factor == 2 ? MoveGroups<T, 2> : MoveGroups<T, 4>)(shuffle, form.part, result, a, b);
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

  template <class Visit>
  void ForEach(Visit visit) const {
    for (uint32_t i = 0; i < kVectorBytes; ++i) {
      if (const uint8_t which = source.As<uint8_t>()[i]) visit(i, which - 1, position.As<uint8_t>()[i]);
    }
  }

  Register position;
  Register source;  // 1 for a, 2 for b, 0 for a zero.

  // Loops ask the same thing again and again. Both start out true, as zeros map to zeros.
  struct Answer {
    std::array<Bits, 2> sources;
    Bits result;
  } forward, backward;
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
  Routes& routes = RoutesOf(form);
  Routes::Answer& last = routes.forward;
  if (last.sources[0] != a || last.sources[1] != b) {
    last = {{a, b}, {}};
    routes.ForEach([&](uint32_t to, int source, uint32_t from) { last.result.Set(to, last.sources[source][from]); });
  }
  return last.result;
}

std::array<Bits, 2> SourcesOf(Form form, const Bits& result) {
  Routes& routes = RoutesOf(form);
  Routes::Answer& last = routes.backward;
  if (last.result != result) {
    last = {{}, result};
    routes.ForEach([&](uint32_t to, int source, uint32_t from) { last.sources[source].Set(from, result[to]); });
  }
  return last.sources;
}

}  // namespace ascsim::reg
