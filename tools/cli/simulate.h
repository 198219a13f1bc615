// Runs a program once under the simulator, and collects what it recorded.
#pragma once

#include <functional>

#include "tools/cli/target.h"
#include "tools/session/channel.h"
#include "traces/run.h"

namespace ascsim {

struct Simulation {
  Run run;
  std::string couldNotRun;  // Why the simulator gave up, or "".
  std::vector<Position> unmatchedDrops;
  uint64_t leftOutOfTrace = 0;
  uint64_t mostFindings = 0;  // In one launch.
  Survey survey;
};

struct SimulationObserver {
  std::function<void(const ChipFacts& chip)> onChip;  // Once, before any launch. Either may be empty.
  std::function<void(const LaunchRecord& launch, const std::string& timeline)> onLaunch;
};

// The journal and chip of `options` are filled in here. Throws std::runtime_error or Interrupted.
Simulation Simulate(const Program& program, SessionOptions options, const std::vector<Suppression>& suppressions = {},
                    const SimulationObserver& observer = {});

}  // namespace ascsim
