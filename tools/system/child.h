#pragma once

#include <sys/types.h>

#include <csignal>
#include <filesystem>
#include <string>
#include <vector>

namespace ascsim {

struct ChildSetup {
  std::string program;                   // If it is not the command's first word.
  std::vector<std::string> environment;  // NAME=VALUE sets a variable, and NAME alone removes one.
  std::filesystem::path input;           // Each of these three is inherited if it is empty.
  std::filesystem::path output;
  std::filesystem::path errors;
  bool ownGroup = false;
  int orphanSignal = SIGKILL;  // What it is sent if this process dies first.
};

struct ProcessEnd {
  int status = 0;
  int signal = 0;  // If it was killed.
};

// A program that this one has started. No shell sees its arguments.
class Child {
 public:
  // Throws std::system_error if it cannot start.
  Child(const std::vector<std::string>& command, const ChildSetup& setup);
  Child(const Child&) = delete;
  // Kills the program if nobody has waited for it.
  ~Child();

  // 0 once it has been waited for.
  pid_t Id() const { return id_; }
  bool HasEnded() const;
  ProcessEnd Wait();

 private:
  pid_t id_ = 0;
};

}  // namespace ascsim
