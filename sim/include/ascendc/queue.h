// TQueBind, TQue and TBuf.
#pragma once

#include <cstdint>
#include <type_traits>

#include "ascendc/system.h"
#include "ascendc/tensor.h"
#include "ascsim/buffers.h"

namespace AscendC {

struct TQueConfig {
  bool nd2nz = false;
  bool nz2nd = false;
  bool scmBlockGroup = false;
  uint32_t bufferLen = 0;
  uint32_t bufferNumber = 0;
  uint32_t consumerSize = 0;
  TPosition consumer[8] = {};
  bool enableStaticEvtId = false;
  bool enableLoopQueue = false;
};

constexpr TQueConfig GetTQueConfig(int32_t mask) { return {(mask & 1) != 0, (mask & 2) != 0, (mask & 4) != 0}; }
constexpr TQueConfig GetTQueConfig(const TQueConfig* config) { return *config; }
constexpr TQueConfig GetTQueConfig(bool nd2nz, bool nz2nd, bool scmBlockGroup, uint32_t bufferLen,
                                   uint32_t bufferNumber, uint32_t consumerSize, const TPosition consumers[],
                                   bool enableStaticEvtId, bool enableLoopQueue) {
  TQueConfig config{nd2nz, nz2nd, scmBlockGroup, bufferLen, bufferNumber, consumerSize};
  for (uint32_t i = 0; i < consumerSize; ++i) config.consumer[i] = consumers[i];
  config.enableStaticEvtId = enableStaticEvtId;
  config.enableLoopQueue = enableLoopQueue;
  return config;
}

enum class TBufState : uint8_t { FREE = 0, OCCUPIED, ENQUE, DEQUE };

}  // namespace AscendC

namespace ascsim {

struct QueueEnds {
  AscendC::TPosition src;
  AscendC::TPosition dst;
};

// The path that a TQue at this position stands for.
constexpr QueueEnds EndsOfQueueAt(AscendC::TPosition position) {
  using AscendC::TPosition;
  switch (position) {
    case TPosition::A2: return {TPosition::A1, position};
    case TPosition::B2: return {TPosition::B1, position};
    case TPosition::C2:
    case TPosition::C2PIPE2GM:
    case TPosition::C2PIPE2LOCAL: return {TPosition::C1, position};
    case TPosition::CO1: return {position, TPosition::CO2};
    case TPosition::CO2:
    case TPosition::VECOUT: return {position, TPosition::GM};
    case TPosition::VECCALC: return {position, position};
    default: return {TPosition::GM, position};
  }
}

// The end at which the buffers lie: results wait where they were computed, and inputs where they will be used.
constexpr AscendC::TPosition HomeOf(QueueEnds ends) {
  const bool holdsResults = SpaceOf(ends.dst) == Space::Gm || ends.src == AscendC::TPosition::CO1;
  return holdsResults ? ends.src : ends.dst;
}

constexpr PipePair ProducerAndConsumer(QueueEnds ends, bool nd2nz) {
  const Space from = SpaceOf(ends.src);
  const Space to = SpaceOf(ends.dst);
  if (from == Space::L0C) return {Pipe::M, ASCSIM_ARCH == 2002 ? Pipe::V : Pipe::Fix};
  switch (to) {
    case Space::Gm: return {from == Space::Ub ? Pipe::V : Pipe::Mte2, Pipe::Mte3};
    case Space::Ub:
      if (from == Space::Ub) return {Pipe::Mte2, Pipe::Mte3};
      return {from == Space::Gm ? Pipe::Mte2 : Pipe::Mte1, Pipe::V};
    case Space::L1: return {from == Space::Ub || (nd2nz && ASCSIM_ARCH == 2002) ? Pipe::Mte3 : Pipe::Mte2, Pipe::Mte1};
    case Space::L0C: return {Pipe::V, Pipe::V};
    case Space::FixBuffer: return {Pipe::Mte1, Pipe::Fix};
    default: return {from == Space::Gm ? Pipe::Mte2 : Pipe::Mte1, Pipe::M};
  }
}

constexpr QueueKind::Protocol ProtocolOf(QueueEnds ends, const AscendC::TQueConfig& config) {
  using Protocol = QueueKind::Protocol;
  const Space home = SpaceOf(HomeOf(ends));
  if (g_coreType == (home == Space::Ub ? AscendC::AIC : AscendC::AIV)) return Protocol::None;
  if (ASCSIM_ARCH != 3510) return Protocol::Flags;
  const bool loadsTscm = ends.src == AscendC::TPosition::GM && ends.dst == AscendC::TPosition::TSCM;
  const bool usesMutexes = home == Space::Ub || loadsTscm || (home == Space::L1 && config.enableStaticEvtId);
  return usesMutexes ? Protocol::Mutexes : Protocol::Flags;
}

constexpr QueueKind KindOfQueue(QueueEnds ends, int32_t depth, const AscendC::TQueConfig& config) {
  constexpr const char* kLabels[] = {"GM queue",  "A1 queue",    "A2 queue",        "B1 queue",
                                     "B2 queue",  "C1 queue",    "C2 queue",        "CO1 queue",
                                     "CO2 queue", "VECIN queue", "VECOUT queue",    "VECCALC queue",
                                     "SPM queue", "TSCM queue",  "C2PIPE2GM queue", "C2PIPE2LOCAL queue"};
  using Tscm = QueueKind::Tscm;
  const Tscm tscm = ends.dst != AscendC::TPosition::TSCM ? Tscm::No : config.scmBlockGroup ? Tscm::Shared : Tscm::Apart;
  return {kLabels[Index(HomeOf(ends))],
          SpaceOf(HomeOf(ends)),
          ProtocolOf(ends, config),
          ProducerAndConsumer(ends, config.nd2nz),
          depth,
          tscm};
}

inline Buffer* BufferOf(AscendC::TBufHandle handle) { return reinterpret_cast<Buffer*>(handle); }
inline AscendC::TBufHandle HandleOf(Buffer& buffer) { return reinterpret_cast<AscendC::TBufHandle>(&buffer); }

inline AscendC::TBuffAddr AddressOf(Buffer& buffer, AscendC::TPosition position) {
  return {buffer.bytes, buffer.offset, HandleOf(buffer), static_cast<uint8_t>(position), buffer.offset + buffer.bytes};
}

// What TPipe and the pools can give memory to.
class BufferOwner {
 public:
  void InitStartBufHandle(AscendC::TBufHandle first, uint8_t count, uint32_t /*bytesOfEach*/) {
    rt::AttachBuffers(state_, BufferOf(first), count);
  }
  template <class Pool>
  void InitBufHandle(Pool* /*pool*/, uint32_t /*index*/, AscendC::TBufHandle handle, uint32_t offset, uint32_t bytes) {
    rt::PlaceBuffer(state_, *BufferOf(handle), offset, bytes);
  }

  friend QueueState& StateOf(BufferOwner& owner) { return owner.state_; }

 protected:
  explicit constexpr BufferOwner(const QueueKind& kind) : state_{&kind} {}

  QueueState state_;
};

}  // namespace ascsim

namespace AscendC {

template <TPosition kSrc, TPosition kDst, int32_t kDepth, auto kMask = 0>
class TQueBind : public ascsim::BufferOwner {
 public:
  constexpr TQueBind() : BufferOwner(kKind) {}

  template <class T>
  LocalTensor<T> AllocTensor() {
    return TensorIn<T>(ascsim::rt::AllocateBuffer(state_));
  }
  template <class T>
  void AllocTensor(LocalTensor<T>& tensor) {
    tensor = AllocTensor<T>();
  }

  bool EnQue(TBufHandle handle) { return ascsim::rt::Enqueue(state_, ascsim::BufferOf(handle), kKind.pipes); }
  template <class T>
  bool EnQue(const LocalTensor<T>& tensor) {
    return EnQue(tensor.GetBufferHandle());
  }
  template <TPosition kFrom, TPosition kTo, class T>
  bool EnQue(const LocalTensor<T>& tensor) {
    return ascsim::rt::Enqueue(state_, ascsim::BufferOf(tensor.GetBufferHandle()), kPipesBetween<kFrom, kTo>);
  }

  TBufHandle DeQue() { return ascsim::HandleOf(ascsim::rt::Dequeue(state_, nullptr, kKind.pipes)); }
  template <class T>
  LocalTensor<T> DeQue() {
    return TensorIn<T>(ascsim::rt::Dequeue(state_, nullptr, kKind.pipes));
  }
  template <class T>
  void DeQue(LocalTensor<T>& tensor) {
    static_assert(kDepth == 0, "DeQue(tensor) needs a queue of depth 0");
    ascsim::rt::Dequeue(state_, ascsim::BufferOf(tensor.GetBufferHandle()), kKind.pipes);
  }
  template <TPosition kFrom, TPosition kTo, class T>
  LocalTensor<T> DeQue() {
    return TensorIn<T>(ascsim::rt::Dequeue(state_, nullptr, kPipesBetween<kFrom, kTo>));
  }

  void FreeBuffer(TBufHandle handle) { ascsim::rt::FreeBuffer(state_, ascsim::BufferOf(handle)); }
  template <class T>
  void FreeTensor(const LocalTensor<T>& tensor) {
    FreeBuffer(tensor.GetBufferHandle());
  }
  void FreeAllEvent() { ascsim::rt::AwaitFreedBuffers(state_); }

  bool VacantInQue() const { return state_.queued < kDepth; }
  bool HasTensorInQue() const { return state_.queued != 0; }
  int32_t GetTensorCountInQue() const { return state_.queued; }
  bool HasIdleBuffer() const { return ascsim::rt::HasFreeBuffer(state_); }
  TBuffAddr GetBufferAddr(TBufHandle handle) const { return ascsim::AddressOf(*ascsim::BufferOf(handle), kHome); }
  template <class T>
  TBufState GetState(const LocalTensor<T>& tensor) const {
    const ascsim::Buffer* buffer = ascsim::BufferOf(tensor.GetBufferHandle());
    return buffer ? static_cast<TBufState>(buffer->state) : TBufState::FREE;
  }

 private:
  static constexpr TPosition kHome = ascsim::HomeOf({kSrc, kDst});
  static constexpr ascsim::QueueKind kKind = ascsim::KindOfQueue({kSrc, kDst}, kDepth, GetTQueConfig(kMask));
  template <TPosition kFrom, TPosition kTo>
  static constexpr ascsim::PipePair kPipesBetween = ascsim::ProducerAndConsumer({kFrom, kTo}, false);

  template <class T>
  static LocalTensor<T> TensorIn(ascsim::Buffer& buffer) {
    return LocalTensor<T>(ascsim::AddressOf(buffer, kHome));
  }
};

template <TPosition kPosition, int32_t kDepth, auto kMask = 0>
class TQue
    : public TQueBind<ascsim::EndsOfQueueAt(kPosition).src, ascsim::EndsOfQueueAt(kPosition).dst, kDepth, kMask> {};

template <TPosition kSrc, int32_t kDepth = 1, auto kMask = 0>
using TSCM = TQueBind<kSrc, TPosition::TSCM, kDepth, kMask>;

// One buffer, with no synchronisation.
template <TPosition kPosition = TPosition::LCM>
class TBuf : public ascsim::BufferOwner {
 public:
  constexpr TBuf() : BufferOwner(kKind) {}

  template <class T>
  LocalTensor<T> Get() const {
    return LocalTensor<T>(ascsim::AddressOf(ascsim::rt::WholeBuffer(state_, 0, 0), kPosition));
  }
  template <class T>
  LocalTensor<T> Get(uint32_t elements) const {
    return GetWithOffset<T>(elements, 0);
  }
  template <class T>
  LocalTensor<T> GetWithOffset(uint32_t elements, uint32_t byteOffset) const {
    ascsim::Buffer& buffer = ascsim::rt::WholeBuffer(state_, byteOffset, ascsim::BytesOfElements<T>(elements));
    LocalTensor<T> tensor(ascsim::AddressOf(buffer, kPosition));
    tensor.address_.bufferAddr += byteOffset;
    tensor.SetSize(elements);
    return tensor;
  }

  // So that templates can take a TBuf in place of a queue.
  template <class T>
  LocalTensor<T> AllocTensor() const {
    return Get<T>();
  }
  template <class T>
  void EnQue(const LocalTensor<T>& /*tensor*/) const {}
  template <class T>
  LocalTensor<T> DeQue() const {
    return Get<T>();
  }
  template <class T>
  void FreeTensor(const LocalTensor<T>& /*tensor*/) const {}

 private:
  static constexpr ascsim::QueueKind kKind = {
      "TBuf", ascsim::SpaceOf(kPosition), ascsim::QueueKind::Protocol::None, {}, 0};
};

}  // namespace AscendC
