// Source positions. The compiler plugin emits these two structs as data, so their layout is shared with it.
#pragma once

#include <cstdint>

namespace ascsim {

// A site reached through particular callers and regions. 0 is the outside of any call.
using PlaceId = uint32_t;
constexpr PlaceId PlaceOr(PlaceId own, PlaceId otherwise) { return own != 0 ? own : otherwise; }

struct Frame {
  const char* file;
  const char* function;  // Qualified, without template arguments or parameters: "Gdr::LoadVBeta".
  uint32_t line;
  uint32_t column;
};

// One call, load or store in compiled kernel code.
struct Site {
  const Frame* frames;  // The user's frames that were inlined here, innermost first. Ours are left out.
  const char* api;      // The function of ours that the innermost of them called ("AllocTensor"), or null.
  uint32_t depth;
  PlaceId cachedContext;  // Starts as ~0.
  PlaceId cachedPlace;
  uint32_t polls;  // 1 inside a loop that does nothing but wait for device memory to change.
};

}  // namespace ascsim
