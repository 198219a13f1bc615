#pragma once

#include <cstdint>

namespace ascsim {

struct VectorControl {
  uint64_t mask[2] = {~uint64_t{0}, ~uint64_t{0}};  // Low word first. In counter mode, mask[0] is the element count.
  bool counterMode = false;
};

}  // namespace ascsim
