// The ordering rules of docs/ordering.md, applied in the slowest and plainest way: a graph with a node for each
// instruction's dispatch, start and end, and a comparison of every two accesses to every byte.
#pragma once

#include <map>
#include <set>
#include <utility>

#include "tests/sim/oracle/random_program.h"

namespace ascsim::test {

using StepPair = std::pair<size_t, size_t>;  // The lower index first.
using Byte = std::tuple<Space, unsigned /*the core that owns the memory*/, uint32_t>;

std::map<Byte, std::set<StepPair>> FindRaces(const ChipSpec& chip, const RandomProgram& program);

}  // namespace ascsim::test
