#pragma once

#include <string>

#include "traces/sources.h"
#include "traces/text/style.h"

namespace ascsim {

// As a compiler would show it: where and what, each location's source and callers, and the fix.
std::string RenderFinding(const FindingRecord& finding, Sources& sources, const Style& style);

}  // namespace ascsim
