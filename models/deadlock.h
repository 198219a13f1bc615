#pragma once

#include <vector>

#include "models/cross_core.h"

namespace ascsim {

// Says, for a chip on which nothing can run any more, who waits for what.
void ReportDeadlock(const std::vector<Core*>& cores, const CrossCoreUnit& crossCore, Environment& environment);

}  // namespace ascsim
