// Synchronisation between the pipes of one core.
#pragma once

#include <cstdint>

#include "ascsim/buffers.h"
#include "ascsim/runtime.h"

enum pipe_t { PIPE_S, PIPE_V, PIPE_M, PIPE_MTE1, PIPE_MTE2, PIPE_MTE3, PIPE_ALL, PIPE_FIX = 10 };
enum event_t { EVENT_ID0, EVENT_ID1, EVENT_ID2, EVENT_ID3, EVENT_ID4, EVENT_ID5, EVENT_ID6, EVENT_ID7 };

namespace AscendC {

using TEventID = int8_t;
using MutexID = uint8_t;
inline constexpr TEventID INVALID_TEVENTID = -1;

// clang-format off
enum class HardEvent : uint8_t {
  MTE2_MTE1, MTE1_MTE2, MTE1_M,    M_MTE1,    MTE2_V,    V_MTE2,    MTE3_V,
  V_MTE3,    M_V,       V_M,       V_V,       MTE3_MTE1, MTE1_MTE3, MTE1_V,
  MTE2_M,    M_MTE2,    V_MTE1,    M_FIX,     FIX_M,     MTE3_MTE2, MTE2_MTE3,
  S_V,       V_S,       S_MTE2,    MTE2_S,    S_MTE3,    MTE3_S,    MTE2_FIX,
  FIX_MTE2,  FIX_S,     M_S,       FIX_MTE3,  MTE1_FIX,  FIX_MTE1,  FIX_FIX,
  MAX,
};
// clang-format on

enum class MemDsbT : uint8_t { ALL = 0, DDR, UB, SEQ };

}  // namespace AscendC

namespace ascsim {

constexpr Pipe PipeOf(pipe_t pipe) { return pipe == PIPE_FIX ? Pipe::Fix : static_cast<Pipe>(pipe); }

constexpr PipePair PipesOf(AscendC::HardEvent event) {
  constexpr Pipe S = Pipe::S, V = Pipe::V, M = Pipe::M;
  constexpr Pipe Mte1 = Pipe::Mte1, Mte2 = Pipe::Mte2, Mte3 = Pipe::Mte3, Fix = Pipe::Fix;
  // clang-format off
  constexpr PipePair kPairs[Index(AscendC::HardEvent::MAX)] = {
      {Mte2, Mte1}, {Mte1, Mte2}, {Mte1, M}, {M, Mte1},   {Mte2, V},    {V, Mte2},    {Mte3, V},
      {V, Mte3},    {M, V},       {V, M},    {V, V},      {Mte3, Mte1}, {Mte1, Mte3}, {Mte1, V},
      {Mte2, M},    {M, Mte2},    {V, Mte1}, {M, Fix},    {Fix, M},     {Mte3, Mte2}, {Mte2, Mte3},
      {S, V},       {V, S},       {S, Mte2}, {Mte2, S},   {S, Mte3},    {Mte3, S},    {Mte2, Fix},
      {Fix, Mte2},  {Fix, S},     {M, S},    {Fix, Mte3}, {Mte1, Fix},  {Fix, Mte1},  {Fix, Fix},
  };
  // clang-format on
  return kPairs[Index(event)];
}

// For calls that name one pipe.
inline Pipe OnePipe(pipe_t pipe) {
  if (pipe == PIPE_ALL) rt::Abort(FindingKind::BadParameter, "Name one pipe.", "PIPE_ALL is not allowed here");
  return PipeOf(pipe);
}

}  // namespace ascsim

inline void set_flag(pipe_t from, pipe_t to, int32_t id) {
  ascsim::rt::SetFlag(ascsim::OnePipe(from), ascsim::OnePipe(to), id);
}

inline void wait_flag(pipe_t from, pipe_t to, int32_t id) {
  ascsim::rt::WaitFlag(ascsim::OnePipe(from), ascsim::OnePipe(to), id);
}

inline void pipe_barrier(pipe_t pipe) {
  if (pipe == PIPE_ALL) return ascsim::rt::BarrierAll();
  ascsim::rt::Barrier(ascsim::PipeOf(pipe));
}

inline void get_buf(pipe_t pipe, uint32_t id, bool mode) { ascsim::rt::AcquireMutex(ascsim::OnePipe(pipe), id, !mode); }
inline void rls_buf(pipe_t pipe, uint32_t id, bool mode) { ascsim::rt::ReleaseMutex(ascsim::OnePipe(pipe), id, !mode); }

namespace AscendC {

template <HardEvent kEvent>
void SetFlag(int32_t id) {
  constexpr ascsim::PipePair kPipes = ascsim::PipesOf(kEvent);
  ascsim::rt::SetFlag(kPipes.from, kPipes.to, id);
}

template <HardEvent kEvent>
void WaitFlag(int32_t id) {
  constexpr ascsim::PipePair kPipes = ascsim::PipesOf(kEvent);
  ascsim::rt::WaitFlag(kPipes.from, kPipes.to, id);
}

template <pipe_t kPipe>
void PipeBarrier() {
  pipe_barrier(kPipe);
}

// Scalar accesses complete in program order here, so this has nothing to wait for.
template <MemDsbT kMemory>
void DataSyncBarrier() {}

template <pipe_t kFrom, pipe_t kTo>
class TQueSync {
  static_assert(kFrom != kTo, "TQueSync needs two different pipes");

 public:
  void SetFlag(TEventID id) { set_flag(kFrom, kTo, id); }
  void WaitFlag(TEventID id) { wait_flag(kFrom, kTo, id); }
};

class Mutex {
 public:
  template <pipe_t kPipe>
  static void Lock(MutexID id) {
    get_buf(kPipe, id, false);
  }
  template <pipe_t kPipe>
  static void Unlock(MutexID id) {
    rls_buf(kPipe, id, false);
  }
};

inline MutexID AllocMutexID() { return ascsim::rt::AllocateMutex(); }
inline void ReleaseMutexID(MutexID id) { ascsim::rt::FreeMutex(id); }

template <int kCount = 1>
void Nop() {
  if constexpr (ASCSIM_ARCH == 3510 && kCount > 0) {
    PipeBarrier<PIPE_ALL>();
    ascsim::rt::Idle(kCount);
    PipeBarrier<PIPE_ALL>();
  }
}

}  // namespace AscendC
