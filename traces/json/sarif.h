#pragma once

#include <ostream>

#include "traces/run.h"

namespace ascsim {

// The findings as SARIF 2.1.0, which code review tools read.
void WriteSarif(std::ostream& out, const Run& run);

}  // namespace ascsim
