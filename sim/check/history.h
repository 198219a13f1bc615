// Who last wrote and read each byte of one memory, as a list of segments whose bytes share their history.
// A tile that is always accessed whole is one segment, whatever its size; a write merges all that it covers.
#pragma once

#include <bit>
#include <map>
#include <vector>

#include "models/mapping.h"
#include "sim/check/record.h"

namespace ascsim {

using SegmentId = uint32_t;

// Finds segments by their first byte in constant time. For local memories.
class FlatIndex {
 public:
  explicit FlatIndex(uint32_t size) : starts_(size / 64 + 1), ids_(size + 1) {}

  bool Floor(Address offset, SegmentId& id) const {
    size_t word = offset / 64;
    if ((starts_[word] >> offset % 64 & 1) != 0) [[likely]] {
      id = ids_[offset];
      return true;
    }
    uint64_t below = starts_[word] & ((uint64_t{1} << offset % 64) - 1);
    while (below == 0) below = starts_[--word];
    id = ids_[word * 64 + std::bit_width(below) - 1];
    return false;
  }
  void Insert(Address offset, SegmentId id) {
    starts_[offset / 64] |= uint64_t{1} << offset % 64;
    ids_[offset] = id;
  }
  void Erase(Address offset) { starts_[offset / 64] &= ~(uint64_t{1} << offset % 64); }

 private:
  Mapping<uint64_t> starts_;
  Mapping<SegmentId> ids_;
};

// The same with memory that follows the number of segments. For GM.
class TreeIndex {
 public:
  bool Floor(Address address, SegmentId& id) const {
    const auto found = std::prev(starts_.upper_bound(address));
    id = found->second;
    return found->first == address;
  }
  void Insert(Address address, SegmentId id) { starts_.emplace(address, id); }
  void Erase(Address address) { starts_.erase(address); }

 private:
  std::map<Address, SegmentId> starts_;
};

template <class Index>
class History {
 public:
  template <class... Args>
  explicit History(Args... args) : index_(args...) {
    index_.Insert(0, 0);
  }

  // Calls `meet(record, bytes)` for every earlier access to the run that conflicts with `access`, then remembers it.
  template <class Meet>
  [[gnu::always_inline]] void Add(Interval run, const Record& access, Meet meet) {
    SegmentId first = 0;
    if (!index_.Floor(run.begin, first)) [[unlikely]]
      first = Split(first, run.begin);
    const AccessMode mode = access.mode;
    const bool replaces = mode == AccessMode::Write || mode == AccessMode::Update;
    Address begin = run.begin;
    for (SegmentId id = first;;) {
      if (segments_[id].end > run.end) [[unlikely]]
        Split(id, run.end);
      Segment& segment = segments_[id];
      Record* own = nullptr;
      for (Record& record : segment.records) {
        // Reads do not conflict with reads, nor atomics with atomics; those are also the accesses that accumulate.
        if (replaces || record.mode != mode) {
          meet(record, Interval{begin, segment.end});
        } else if (record.SameAgent(access)) {
          own = &record;
        }
      }
      if (replaces) {
        if (id != first) Absorb(first, id);
      } else if (own == nullptr) {
        segment.records.push_back(access);
      } else if (own->epoch <= access.epoch) {
        *own = access;
      }
      if (segment.end == run.end) break;
      begin = segment.end;
      id = segment.next;
    }
    if (!replaces) return;
    std::vector<Record>& records = segments_[first].records;
    if (records.size() != 1) records.resize(1);
    records[0] = access;
  }

  // Calls `visit(record, bytes)` for every remembered access to the run.
  template <class Visit>
  void ForEach(Interval run, Visit visit) {
    SegmentId id = 0;
    index_.Floor(run.begin, id);
    for (Address begin = run.begin; begin < run.end; id = segments_[id].next) {
      const Address end = std::min(segments_[id].end, run.end);
      for (Record& record : segments_[id].records) visit(record, Interval{begin, end});
      begin = end;
    }
  }

  void Clear() {
    while (segments_[0].end != kEnd) Absorb(0, segments_[0].next);
    segments_[0].records.clear();
  }

 private:
  static constexpr Address kEnd = ~Address{0};
  struct Segment {
    Address end = kEnd;
    SegmentId next = 0;
    std::vector<Record> records;
  };

  // Returns the upper part.
  [[gnu::noinline]] SegmentId Split(SegmentId lower, Address at) {
    if (spare_.empty()) {
      spare_.push_back(segments_.size());
      segments_.emplace_back();
    }
    const SegmentId upper = spare_.back();
    spare_.pop_back();
    segments_[upper] = segments_[lower];
    segments_[lower].end = at;
    segments_[lower].next = upper;
    index_.Insert(at, upper);
    return upper;
  }

  void Absorb(SegmentId lower, SegmentId upper) {
    index_.Erase(segments_[lower].end);
    segments_[lower].end = segments_[upper].end;
    segments_[lower].next = segments_[upper].next;
    spare_.push_back(upper);
  }

  Index index_;
  std::vector<Segment> segments_ = std::vector<Segment>(1);
  std::vector<SegmentId> spare_;
};

}  // namespace ascsim
