#pragma once

#include <array>
#include <csetjmp>
#include <csignal>

namespace ascsim {

// While it lives, a fatal signal jumps to `escape` with the signal's number, even after a stack overflow.
class CrashGuard {
 public:
  explicit CrashGuard(sigjmp_buf& escape);
  CrashGuard(const CrashGuard&) = delete;
  CrashGuard& operator=(const CrashGuard&) = delete;
  ~CrashGuard();

  static const void* FaultAddress();

 private:
  static constexpr std::array kSignals = {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGTRAP, SIGABRT};
  std::array<struct sigaction, kSignals.size()> hostActions_;
  stack_t hostStack_;
};

}  // namespace ascsim
