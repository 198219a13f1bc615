// Files and child processes.
#pragma once

#include <sys/types.h>

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

namespace ascsim::compiler {

namespace fs = std::filesystem;
using Words = std::vector<std::string>;

inline void Append(Words& words, const Words& more) { words.insert(words.end(), more.begin(), more.end()); }

std::string ReadFile(const fs::path& path);
// Replaces the file in one step, or leaves it as it was.
void WriteFile(const fs::path& path, std::string_view text);

// A program that is running. No shell sees its arguments.
class Process {
 public:
  // Its stderr goes to `log`, if that is not empty.
  explicit Process(const Words& command, const fs::path& log = {});
  Process(const Process&) = delete;
  // Ends the program if nobody has waited for it.
  ~Process();

  bool Succeeds();

 private:
  std::string program_;
  pid_t id_ = 0;
};

}  // namespace ascsim::compiler
