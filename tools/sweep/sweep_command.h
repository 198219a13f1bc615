#pragma once

#include "tools/sweep/request.h"

namespace ascsim::sweep {

// 2/8. Throws std::runtime_error.
Shard ParseShard(const std::string& text);

// `ascsim sweep`. Returns the exit status, 0 or 1, or throws if it could not run.
int SweepCommand(const Request& request);

}  // namespace ascsim::sweep
