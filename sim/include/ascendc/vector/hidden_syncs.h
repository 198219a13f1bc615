// Syncs that some calls perform inside. Kernels rely on them.
#pragma once

#include "ascsim/buffers.h"
#include "ascsim/runtime.h"

namespace ascsim {

inline void HiddenFlag([[maybe_unused]] Pipe from, [[maybe_unused]] Pipe to) {
#ifdef ASCSIM_HAS_VECTOR
  rt::OrderPipes({from, to});
#endif
}

inline void HiddenVectorBarrier() {
#if defined(ASCSIM_HAS_VECTOR) && ASCSIM_ARCH != 3510
  rt::Barrier(Pipe::V);
#endif
}

}  // namespace ascsim
