// The same calls as AscendC::Simt names them.
#pragma once

#include "ascendc/debug.h"
#include "ascendc/simt/memory.h"

namespace ascsim::simt {

template <int32_t kAxis>
uint32_t Along(const dim3& size) {
  static_assert(kAxis >= 0 && kAxis <= 2, "the dimension is 0, 1 or 2");
  return kAxis == 0 ? size.x : kAxis == 1 ? size.y : size.z;
}

}  // namespace ascsim::simt

namespace AscendC::Simt {

using Dim3 = ::dim3;
using AscendC::printf;
using AscendC::PRINTF;

template <auto function, class... Args>
void VF_CALL(Dim3 threads, Args&&... args) {
  ascsim::simt::CallThreads<function>(threads, args...);
}

inline int32_t GetWarpSize() { return warpSize; }
inline uint32_t GetBlockIdx() { return blockIdx.x; }
inline uint32_t GetBlockNum() { return gridDim.x; }

template <int32_t kAxis = 0>
uint32_t GetThreadNum() {
  return ascsim::simt::Along<kAxis>(blockDim);
}

template <int32_t kAxis = 0>
uint32_t GetThreadIdx() {
  return ascsim::simt::Along<kAxis>(threadIdx);
}

inline void ThreadBarrier() { asc_syncthreads(); }
inline void ThreadFence() { asc_threadfence(); }
inline int32_t WarpAllSync(int32_t predicate) { return asc_all(predicate); }
inline int32_t WarpAnySync(int32_t predicate) { return asc_any(predicate); }
inline uint32_t WarpBallotSync(int32_t predicate) { return asc_ballot(predicate); }
inline uint32_t WarpActiveMask() { return asc_activemask(); }

// Whether the active lanes agree.
inline int32_t Uni(int32_t predicate) {
  const ascsim::simt::Meeting& meeting = ascsim::simt::Stop<ascsim::simt::Action::Exchange>(predicate != 0);
  return meeting.nonzero == 0 || meeting.nonzero == meeting.active;
}

#define ASCSIM_OLDER_NAME(older, newer) \
  template <class T, class... Args>     \
  T older(T value, Args... args) {      \
    return newer(value, args...);       \
  }
ASCSIM_OLDER_NAME(WarpShflSync, asc_shfl)
ASCSIM_OLDER_NAME(WarpShflUpSync, asc_shfl_up)
ASCSIM_OLDER_NAME(WarpShflDownSync, asc_shfl_down)
ASCSIM_OLDER_NAME(WarpShflXorSync, asc_shfl_xor)
ASCSIM_OLDER_NAME(WarpReduceAddSync, asc_reduce_add)
ASCSIM_OLDER_NAME(WarpReduceMaxSync, asc_reduce_max)
ASCSIM_OLDER_NAME(WarpReduceMinSync, asc_reduce_min)
#undef ASCSIM_OLDER_NAME

#define ASCSIM_OLDER_NAME(older, newer)        \
  template <class T, class... Args>            \
  T older(volatile T* address, Args... args) { \
    return newer<T>(address, args...);         \
  }
ASCSIM_OLDER_NAME(AtomicAdd, asc_atomic_add)
ASCSIM_OLDER_NAME(AtomicSub, asc_atomic_sub)
ASCSIM_OLDER_NAME(AtomicExch, asc_atomic_exch)
ASCSIM_OLDER_NAME(AtomicMax, asc_atomic_max)
ASCSIM_OLDER_NAME(AtomicMin, asc_atomic_min)
ASCSIM_OLDER_NAME(AtomicInc, asc_atomic_inc)
ASCSIM_OLDER_NAME(AtomicDec, asc_atomic_dec)
ASCSIM_OLDER_NAME(AtomicCas, asc_atomic_cas)
ASCSIM_OLDER_NAME(AtomicAnd, asc_atomic_and)
ASCSIM_OLDER_NAME(AtomicOr, asc_atomic_or)
ASCSIM_OLDER_NAME(AtomicXor, asc_atomic_xor)
#undef ASCSIM_OLDER_NAME

}  // namespace AscendC::Simt
