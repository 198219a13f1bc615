// Turns the syntax of Ascend C that macros cannot reach into C++: `kernel<<<...>>>`, `[host, aicore]` and
// arrays in local memory.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "tools/compiler/tokens.h"

namespace ascsim::compiler {

// The text has the same lines as the source.
struct Rewritten {
  std::string text;
  std::vector<size_t> origins;  // For each character, the offset in the source that it stands for.
};

// Returns nothing if the source needs no change. A malformed launch is left for the compiler to report.
std::optional<Rewritten> Rewrite(std::string_view source, const std::vector<Token>& tokens);

}  // namespace ascsim::compiler
