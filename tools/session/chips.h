#pragma once

#include <string>

#include "models/chip_spec.h"
#include "traces/record.h"

namespace ascsim {

// With an empty `nameOrFile`, the default chip of `programArch`. That is 0 if it is unknown, and otherwise the chip
// must have it. Throws std::runtime_error.
ChipSpec ChooseChip(const std::string& nameOrFile, uint32_t programArch);

ChipFacts FactsOf(const ChipSpec& chip);

}  // namespace ascsim
