#include "tools/cli/interruption.h"

#include <fcntl.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <system_error>

namespace ascsim {
namespace {

volatile std::sig_atomic_t caught = 0;
volatile std::sig_atomic_t child = 0;

void OnSignal(int signal) {
  if (child > 0) kill(child, caught == 0 ? signal : SIGKILL);
  caught = signal;
}

[[noreturn]] void Fail(int error, const std::string& program) {
  throw std::system_error(error, std::generic_category(), "cannot start " + program);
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

ProcessEnd RunInterruptibly(const std::string& program, const std::vector<std::string>& arguments,
                            const std::string& variable, const std::string& value, bool silent) {
  CheckInterruption();
  std::vector<char*> argv;
  for (const std::string& argument : arguments) argv.push_back(const_cast<char*>(argument.c_str()));
  argv.push_back(nullptr);

  int failure[2];  // Carries the cause if exec fails.
  if (pipe2(failure, O_CLOEXEC) != 0) Fail(errno, program);
  const pid_t process = fork();
  if (process < 0) Fail(errno, program);
  if (process == 0) {
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    setenv(variable.c_str(), value.c_str(), 1);
    if (silent) {
      const int nothing = open("/dev/null", O_RDWR);
      for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) dup2(nothing, stream);
    }
    execv(program.c_str(), argv.data());
    const int error = errno;
    _exit(write(failure[1], &error, sizeof error) > 0 ? 126 : 127);
  }
  child = process;
  if (caught != 0) kill(process, SIGKILL);
  close(failure[1]);
  int error = 0;
  const bool failed = read(failure[0], &error, sizeof error) > 0;
  close(failure[0]);
  int status = 0;
  waitpid(process, &status, 0);
  child = 0;

  CheckInterruption();
  if (failed) Fail(error, program);
  return WIFSIGNALED(status) ? ProcessEnd{.signal = WTERMSIG(status)} : ProcessEnd{.status = WEXITSTATUS(status)};
}

}  // namespace ascsim
