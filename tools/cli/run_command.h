#pragma once

#include <map>

#include "tools/cli/target.h"
#include "tools/session/channel.h"
#include "traces/text/summary.h"

namespace ascsim {

enum class Output : uint8_t { Report, Trace, Html, Sarif, Profile };

struct RunRequest {
  TargetRequest target;
  SessionOptions session;  // Its detail follows from the outputs and tables.
  SummaryOptions summary;
  std::vector<Suppression> suppressions;
  std::map<Output, std::string> outputs;
  bool advise = false;
};

// `ascsim run`. Returns the exit status, 0 or 1, or throws if it could not run.
int RunCommand(RunRequest request);

}  // namespace ascsim
