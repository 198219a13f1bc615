// The contract between the source that is generated from a manifest and the library, which is its host program.
#pragma once

#include <cstddef>
#include <cstdint>

#include "isa/data_type.h"

namespace ascsim {

struct TilingFieldLayout {
  size_t offset;
  DataType type;
  size_t arrayLength;  // 0 for a single value.
};

// Only a device pass sees the kernel's source, so that is where this comes from.
struct TilingLayout {
  size_t bytes;
  const TilingFieldLayout* fields;  // In the manifest's order.
};

struct OperatorPointers {
  uint8_t* const* arguments;  // In host memory, as a launch's own arguments are.
  uint8_t* systemWorkspace;
};

using OperatorLauncher = void (*)(uint32_t blocks, OperatorPointers pointers);

// Returns the program's exit status.
[[gnu::visibility("default")]] int RunOperator(const char* manifest, const TilingLayout& layout,
                                               OperatorLauncher launch);

}  // namespace ascsim
