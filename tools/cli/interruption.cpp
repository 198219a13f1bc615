#include "tools/cli/interruption.h"

namespace ascsim {
namespace {

volatile std::sig_atomic_t caught = 0;
volatile std::sig_atomic_t child = 0;

void OnSignal(int signal) {
  if (child > 0) kill(child, caught == 0 ? signal : SIGKILL);
  caught = signal;
}

}  // namespace

void CatchInterruptions() {
  for (const int signal : {SIGINT, SIGTERM, SIGHUP}) {
    if (std::signal(signal, OnSignal) == SIG_IGN) std::signal(signal, SIG_IGN);
  }
  // With stderr piped to a reader that has gone, the outputs are still written. Unlike SIG_IGN, this is not inherited.
  std::signal(SIGPIPE, [](int /*signal*/) {});
  std::signal(SIGXFSZ, SIG_IGN);  // Past a limit on file size, a write then fails as on a full disk.
}

void CheckInterruption() {
  if (caught != 0) throw Interrupted{caught};
}

ProcessEnd RunInterruptibly(const std::vector<std::string>& command, const ChildSetup& setup) {
  CheckInterruption();
  Child program(command, setup);
  child = program.Id();
  if (caught != 0) kill(child, SIGKILL);
  const ProcessEnd end = program.Wait();
  child = 0;
  CheckInterruption();
  return end;
}

}  // namespace ascsim
