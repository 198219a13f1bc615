// Shows clang's messages as if there were one pass, over the user's own text.
#pragma once

#include "tools/compiler/source_tree.h"

namespace ascsim::compiler {

// A message that several logs hold appears once. Columns and quoted lines of rewritten files are the original's.
std::string MergeDiagnostics(const Words& logs, const SourceTree& sources);

}  // namespace ascsim::compiler
