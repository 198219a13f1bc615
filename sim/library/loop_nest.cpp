#include "sim/library/loop_nest.h"

#include <algorithm>

#include "ascsim/core_state.h"
#include "isa/reg/operation.h"
#include "sim/library/scratch.h"

namespace ascsim::library {
namespace {

std::vector<bool> LiveNodes(const Graph& graph) {
  std::vector<bool> isLive(graph.nodes.size());
  for (const Output& output : graph.outputs) isLive[output.node] = true;
  for (size_t i = graph.nodes.size(); i-- > 0;) {
    if (!isLive[i] || IsLoaded(graph.nodes[i])) continue;
    for (const int operand : graph.nodes[i].operands) {
      if (operand != kNoNode) isLive[operand] = true;
    }
  }
  return isLive;
}

Rank TrueRank(const Node& node, const std::vector<Rank>& ranks) {
  if (IsLoaded(node) || node.kind == Node::Kind::Reduce) return node.rank;
  if (node.kind == Node::Kind::Index) return node.rank == kPerRow ? kPerRow : kPerColumn;
  unsigned rank = kConstant;
  for (const int operand : node.operands) {
    if (operand != kNoNode) rank |= ranks[operand];
  }
  return static_cast<Rank>(rank);
}

bool SuitsRegisters(const Storage& storage) {
  using enum Storage::Layout;
  const auto [address, limit] = storage.grid.at;
  const Address end = address + storage.bytes;
  const bool isInside = SpaceOf(address) == Space::Ub && limit != kReserveLimit &&
                        end <= LocalAddress(Space::Ub, ThisCore().capacity[Index(Space::Ub)]) &&
                        end <= RoundUp(std::min(limit, end), kBlockBytes);
  const uint64_t alignment = storage.layout == Packed ? BytesOf(storage.grid.type) : kBlockBytes;
  return isInside && storage.layout != Panels && address % alignment == 0;
}

bool HasSameLanes(const Storage& a, const Storage& b, uint32_t rows) {
  return a.grid.at.address == b.grid.at.address && BitsOf(a.grid.type) == BitsOf(b.grid.type) &&
         (rows == 1 || a.grid.pitch == b.grid.pitch);
}

}  // namespace

std::optional<LoopNest> LoopNest::Of(const Graph& graph) {
  LoopNest nest = {.isLive = LiveNodes(graph)};
  uint32_t widest = 1;
  unsigned reduced = kConstant;
  bool isInPlace = false;
  for (size_t i = 0; i < graph.nodes.size(); ++i) {
    const Node& node = graph.nodes[i];
    nest.ranks.push_back(TrueRank(node, nest.ranks));
    if (!nest.isLive[i]) continue;
    widest = std::max(widest, reg::WidthOf(node.type));
    if (node.kind == Node::Kind::Reduce) reduced |= node.rank;
    if (IsLoaded(node) ? !SuitsRegisters(node.storage) : node.kind == Node::Kind::Gather) return {};
    for (const Output& output : graph.outputs) {
      if (!IsLoaded(node) || !node.storage.Overlaps(output.storage)) continue;
      if (node.rank != output.rank || !HasSameLanes(node.storage, output.storage, graph.extent.rows)) return {};
      isInPlace = true;
    }
  }
  if (widest > sizeof(float) || reduced == kFull) return {};
  nest.kept = reduced == kPerColumn ? kPerColumn : kPerRow;
  nest.lanes = reg::kVectorBytes / widest;
  // Otherwise each store is computed from the one load that it overwrites.
  nest.needsBarriers = isInPlace && (reduced != kConstant || graph.outputs.size() > 1);

  for (const Output& output : graph.outputs) {
    const auto overlaps = [&](const Output& other) { return output.storage.Overlaps(other.storage); };
    const bool isMisaligned = output.rank == kFull && output.storage.layout == Storage::Layout::Grid &&
                              graph.extent.rows > 1 && output.storage.grid.pitch % kBlockBytes != 0;
    if (!SuitsRegisters(output.storage) || isMisaligned || (output.rank != kFull && output.rank != nest.kept) ||
        std::ranges::count_if(graph.outputs, overlaps) > 1) {
      return {};
    }
  }
  return nest;
}

}  // namespace ascsim::library
