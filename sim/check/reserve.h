#pragma once

#include "isa/hardware.h"

namespace ascsim {

// The limit of an operand in the reserved end of UB, by which the checker knows that the access is the library's own.
inline constexpr Address kReserveLimit = LocalAddress(Space::Ub, 1 << 24);

}  // namespace ascsim
