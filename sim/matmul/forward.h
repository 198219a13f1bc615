#pragma once

#include "isa/instruction.h"

namespace ascsim::matmul {

// A vector core's copy from GM to L1 is made by its cube core, if that serves it. Otherwise it is skipped.
void ForwardToCube(const Family& family, const void* instruction);

}  // namespace ascsim::matmul
