// The flag ids and mutex ids that queues and kernels take and give back.
#include <bit>

#include "ascsim/buffers.h"
#include "ascsim/core_state.h"
#include "ascsim/runtime.h"
#include "models/event_flags.h"

namespace ascsim::rt {
namespace {

constexpr int kFlagIds = kEventIds;
constexpr int kIdKeptForApi = 6;  // Kernels without a TPipe must leave it alone.
constexpr int kKernelMutexes = 28;

uint8_t& FlagsInUse(PipeState& pipe, PipePair pipes) { return pipe.flagsInUse[Index(pipes.from)][Index(pipes.to)]; }

}  // namespace

int8_t LowestFreeFlag(PipeState& pipe, PipePair pipes) {
  const int id = std::countr_one(FlagsInUse(pipe, pipes));
  if (id == kFlagIds) {
    Abort(FindingKind::QueueMisuse,
          "Use fewer queue buffers, call FreeAllEvent on queues that are done, or call ReleaseEventID.",
          "all %d ids of %s_%s are in use: each buffer holds one while it is queued or freed", kFlagIds,
          NameOf(pipes.from), NameOf(pipes.to));
  }
  return static_cast<int8_t>(id);
}

int8_t AllocateFlag(PipeState& pipe, PipePair pipes) {
  const int8_t id = LowestFreeFlag(pipe, pipes);
  FlagsInUse(pipe, pipes) |= 1 << id;
  return id;
}

void FreeFlag(PipeState& pipe, PipePair pipes, int32_t id) {
  if (id < 0 || id >= kFlagIds) {
    return Report(FindingKind::BadParameter, nullptr, "the event id is %d, outside [0, %d]", id, kFlagIds - 1);
  }
  FlagsInUse(pipe, pipes) &= ~(1 << id);
}

void OrderPipes(PipePair pipes) {
  PipeState* pipe = ThisCore().resources.pipe;
  const int id = pipe ? LowestFreeFlag(*pipe, pipes) : kIdKeptForApi;
  SetFlag(pipes.from, pipes.to, id);
  WaitFlag(pipes.from, pipes.to, id);
}

uint8_t AllocateMutex() {
  uint32_t& inUse = ThisCore().resources.mutexesInUse;
  const int id = std::countr_one(inUse);
  if (id == kKernelMutexes) {
    Abort(FindingKind::Capacity, "Use fewer queue buffers, or call ReleaseMutexID.",
          "all %d mutex ids are in use: each queue buffer in UB takes one", kKernelMutexes);
  }
  inUse |= 1U << id;
  return static_cast<uint8_t>(id);
}

void FreeMutex(uint32_t id) {
  if (id >= kKernelMutexes) {
    return Report(FindingKind::BadParameter, nullptr, "the mutex id is %u, outside [0, %d]", id, kKernelMutexes - 1);
  }
  ThisCore().resources.mutexesInUse &= ~(1U << id);
}

}  // namespace ascsim::rt
