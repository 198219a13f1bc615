// How much UB the high-level calls need for their intermediate values.
#pragma once

#include "sim/check/reserve.h"

namespace ascsim::library {

// Every call but a sort fits into this. So much is also reserved for the API at the end of UB.
inline constexpr uint32_t kLeastScratchBytes = 8192;
// What a sort needs besides: two lists of pairs.
inline constexpr uint32_t kSortBytesPerElement = 16;

}  // namespace ascsim::library
