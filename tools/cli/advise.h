// `ascsim run --advise`: finds out by experiment which syncs a program can do without.
#pragma once

#include "tools/cli/simulate.h"

namespace ascsim {

struct Advice {
  std::vector<FindingRecord> notes;
  std::string remark;
};

// Runs the program silently, once as it is and then once or more for each sync.
Advice Advise(const Program& program, const SessionOptions& options, const std::vector<Suppression>& suppressions);

}  // namespace ascsim
