// The life of a TPipe, and the memory that it and the pools hand out.
#include <fmt/core.h>

#include <algorithm>
#include <span>

#include "ascsim/runtime.h"
#include "sim/api/buffer_sync.h"
#include "sim/runtime/cube_forwarding.h"
#include "sim/runtime/simulator.h"

namespace ascsim {
namespace {

using Protocol = QueueKind::Protocol;

// On a cube core a TPipe keeps these flags set for the library's matrix loads.
constexpr PipePair kPrimedPipes = {Pipe::M, Pipe::Mte1};
constexpr int kPrimedFlags = 3;

std::span<Buffer> UsedSlots(const BufferSlots& slots) { return {slots.first, std::min(slots.used, slots.capacity)}; }

// Waits until the buffers that were freed are idle, and forgets all of them.
void Retire(BufferSlots& slots) {
  for (Buffer& buffer : UsedSlots(slots)) {
    AwaitAndRelease(buffer.freed);
    if (!buffer.filled.isSet) AwaitAndRelease(buffer.filled);
    if (buffer.mutex >= 0) rt::FreeMutex(buffer.mutex);
    buffer.mutex = -1;
  }
  slots.used = 0;
}

void RewindArenas(PipeState& pipe) {
  for (unsigned space = 0; space < kLocalSpaceCount; ++space) {
    const uint32_t start = ThisCore().resources.arrayBytes[space];
    pipe.arenas[space] = {start, start,
                          space == Index(Space::Ub) ? ThisCore().usableUbBytes : CurrentChip().capacity[space]};
  }
}

// "2 x 4096 + 64": the sizes of the buffers in one memory, in the order of their InitBuffer calls.
std::string ListSizes(const BufferSlots& slots, Space space) {
  std::vector<uint32_t> sizes;
  for (const Buffer& buffer : UsedSlots(slots)) {
    if (buffer.space == space) sizes.push_back(buffer.bytes);
  }
  std::string list;
  for (auto run = sizes.begin(); run != sizes.end();) {
    const auto end = std::find_if(run, sizes.end(), [&](uint32_t size) { return size != *run; });
    if (!list.empty()) list += " + ";
    list += end - run > 1 ? fmt::format("{} x {}", end - run, *run) : std::to_string(*run);
    run = end;
  }
  return list;
}

uint32_t WholeBlocks(uint32_t bytes) {
  return static_cast<uint32_t>(std::min<uint64_t>(RoundUp(bytes, kBlockBytes), UINT32_MAX - kBlockBytes + 1));
}

// Moves past the bytes even if they do not fit, and says whether they were the first that did not.
bool Overflows(Arena& arena, uint64_t bytes) {
  const bool first = arena.next <= arena.end && arena.next + bytes > arena.end;
  arena.next = static_cast<uint32_t>(std::min<uint64_t>(arena.next + bytes, INT32_MAX));
  return first;
}

void FenceTransfers() {
  rt::Barrier(Pipe::Mte2);
  rt::Barrier(Pipe::Mte3);
}

void Declare(const char* label, Address address, uint64_t bytes) {
  if (ThisCore().capacity[Index(SpaceOf(address))] != 0) rt::DeclareBuffer(label, address, bytes);
}

}  // namespace

namespace rt {

PipeState& CurrentPipe() {
  PipeState* pipe = ThisCore().resources.pipe;
  if (!pipe) Abort(FindingKind::QueueMisuse, "Construct a TPipe at the start of the kernel.", "this core has no TPipe");
  return *pipe;
}

void OpenPipe(PipeState& pipe, CoreKind core) {
  ThisCore().resources.pipe = &pipe;
  pipe.core = core;
  pipe.isOpen = true;
  pipe.slots.used = 0;
  RewindArenas(pipe);
  std::fill_n(&pipe.flagsInUse[0][0], kPipeCount * kPipeCount, 0);
  if (core != CoreKind::Cube) return;
  for (int i = 0; i < kPrimedFlags; ++i) SetFlag(kPrimedPipes.from, kPrimedPipes.to, AllocateFlag(pipe, kPrimedPipes));
}

void ClosePipe(PipeState& pipe, bool drain) {
  if (!pipe.isOpen) return;
  pipe.isOpen = false;
  ThisCore().resources.pipe = &pipe;
  Retire(pipe.slots);
  for (int id = 0; pipe.core == CoreKind::Cube && id < kPrimedFlags; ++id) {
    WaitFlag(kPrimedPipes.from, kPrimedPipes.to, id);
    FreeFlag(pipe, kPrimedPipes, id);
  }
  if (drain) BarrierAll();
  if (pipe.core == CoreKind::Coupled) CleanDataCache();
}

void ResetPipe(PipeState& pipe) {
  Retire(pipe.slots);
  RewindArenas(pipe);
  if (pipe.core != CoreKind::Vector || CurrentChip().arch != Arch::V3510) return;
  OrderPipes({Pipe::V, Pipe::Mte3});
  FenceTransfers();
}

Buffer* TakeSlots(BufferSlots& slots, uint32_t count) {
  if (count == 0) Abort(FindingKind::BadParameter, nullptr, "InitBuffer needs at least one buffer");
  if (slots.used + count > slots.capacity) {
    Abort(FindingKind::Capacity,
          "Cut several tensors from one TBuf. A TBufPool's limit is its second template argument.",
          "this makes %u buffers, and the limit is %u", slots.used + count, slots.capacity);
  }
  slots.used += count;
  return slots.first + slots.used - count;
}

void AttachBuffers(QueueState& queue, Buffer* first, uint32_t count) {
  queue = {.kind = queue.kind, .buffers = first, .count = static_cast<uint8_t>(count)};
}

void PlaceBuffer(const QueueState& queue, Buffer& buffer, uint32_t offset, uint32_t bytes) {
  const QueueKind& kind = *queue.kind;
  buffer = {.offset = offset, .bytes = WholeBlocks(bytes), .space = kind.space};
  if (kind.space != Space::Gm) Declare(kind.label, LocalAddress(kind.space, offset), buffer.bytes);
  if (kind.protocol == Protocol::Mutexes) buffer.mutex = static_cast<int8_t>(AllocateMutex());
  if (kind.protocol == Protocol::Flags && kind.depth == 0) {
    buffer.filled = {kind.pipes, AllocateFlag(CurrentPipe(), kind.pipes)};
    Signal(buffer.freed, kind.pipes.Reversed());
  }
}

void InitQueue(QueueState& queue, BufferSlots& slots, Arena& arena, uint32_t count, uint32_t bytes) {
  ChargeQueueCall();
  const Space space = queue.kind->space;
  AttachBuffers(queue, TakeSlots(slots, count), count);
  const uint64_t own = uint64_t{count} * WholeBlocks(bytes);
  const CoreState& core = ThisCore();
  if (queue.kind->tscm != QueueKind::Tscm::No && core.subBlocks > 1) matmul::NoteTscmQueue(own);
  // The vector cores' buffers follow one another.
  const uint64_t others = queue.kind->tscm == QueueKind::Tscm::Apart ? own * (core.subBlocks - 1) : 0;
  const uint64_t total = arena.next - arena.begin + own + others;
  bool overflows = Overflows(arena, core.subBlock == 0 ? 0 : others);
  for (Buffer& buffer : std::span(queue.buffers, count)) {
    PlaceBuffer(queue, buffer, arena.next, bytes);
    overflows |= Overflows(arena, buffer.bytes);
  }
  overflows |= Overflows(arena, core.subBlock == 0 ? others : 0);
  // Libraries reserve more of the Fixpipe buffer than the manuals give it. Their accesses are still checked.
  if (!overflows || space == Space::FixBuffer) return;
  const uint32_t room = arena.end - arena.begin;
  const std::string fix = fmt::format("Save {} B: use smaller tiles or fewer buffers.", total - room);
  Report(FindingKind::Capacity, fix.c_str(),
         "the buffers in %s need %lu B, and there is room for %u B. Each rounded up to 32 B, they are %s",
         NameOf(space), total, room, ListSizes(slots, space).c_str());
}

void InitPool(PoolState& pool, Arena& parent, uint32_t bytes) {
  const uint32_t begin = parent.next;
  if (Overflows(parent, WholeBlocks(bytes))) {
    Report(FindingKind::Capacity, "Make the pool smaller, or let it share another pool's memory.",
           "a pool of %u B does not fit in the %u B that are left of %s", bytes, parent.end - begin,
           NameOf(pool.space));
  }
  pool.arena = {begin, begin, parent.next};
}

void SharePool(PoolState& pool, const PoolState& shared, uint32_t bytes) {
  if (pool.space != shared.space) {
    Report(FindingKind::BadParameter, nullptr, "a pool in %s cannot share one in %s", NameOf(pool.space),
           NameOf(shared.space));
  }
  Arena whole = {shared.arena.begin, shared.arena.begin, shared.arena.end};
  InitPool(pool, whole, bytes);
}

void ResetPool(PoolState& pool) {
  const bool usedMutexes = std::ranges::any_of(UsedSlots(pool.slots), [](const Buffer& b) { return b.mutex >= 0; });
  Retire(pool.slots);
  pool.arena.next = pool.arena.begin;
  // The next buffers take the same mutex ids, which is what orders them after these.
  if (usedMutexes) FenceTransfers();
}

void RequireRoom(Space space, uint32_t begin, uint32_t end) {
  const uint32_t room = CurrentChip().capacity[Index(space)];
  if (begin > room || end <= room) return;
  Report(FindingKind::Capacity, "Use smaller tiles or fewer tensors.",
         "each rounded up to 32 B, the tensors in %s need %u B, and there is room for %u B", NameOf(space), end, room);
}

void PlaceTensor(Address address, uint64_t bytes) {
  const Space space = SpaceOf(address);
  if (space == Space::Gm) return Report(FindingKind::BadParameter, nullptr, "a LocalTensor cannot lie in GM");
  Declare("tensor", address, bytes);
}

}  // namespace rt
}  // namespace ascsim
