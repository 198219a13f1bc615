#pragma once

#include <cstdint>

#include "isa/atomic_mode.h"
#include "isa/transfer/block_copy.h"
#include "isa/transfer/element_copy.h"

namespace ascsim {

struct TransferControl {
  AtomicMode atomic;
  // Undefined until a kernel sets it. All ones is a NaN in each float format, so relying on it shows.
  uint64_t padValue = ~uint64_t{0};
  CopyLoop loadLoops[2];   // The 950's loop mode, from GM to UB,
  CopyLoop storeLoops[2];  // from UB to GM,
  CopyLoop l1Loops[2];     // and from GM to L1.
  // What the C API sets ahead of an NDDMA copy.
  ElementCopy::Dimension dimensions[ElementCopy::kRank];
  uint64_t elementPadValue = 0;
};

}  // namespace ascsim
