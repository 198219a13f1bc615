// The aclrtlaunch_NAME.h headers that the vendor's build generates, through which plain C++ launches a kernel.
#pragma once

#include <optional>

#include "tools/compiler/system.h"

namespace ascsim::compiler {

// One for each `extern "C"` kernel of the sources. A header that would not change is left as it is.
void WriteLaunchHeaders(const std::vector<fs::path>& sources, const fs::path& folder);

// If one of the sources asks for such a header, writes them into the cache and returns their folder.
std::optional<fs::path> CachedLaunchHeaders(const std::vector<fs::path>& sources);

}  // namespace ascsim::compiler
