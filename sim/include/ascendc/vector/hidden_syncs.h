// Syncs that some calls perform inside. Kernels rely on them.
#pragma once

#include "ascsim/buffers.h"
#include "ascsim/runtime.h"

namespace ascsim {

// Kernels without a TPipe must leave the last two ids alone.
inline constexpr uint32_t kIdKeptForApi = 6;

inline void HiddenFlag([[maybe_unused]] Pipe from, [[maybe_unused]] Pipe to) {
#ifdef ASCSIM_HAS_VECTOR
  PipeState* pipe = ThisCore().resources.pipe;
  const uint32_t id = pipe != nullptr ? rt::LowestFreeFlag(*pipe, {from, to}) : kIdKeptForApi;
  rt::SetFlag(from, to, id);
  rt::WaitFlag(from, to, id);
#endif
}

inline void HiddenVectorBarrier() {
#if defined(ASCSIM_HAS_VECTOR) && ASCSIM_ARCH != 3510
  rt::Barrier(Pipe::V);
#endif
}

}  // namespace ascsim
