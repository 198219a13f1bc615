// How a library call tells the simulator what it would cost a SIMT thread.
#pragma once

#include <cstdint>

namespace ascsim::simt {

// The chip's file prices each kind.
enum class Operation : uint32_t {
  Simple,     // Integer arithmetic, logic, a comparison or a selection.
  Float,      // An addition, a multiplication, a fused multiply-add or a conversion.
  Special,    // One use of the special-function unit: exp, log, sqrt or a float division.
  Division,   // An integer division by a variable.
  Reduction,  // Bringing a large angle into the range of a polynomial.
};
inline constexpr unsigned kOperationCount = 5;

}  // namespace ascsim::simt

// Never defined: the compiler plugin adds its constant arguments to the weight of the code around it.
extern "C" void ascsimSimtCharge(ascsim::simt::Operation kind, uint32_t count) noexcept;

namespace ascsim::simt {

// It takes no host time. A library call that charges nothing counts as one simple operation.
template <Operation kKind, uint32_t kCount = 1>
[[gnu::always_inline]] inline void Charge() {
#if defined(ASCSIM_SIMT) && defined(ASCSIM_HAS_VECTOR)
  ascsimSimtCharge(kKind, kCount);
#endif
}

}  // namespace ascsim::simt
