// Which GM lines a core's scalar cache holds. It keeps no data: the checker reports what a stale line could do.
#pragma once

#include <span>
#include <vector>

#include "models/clock.h"

namespace ascsim {

inline constexpr uint32_t kCacheLineBytes = 64;
constexpr Address CacheLineOf(Address address) { return address / kCacheLineBytes * kCacheLineBytes; }

class DataCache {
 public:
  struct Line {
    Address address = 0;
    uint64_t usedAt = 0;
    // The access that brought it in, and what came before that.
    PlaceId filledBy = 0;
    uint32_t filledOrder = 0;
    Clock filledAfter;
  };

  explicit DataCache(uint32_t bytes) : setMask_(bytes / kCacheLineBytes / kWays - 1) {}

  // On a miss the line replaces the least recently used of its set.
  Line& Use(Address address, bool& hit) {
    if (lines_.empty()) [[unlikely]]
      lines_.resize(size_t{setMask_ + 1} * kWays);
    const std::span set = SetOf(address);
    auto line = std::ranges::find(set, CacheLineOf(address), &Line::address);
    hit = line != set.end();
    if (!hit) line = std::ranges::min_element(set, {}, &Line::usedAt);
    line->address = CacheLineOf(address);
    line->usedAt = ++uses_;
    return *line;
  }

  void Invalidate(Address address) {
    if (lines_.empty()) return;
    for (Line& line : SetOf(address)) {
      if (line.address == CacheLineOf(address)) line = {};
    }
  }
  void InvalidateAll() { lines_.clear(); }

 private:
  static constexpr uint32_t kWays = 4;
  // Folding in higher bits keeps rows with a power-of-two pitch from all meeting in one set.
  std::span<Line, kWays> SetOf(Address address) {
    const Address line = address / kCacheLineBytes;
    return std::span<Line, kWays>(&lines_[((line ^ line >> 7 ^ line >> 14) & setMask_) * kWays], kWays);
  }

  uint32_t setMask_;
  uint64_t uses_ = 0;
  std::vector<Line> lines_;
};

}  // namespace ascsim
