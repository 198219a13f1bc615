#include <cinttypes>

#include "ascsim/runtime.h"

namespace ascsim::rt {

// The compiler plugin calls this at the start of a kernel that declares arrays in a local memory.
void ReserveArrays(uint32_t space, uint64_t bytes) {
  const uint32_t capacity = ThisCore().capacity[space];
  if (capacity == 0) return;  // A mixed kernel's arrays for the other core type.
  if (bytes > capacity) {
    Abort(FindingKind::Capacity, "Make the arrays smaller.", "the arrays in %s take %" PRIu64 " bytes, and it has %u",
          NameOf(static_cast<Space>(space)), bytes, capacity);
  }
  ThisCore().resources.arrayBytes[space] = static_cast<uint32_t>(bytes);
  DeclareBuffer("arrays", LocalAddress(static_cast<Space>(space), 0), bytes);
}

}  // namespace ascsim::rt
