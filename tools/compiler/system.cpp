#include "tools/compiler/system.h"

#include <cstdio>
#include <cstring>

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

// With PWD, clang would spell the current folder through symbolic links and miss the files in an overlay.
Process::Process(const Words& command, const fs::path& log)
    : program_(command.front()), child_(command, {.environment = {"PWD"}, .errors = log}) {}

bool Process::Succeeds() {
  const ProcessEnd end = child_.Wait();
  if (end.signal != 0) throw std::runtime_error(program_ + " was ended: " + strsignal(end.signal));
  return end.status == 0;
}

}  // namespace ascsim::compiler
