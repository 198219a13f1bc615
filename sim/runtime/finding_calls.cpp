// The calls of ascsim/runtime.h with which the API reports a fault in a kernel.
#include <array>
#include <cstdarg>
#include <cstdio>

#include "ascsim/runtime.h"
#include "sim/runtime/kernel_runner.h"

namespace ascsim::rt {
namespace {

std::string Printed(const char* format, va_list arguments) {
  std::array<char, 2048> text;
  std::vsnprintf(text.data(), text.size(), format, arguments);
  return text.data();
}

}  // namespace

void Report(FindingKind kind, const char* fix, const char* format, ...) {
  va_list arguments;
  va_start(arguments, format);
  KernelRunner::Current().environment.findings.Add(kind, Here(), Printed(format, arguments), fix != nullptr ? fix : "");
  va_end(arguments);
}

void Abort(FindingKind kind, const char* fix, const char* format, ...) {
  va_list arguments;
  va_start(arguments, format);
  Report(kind, fix, "%s", Printed(format, arguments).c_str());
  va_end(arguments);
  KernelRunner::Current().Abort();
}

void Unsupported(const char* format, ...) {
  va_list arguments;
  va_start(arguments, format);
  const std::string reason = Printed(format, arguments);
  va_end(arguments);
  KernelRunner::Current().Refuse(Here(), reason);
}

}  // namespace ascsim::rt
