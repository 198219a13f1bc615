// The protocol of a queue: AllocTensor, EnQue, DeQue and FreeTensor.
#include <algorithm>
#include <span>

#include "ascsim/runtime.h"
#include "sim/api/buffer_sync.h"

namespace ascsim {

void Signal(BufferFlag& flag, PipePair pipes) {
  if (flag.id < 0) {
    flag.pipes = pipes;
    flag.id = rt::AllocateFlag(rt::CurrentPipe(), pipes);
  }
  flag.isSet = true;
  rt::SetFlag(flag.pipes.from, flag.pipes.to, flag.id);
}

void Await(BufferFlag& flag) {
  if (flag.isSet) rt::WaitFlag(flag.pipes.from, flag.pipes.to, flag.id);
  flag.isSet = false;
}

void AwaitAndRelease(BufferFlag& flag) {
  Await(flag);
  if (flag.id >= 0) rt::FreeFlag(rt::CurrentPipe(), flag.pipes, flag.id);
  flag.id = -1;
}

namespace {

using Protocol = QueueKind::Protocol;
using State = Buffer::State;

std::span<Buffer> BuffersOf(const QueueState& queue) { return {queue.buffers, queue.count}; }

void PassMutex(const Buffer& buffer, Pipe pipe, bool blocking) {
  rt::AcquireMutex(pipe, buffer.mutex, blocking);
  rt::ReleaseMutex(pipe, buffer.mutex, blocking);
}

// `pipes.from` is done with the buffer.
void HandOver(const QueueKind& kind, Buffer& buffer, BufferFlag& flag, PipePair pipes) {
  if (kind.protocol == Protocol::Mutexes) PassMutex(buffer, pipes.from, false);
  if (kind.protocol == Protocol::Flags) Signal(flag, pipes);
}

// `pipe` waits for the hand-over. A queue of depth 0 keeps its flag ids for good.
void TakeOver(const QueueKind& kind, Buffer& buffer, BufferFlag& flag, Pipe pipe) {
  if (kind.protocol == Protocol::Mutexes) return PassMutex(buffer, pipe, true);
  kind.depth == 0 ? Await(flag) : AwaitAndRelease(flag);
}

void RequireBuffers(const QueueState& queue) {
  if (queue.count != 0) return;
  rt::Abort(FindingKind::QueueMisuse, "Call InitBuffer for it first.", "this %s has no memory", queue.kind->label);
}

bool RequireOwn(const QueueState& queue, const Buffer* buffer, const char* call) {
  if (std::ranges::any_of(BuffersOf(queue), [&](const Buffer& own) { return &own == buffer; })) return true;
  rt::Report(FindingKind::QueueMisuse, "Pass the tensor to the queue whose AllocTensor made it.",
             "%s is given a tensor that does not belong to this %s", call, queue.kind->label);
  return false;
}

// The kernel holds a tensor between AllocTensor and EnQue, and between DeQue and FreeTensor.
bool RequireHeld(const QueueState& queue, const Buffer* buffer, const char* call) {
  if (!RequireOwn(queue, buffer, call)) return false;
  if (buffer->state == State::Free) {
    rt::Report(FindingKind::QueueMisuse, "Free each tensor once, after its last use.",
               "%s is given a tensor that has already been freed", call);
    return false;
  }
  if (buffer->state == State::Queued) {
    rt::Report(FindingKind::QueueMisuse, "Call DeQue first.", "%s is given a tensor that is still in the queue", call);
    return false;
  }
  return true;
}

Buffer& PopFront(QueueState& queue) {
  if (queue.kind->depth == 0) {
    rt::Abort(FindingKind::QueueMisuse, "Call DeQue(tensor), or give the queue a depth of 1.",
              "a queue of depth 0 does not hold tensors, so DeQue cannot return one");
  }
  if (!queue.front) {
    rt::Abort(FindingKind::QueueMisuse, "Call EnQue before each DeQue.", "DeQue finds this %s empty",
              queue.kind->label);
  }
  Buffer& buffer = *queue.front;
  queue.front = buffer.behind;
  return buffer;
}

}  // namespace

namespace rt {

Buffer& AllocateBuffer(QueueState& queue) {
  ChargeQueueCall();
  RequireBuffers(queue);
  for (uint32_t tried = 0; tried < queue.count; ++tried) {
    Buffer& buffer = queue.buffers[queue.cursor];
    if (++queue.cursor == queue.count) queue.cursor = 0;
    if (buffer.state != State::Free) continue;
    buffer.state = State::Allocated;
    TakeOver(*queue.kind, buffer, buffer.freed, queue.kind->pipes.from);
    return buffer;
  }
  Abort(FindingKind::QueueMisuse, "Call FreeTensor on each tensor after its last use, or give InitBuffer more buffers.",
        "AllocTensor never returns: this %s has %u buffer%s, and none has been freed", queue.kind->label, queue.count,
        queue.count == 1 ? "" : "s");
}

bool Enqueue(QueueState& queue, Buffer* buffer, PipePair pipes) {
  ChargeQueueCall();
  if (!RequireHeld(queue, buffer, "EnQue")) return false;
  const QueueKind& kind = *queue.kind;
  if (kind.depth != 0) {
    if (queue.queued >= kind.depth) {
      Report(FindingKind::QueueMisuse, "Call DeQue first, or raise the depth in the queue's template arguments.",
             "EnQue finds this %s full: its depth is %d", kind.label, kind.depth);
    }
    buffer->behind = nullptr;
    (queue.front ? queue.back->behind : queue.front) = buffer;
    queue.back = buffer;
  }
  ++queue.queued;
  buffer->state = State::Queued;
  HandOver(kind, *buffer, buffer->filled, pipes);
  return true;
}

Buffer& Dequeue(QueueState& queue, Buffer* buffer, PipePair pipes) {
  ChargeQueueCall();
  RequireBuffers(queue);
  if (!buffer) {
    buffer = &PopFront(queue);
  } else if (!RequireOwn(queue, buffer, "DeQue")) {
    return *buffer;
  } else if (buffer->state != State::Queued) {
    Abort(FindingKind::QueueMisuse, "Call EnQue before each DeQue.",
          "DeQue is given a tensor that is not in the queue");
  }
  const PipePair signalled = buffer->filled.pipes;
  if (buffer->filled.isSet && queue.kind->depth != 0 && (signalled.from != pipes.from || signalled.to != pipes.to)) {
    Report(FindingKind::QueueMisuse, "Give EnQue and DeQue the same two positions.",
           "EnQue set %s_%s, but DeQue waits for %s_%s", NameOf(signalled.from), NameOf(signalled.to),
           NameOf(pipes.from), NameOf(pipes.to));
  }
  --queue.queued;
  buffer->state = State::Dequeued;
  TakeOver(*queue.kind, *buffer, buffer->filled, pipes.to);
  return *buffer;
}

void FreeBuffer(QueueState& queue, Buffer* buffer) {
  ChargeQueueCall();
  if (!RequireHeld(queue, buffer, "FreeTensor")) return;
  buffer->state = State::Free;
  const PipePair pipes = queue.kind->pipes;
  // Within one pipe, the barrier that EnQue made is all there is.
  if (pipes.from != pipes.to) HandOver(*queue.kind, *buffer, buffer->freed, pipes.Reversed());
}

bool HasFreeBuffer(const QueueState& queue) {
  return std::ranges::any_of(BuffersOf(queue), [](const Buffer& buffer) { return buffer.state == State::Free; });
}

void AwaitFreedBuffers(QueueState& queue) {
  for (Buffer& buffer : BuffersOf(queue)) AwaitAndRelease(buffer.freed);
}

Buffer& WholeBuffer(const QueueState& queue, uint64_t offset, uint64_t bytes) {
  RequireBuffers(queue);
  Buffer& buffer = queue.buffers[0];
  if (offset + bytes > buffer.bytes) {
    Report(FindingKind::OutOfBounds, "Ask for fewer elements, or give InitBuffer more bytes.",
           "a tensor of %lu B at offset %lu does not fit in this TBuf of %u B", bytes, offset, buffer.bytes);
  }
  return buffer;
}

int32_t& UserTag(uint8_t* handle) {
  if (!handle) Abort(FindingKind::BadParameter, nullptr, "only a tensor from a queue or a TBuf has a user tag");
  return reinterpret_cast<Buffer*>(handle)->tag;
}

}  // namespace rt
}  // namespace ascsim
