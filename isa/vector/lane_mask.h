#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>

namespace ascsim {

constexpr uint64_t LowBits(uint32_t count) { return count >= 64 ? ~uint64_t{0} : (uint64_t{1} << count) - 1; }

// Calls visit(first, length) for each run of set bits.
template <class Visit>
void ForEachRunOfBits(uint64_t bits, Visit visit) {
  while (bits != 0) {
    const auto first = static_cast<uint32_t>(std::countr_zero(bits));
    const auto length = static_cast<uint32_t>(std::countr_one(bits >> first));
    visit(first, length);
    bits &= ~LowBits(first + length);
  }
}

// The active lanes of one repeat.
class LaneMask {
 public:
  static constexpr uint32_t kMaxLanes = 256;

  LaneMask() = default;
  // The bits of the mask register that concern a repeat of `lanes`.
  LaneMask(const uint64_t (&mask)[2], uint32_t lanes) : words_{mask[0] & LowBits(lanes), lanes > 64 ? mask[1] : 0} {
    active_ = std::popcount(words_[0]) + std::popcount(words_[1]);
    extent_ = words_[1] != 0 ? 64 + std::bit_width(words_[1]) : std::bit_width(words_[0]);
  }
  static LaneMask First(uint32_t count) {
    LaneMask mask;
    for (uint32_t first = 0; first < count; first += 64) mask.words_[first / 64] = LowBits(count - first);
    mask.active_ = mask.extent_ = count;
    return mask;
  }

  uint32_t Active() const { return active_; }
  // One past the last active lane.
  uint32_t Extent() const { return extent_; }
  bool IsPrefix() const { return active_ == extent_; }
  bool Has(uint32_t lane) const { return Slice(lane, 1) != 0; }
  // The lanes must not straddle a multiple of 64.
  uint64_t Slice(uint32_t first, uint32_t count) const { return words_[first / 64] >> first % 64 & LowBits(count); }
  const uint8_t* Bytes() const { return reinterpret_cast<const uint8_t*>(words_.data()); }

 private:
  std::array<uint64_t, kMaxLanes / 64> words_ = {};
  uint32_t active_ = 0;
  uint32_t extent_ = 0;
};

}  // namespace ascsim
