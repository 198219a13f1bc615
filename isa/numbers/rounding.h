// Rounding of exact binary values. Every scalar conversion goes through here.
#pragma once

#include <cstdint>

namespace ascsim {

enum class Rounding : uint8_t {
  NearestEven,
  Floor,
  Ceil,
  NearestAway,
  Truncate,
  Odd,
  Hybrid,  // To hifloat8 only: nearest near 1, and elsewhere by a threshold taken from the source's last bits.
};

// Any value of any supported type, without loss: significand * 2^exponent.
struct ExactNumber {
  enum class Kind : uint8_t { Finite, Infinite, Nan };

  uint64_t significand = 0;
  int exponent = 0;
  bool negative = false;
  Kind kind = Kind::Finite;

  static constexpr ExactNumber OfSigned(int64_t value) {
    const auto bits = static_cast<uint64_t>(value);
    return {value < 0 ? 0 - bits : bits, 0, value < 0};
  }

  // floor(log2(|value|)), for a value other than zero.
  constexpr int Magnitude() const { return exponent + 63 - __builtin_clzll(significand); }

  // |value| / 2^quantum, rounded to an integer, modulo 2^64.
  constexpr uint64_t InUnitsOf(int quantum, Rounding rounding) const {
    const int shift = quantum - exponent;
    if (shift <= 0) return shift > -64 ? significand << -shift : 0;
    const uint64_t kept = shift < 64 ? significand >> shift : 0;
    const uint64_t lost = shift <= 64 ? significand << (64 - shift) : significand != 0;
    constexpr uint64_t kHalf = uint64_t{1} << 63;
    switch (rounding) {
      case Rounding::NearestEven: return kept + (lost > kHalf - (kept & 1));
      case Rounding::Floor: return kept + (lost != 0 && negative);
      case Rounding::Ceil: return kept + (lost != 0 && !negative);
      case Rounding::Truncate: return kept;
      case Rounding::Odd: return kept | (lost != 0);
      default: return kept + (lost >= kHalf);
    }
  }
};

}  // namespace ascsim
