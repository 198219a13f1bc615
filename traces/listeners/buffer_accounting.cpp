#include "traces/listeners/buffer_accounting.h"

#include <algorithm>
#include <utility>

#include "traces/cores.h"

namespace ascsim {

void BufferAccounting::Begin(const LaunchInfo& launch) {
  infos_ = launch.cores;
  recentCore_ = SIZE_MAX;
  cores_.assign(infos_.size(), {});
  for (unsigned i = 0; i < kLocalSpaceCount; ++i)
    unnamedRows_[i] = RowFor({"(unnamed)", NameOf(static_cast<Space>(i))});
}

size_t BufferAccounting::RowFor(const BufferRow& description) {
  const auto [entry, isNew] =
      rowsByName_.try_emplace({description.name, description.space, description.position}, rows_.size());
  if (isNew) rows_.push_back(description);
  return entry->second;
}

void BufferAccounting::Add(const BufferEvent& event) {
  const Interval bytes = event.bytes;
  if (bytes.IsEmpty()) return;
  const size_t row = RowFor(
      {locator_.NameOf(event), NameOf(SpaceOf(bytes.begin)), locator_[event.place].position, OffsetOf(bytes.begin)});

  // What sticks out of the new buffer keeps its name.
  std::vector<Buffer> buffers = {{bytes, row}};
  for (const Buffer& old : cores_[event.core]) {
    for (const Interval outside : {Interval{0, bytes.begin}, Interval{bytes.end, Operand::kUnbounded}}) {
      if (old.bytes.Overlaps(outside)) buffers.push_back({old.bytes.Intersect(outside), old.row});
    }
  }
  std::ranges::sort(buffers, {}, [](const Buffer& buffer) { return buffer.bytes.begin; });

  // The buffers of one queue share a row.
  uint64_t size = 0;
  for (const Buffer& buffer : buffers) size += buffer.row == row ? buffer.bytes.Size() : 0;
  rows_[row].size = std::max(rows_[row].size, size);
  cores_[event.core] = std::move(buffers);
  recentCore_ = SIZE_MAX;
}

// With empty `bytes` unless it is a declared buffer of this very core.
BufferAccounting::Buffer BufferAccounting::BufferAt(CoreId core, Address address) const {
  if (const std::optional<CoreId> owner = OwnerOfUb(infos_, core, SpaceOf(address)); owner && *owner != core) {
    return {{}, BufferAt(*owner, LocalAddress(Space::Ub, address)).row};
  }
  const std::vector<Buffer>& buffers = cores_[core];
  const auto next =
      std::ranges::upper_bound(buffers, address, {}, [](const Buffer& buffer) { return buffer.bytes.end; });
  return next != buffers.end() && next->bytes.begin <= address ? *next
                                                               : Buffer{{}, unnamedRows_[Index(SpaceOf(address))]};
}

void BufferAccounting::AddAccesses(const InstructionEvent& event) {
  const Work& work = event.plan->work;
  bool countsAsGmCopy = event.category == Category::Dma && (work.from == Space::Gm || work.to == Space::Gm);
  if (std::exchange(recentCore_, event.core) != event.core) recent_ = {};
  size_t slot = size_t{event.place} * 3;
  for (const Access& access : event.plan->accesses) {
    if (access.Where() >= Space::Registers) continue;
    const Address address = access.footprint.address;
    Buffer& buffer = recent_[slot++ % kRecentCount];
    if (!buffer.bytes.Contains({address, address + 1})) buffer = BufferAt(event.core, address);
    BufferRow& row = rows_[buffer.row];
    const uint64_t bytes = access.footprint.shape.TotalBytes();
    if (access.Reads()) row.read += bytes;
    if (access.Writes()) row.written += bytes;
    if (std::exchange(countsAsGmCopy, false)) row.gm.Add(event);
  }
}

void BufferAccounting::Finish(LaunchRecord& launch) {
  std::erase_if(rows_, [](const BufferRow& row) { return row.size == 0 && row.read == 0 && row.written == 0; });
  launch.buffers = std::exchange(rows_, {});
  rowsByName_.clear();
}

}  // namespace ascsim
