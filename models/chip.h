// The whole chip: its cores and their buffers, the path to GM, and the scheduler that deals out blocks.
#pragma once

#include <deque>
#include <memory>
#include <vector>

#include "models/core.h"

namespace ascsim {

// The cores that run one block together.
struct BlockShape {
  bool cube = false;
  uint32_t vectors = 1;
};

class Chip final : public sc_core::sc_module {
 public:
  Chip(const sc_core::sc_module_name& name, Environment& environment);

  // Returns the cores that the launch uses, in the order of their ids.
  const std::vector<Core*>& BeginLaunch(uint32_t blocks, BlockShape shape);
  // False after a deadlock.
  bool Run();
  Cycle LatestTime() const;
  // What each core spends before the kernel's first statement,
  Cycle SetupCycles() const;
  // and what the launch takes beside the time of its cores.
  double OverheadUs() const;

  void OnBlockEnded(Core& core);

  Environment& Shared() { return environment_; }
  MemorySystem& Memory() { return memory_; }
  CrossCoreUnit& CrossCore() { return crossCore_; }

 private:
  void AddGroup(uint16_t group);
  LocalMemory* AddMemory(Space space);
  void StartNextBlock(size_t team);

  Environment& environment_;
  MemorySystem memory_;
  CrossCoreUnit crossCore_;
  std::deque<LocalMemory> localMemories_;
  std::vector<std::unique_ptr<Core>> cubes_;
  std::vector<std::unique_ptr<Core>> vectors_;  // Or the coupled cores.

  std::vector<Core*> active_;  // Team after team.
  size_t teamSize_ = 1;
  uint32_t blocks_ = 0;
  uint32_t nextBlock_ = 0;
  Cycle nextBlockAt_ = 0;  // The scheduler starts one block at a time.
};

}  // namespace ascsim
