#pragma once

#include <cstdint>

#include "isa/vector/operands.h"

namespace ascsim {

struct VectorControl {
  uint64_t mask[2] = {~uint64_t{0}, ~uint64_t{0}};  // Low word first. In counter mode, mask[0] is the element count.
  bool counterMode = false;
  uint64_t ctrl = ctrl::kAtLaunch;
  uint64_t deqScale = 0;
  uint32_t blockLists[8][8] = {};  // VA0 to VA7, as offsets in UB.
};

}  // namespace ascsim
