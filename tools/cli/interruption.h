// Ctrl-C and its like. The command notes the signal, passes it to the program, and unwinds to remove its temporary
// files before it dies of that signal.
#pragma once

#include <string>
#include <vector>

namespace ascsim {

struct Interrupted {
  int signal;
};

void CatchInterruptions();
// Throws Interrupted if a signal has come.
void CheckInterruption();

struct ProcessEnd {
  int status = 0;
  int signal = 0;  // If it was killed.
};

// Runs `program` to its end, with one more variable in its environment. `arguments` starts with its name.
ProcessEnd RunInterruptibly(const std::string& program, const std::vector<std::string>& arguments,
                            const std::string& variable, const std::string& value, bool silent = false);

}  // namespace ascsim
