// How long a vector function takes. docs/registers.md describes the model, and the chip file has its figures.
#pragma once

#include "isa/machine.h"
#include "isa/reg/recording.h"

namespace ascsim::reg {

// Entering and draining, which the pipe charges to the instruction as a whole.
extern const Opcode kVectorFunction;

// Consecutive blocks of UB go to consecutive groups, and after `interleave` bytes to the next bank of each.
struct Banks {
  static constexpr uint32_t kMost = 64;
  uint32_t groups = 1;
  uint32_t perGroup = 1;
  uint32_t interleave = kBlockBytes;

  bool operator==(const Banks&) const = default;
};

// From the first dispatch until the last operation has ended. `runs` are in program order.
uint64_t CyclesOf(Operations operations, std::span<const Run> runs, Banks banks, Machine& machine);

}  // namespace ascsim::reg
