#include "sim/library/allocation.h"

#include <algorithm>
#include <bit>

namespace ascsim::library {
namespace {

using NodeKind = Node::Kind;

// A whole number of Brcb repeats that one instruction can also step through.
constexpr uint32_t kMaxTileRows = 248;

// The largest number up to `most` that fits, or 0.
template <class Fits>
uint32_t Largest(uint32_t most, Fits fits) {
  uint32_t least = 0;
  while (least < most) {
    const uint32_t middle = most - (most - least) / 2;
    if (fits(middle)) {
      least = middle;
    } else {
      most = middle - 1;
    }
  }
  return least;
}

}  // namespace

Allocation::Allocation(const Graph& graph, Sequence& sequence)
    : entries(graph.nodes.size()), graph_(graph), arch_(sequence.arch) {
  FindLastUses();
  Room room = sequence.RoomFor(0);
  if (!ChooseTile(room.bytes)) {
    room = sequence.RoomFor(Bytes({1, std::min(graph.extent.columns, kFloatLanes)}));
    ChooseTile(room.bytes);
  }
  for (const Rank rank : {kPerRow, kPerColumn, kFull})
    firstSlots_[rank] = room.Take(slotCounts_[rank] * SlotBytes(rank, tile));
  staging = room.Take(StagingBytes(tile));
  partials = room.Take(PartialBytes(tile));
  if (NeedsSpareRow()) spareRow = room.Take(SlotBytes(kPerRow, tile));
}

Operand Allocation::SlotOf(int node) const {
  const Rank rank = graph_.nodes[node].rank;
  return firstSlots_[rank] + static_cast<int64_t>(entries[node].slot * SlotBytes(rank, tile));
}

void Allocation::FindLastUses() {
  const int end = static_cast<int>(entries.size());
  for (const Output& output : graph_.outputs) entries[output.node].lastUse = end;
  for (int i = end - 1; i >= 0; --i) {
    const Node& node = graph_.nodes[i];
    if (entries[i].lastUse == kNoNode || node.kind == NodeKind::Constant) continue;
    for (const int operand : node.operands) {
      if (operand != kNoNode) entries[operand].lastUse = std::max(entries[operand].lastUse, i);
    }
    if (node.kind == NodeKind::Reduce && node.rank == kPerColumn) kept = kPerColumn;
    reducesRows_ = reducesRows_ || (node.kind == NodeKind::Reduce && node.rank == kPerRow);
    hasKeptValues_ = hasKeptValues_ || node.rank == kPerRow;
    if (node.rank != kPerRow) granule_ = std::max(granule_, LanesInBlock(node.type));
    elementBytes_ = std::max(elementBytes_, BitsOf(node.type) / 8);
  }
}

bool Allocation::CanWriteInPlace(const Output& output) const {
  const Node& node = graph_.nodes[output.node];
  if (node.rank != kFull || node.IsFree() || output.storage.layout != Storage::Layout::Grid) return false;
  if (node.type != output.storage.grid.type) return false;
  if (node.kind == NodeKind::Select && graph_.extent.rows > 1) return false;
  for (int i = 0; i < static_cast<int>(entries.size()); ++i) {
    const Node& other = graph_.nodes[i];
    // These two take their operands as flat slots.
    const bool isFlat = other.kind == NodeKind::Compare || other.kind == NodeKind::Select;
    if (isFlat && std::ranges::count(other.operands, output.node) != 0) return false;

    const int lastRead = other.IsFree() ? entries[i].lastUse : i;
    if (lastRead < output.node || !other.storage.Overlaps(output.storage)) continue;
    const bool hasSameLanes = other.storage.grid.at.address == output.storage.grid.at.address && other.rank == kFull &&
                              BitsOf(other.type) == BitsOf(node.type);
    if (lastRead > output.node || !other.IsFree() || !hasSameLanes) return false;
    if (node.kind == NodeKind::Fused && node.operands[0] != i) return false;
  }
  return true;
}

void Allocation::AssignSlots(bool inPasses) {
  takesPasses = inPasses;
  slotCounts_ = {};
  const int end = static_cast<int>(entries.size());
  for (Entry& entry : entries) entry.slot = entry.output = -1;
  for (size_t i = 0; i < graph_.outputs.size() && !inPasses; ++i) {
    if (CanWriteInPlace(graph_.outputs[i])) entries[graph_.outputs[i].node].output = static_cast<int>(i);
  }

  // Every later pass may read what an earlier one has kept.
  std::vector<bool> isPinned(end);
  for (int i = 0; i < end && inPasses; ++i) {
    for (const int operand : graph_.nodes[i].operands) {
      if (operand != kNoNode && graph_.nodes[i].rank != kept && graph_.nodes[operand].rank == kept)
        isPinned[operand] = true;
    }
  }

  std::array<uint64_t, 4> busy = {};
  for (int i = 0; i < end; ++i) {
    const Node& node = graph_.nodes[i];
    if (entries[i].lastUse == kNoNode || node.IsFree()) continue;
    const auto release = [&](bool onlyInPlace) {
      for (const int operand : node.operands) {
        if (operand == kNoNode || entries[operand].slot < 0 || entries[operand].lastUse != i || isPinned[operand])
          continue;
        const Node& source = graph_.nodes[operand];
        const bool worksInPlace = BitsOf(source.type) == BitsOf(node.type) && source.kind != NodeKind::Load &&
                                  source.kind != NodeKind::Compare && node.kind != NodeKind::Compare &&
                                  node.kind != NodeKind::Gather &&
                                  (node.kind != NodeKind::Fused || operand == node.operands[0]);
        if (worksInPlace || !onlyInPlace) busy[source.rank] &= ~(uint64_t{1} << entries[operand].slot);
      }
    };
    release(true);
    int slot = entries[i].output < 0 ? std::countr_one(busy[node.rank]) : -1;
    // Accumulating where the addend lies saves a copy.
    if (slot >= 0 && node.kind == NodeKind::Fused && graph_.nodes[node.operands[0]].rank == node.rank) {
      const int addend = entries[node.operands[0]].slot;
      if (addend >= 0 && (busy[node.rank] >> addend & 1) == 0) slot = addend;
    }
    release(false);
    if (slot < 0) continue;
    entries[i].slot = slot;
    busy[node.rank] |= uint64_t{1} << slot;
    slotCounts_[node.rank] = std::max<uint32_t>(slotCounts_[node.rank], slot + 1);
  }
}

// Comparisons read whole repeats, and Brcb writes them.
uint64_t Allocation::SlotBytes(Rank rank, Extent extent) const {
  if (rank == kPerRow) return RoundUp(extent.rows, kBlocksPerRepeat) * kBlockBytes;
  return RoundUp(uint64_t{rank == kFull ? extent.rows : 1} * Pitch(extent.columns), kFloatLanes) * elementBytes_;
}

uint64_t Allocation::StagingBytes(Extent extent) const {
  return hasKeptValues_ ? (RoundUp(extent.rows, kBlocksPerRepeat) + kBlocksPerRepeat) * sizeof(float) : 0;
}

uint64_t Allocation::PartialBytes(Extent extent) const {
  uint64_t bytes = 0;
  for (uint64_t columns = extent.columns; reducesRows_ && columns > kFloatLanes;) {
    columns = CeilDiv(columns, kFloatLanes);
    bytes += extent.rows * RoundUp(columns * sizeof(float), kBlockBytes);
  }
  return bytes;
}

uint64_t Allocation::Bytes(Extent extent) const {
  uint64_t bytes = StagingBytes(extent) + PartialBytes(extent);
  for (const Rank rank : {kPerRow, kPerColumn, kFull}) bytes += slotCounts_[rank] * SlotBytes(rank, extent);
  return bytes + (NeedsSpareRow() ? SlotBytes(kPerRow, extent) : 0);
}

uint32_t Allocation::Widest(uint32_t rows, uint32_t room) const {
  const uint32_t all = graph_.extent.columns;
  if (Bytes({rows, all}) <= room) return all;
  return kFloatLanes *
         Largest(all / kFloatLanes, [&](uint32_t repeats) { return Bytes({rows, repeats * kFloatLanes}) <= room; });
}

// Tiles never straddle a group of 8 rows without filling it, so that Brcb can spread packed inputs.
uint32_t Allocation::Tallest(uint32_t columns, uint32_t room) const {
  const uint32_t all = graph_.extent.rows;
  const uint32_t rows =
      Largest(std::min(all, kMaxTileRows), [&](uint32_t count) { return Bytes({count, columns}) <= room; });
  return rows == all ? rows : rows < kBlocksPerRepeat ? std::bit_floor(rows) : rows - rows % kBlocksPerRepeat;
}

bool Allocation::ChooseTile(uint32_t room) {
  const Extent whole = graph_.extent;
  AssignSlots(false);
  if (kept == kPerRow) {
    tile = {Tallest(whole.columns, room), whole.columns};
    if (tile.rows != 0) return true;
    if (hasKeptValues_) AssignSlots(true);
    tile = {1, Widest(1, room)};
    return tile.columns != 0;
  }

  tile = {whole.rows, whole.rows <= kMaxTileRows ? Widest(whole.rows, room) : 0};
  if (tile.columns != 0) return true;
  AssignSlots(true);
  const uint32_t columns = std::max(Widest(kBlocksPerRepeat, room), std::min(whole.columns, kFloatLanes));
  tile = {Tallest(columns, room), columns};
  return tile.rows != 0;
}

}  // namespace ascsim::library
