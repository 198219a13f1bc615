// Synchronisation, within a core and between cores.
#pragma once

#include "ascendc/cross_core.h"
#include "ascendc/scalar_intrinsics.h"
#include "ascendc/sync.h"

inline void asc_sync_notify(pipe_t from, pipe_t to, int32_t id) { set_flag(from, to, id); }
inline void asc_sync_wait(pipe_t from, pipe_t to, int32_t id) { wait_flag(from, to, id); }
inline void asc_sync_pipe(pipe_t pipe) { pipe_barrier(pipe); }
inline void asc_sync() { pipe_barrier(PIPE_ALL); }
inline void asc_sync_vec() { pipe_barrier(PIPE_ALL); }
inline void asc_sync_data_barrier(mem_dsb_t memory) { dsb(memory); }

namespace ascsim {

inline void WaitUntilDrained(pipe_t pipe, int32_t id) {
  set_flag(pipe, PIPE_S, id);
  wait_flag(pipe, PIPE_S, id);
}

}  // namespace ascsim

inline void asc_sync_mte2(int32_t id) { ascsim::WaitUntilDrained(PIPE_MTE2, id); }
inline void asc_sync_mte3(int32_t id) { ascsim::WaitUntilDrained(PIPE_MTE3, id); }

// Before the 950 a wait stops the whole core, whatever pipe it names.
#define ASCSIM_CROSS_CORE_FLAG(scope, mode)                                                    \
  inline void asc_sync_##scope##_arrive(pipe_t pipe, uint32_t id) {                            \
    ascsim::rt::CrossCoreSet(mode, ascsim::OnePipe(pipe), id);                                 \
  }                                                                                            \
  inline void asc_sync_##scope##_wait(pipe_t pipe, uint32_t id) {                              \
    ascsim::rt::CrossCoreWait(mode, ascsim::OnePipe(ASCSIM_ARCH == 3510 ? pipe : PIPE_S), id); \
  }
ASCSIM_CROSS_CORE_FLAG(inter, 0)
ASCSIM_CROSS_CORE_FLAG(subblock, 1)
ASCSIM_CROSS_CORE_FLAG(block, 2)

#if ASCSIM_ARCH == 3510
ASCSIM_CROSS_CORE_FLAG(intra, 4)

enum ascMutexExecuteMode { ASC_LOCK_BLOCK, ASC_LOCK_NON_BLOCK };

inline void asc_lock(pipe_t pipe, uint32_t id, ascMutexExecuteMode mode = ASC_LOCK_BLOCK) {
  get_buf(pipe, id, mode == ASC_LOCK_NON_BLOCK);
}
inline void asc_unlock(pipe_t pipe, uint32_t id, ascMutexExecuteMode mode = ASC_LOCK_BLOCK) {
  rls_buf(pipe, id, mode == ASC_LOCK_NON_BLOCK);
}
#endif
#undef ASCSIM_CROSS_CORE_FLAG

// The form of a call that then waits for every pipe.
#define ASCSIM_SYNC_FORM(name)               \
  template <class... Arguments>              \
  void name##_sync(Arguments... arguments) { \
    name(arguments...);                      \
    asc_sync();                              \
  }

#define ASCSIM_FORWARD_WITH_SYNC_FORM(name, ...) \
  ASCSIM_FORWARD(name, __VA_ARGS__)              \
  ASCSIM_SYNC_FORM(name)

// A documented call that the simulator has no model for.
#define ASCSIM_NOT_SIMULATED(name, why)                       \
  template <class... Arguments>                               \
  int64_t name(const Arguments&... /*arguments*/) {           \
    ascsim::rt::Unsupported(#name " is not simulated: " why); \
  }
