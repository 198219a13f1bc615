// Turns the meter's readings into a launch's rows of cores, sides and paths.
#pragma once

#include "isa/meter.h"
#include "traces/record.h"

namespace ascsim {

// `launch.cycles` must be set.
void AddCoreRows(const std::vector<CoreInfo>& infos, const Meter& meter, bool listCores, LaunchRecord& launch);

}  // namespace ascsim
