#include "tools/system/child.h"

#include <fcntl.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <system_error>
#include <utility>

namespace ascsim {
namespace {

std::vector<char*> PointersTo(const std::vector<std::string>& words) {
  std::vector<char*> pointers(words.size());
  for (size_t i = 0; i < words.size(); ++i) pointers[i] = const_cast<char*>(words[i].c_str());
  return pointers;
}

bool Redirect(int stream, const std::filesystem::path& path) {
  if (path.empty()) return true;
  const int file = open(path.c_str(), stream == STDIN_FILENO ? O_RDONLY : O_WRONLY | O_CREAT | O_TRUNC, 0666);
  return file == stream || (file >= 0 && dup2(file, stream) >= 0 && close(file) == 0);
}

// Returns only if it fails.
void Become(const std::string& program, const std::vector<std::string>& command, const ChildSetup& setup) {
  prctl(PR_SET_PDEATHSIG, setup.orphanSignal);
  if (setup.ownGroup) setpgid(0, 0);
  for (char* change : PointersTo(setup.environment)) putenv(change);
  if (!Redirect(STDIN_FILENO, setup.input) || !Redirect(STDOUT_FILENO, setup.output)) return;
  const bool sharesFile = !setup.errors.empty() && setup.errors == setup.output;
  if (sharesFile ? dup2(STDOUT_FILENO, STDERR_FILENO) < 0 : !Redirect(STDERR_FILENO, setup.errors)) return;

  std::vector<char*> arguments = PointersTo(command);
  arguments.push_back(nullptr);
  // execvp would hand a program for another processor to the shell.
  (program.find('/') == std::string::npos ? execvp : execv)(program.c_str(), arguments.data());
}

}  // namespace

Child::Child(const std::vector<std::string>& command, const ChildSetup& setup) {
  const std::string& program = setup.program.empty() ? command.front() : setup.program;
  const auto fail = [&](int error) {
    throw std::system_error(error, std::generic_category(), "cannot start " + program);
  };

  int failure[2];  // Carries the cause, or closes when the program has started.
  if (pipe2(failure, O_CLOEXEC) != 0) fail(errno);
  id_ = fork();
  int error = id_ < 0 ? errno : 0;
  if (id_ == 0) {
    Become(program, command, setup);
    error = errno;
    _exit(write(failure[1], &error, sizeof error) > 0 ? 126 : 127);
  }
  close(failure[1]);
  if (read(failure[0], &error, sizeof error) > 0) Wait();
  close(failure[0]);
  if (error != 0) fail(error);
}

Child::~Child() {
  if (id_ == 0) return;
  kill(id_, SIGKILL);
  waitpid(id_, nullptr, 0);
}

bool Child::HasEnded() const {
  siginfo_t ended{};
  waitid(P_PID, id_, &ended, WEXITED | WNOHANG | WNOWAIT);
  return ended.si_pid != 0;
}

ProcessEnd Child::Wait() {
  const pid_t id = std::exchange(id_, 0);
  int status = 0;
  while (waitpid(id, &status, 0) < 0) {
    if (errno != EINTR) throw std::system_error(errno, std::generic_category(), "cannot wait for a program");
  }
  return WIFSIGNALED(status) ? ProcessEnd{.signal = WTERMSIG(status)} : ProcessEnd{.status = WEXITSTATUS(status)};
}

}  // namespace ascsim
