#pragma once

#include <cstdint>

#include "isa/hardware.h"

namespace ascsim {

struct PipeState;

// The two ends of a flag.
struct PipePair {
  Pipe from;
  Pipe to;

  constexpr PipePair Reversed() const { return {to, from}; }
};

// The start of a workspace, which belongs to the vendor's library.
constexpr uint32_t SystemWorkspaceBytes(Arch arch) { return (arch == Arch::V2002 ? 2 : 16) << 20; }

// What the vendor's library keeps in globals of each core.
struct ResourceControl {
  PipeState* pipe = nullptr;  // Of the TPipe that was made last.
  uint32_t mutexesInUse = 0;
  uint32_t arrayBytes[kLocalSpaceCount] = {};  // Arrays that the kernel declares come first in each memory.
  uint8_t* systemWorkspace = nullptr;
  uint64_t flagUnitAddress = 0;
};

}  // namespace ascsim
