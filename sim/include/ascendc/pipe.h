// TPipe and TBufPool, which give queues their memory and their flag ids.
#pragma once

#include <cstdint>

#include "ascendc/data_copy.h"
#include "ascendc/queue.h"
#include "ascendc/std.h"
#include "ascendc/sync.h"

namespace ascsim {

// What TBufPool and a kernel's own pool class have in common.
template <AscendC::TPosition kPosition, uint32_t kBuffers>
struct PoolStorage {
  static_assert(SpaceOf(kPosition) == Space::Ub || SpaceOf(kPosition) == Space::L1, "a pool lies in UB or L1");

  PoolStorage() = default;
  PoolStorage(const PoolStorage&) = delete;
  ~PoolStorage() { rt::ResetPool(state); }

  Buffer buffers[kBuffers];
  PoolState state = {{buffers, kBuffers}, SpaceOf(kPosition)};
};

}  // namespace ascsim

// The members of a pool whose class places buffers in its own way.
#define EXTERN_IMPL_BUFPOOL(PoolClass, position, buffersInPool)                                             \
 public:                                                                                                    \
  static constexpr ::AscendC::TPosition poolPos = position;                                                 \
  void Init() { ascsimPool.state.slots.used = 0; }                                                          \
  void Reset() { ::ascsim::rt::ResetPool(ascsimPool.state); }                                               \
  ::AscendC::TBufHandle GetBufHandle(uint8_t slot) { return ::ascsim::HandleOf(ascsimPool.buffers[slot]); } \
  uint32_t GetCurAddr() const { return ascsimPool.state.arena.next; }                                       \
  void SetCurAddr(uint32_t offset) { ascsimPool.state.arena.next = offset; }                                \
  uint8_t GetCurBufSize() const { return static_cast<uint8_t>(ascsimPool.state.slots.used); }               \
  void SetCurBufSize(uint8_t slots) { ascsimPool.state.slots.used = slots; }                                \
  ::ascsim::PoolStorage<position, buffersInPool> ascsimPool

namespace AscendC {

template <TPosition kPosition, uint32_t kBuffers = 4>
class TBufPool {
 public:
  bool InitBuffer(ascsim::BufferOwner& queue, uint8_t count, uint32_t bytes) {
    ascsim::rt::InitQueue(StateOf(queue), ascsimPool.state.slots, ascsimPool.state.arena, count, bytes);
    return true;
  }
  template <TPosition kBufferPosition>
  bool InitBuffer(TBuf<kBufferPosition>& buffer, uint32_t bytes) {
    return InitBuffer(buffer, 1, bytes);
  }
  template <class Pool>
  bool InitBufPool(Pool& pool, uint32_t bytes) {
    ascsim::rt::InitPool(pool.ascsimPool.state, ascsimPool.state.arena, bytes);
    return true;
  }
  template <class Pool, class Shared>
  bool InitBufPool(Pool& pool, uint32_t bytes, Shared& shared) {
    ascsim::rt::SharePool(pool.ascsimPool.state, shared.ascsimPool.state, bytes);
    return true;
  }

  EXTERN_IMPL_BUFPOOL(TBufPool, kPosition, kBuffers);
};

class TPipe : public ascsim::PipeState {
 public:
  TPipe() { Init(); }
  // Libraries copy a pipe that they have destroyed. An open one would be drained twice, as on the chip.
  TPipe(const TPipe&) = default;
  ~TPipe() { Destroy(); }

  void Init() {
    // A TPipe at namespace scope is also constructed where no kernel runs.
    if (!ascsimLive.core) return;
    InitSocState();
    ascsim::rt::OpenPipe(*this, g_coreType == AIC   ? ascsim::CoreKind::Cube
                                : g_coreType == AIV ? ascsim::CoreKind::Vector
                                                    : ascsim::CoreKind::Coupled);
  }
  void Destroy() { ascsim::rt::ClosePipe(*this, true); }
  void DestroyWithoutPipeAll() { ascsim::rt::ClosePipe(*this, false); }
  void Reset() {
    ascsim::rt::ResetPipe(*this);
    InitSocState();
  }

  bool InitBuffer(ascsim::BufferOwner& queue, uint8_t count, uint32_t bytes) {
    ascsim::QueueState& state = StateOf(queue);
    ascsim::rt::InitQueue(state, slots, ArenaOf(state.kind->space), count, bytes);
    return true;
  }
  template <TPosition kPosition>
  bool InitBuffer(TBuf<kPosition>& buffer, uint32_t bytes) {
    return InitBuffer(buffer, 1, bytes);
  }
  // Each place is an offset and a size in bytes.
  template <class... Offsets, class... Sizes>
  bool InitBuffer(ascsim::BufferOwner& queue, const Std::tuple<Offsets, Sizes>&... places) {
    ascsim::Buffer* next = ascsim::rt::TakeSlots(slots, sizeof...(places));
    ascsim::rt::AttachBuffers(StateOf(queue), next, sizeof...(places));
    (ascsim::rt::PlaceBuffer(StateOf(queue), *next++, Std::get<0>(places), Std::get<1>(places)), ...);
    return true;
  }

  template <class Pool>
  bool InitBufPool(Pool& pool, uint32_t bytes) {
    ascsim::rt::InitPool(pool.ascsimPool.state, ArenaOf(pool.ascsimPool.state.space), bytes);
    return true;
  }
  template <class Pool, class Shared>
  bool InitBufPool(Pool& pool, uint32_t bytes, Shared& shared) {
    ascsim::rt::SharePool(pool.ascsimPool.state, shared.ascsimPool.state, bytes);
    return true;
  }

  template <HardEvent kEvent>
  TEventID AllocEventID() {
    return ascsim::rt::AllocateFlag(*this, ascsim::PipesOf(kEvent));
  }
  template <HardEvent kEvent>
  void ReleaseEventID(TEventID id) {
    ascsim::rt::FreeFlag(*this, ascsim::PipesOf(kEvent), id);
  }
  template <HardEvent kEvent>
  TEventID FetchEventID() {
    return FetchEventID(kEvent);
  }
  TEventID FetchEventID(HardEvent event) { return ascsim::rt::LowestFreeFlag(*this, ascsim::PipesOf(event)); }
  MutexID AllocMutexID() { return AscendC::AllocMutexID(); }
  void ReleaseMutexID(MutexID id) { AscendC::ReleaseMutexID(id); }

  template <TPosition kPosition>
  TBuffAddr GetAbsAddr(int32_t offset, int32_t bytes) const {
    return {static_cast<uint32_t>(bytes), static_cast<uint32_t>(offset), nullptr, static_cast<uint8_t>(kPosition)};
  }
  template <TPosition kPosition, class T>
  LocalTensor<T> GetAbsAddr(int32_t offset, int32_t elements) const {
    return LocalTensor<T>(GetAbsAddr<kPosition>(offset, static_cast<int32_t>(ascsim::BytesOfElements<T>(elements))));
  }

  // The spill area: in GM, or on the 310P in L1.
  template <class T>
  void InitSpmBuffer(const GlobalTensor<T>& workspace, int32_t bytes) {
    const ascsim::Address begin = workspace.AsOperand().address;
    spill_ = {begin, begin + bytes};
  }
  void InitSpmBuffer(int32_t bytes) {
    if (ASCSIM_ARCH != 2002) ascsim::rt::Unsupported("on this chip InitSpmBuffer needs a workspace in GM");
    TBuf<TPosition::SPM> area;
    InitBuffer(area, bytes);
    spill_ = area.Get<uint8_t>().AsOperand();
  }
  template <class T>
  void WriteSpmBuffer(const LocalTensor<T>& src, const DataCopyParams& params, int32_t offset = 0) {
    Spill(spill_ + offset, src.AsOperand(), ascsim::BlocksOf<T>(params), HardEvent::V_MTE3);
  }
  template <class T>
  void WriteSpmBuffer(const LocalTensor<T>& src, int32_t count, int32_t offset = 0) {
    Spill(spill_ + offset, src.AsOperand(), ascsim::BlocksOf<T>(count), HardEvent::V_MTE3);
  }
  template <class T>
  void ReadSpmBuffer(const LocalTensor<T>& dst, const DataCopyParams& params, int32_t offset = 0) {
    Spill(dst.AsOperand(), spill_ + offset, ascsim::BlocksOf<T>(params), SpillReadEvent());
  }
  template <class T>
  void ReadSpmBuffer(const LocalTensor<T>& dst, int32_t count, int32_t offset = 0) {
    Spill(dst.AsOperand(), spill_ + offset, ascsim::BlocksOf<T>(count), SpillReadEvent());
  }

  // All that InitBuffer has left of a memory.
  TBuffAddr Remainder(TPosition position) {
    const ascsim::Arena& arena = ArenaOf(ascsim::SpaceOf(position));
    return {arena.next < arena.end ? arena.end - arena.next : 0, arena.next, nullptr, static_cast<uint8_t>(position)};
  }

 private:
  ascsim::Arena& ArenaOf(ascsim::Space space) { return arenas[ascsim::Index(space)]; }

  HardEvent SpillReadEvent() const {
    return ascsim::SpaceOf(spill_.address) == ascsim::Space::Gm ? HardEvent::V_MTE2 : HardEvent::V_MTE1;
  }
  // The copy follows V's earlier work, and precedes its later work and the other spill copies.
  void Spill(ascsim::Operand dst, ascsim::Operand src, const ascsim::CopyRequest& blocks, HardEvent before) {
    const ascsim::PipePair pipes = ascsim::PipesOf(before);
    ascsim::rt::OrderPipes(pipes);
    ascsim::rt::CopyBlocks(dst, src, blocks);
    ascsim::rt::OrderPipes(pipes.Reversed());
  }

  ascsim::Operand spill_;
};

}  // namespace AscendC

inline AscendC::TPipe* GetTPipePtr() { return static_cast<AscendC::TPipe*>(ascsim::ThisCore().resources.pipe); }

namespace AscendC {

using ::GetTPipePtr;

template <class T, TPosition kPosition>
bool PopStackBuffer(LocalTensor<T>& tensor) {
  tensor.SetAddr(static_cast<TPipe&>(ascsim::rt::CurrentPipe()).Remainder(kPosition));
  return true;
}

}  // namespace AscendC
