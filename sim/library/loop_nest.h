// The two loops in which a formula can run in registers: an outer one for each value that it reduces to, and inner ones
// across what is reduced.
#pragma once

#include <optional>

#include "sim/library/graph.h"

namespace ascsim::library {

struct LoopNest {
  // None if the formula gathers, has NZ or 64-bit operands, or writes over what it has yet to read. Nor if an operand
  // is out of bounds or misaligned, which instructions on tensors report best.
  static std::optional<LoopNest> Of(const Graph& graph);

  Rank kept = kPerRow;  // What the outer loop steps through.
  uint32_t lanes = 0;   // The columns in one register.
  bool needsBarriers = false;
  std::vector<bool> isLive;
  std::vector<Rank> ranks;  // What each value truly varies with, since a register needs no copy to broadcast it.
};

inline bool IsLoaded(const Node& node) {
  return node.kind == Node::Kind::Load || node.storage.layout == Storage::Layout::Ragged;
}

}  // namespace ascsim::library
