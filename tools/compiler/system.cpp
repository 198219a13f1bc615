#include "tools/compiler/system.h"

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <cstdio>
#include <cstring>
#include <utility>

namespace ascsim::compiler {
namespace {

[[noreturn]] void Fail(int error, const std::string& what) {
  throw std::system_error(error, std::generic_category(), what);
}

}  // namespace

std::string ReadFile(const fs::path& path) {
  const std::unique_ptr<FILE, int (*)(FILE*)> file(std::fopen(path.c_str(), "rbe"), std::fclose);
  if (!file) Fail(errno, "cannot read " + path.string());
  std::string text;
  char block[1 << 16];
  while (std::feof(file.get()) == 0) {
    text.append(block, std::fread(block, 1, sizeof(block), file.get()));
    if (std::ferror(file.get()) != 0) Fail(errno, "cannot read " + path.string());
  }
  return text;
}

void WriteFile(const fs::path& path, std::string_view text) {
  const std::string draft = path.string() + ".draft" + std::to_string(getpid());
  FILE* file = std::fopen(draft.c_str(), "wbe");
  if (file == nullptr) Fail(errno, "cannot write " + path.string());
  const bool written = std::fwrite(text.data(), 1, text.size(), file) == text.size();
  if (std::fclose(file) == 0 && written && std::rename(draft.c_str(), path.c_str()) == 0) return;
  const int error = errno;
  std::remove(draft.c_str());
  Fail(error, "cannot write " + path.string());
}

Process::Process(const Words& command, const fs::path& log) : program_(command.front()) {
  std::vector<char*> arguments;
  for (const std::string& word : command) arguments.push_back(const_cast<char*>(word.c_str()));
  arguments.push_back(nullptr);

  // With PWD, clang would spell the current folder through symbolic links and miss the files in an overlay.
  std::vector<char*> environment;
  for (char** variable = environ; *variable != nullptr; ++variable) {
    if (!std::string_view(*variable).starts_with("PWD=")) environment.push_back(*variable);
  }
  environment.push_back(nullptr);

  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  if (!log.empty()) {
    posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, log.c_str(), O_WRONLY | O_CREAT | O_TRUNC, 0600);
  }
  const int error = posix_spawnp(&id_, program_.c_str(), &actions, nullptr, arguments.data(), environment.data());
  posix_spawn_file_actions_destroy(&actions);
  if (error != 0) Fail(error, "cannot run " + program_);
}

Process::~Process() {
  if (id_ == 0) return;
  kill(id_, SIGKILL);
  waitpid(id_, nullptr, 0);
}

bool Process::Succeeds() {
  const pid_t id = std::exchange(id_, 0);
  int status = 0;
  while (waitpid(id, &status, 0) < 0) {
    if (errno != EINTR) Fail(errno, "cannot wait for " + program_);
  }
  if (WIFSIGNALED(status)) throw std::runtime_error(program_ + " was ended: " + strsignal(WTERMSIG(status)));
  return WEXITSTATUS(status) == 0;
}

}  // namespace ascsim::compiler
