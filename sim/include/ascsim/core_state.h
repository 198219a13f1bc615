// What a kernel can ask about its core, and the control registers that API calls capture at dispatch.
// Every block starts with a fresh one.
#pragma once

#include <cstdint>

#include "ascsim/control/cube.h"
#include "ascsim/control/resources.h"
#include "ascsim/control/transfer.h"
#include "ascsim/control/vector.h"
#include "ascsim/launch.h"
#include "isa/hardware.h"

namespace ascsim {

class Recorder;

struct CoreState {
  uint32_t block = 0;  // In a mixed kernel, the same for a cube core and its vector cores.
  uint32_t blocks = 1;
  uint32_t subBlock = 0;
  uint32_t subBlocks = 1;  // The vector cores in a block; 1 on a cube core.
  uint32_t dynamicUbBytes = 0;
  KernelType kernelType = KernelType::Vector;
  PlaceId counterModeSetAt = 0;  // From rt::Here(), for the finding if the kernel leaves the mode on.
  PlaceId atomicModeSetAt = 0;
  uint32_t capacity[kLocalSpaceCount] = {};
  uint32_t usableUbBytes = 0;  // Without the end of UB that is reserved.

  VectorControl vector;
  TransferControl transfer;
  CubeControl cube;
  ResourceControl resources;
  Recorder* recorder = nullptr;  // Inside a vector function.
};

inline CoreState& ThisCore() { return *ascsimLive.core; }

}  // namespace ascsim
