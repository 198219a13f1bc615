// Random kernels for the checker: accesses on every pipe and core, with every kind of sync between them.
#pragma once

#include <vector>

#include "isa/footprint.h"
#include "models/chip_spec.h"

namespace ascsim::test {

inline constexpr uint32_t kRegionBytes = 256;  // Of each memory; small, so that accesses meet.

struct Step {
  enum class Kind : uint8_t { Access, Set, Wait, Barrier, BarrierAll, CrossSet, CrossWait, Lock, Unlock };
  struct Touch {
    Space space;
    uint32_t offset;
    Shape shape;
    AccessMode mode;
  };

  Kind kind;
  unsigned core;  // Each group has a cube core and then two vector cores.
  Pipe pipe;
  Pipe peer = Pipe::S;
  unsigned id = 0;
  unsigned mode = 0;
  std::vector<Touch> touches = {};  // A source and a destination, or a scalar's one access.
  std::vector<size_t> awaits = {};  // The steps whose signals this one consumes.
};

struct RandomProgram {
  unsigned groups;
  std::vector<Step> steps;  // In an order in which they could run, so that none deadlocks.
};

constexpr bool IsCube(unsigned core) { return core % 3 == 0; }

RandomProgram MakeRandomProgram(const ChipSpec& chip, uint64_t seed);

}  // namespace ascsim::test
