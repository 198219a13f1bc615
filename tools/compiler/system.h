// Files and child processes.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "tools/system/child.h"
#include "tools/system/output_file.h"

namespace ascsim::compiler {

namespace fs = std::filesystem;
using Words = std::vector<std::string>;

inline void Append(Words& words, const Words& more) { words.insert(words.end(), more.begin(), more.end()); }

std::string ReadFile(const fs::path& path);
using ascsim::WriteFile;

// One of the toolchain's programs, running.
class Process {
 public:
  // Its stderr goes to `log`, if that is not empty.
  explicit Process(const Words& command, const fs::path& log = {});

  // Waits for it. Throws if it is killed.
  bool Succeeds();

 private:
  std::string program_;
  Child child_;
};

}  // namespace ascsim::compiler
