// The aclrtlaunch_NAME.h headers that the vendor's build generates, through which plain C++ launches a kernel.
#pragma once

#include <optional>

#include "tools/compiler/system.h"

namespace ascsim::compiler {

// If a source asks for such a header, writes one for each `extern "C"` kernel of the sources and returns their folder.
std::optional<fs::path> WriteLaunchHeaders(const std::vector<fs::path>& sources);

}  // namespace ascsim::compiler
