// How long a vector function takes. docs/registers.md describes the model, and the chip file has its figures.
#pragma once

#include "isa/machine.h"
#include "isa/reg/recording.h"

namespace ascsim::reg {

// Entering and draining, which the pipe charges to the instruction as a whole.
extern const Opcode kVectorFunction;

// From the first dispatch until the last operation has ended. `runs` are in program order.
uint64_t CyclesOf(Operations operations, std::span<const Run> runs, Machine& machine);

}  // namespace ascsim::reg
