// What the checker knows about the local memories, and how it names their bytes to the user.
#pragma once

#include <map>
#include <memory>
#include <string>

#include "models/core.h"
#include "models/global_memory.h"
#include "sim/check/byte_set.h"
#include "sim/check/history.h"

namespace ascsim {

inline Interval OffsetsOf(Interval local) { return {OffsetOf(local.begin), OffsetOf(local.begin) + local.Size()}; }

struct Buffer {
  const char* label;
  Interval offsets;
  PlaceId place;
};

struct LocalShadow {
  explicit LocalShadow(uint32_t size) : history(size), written(size) {}

  History history;
  ByteSet written;  // Holds data that does not depend on never-written bytes.
  std::map<Address, Buffer> buffers;
};

class Shadows {
 public:
  Shadows(const ChipSpec& chip, const GlobalMemory& gm)
      : gm_(gm), shadows_(size_t{chip.groups} * (1 + chip.vectorsPerGroup) * kLocalSpaceCount) {}

  // The core must be able to reach that space.
  [[gnu::always_inline]] LocalShadow& Of(const Core& core, Space space) {
    const LocalMemory& memory = *core.memories[Index(space)];
    LocalShadow* shadow = shadows_[memory.index].get();
    return shadow != nullptr ? *shadow : Create(memory);
  }
  // Forgets everything about the memories that the core can reach.
  void Clear(const Core& core);

  // The declared buffer that holds the address, or null.
  const Buffer* BufferAt(const Core& core, Address address);
  bool HasBufferIn(const Core& core, Interval bytes);
  // "UB bytes 0..256", or "bytes 0..256 of GM allocation 2".
  std::string Name(Interval bytes) const;
  // Adds the line that declared the buffer, if one holds the address.
  void PointAtBuffer(const Core& core, Address address, Finding& finding);

 private:
  [[gnu::cold, gnu::noinline]] LocalShadow& Create(const LocalMemory& memory);

  const GlobalMemory& gm_;
  std::vector<std::unique_ptr<LocalShadow>> shadows_;
};

}  // namespace ascsim
