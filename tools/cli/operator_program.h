// Turns a manifest into an ordinary program: one generated source, which includes the kernel's.
#pragma once

#include "tools/cli/builtin_kernels.h"
#include "tools/cli/target.h"

namespace ascsim {

// The source holds names and types but no values, so other data or tiling values need no new build.
BuiltinKernel OperatorProgram(const std::filesystem::path& manifest, const TargetRequest& request);

}  // namespace ascsim
