// The contract between the source that is generated from a manifest and the library, which is its host program.
#pragma once

#include <cstddef>
#include <cstdint>

#include "isa/data_type.h"

namespace ascsim {

struct FieldLayout {
  size_t offset;
  DataType type;
  size_t arrayLength;  // 0 for a single value.
};

struct StructLayout {
  size_t bytes;
  const FieldLayout* fields;  // In the manifest's order.
};

// Only a device pass sees the kernel's source, so that is where this comes from.
struct OperatorLayouts {
  StructLayout tiling;
  StructLayout scalars;  // A struct with a member for each parameter that is passed by value.
};

// The first two are in host memory, as a launch's own arguments are.
struct OperatorPointers {
  uint8_t* const* arguments;
  void* scalars;
  uint8_t* systemWorkspace;
};

using OperatorLauncher = void (*)(uint32_t blocks, OperatorPointers pointers);

// Returns the program's exit status.
[[gnu::visibility("default")]] int RunOperator(const char* manifest, const OperatorLayouts& layouts,
                                               OperatorLauncher launch);

namespace rt {

// The kernel reads `bytes` at the address as another struct than the manifest's. `signature` ends with
// `= Struct]`, which spells out template arguments that the source leaves to aliases.
[[gnu::visibility("default")]] void ViewOtherTiling(const void* address, const char* signature, size_t bytes);

}  // namespace rt

}  // namespace ascsim
