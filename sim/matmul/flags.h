// The flags with which the Matmul sequences pass buffers between pipes.
#pragma once

#include "ascsim/core_state.h"
#include "ascsim/runtime.h"
#include "sim/api/buffer_sync.h"

namespace ascsim::matmul {

// Each hand-over costs the scalar unit what a queue's would.
inline void ChargeHandOver() { ascsimLive.scalarOps += ascsimLive.queueCallWeight; }

inline void Give(BufferFlag& flag, PipePair pipes) {
  ChargeHandOver();
  Signal(flag, pipes);
}

inline void Take(BufferFlag& flag) {
  if (!flag.isSet) return;
  ChargeHandOver();
  AwaitAndRelease(flag);
}

// Runs one of the kernel's callbacks, after which instructions belong to the Matmul call's line again.
template <class Callback, class... Arguments>
void CallBack(Callback callback, Arguments... arguments) {
  Site* const site = ascsimLive.site;
  callback(arguments...);
  ascsimLive.site = site;
}

}  // namespace ascsim::matmul
