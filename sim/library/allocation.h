// Decides which values of a formula share memory, and how large a tile can then be.
#pragma once

#include "sim/library/graph.h"

namespace ascsim::library {

inline constexpr uint32_t kFloatLanes = 64;

class Allocation {
 public:
  struct Entry {
    int lastUse = kNoNode;  // None for a node that no output needs.
    int slot = -1;
    int output = -1;  // If it is computed straight into one.
  };

  Allocation(const Graph& graph, Sequence& sequence);

  // What stays the same while a reduction runs: kPerRow, unless the formula reduces to a column.
  Rank kept = kPerRow;
  // A tile does not hold all that is reduced, so each reduction takes a pass of its own.
  bool takesPasses = false;
  Extent tile = {};
  std::vector<Entry> entries;
  Operand staging;   // A float for each row of a tile, and some more.
  Operand partials;  // Of a reduction.
  Operand spareRow;

  // In elements.
  uint32_t Pitch(uint32_t columns) const { return static_cast<uint32_t>(RoundUp(columns, granule_)); }
  Operand SlotOf(int node) const;

 private:
  bool NeedsSpareRow() const { return reducesRows_ && (takesPasses || arch_ == Arch::V2002); }
  void FindLastUses();
  bool CanWriteInPlace(const Output& output) const;
  void AssignSlots(bool inPasses);
  uint64_t SlotBytes(Rank rank, Extent extent) const;
  uint64_t StagingBytes(Extent extent) const;
  uint64_t PartialBytes(Extent extent) const;
  uint64_t Bytes(Extent extent) const;
  uint32_t Widest(uint32_t rows, uint32_t room) const;
  uint32_t Tallest(uint32_t columns, uint32_t room) const;
  bool ChooseTile(uint32_t room);

  const Graph& graph_;
  const Arch arch_;
  uint32_t granule_ = 8;
  uint32_t elementBytes_ = 4;
  bool hasKeptValues_ = false;
  bool reducesRows_ = false;
  std::array<uint32_t, 4> slotCounts_ = {};
  std::array<Operand, 4> firstSlots_;
};

}  // namespace ascsim::library
