// The files that a product was made from, and Make's way of listing them.
#pragma once

#include <set>

#include "tools/compiler/system.h"

namespace ascsim::compiler {

struct Dependencies {
  std::set<std::string> read;
  std::set<std::string> searched;  // Places where a new file would have been read instead.

  void Add(const Dependencies& other);
  // From the first rule in a file that clang or lld wrote, if it exists.
  void AddMakeRule(const fs::path& file);
  // Where a header in `includeDirs` would hide one that was read from a folder that is searched later.
  void AddShadows(const std::vector<fs::path>& includeDirs);
};

std::string MakeEscaped(const std::string& path);

}  // namespace ascsim::compiler
