// How much UB the high-level calls need for their intermediate values.
#pragma once

#include "isa/hardware.h"

namespace ascsim::library {

// Every call but a sort fits into this. So much is also reserved for the API at the end of UB.
inline constexpr uint32_t kLeastScratchBytes = 8192;
// What a sort needs besides: two lists of pairs.
inline constexpr uint32_t kSortBytesPerElement = 16;

// The limit of an operand in that reserve, by which the checker knows that the access is not the kernel's own.
inline constexpr Address kReserveLimit = LocalAddress(Space::Ub, 1 << 24);

}  // namespace ascsim::library
