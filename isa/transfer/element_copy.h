// The 950's NDDMA: a copy from GM to UB with a stride of its own, and padding, in each of five dimensions.
#pragma once

#include <cstdint>

#include "isa/data_type.h"
#include "isa/instruction.h"

namespace ascsim {

struct ElementCopy {
  ASCSIM_INSTRUCTION();

  // In elements.
  struct Dimension {
    uint64_t srcStride = 0;
    uint32_t dstStride = 0;
    uint32_t size = 1;
    uint16_t left = 0;
    uint16_t right = 0;

    uint64_t PaddedSize() const { return uint64_t{left} + size + right; }
  };
  static constexpr int kRank = 5;

  Operand dst;
  Operand src;
  Dimension dimensions[kRank];  // Innermost first.
  uint64_t padValue = 0;
  bool padsWithEdge = false;  // With the nearest element, not with `padValue`.
  bool bypassesL2 = false;
  DataType type = DataType::U8;
};

}  // namespace ascsim
