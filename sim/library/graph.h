// A formula over a matrix, as a list of operations in which each follows its operands.
#pragma once

#include <array>
#include <vector>

#include "isa/numbers/float_format.h"
#include "sim/library/sequence.h"

namespace ascsim::library {

// What a value varies with. The rank of a result is the union of its operands'.
enum Rank : uint8_t { kConstant = 0, kPerRow = 1, kPerColumn = 2, kFull = 3 };

constexpr Rank OtherAxis(Rank axis) { return axis == kPerRow ? kPerColumn : kPerRow; }

inline constexpr int kNoNode = -1;
inline constexpr uint32_t kPanelColumns = 16;

constexpr uint64_t EncodeNumber(DataType type, double number) {
  return IsFloat(type) ? FromFloat(type, static_cast<float>(number)) : static_cast<int64_t>(number);
}

// Where the values of an input or an output lie.
struct Storage {
  enum class Layout : uint8_t {
    Grid,
    Panels,  // The NZ format.
    Packed,  // One element for each row.
    Ragged,  // Its rows do not start blocks, so without registers it takes a gather.
  };

  bool Overlaps(const Storage& other) const {
    return grid.at.address < other.grid.at.address + other.bytes && other.grid.at.address < grid.at.address + bytes;
  }

  // A value of this rank stays where it is along an axis that it does not vary with.
  Grid From(Rank rank, uint32_t row, uint32_t column) const {
    return grid.From((rank & kPerRow) != 0 ? row : 0, (rank & kPerColumn) != 0 ? column : 0);
  }

  Grid grid;
  Layout layout = Layout::Grid;
  uint32_t panelBytes = 0;
  uint64_t bytes = 0;
};

struct Node {
  enum class Kind : uint8_t {
    Constant,
    Load,
    Index,
    Copy,  // Also gives a higher rank, or takes the bits as another type.
    Apply,
    Fused,  // The first operand plus the product of the others.
    Cast,
    Compare,
    Select,  // The third operand holds the bits.
    Gather,
    Reduce,  // To a column, this destroys its operand.
  };

  Kind kind;
  Rank rank;
  DataType type;
  uint8_t op = 0;  // A VectorOp, Rounding or Comparison.
  std::array<int, 3> operands = {kNoNode, kNoNode, kNoNode};
  Storage storage = {};

  // True if it takes neither an instruction nor scratch memory.
  bool IsFree() const {
    return kind == Kind::Constant || (kind == Kind::Load && storage.layout == Storage::Layout::Grid);
  }
};

struct Output {
  int node;
  Rank rank;
  Storage storage;
};

struct Graph {
  Extent extent;
  std::vector<Node> nodes;
  std::vector<Output> outputs;
};

// Works in registers, or else in the largest tiles that fit. A tile's inputs are read before its outputs are written.
void Evaluate(const Graph& graph, Sequence& sequence);

}  // namespace ascsim::library
