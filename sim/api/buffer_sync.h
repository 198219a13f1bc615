// The flags and mutexes with which a queue passes a buffer from pipe to pipe.
#pragma once

#include "ascsim/buffers.h"
#include "ascsim/launch.h"

namespace ascsim {

// On a chip, the scalar unit keeps a queue's books.
inline void ChargeQueueCall() { ascsimLive.scalarOps += ascsimLive.queueCallWeight; }

// Takes an id, unless the flag keeps one, and sets it.
void Signal(BufferFlag& flag, PipePair pipes);
// Waits if the flag is set.
void Await(BufferFlag& flag);
// Also gives the id back.
void AwaitAndRelease(BufferFlag& flag);

}  // namespace ascsim
