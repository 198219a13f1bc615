// Parsing the standard library is most of the work in each pass over a kernel's source, so it is precompiled. The
// result holds nothing of ascsim's or the user's, and one copy serves every program, chip and core type.
#pragma once

#include <optional>

#include "tools/compiler/cache.h"
#include "tools/compiler/source_tree.h"
#include "tools/compiler/toolchain.h"

namespace ascsim::compiler {

// Returns nothing if the sources would not gain by it, or could make the library read differently.
std::optional<Product> PrecompiledStandardHeaders(const Options& options, Pass pass, const SourceTree& sources);

}  // namespace ascsim::compiler
