// The bookkeeping behind TPipe, TQue, TBuf and TBufPool. The classes that kernels see hold these structs and leave
// the work to the library, which keeps kernels quick to compile.
#pragma once

#include <cstdint>

#include "ascsim/control/resources.h"
#include "isa/hardware.h"

namespace ascsim {

// A flag that orders one hand-over of a buffer.
struct BufferFlag {
  PipePair pipes;
  int8_t id = -1;  // Negative if the buffer holds none.
  bool isSet = false;
};

struct Buffer {
  enum class State : uint8_t { Free, Allocated, Queued, Dequeued };

  uint32_t offset = 0;
  uint32_t bytes = 0;
  Buffer* behind = nullptr;  // The next in the queue.
  int32_t tag = 0;
  BufferFlag filled;
  BufferFlag freed;
  int8_t mutex = -1;
  Space space = Space::Ub;
  State state = State::Free;
};

// What a queue's template arguments decide.
struct QueueKind {
  enum class Protocol : uint8_t {
    None,  // A TBuf, or a queue of the other core type.
    Flags,
    Mutexes,
  };

  // Whether the two vector cores of a block see the same bytes of L1.
  enum class Tscm : uint8_t { No, Apart, Shared };

  const char* label;
  Space space;
  Protocol protocol;
  PipePair pipes;  // From the producer to the consumer.
  int32_t depth;   // 0 if the kernel holds the tensors itself.
  Tscm tscm = Tscm::No;
};

struct QueueState {
  const QueueKind* kind;
  Buffer* buffers = nullptr;
  Buffer* front = nullptr;
  Buffer* back = nullptr;
  uint8_t count = 0;
  uint8_t cursor = 0;
  uint8_t queued = 0;
};

// Hands out consecutive pieces of one memory.
struct Arena {
  uint32_t begin = 0;
  uint32_t next = 0;
  uint32_t end = 0;
};

// The records that buffers are kept in.
struct BufferSlots {
  Buffer* first;
  uint32_t capacity;
  uint32_t used = 0;
};

struct PoolState {
  BufferSlots slots;
  Space space;
  Arena arena = {};
};

struct PipeState {
  static constexpr uint32_t kMaxBuffers = 64;

  Buffer buffers[kMaxBuffers];
  BufferSlots slots = {buffers, kMaxBuffers};
  Arena arenas[kSpaceCount];
  uint8_t flagsInUse[kPipeCount][kPipeCount] = {};
  CoreKind core = CoreKind::Vector;
  bool isOpen = false;
};

namespace rt {

void OpenPipe(PipeState& pipe, CoreKind core);
void ClosePipe(PipeState& pipe, bool drain);
void ResetPipe(PipeState& pipe);
PipeState& CurrentPipe();

int8_t LowestFreeFlag(PipeState& pipe, PipePair pipes);
int8_t AllocateFlag(PipeState& pipe, PipePair pipes);
void FreeFlag(PipeState& pipe, PipePair pipes, int32_t id);
// A set and its wait, on an id that no queue holds.
void OrderPipes(PipePair pipes);
// From the pool that queues on the 950's vector core share with the kernel.
uint8_t AllocateMutex();
void FreeMutex(uint32_t id);

void InitQueue(QueueState& queue, BufferSlots& slots, Arena& arena, uint32_t count, uint32_t bytes);
// The steps of InitQueue, for kernels that place buffers themselves.
Buffer* TakeSlots(BufferSlots& slots, uint32_t count);
void AttachBuffers(QueueState& queue, Buffer* first, uint32_t count);
void PlaceBuffer(const QueueState& queue, Buffer& buffer, uint32_t offset, uint32_t bytes);

void InitPool(PoolState& pool, Arena& parent, uint32_t bytes);
void SharePool(PoolState& pool, const PoolState& shared, uint32_t bytes);
void ResetPool(PoolState& pool);

// `pipes` orders the hand-over from producer to consumer.
Buffer& AllocateBuffer(QueueState& queue);
bool Enqueue(QueueState& queue, Buffer* buffer, PipePair pipes);
Buffer& Dequeue(QueueState& queue, Buffer* buffer, PipePair pipes);
void FreeBuffer(QueueState& queue, Buffer* buffer);
bool HasFreeBuffer(const QueueState& queue);
void AwaitFreedBuffers(QueueState& queue);

// The buffer of a TBuf, which must hold `bytes` from `offset` on.
Buffer& WholeBuffer(const QueueState& queue, uint64_t offset, uint64_t bytes);
// For a LocalMemAllocator that has handed out the bytes from `begin` to `end`.
void RequireRoom(Space space, uint32_t begin, uint32_t end);
// Names a tensor that the kernel places by hand.
void PlaceTensor(Address address, uint64_t bytes);
int32_t& UserTag(uint8_t* handle);

}  // namespace rt
}  // namespace ascsim
