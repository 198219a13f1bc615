// Decides which points (ascsim/simt.h) a function of SIMT code has, and in which order.
#pragma once

#include <array>

#include "ascsim/simt.h"
#include "tools/compiler/plugin/plain_pointers.h"
#include "tools/compiler/plugin/source_map.h"

namespace ascsim::plugin {

struct PlannedPoint {
  llvm::Instruction* before;
  llvm::Constant* site;
  simt::Action action = simt::Action::Compute;
  std::array<uint32_t, simt::kOperationCount> operations = {};
  llvm::Use* pointer = nullptr;
  uint32_t bytes = 0;
  uint64_t alignment = 1;
  bool isAwaited = true;
  bool checksRoom = false;
};

// Loops come whole and end with their latch, so lanes that always take the lowest point meet again as early as they
// can.
std::vector<PlannedPoint> PlanPoints(llvm::Function& function, SourceMap& sources, const PlainPointers& plain);

}  // namespace ascsim::plugin
