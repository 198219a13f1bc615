#include "sim/runtime/crash_guard.h"

namespace ascsim {
namespace {

sigjmp_buf* currentEscape = nullptr;
const void* faultAddress = nullptr;
std::array<char, 1 << 16> handlerStack;

void OnFatalSignal(int signal, siginfo_t* info, void* /*context*/) {
  faultAddress = info->si_addr;
  siglongjmp(*currentEscape, signal);
}

}  // namespace

CrashGuard::CrashGuard(sigjmp_buf& escape) {
  currentEscape = &escape;
  const stack_t stack{.ss_sp = handlerStack.data(), .ss_size = handlerStack.size()};
  sigaltstack(&stack, &hostStack_);
  struct sigaction action = {};
  action.sa_sigaction = OnFatalSignal;
  action.sa_flags = SA_SIGINFO | SA_ONSTACK | SA_NODEFER;
  for (size_t i = 0; i < kSignals.size(); ++i) sigaction(kSignals[i], &action, &hostActions_[i]);
}

CrashGuard::~CrashGuard() {
  for (size_t i = 0; i < kSignals.size(); ++i) sigaction(kSignals[i], &hostActions_[i], nullptr);
  sigaltstack(&hostStack_, nullptr);
}

const void* CrashGuard::FaultAddress() { return faultAddress; }

}  // namespace ascsim
