// An operator's source in the surroundings that its manifest gives it.
#pragma once

#include "tools/cli/operator_source.h"
#include "tools/cli/target.h"
#include "tools/operator/manifest.h"

namespace ascsim {

// What the vendor's build puts before an operator's source: its headers, tiling key, dtypes and layouts.
std::string OperatorPreamble(const Manifest& manifest);
std::string IncludeLine(const std::filesystem::path& source);

// The command line's folders, then the manifest's.
std::vector<std::filesystem::path> SearchedFolders(const Manifest& manifest, const TargetRequest& request);

// The macro that stands for the manifest's template arguments in PreprocessedOperator.
inline constexpr const char* kChosenArguments = "ascsimChosenArguments";

// The source as a vector core's pass sees it, with the qualifiers of entries and the macros that declare variants and
// tiling structs still in place. Throws CompileError.
OperatorSource PreprocessedOperator(const Manifest& manifest, const TargetRequest& request);

}  // namespace ascsim
