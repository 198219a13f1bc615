// The lines of GM that scalar stores have left in some core's cache. Those that a loop fills evenly are one entry.
#pragma once

#include <map>
#include <vector>

#include "models/data_cache.h"
#include "sim/check/record.h"

namespace ascsim {

inline Interval LineAt(Address address) { return {CacheLineOf(address), CacheLineOf(address) + kCacheLineBytes}; }

// One bit for each of the bytes that lie in the line.
inline uint64_t MaskOf(Interval bytes, Address line) {
  const Interval inside = bytes.Intersect(LineAt(line));
  return ~uint64_t{0} >> (kCacheLineBytes - inside.Size()) << (inside.begin - line);
}

struct DirtyLine {
  Record store;        // The latest.
  uint64_t bytes = 0;  // A mask.
  Epoch cleanedAt = 0;
  bool operator==(const DirtyLine&) const = default;
};

class DirtyLines {
 public:
  void Reset(size_t cores);
  Interval Hull() const { return hull_; }

  // Calls `visit(address, line)` for each that the bytes overlap.
  template <class Visit>
  void ForEach(Interval bytes, Visit visit) {
    for (auto next = FirstFrom(bytes.begin); next != stretches_.end(); ++next) {
      const auto& [end, stretch] = *next;
      if (stretch.begin >= bytes.end) return;
      const Interval common = bytes.Intersect({stretch.begin, end});
      for (Address at = CacheLineOf(common.begin); at < common.end; at += kCacheLineBytes) visit(at, stretch.At(at));
      if (end >= bytes.end) return;
    }
  }

  // The bytes lie in one line.
  void Store(const Record& store, Interval bytes);
  void MarkPolled(Interval bytes);
  void Clean(const Record& cleaning, Address address);
  void CleanAll(const Record& cleaning);

 private:
  struct Stretch {
    DirtyLine At(Address address) const {
      const auto lines = static_cast<uint32_t>((address - begin) / kCacheLineBytes);
      return {pace.Advance(first.store, lines), first.bytes, first.cleanedAt + lines * cleaningStep};
    }

    Address begin;
    DirtyLine first;
    Pace pace = {};
    Epoch cleaningStep = 0;
  };
  using Stretches = std::map<Address, Stretch>;  // By end.

  // The first that ends after the address.
  Stretches::iterator FirstFrom(Address address) {
    const bool isLatest = latest_ != stretches_.end() && latest_->first == LineAt(address).end;
    return isLatest ? latest_ : stretches_.upper_bound(address);
  }
  Stretches::iterator Find(Address line);
  DirtyLine& Isolate(Stretches::iterator stretch, Address line);
  void JoinBelow(Stretches::iterator stretch);

  Stretches stretches_;
  Stretches::iterator latest_ = stretches_.end();  // The line that was changed last.
  Interval hull_;
  std::vector<std::vector<Interval>> uncleaned_;  // By core.
};

}  // namespace ascsim
