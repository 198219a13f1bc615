// Ctrl-C and its like. The command notes the signal, passes it to the program, and unwinds to remove its temporary
// files before it dies of that signal.
#pragma once

#include "tools/system/child.h"

namespace ascsim {

struct Interrupted {
  int signal;
};

void CatchInterruptions();
// Throws Interrupted if a signal has come.
void CheckInterruption();

// Runs a program to its end.
ProcessEnd RunInterruptibly(const std::vector<std::string>& command, const ChildSetup& setup);

}  // namespace ascsim
