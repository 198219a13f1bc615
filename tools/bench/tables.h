#pragma once

#include <string>
#include <vector>

namespace ascsim::bench {

// Prints Markdown tables of the instruction families and of the patterns in GM: those named, or all. Returns the exit
// status, which is 1 if a run fails or a pattern is over its limit.
int MeasureFamilies(const std::vector<std::string>& names);

}  // namespace ascsim::bench
