#pragma once

#include <cstdint>

namespace ascsim {

// When instructions that nothing orders take effect. A correct kernel gives the same bytes under every policy.
struct Schedule {
  enum class Policy : uint8_t {
    Eager,  // As soon as they can.
    Lazy,   // Only when something needs them.
    Random,
  };
  Policy policy = Policy::Eager;
  uint64_t seed = 0;
};

}  // namespace ascsim
