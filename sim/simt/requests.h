// Coalescing: what one instruction of a warp asks of each line of memory.
#pragma once

#include "sim/simt/warp.h"

namespace ascsim::simt {

inline constexpr uint32_t kLineBytes = 128;

// A bit for each byte of a line.
using ByteMask = __uint128_t;

inline ByteMask BytesBetween(uint32_t begin, uint32_t end) {
  return ~ByteMask{0} >> (kLineBytes - end + begin) << begin;
}
inline uint32_t FirstByte(ByteMask bytes) {
  const auto low = static_cast<uint64_t>(bytes);
  return low != 0 ? __builtin_ctzll(low) : 64 + __builtin_ctzll(static_cast<uint64_t>(bytes >> 64));
}

inline uint32_t CountOf(ByteMask bytes) { return __builtin_popcountll(bytes) + __builtin_popcountll(bytes >> 64); }

struct Request {
  ByteMask bytes;
  Address line;
  uint32_t lanes;
};

// Leaves out lanes whose pointer leads to their own stack, or to nothing.
void Coalesce(const Step& step, std::vector<Request>& requests);

}  // namespace ascsim::simt
