// A narrow field of a parameter struct. A value that does not fit wraps, as on the chip, and the wrapped value usually
// looks harmless, so it is reported where it is assigned.
#pragma once

#include <cstdint>
#include <type_traits>

namespace ascsim {
namespace rt {

[[gnu::cold]] void ReportNarrowing(int64_t value, int64_t stored, uint32_t bits);

}  // namespace rt

template <class Integer>
class Field {
 public:
  Field() = default;
  template <class Value, std::enable_if_t<std::is_convertible_v<Value, int64_t>, int> = 0>
  [[gnu::always_inline]] constexpr Field(const Value& value) : value_(Narrow(static_cast<int64_t>(value))) {}

  constexpr operator Integer() const { return value_; }

  constexpr Field& operator+=(int64_t other) { return *this = value_ + other; }
  constexpr Field& operator-=(int64_t other) { return *this = value_ - other; }
  constexpr Field& operator*=(int64_t other) { return *this = value_ * other; }
  constexpr Field& operator/=(int64_t other) { return *this = value_ / other; }
  constexpr Field& operator%=(int64_t other) { return *this = value_ % other; }
  constexpr Field& operator&=(int64_t other) { return *this = value_ & other; }
  constexpr Field& operator|=(int64_t other) { return *this = value_ | other; }
  constexpr Field& operator<<=(int other) { return *this = int64_t{value_} << other; }
  constexpr Field& operator>>=(int other) { return *this = value_ >> other; }
  constexpr Field& operator++() { return *this += 1; }
  constexpr Field& operator--() { return *this -= 1; }
  constexpr Integer operator++(int) { return static_cast<Integer>(++*this - 1); }
  constexpr Integer operator--(int) { return static_cast<Integer>(--*this + 1); }

 private:
  [[gnu::always_inline]] static constexpr Integer Narrow(int64_t value) {
    const auto stored = static_cast<Integer>(value);
#if defined(ASCSIM_HAS_CUBE) || defined(ASCSIM_HAS_VECTOR)
    if (stored != value && !__builtin_is_constant_evaluated()) rt::ReportNarrowing(value, stored, 8 * sizeof(Integer));
#endif
    return stored;
  }

  Integer value_;
};

// The compiler driver turns to plain integers for a source that needs them, as `wide ? count : params.blockLen` does.
#ifdef ASCSIM_PLAIN_FIELDS
using Field8 = uint8_t;
using Field16 = uint16_t;
#else
using Field8 = Field<uint8_t>;
using Field16 = Field<uint16_t>;
#endif

}  // namespace ascsim
