#pragma once

#include "tools/sweep/standings.h"

namespace ascsim::sweep {

// Writes sweep.csv, sweep.json and sweep.html into the sweep's folder. Throws std::runtime_error.
void WriteResultFiles(const Standings& standings);

}  // namespace ascsim::sweep
