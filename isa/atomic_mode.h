#pragma once

#include <cstdint>

#include "isa/data_type.h"

namespace ascsim {

enum class AtomicOp : uint8_t { None, Add, Max, Min };

// How MTE3 and FIX combine what they write to GM with what is there.
struct AtomicMode {
  AtomicOp op = AtomicOp::None;
  DataType type = DataType::F32;
};

}  // namespace ascsim
