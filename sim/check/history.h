// Who last wrote and read each byte of a local memory, as a list of segments whose bytes share their history.
// A tile that is always accessed whole is one segment, whatever its size; a write merges all that it covers.
#pragma once

#include <bit>
#include <deque>
#include <vector>

#include "models/mapping.h"
#include "sim/check/record.h"

namespace ascsim {

// What a repeated access needs lies in its first 32 B.
struct alignas(64) Segment {
  Address end = ~Address{0};
  Record latest = {};      // Epoch 0 if there is no record at all.
  bool isSettled = false;  // `latest` is a write, or a read that came after every write.
  Segment* next = nullptr;
  std::vector<Record> earlier;

  template <class Visit>
  [[gnu::always_inline]] void ForEachRecord(Visit visit) {
    for (Record& record : earlier) visit(record);
    if (latest.epoch != 0) visit(latest);
  }
};

// Finds segments by their first byte in constant time.
class FlatIndex {
 public:
  explicit FlatIndex(uint32_t size)
      : blocks_((size / kBlockBytes + 8) | 8), starts_(size / 64 + 1), segments_(blocks_ * kBlockBytes) {}

  Segment* StartingAt(Address offset) const { return Slot(offset); }
  Segment* Holding(Address offset) const {
    size_t word = offset / 64;
    uint64_t below = starts_[word] & ~uint64_t{0} >> (63 - offset % 64);
    while (below == 0) below = starts_[--word];
    return Slot(word * 64 + std::bit_width(below) - 1);
  }
  // Following the list would wait for each segment in turn.
  void Prefetch(Interval run) const {
    for (size_t word = run.begin / 64; word < run.end / 64; ++word) {
      for (uint64_t bits = starts_[word]; bits != 0; bits &= bits - 1)
        __builtin_prefetch(Slot(word * 64 + std::countr_zero(bits)));
    }
  }
  void Insert(Address offset, Segment* segment) {
    starts_[offset / 64] |= uint64_t{1} << offset % 64;
    Slot(offset) = segment;
  }
  void Erase(Address offset) {
    starts_[offset / 64] &= ~(uint64_t{1} << offset % 64);
    Slot(offset) = nullptr;
  }

 private:
  // Most segments start a block. Keeping those together spares the host's cache, and the rest is rarely touched.
  Segment*& Slot(Address offset) const { return segments_[offset % kBlockBytes * blocks_ + offset / kBlockBytes]; }

  size_t blocks_;  // A little more than there are, so that the planes fall into different sets of that cache.
  Mapping<uint64_t> starts_;
  Mapping<Segment*> segments_;
};

class History {
 public:
  explicit History(uint32_t size) : index_(size) { index_.Insert(0, &segments_.front()); }

  // The latest record, if the run is one settled segment.
  [[gnu::always_inline]] Record* Settled(Interval run) const {
    Segment* segment = index_.StartingAt(run.begin);
    return segment != nullptr && segment->end == run.end && segment->isSettled ? &segment->latest : nullptr;
  }

  // Calls `meet(record, bytes)` for every earlier access to the run that conflicts with `access`, then remembers it.
  // `meet` returns whether the two are ordered.
  template <class Meet>
  [[gnu::always_inline]] void Add(Interval run, const Record& access, Meet meet) {
    Segment* first = index_.StartingAt(run.begin);
    if (first == nullptr || first->end != run.end) [[unlikely]]
      first = CutAround(run, first);
    const AccessMode mode = access.mode;
    if (mode == AccessMode::Write || mode == AccessMode::Update) {
      ForEachSegment(first, run, [&](Segment& segment, Interval bytes) __attribute__((always_inline)) {
        segment.ForEachRecord([&](const Record& record) __attribute__((always_inline)) { meet(record, bytes); });
      });
      while (first->end != run.end) [[unlikely]]
        AbsorbNext(*first);
      first->earlier.clear();
      first->latest = access;
      first->isSettled = true;
      return;
    }
    // Reads do not conflict with reads, nor atomics with atomics; those are also the accesses that accumulate.
    ForEachSegment(first, run, [&](Segment& segment, Interval bytes) __attribute__((always_inline)) {
      Record* own = nullptr;
      bool isOrdered = true;
      segment.ForEachRecord([&](Record& record) __attribute__((always_inline)) {
        if (record.mode != mode) {
          isOrdered &= meet(record, bytes);
        } else if (record.SameAgent(access)) {
          own = &record;
        }
      });
      if (own != nullptr && own->epoch > access.epoch) return;
      if (own != nullptr) {
        *own = segment.latest;
      } else if (segment.latest.epoch != 0) {
        segment.earlier.push_back(segment.latest);
      }
      segment.latest = access;
      segment.isSettled = isOrdered && mode == AccessMode::Read;
    });
  }

  // Calls `visit(record, bytes)` for every remembered access to the run.
  template <class Visit>
  void ForEach(Interval run, Visit visit) {
    if (run.IsEmpty()) return;
    ForEachSegment(index_.Holding(run.begin), run, [&](Segment& segment, Interval bytes) {
      segment.ForEachRecord([&](Record& record) { visit(record, bytes.Intersect(run)); });
    });
  }

  void Clear() {
    Segment& first = segments_.front();
    while (first.next != nullptr) AbsorbNext(first);
    first = {};
  }

 private:
  template <class Visit>
  [[gnu::always_inline]] static void ForEachSegment(Segment* segment, Interval run, Visit visit) {
    for (Address begin = run.begin;; begin = segment->end, segment = segment->next) {
      visit(*segment, Interval{begin, segment->end});
      if (segment->end >= run.end) [[likely]]
        return;
    }
  }

  // Makes segments begin and end where the run does, and returns the first, which the caller may have found already.
  [[gnu::noinline]] Segment* CutAround(Interval run, Segment* first) {
    if (first == nullptr) first = Split(*index_.Holding(run.begin), run.begin);
    Segment* last = first;
    if (first->end < run.end) {
      index_.Prefetch(run);
      last = index_.Holding(run.end - 1);
    }
    if (last->end != run.end) Split(*last, run.end);
    return first;
  }

  // Returns the upper part.
  Segment* Split(Segment& lower, Address at) {
    if (spare_.empty()) spare_.push_back(&segments_.emplace_back());
    Segment* const upper = spare_.back();
    spare_.pop_back();
    *upper = lower;
    lower.end = at;
    lower.next = upper;
    index_.Insert(at, upper);
    return upper;
  }

  [[gnu::noinline]] void AbsorbNext(Segment& lower) {
    Segment* const upper = lower.next;
    index_.Erase(lower.end);
    lower.end = upper->end;
    lower.next = upper->next;
    spare_.push_back(upper);
  }

  FlatIndex index_;
  std::deque<Segment> segments_ = std::deque<Segment>(1);
  std::vector<Segment*> spare_;
};

}  // namespace ascsim
