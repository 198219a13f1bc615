// The flags with which the Matmul sequences pass buffers between pipes. Each costs the scalar unit as a queue's does.
#pragma once

#include "ascsim/runtime.h"
#include "sim/api/buffer_sync.h"

namespace ascsim::matmul {

inline void Give(BufferFlag& flag, PipePair pipes) {
  ChargeQueueCall();
  Signal(flag, pipes);
}

inline void Take(BufferFlag& flag) {
  if (!flag.isSet) return;
  ChargeQueueCall();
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
