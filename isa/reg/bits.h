// One bit for each byte of a vector: the content of a mask register, or a set of bytes.
#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>

#include "isa/reg/operation.h"

namespace ascsim::reg {

struct Bits {
  std::array<uint64_t, kVectorBytes / 64> words = {};

  static constexpr Bits All() { return ~Bits{}; }
  static constexpr Bits Range(uint32_t begin, uint32_t end) { return First(end) & ~First(begin); }
  static constexpr Bits First(uint32_t count) {
    return Generate([count](uint32_t i) {
      const uint32_t rest = count > i * 64 ? count - i * 64 : 0;
      return rest >= 64 ? ~uint64_t{0} : (uint64_t{1} << rest) - 1;
    });
  }

  constexpr auto operator<=>(const Bits&) const = default;
  constexpr bool Any() const { return (words[0] | words[1] | words[2] | words[3]) != 0; }
  constexpr bool operator[](uint32_t bit) const { return (words[bit / 64] >> (bit % 64) & 1) != 0; }
  constexpr void Set(uint32_t bit, bool value = true) { words[bit / 64] |= uint64_t{value} << (bit % 64); }
  const uint8_t* Bytes() const { return reinterpret_cast<const uint8_t*>(words.data()); }
  uint8_t* Bytes() { return reinterpret_cast<uint8_t*>(words.data()); }

  constexpr Bits operator~() const {
    return Generate([&](uint32_t i) { return ~words[i]; });
  }
  constexpr Bits operator&(const Bits& other) const {
    return Generate([&](uint32_t i) { return words[i] & other.words[i]; });
  }
  constexpr Bits operator|(const Bits& other) const { return ~(~*this & ~other); }
  constexpr Bits& operator|=(const Bits& other) { return *this = *this | other; }

  // Taking this as a mask: the bytes of its active lanes. `width` is a power of two up to 32.
  constexpr Bits ActiveBytes(uint32_t width) const {
    return Generate([&](uint32_t i) { return (words[i] & Lows(1, width)) * ((uint64_t{1} << width) - 1); });
  }

  // Taking this as a set of bytes: the whole of each lane that has one.
  constexpr Bits WholeLanes(uint32_t width) const {
    Bits folded = *this;
    for (uint32_t shift = 1; shift < width; shift *= 2) {
      for (uint64_t& word : folded.words) word |= word >> shift;
    }
    return folded.ActiveBytes(width);
  }

  // From a mask to one bit for each lane, as the array kernels want it.
  // The common widths are spelled out, which lets the compiler fold their constants.
  constexpr Bits Compacted(uint32_t width) const {
    return width == 4 ? CompactedBy(4) : width == 2 ? CompactedBy(2) : CompactedBy(width);
  }
  constexpr Bits Expanded(uint32_t width) const {
    return width == 4 ? ExpandedBy(4) : width == 2 ? ExpandedBy(2) : ExpandedBy(width);
  }

  // Calls `visit(begin, end)` for each run of set bits.
  template <class Visit>
  constexpr void ForEachRun(Visit visit) const {
    const Bits gaps = ~*this;
    for (uint32_t begin = Next(0); begin < kVectorBytes;) {
      const uint32_t end = gaps.Next(begin);
      visit(begin, end);
      begin = Next(end);
    }
  }

 private:
  [[gnu::always_inline]] constexpr Bits CompactedBy(uint32_t width) const {
    if (width == 1) return *this;
    const uint32_t lanes = 64 / width;
    Bits result;
    for (uint32_t i = 0; i < words.size(); ++i) {
      uint64_t word = words[i] & Lows(1, width);
      for (uint32_t run = 1; run < lanes; run *= 2) {
        word = (word | word >> (run * (width - 1))) & Lows(2 * run, 2 * run * width);
      }
      result.words[i / width] |= word << (i % width * lanes);
    }
    return result;
  }

  [[gnu::always_inline]] constexpr Bits ExpandedBy(uint32_t width) const {
    if (width == 1) return *this;
    const uint32_t lanes = 64 / width;
    Bits result;
    for (uint32_t i = 0; i < words.size(); ++i) {
      uint64_t word = words[i / width] >> (i % width * lanes) & Lows(lanes, 64);
      for (uint32_t run = lanes / 2; run > 0; run /= 2) {
        word = (word | word << (run * (width - 1))) & Lows(run, run * width);
      }
      result.words[i] = word;
    }
    return result;
  }

  template <class Word>
  static constexpr Bits Generate(Word word) {
    return {{word(0), word(1), word(2), word(3)}};
  }

  // By the logarithm of a period, its lowest bit in every one.
  static constexpr uint64_t kFirsts[] = {~uint64_t{0},
                                         0x5555'5555'5555'5555,
                                         0x1111'1111'1111'1111,
                                         0x0101'0101'0101'0101,
                                         0x0001'0001'0001'0001,
                                         0x1'0000'0001,
                                         1};
  // The lowest `count` bits of each `period`.
  static constexpr uint64_t Lows(uint32_t count, uint32_t period) {
    return kFirsts[std::countr_zero(period)] * ((uint64_t{1} << count) - 1);
  }

  constexpr uint32_t Next(uint32_t from) const {
    for (; from < kVectorBytes; from = from / 64 * 64 + 64) {
      const uint64_t rest = words[from / 64] >> (from % 64);
      if (rest != 0) return from + static_cast<uint32_t>(std::countr_zero(rest));
    }
    return kVectorBytes;
  }
};

// A vector, or a mask in its first bytes.
struct alignas(64) Register {
  std::byte bytes[kVectorBytes];

  template <class T>
  T* As() {
    return reinterpret_cast<T*>(bytes);
  }
  template <class T>
  const T* As() const {
    return reinterpret_cast<const T*>(bytes);
  }
  Bits& Mask() { return *As<Bits>(); }
  const Bits& Mask() const { return *As<Bits>(); }
};

}  // namespace ascsim::reg
