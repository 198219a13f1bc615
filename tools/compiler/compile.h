// From one source to one object, which holds its host code and the device code for each core type that it needs.
#pragma once

#include "tools/compiler/dependencies.h"
#include "tools/compiler/options.h"

namespace ascsim::compiler {

// Prints the compiler's messages, and throws CompileError if there was an error among them.
Dependencies CompileSource(const Options& options, const Input& source, const fs::path& object);

// Writes what the host pass sees to `options.output`, or to stdout.
Dependencies PreprocessSource(const Options& options, const Input& source);

}  // namespace ascsim::compiler
