#pragma once

#include <bit>
#include <cstring>
#include <utility>

#include "isa/footprint.h"
#include "models/mapping.h"

namespace ascsim {

// One bit for each byte of a local memory.
class ByteSet {
 public:
  explicit ByteSet(uint32_t size) : words_(size / 64 + 1), reaches_(size / kBlockBytes + 1) {}

  // Whether an earlier HasAll or Add shows that the set has these bytes.
  [[gnu::always_inline]] bool IsKnown(Interval bytes) const {
    return reaches_[bytes.begin / kBlockBytes] >= generation_ + bytes.end;
  }
  [[gnu::always_inline]] bool HasAll(Interval bytes) const { return IsKnown(bytes) || Scan(bytes); }
  // Whether it has everything from the first byte of a local footprint to the last, if that is quick to tell.
  bool HasHullOf(const Footprint& footprint) const {
    constexpr uint64_t kScannedPerRun = 1024;
    const Interval hull = footprint.Hull(), bytes = {OffsetOf(hull.begin), OffsetOf(hull.end)};
    return IsKnown(bytes) || (bytes.Size() <= kScannedPerRun * footprint.shape.Runs() && Scan(bytes));
  }
  [[gnu::always_inline]] void Add(Interval bytes) {
    if (!IsKnown(bytes)) Insert(bytes);
  }
  void Remove(Address offset) {
    words_[offset / 64] &= ~(uint64_t{1} << offset % 64);
    ForgetReaches();
  }
  void Clear() {
    // Even an empty memset is slow on a page that was never touched.
    if (usedWords_ == 0) return;
    std::memset(words_.Data(), 0, std::exchange(usedWords_, 0) * sizeof(uint64_t));
    ForgetReaches();
  }

  // Visits the stretches of `bytes` that are not in the set.
  template <class Visit>
  void ForEachGap(Interval bytes, Visit visit) const {
    for (Address begin = Find(bytes, false); begin < bytes.end;) {
      const Address end = Find({begin, bytes.end}, true);
      visit(Interval{begin, end});
      begin = Find({end, bytes.end}, false);
    }
  }

 private:
  [[gnu::noinline]] bool Scan(Interval bytes) const {
    if (!AllBits(bytes)) return false;
    NoteReach(bytes);
    return true;
  }
  [[gnu::noinline]] void Insert(Interval bytes) {
    ForEachWord(bytes, [](uint64_t& word, uint64_t mask) { word |= mask; });
    usedWords_ = std::max<size_t>(usedWords_, bytes.end / 64 + 1);
    NoteReach(bytes);
  }
  bool AllBits(Interval bytes) const {
    uint64_t missing = 0;
    ForEachWord(bytes, [&](uint64_t& word, uint64_t mask) { missing |= ~word & mask; });
    return missing == 0;
  }
  // The bytes must be in the set.
  void NoteReach(Interval bytes) const {
    const Address block = bytes.begin / kBlockBytes;
    if (bytes.begin % kBlockBytes != 0 && !AllBits({block * kBlockBytes, bytes.begin})) return;
    reaches_[block] = generation_ + bytes.end;
    hasReaches_ = true;
  }
  void ForgetReaches() {
    if (std::exchange(hasReaches_, false)) generation_ += uint64_t{1} << 32;
  }

  // The first of the bytes that is, or is not, in the set; their end if there is none.
  Address Find(Interval bytes, bool member) const {
    for (Address at = bytes.begin; at < bytes.end; at = RoundUp(at + 1, 64)) {
      const uint64_t candidates = (member ? words_[at / 64] : ~words_[at / 64]) >> at % 64;
      if (candidates != 0) return std::min(at + std::countr_zero(candidates), bytes.end);
    }
    return bytes.end;
  }

  template <class Visit>
  [[gnu::always_inline]] void ForEachWord(Interval bytes, Visit visit) const {
    constexpr uint64_t kAll = ~uint64_t{0};
    uint64_t* const first = &words_[bytes.begin / 64];
    uint64_t* const last = &words_[(bytes.end - 1) / 64];
    const uint64_t head = kAll << bytes.begin % 64;
    const uint64_t tail = kAll >> (63 - (bytes.end - 1) % 64);
    if (first == last) [[likely]]
      return visit(*first, head & tail);
    visit(*first, head);
    for (uint64_t* word = first + 1; word != last; ++word) visit(*word, kAll);
    visit(*last, tail);
  }

  Mapping<uint64_t> words_;
  size_t usedWords_ = 0;
  // Spares a tile its bits: the set holds everything from the start of each block up to its reach, less `generation_`.
  Mapping<uint64_t> reaches_;
  uint64_t generation_ = 0;
  mutable bool hasReaches_ = false;
};

}  // namespace ascsim
