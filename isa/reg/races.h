// Inside a vector function the chip orders instructions by their registers, but not by their addresses.
#pragma once

#include "isa/diagnosis.h"
#include "isa/reg/recording.h"

namespace ascsim::reg {

// Reports each pair of lines whose accesses need a LocalMemBar between them. `runs` are in program order, inside UB.
void FindRaces(Operations operations, std::span<const Run> runs, Diagnosis& diagnosis);

// Reports barriers that the chip lacks, and unaligned stores whose last bytes never leave their register.
void FindMisuse(Operations operations, Diagnosis& diagnosis);

}  // namespace ascsim::reg
