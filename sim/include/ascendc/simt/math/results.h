// How a math call delivers its result: what it costs, and how it is rounded, flushed and saturated.
#pragma once

#include "ascendc/simt/charge.h"
#include "ascendc/simt/math/real_functions.h"
#include "ascendc/simt/math/vector_types.h"
#include "ascsim/core_state.h"

// Before a function that the C library or the program may have too. It is an overload beside theirs, which device code
// prefers and host code does not, so a reference on the host stays independent.
#if defined(ASCSIM_HAS_CUBE) || defined(ASCSIM_HAS_VECTOR)
#define ASCSIM_DEVICE_OVERLOAD __attribute__((enable_if(true, ""))) inline
#else
#define ASCSIM_DEVICE_OVERLOAD template <class = void>
#endif

namespace ascsim::simt {

// What an instruction asks for. CTRL has the last word, and Global leaves it all to CTRL.
enum class Saturation : uint8_t { Off, On, Global };

uint64_t ConvertWord(DataType to, DataType from, uint64_t word, Rounding rounding, Saturation asked);

template <class To, class From>
To Converted(From x, Rounding rounding = Rounding::NearestEven, Saturation asked = Saturation::Off) {
  return FromWord<To>(ConvertWord(kDataTypeOf<To>, kDataTypeOf<From>, ToWord(x), rounding, asked));
}

// A value below the normal floats becomes a zero of its sign.
inline double Flushed(double x) { return __builtin_fabs(x) < 0x1.fffffep-127 ? __builtin_copysign(0.0, x) : x; }

// Hosts differ in the NaNs that they make, so there is only the chip's.
template <class T>
T Rounded(double value) {
  if constexpr (std::is_same_v<T, float>) {
    return value != value ? __builtin_bit_cast(float, 0x7FFF'FFFFU) : static_cast<float>(value);
  } else {
    return Converted<T>(value, Rounding::NearestEven, Saturation::Global);
  }
}

// One instruction of some kind, a polynomial after a range reduction, or several of those.
enum class MathCost : uint8_t { Simple, Float, Special, Composite, Long };

// The chip's file prices each kind of operation. How many a function has is inferred from the usual algorithms.
template <MathCost kCost, class T>
[[gnu::always_inline]] inline T Charged(T result) {
  if constexpr (kCost == MathCost::Simple) {
    Charge<Operation::Simple>();
  } else if constexpr (kCost == MathCost::Float) {
    Charge<Operation::Float>();
  } else if constexpr (kCost == MathCost::Special) {
    Charge<Operation::Special>();
  } else {
    constexpr uint32_t kPolynomials = kCost == MathCost::Long ? 4 : 1;
    Charge<Operation::Float, 16 * kPolynomials>();
    Charge<Operation::Special, kPolynomials>();
  }
  return result;
}

// A large angle takes a long way to its remainder. Where that begins is inferred.
[[gnu::always_inline]] inline float Angle(float x) {
  if (__builtin_fabsf(x) > 0x1p16F) Charge<Operation::Reduction>();
  return x;
}

template <class T, MathCost kCost>
T Result(double value) {
  return Charged<kCost>(Rounded<T>(value));
}

}  // namespace ascsim::simt
