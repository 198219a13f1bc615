// What a run prints when it ends.
#pragma once

#include <string>
#include <vector>

#include "traces/run.h"
#include "traces/text/tables.h"

namespace ascsim {

struct SummaryOptions {
  std::vector<Grouping> tables;
  bool explain = false;
  bool notes = false;                // Otherwise they are only counted.
  bool findings = true;              // Off if they have been shown already.
  bool kernels = true;               // Off for --quiet.
  std::vector<std::string> remarks;  // Lines for the end, such as which files were written.
};

std::string RenderSummary(const Run& run, const SummaryOptions& options, const Style& style);

}  // namespace ascsim
