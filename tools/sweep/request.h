#pragma once

#include "tools/cli/target.h"
#include "tools/sweep/grid.h"

namespace ascsim::sweep {

struct Shard {
  uint64_t number = 1;
  uint64_t count = 1;
};

struct Request {
  TargetRequest target;
  Words runOptions;  // Passed on to `ascsim run`.
  std::vector<Axis> axes;
  std::optional<uint64_t> sample;
  uint64_t seed = 1;

  std::filesystem::path folder = "sweep";
  uint64_t jobs = 0;  // 0 for every core.
  uint64_t timeoutSeconds = 600;
  std::optional<Shard> shard;
  bool mergeOnly = false;
  bool keepReports = false;
  uint64_t top = 10;
};

}  // namespace ascsim::sweep
