#pragma once

#include "isa/atomic_mode.h"

namespace ascsim {

struct TransferControl {
  AtomicMode atomic;
};

}  // namespace ascsim
