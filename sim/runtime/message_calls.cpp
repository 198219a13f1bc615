#include "sim/runtime/message_calls.h"

#include "sim/runtime/kernel_runner.h"

namespace ascsim {

constexpr unsigned kMessageMode = 4;

void SetMessageFlag(Pipe pipe, unsigned id) {
  KernelRunner& runner = KernelRunner::Current();
  runner.RunningCore().CrossCoreSet(kMessageMode, pipe, id, runner.Arrive());
}

void AwaitMessageFlag(unsigned id) {
  KernelRunner& runner = KernelRunner::Current();
  runner.RunningCore().CrossCoreWait(kMessageMode, Pipe::S, id, runner.Arrive());
}

}  // namespace ascsim
