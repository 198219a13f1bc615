#include "sim/library/graph.h"

#include <algorithm>

#include "isa/numbers/float_format.h"
#include "sim/library/allocation.h"
#include "sim/library/registers.h"

namespace ascsim::library {
namespace {

using NodeKind = Node::Kind;
using Layout = Storage::Layout;

class Evaluator {
 public:
  Evaluator(const Graph& graph, Sequence& sequence)
      : graph_(graph), sequence_(sequence), memory_(graph, sequence), places_(graph.nodes.size()) {}

  void Run() {
    ForEachStep(memory_.kept, [&] {
      if (memory_.takesPasses) return RunPasses();
      ForEachStep(Across(), [&] {
        for (int i = 0; i < NodeCount(); ++i) {
          if (IsLive(i)) Compute(i);
        }
        for (const Output& output : graph_.outputs) Store(output);
      });
    });
  }

 private:
  int NodeCount() const { return static_cast<int>(graph_.nodes.size()); }
  bool IsLive(int node) const { return memory_.entries[node].lastUse != kNoNode; }
  Rank Across() const { return OtherAxis(memory_.kept); }

  // Moves the tile down or to the right.
  template <class Visit>
  void ForEachStep(Rank direction, Visit visit) {
    const auto side = direction == kPerRow ? &Extent::rows : &Extent::columns;
    for (origin_.*side = 0; origin_.*side < graph_.extent.*side; origin_.*side += memory_.tile.*side) {
      tile_.*side = std::min(memory_.tile.*side, graph_.extent.*side - origin_.*side);
      visit();
    }
  }

  // Computes, tile by tile, what the roots need beyond the kept values.
  template <class Finish>
  void Pass(const std::vector<int>& roots, Finish finish) {
    std::vector<bool> isNeeded(NodeCount());
    for (const int root : roots) isNeeded[root] = true;
    for (int i = NodeCount() - 1; i >= 0; --i) {
      if (graph_.nodes[i].rank == memory_.kept) isNeeded[i] = false;
      for (const int operand : graph_.nodes[i].operands) {
        if (isNeeded[i] && operand != kNoNode) isNeeded[operand] = true;
      }
    }
    ForEachStep(Across(), [&] {
      for (int i = 0; i < NodeCount(); ++i) {
        if (isNeeded[i]) Compute(i);
      }
      finish();
    });
  }

  void RunPasses() {
    for (int i = 0; i < NodeCount(); ++i) {
      const Node& node = graph_.nodes[i];
      if (!IsLive(i) || (node.rank != memory_.kept && node.rank != kConstant)) continue;
      if (node.kind == NodeKind::Reduce) {
        Pass({node.operands[0]}, [&] { Compute(i); });
      } else {
        Compute(i);
      }
    }
    std::vector<int> roots;
    for (const Output& output : graph_.outputs) {
      if (output.rank == kFull) roots.push_back(output.node);
    }
    const auto store = [&](bool full) {
      for (const Output& output : graph_.outputs) {
        if ((output.rank == kFull) == full) Store(output);
      }
    };
    Pass(roots, [&] { store(true); });
    store(false);
  }

  // A value for each row fills a block.
  Extent ExtentOf(Rank rank) const {
    return {rank == kPerColumn ? 1 : tile_.rows, rank == kPerRow ? LanesInBlock(DataType::F32) : tile_.columns};
  }

  // The lanes of a slot, with the padding of its rows.
  uint32_t FlatCount(Rank rank) const {
    const Extent extent = ExtentOf(rank);
    return rank == kPerRow || extent.rows == 1 ? extent.rows * extent.columns
                                               : extent.rows * memory_.Pitch(extent.columns);
  }

  Grid InTile(const Storage& storage, Rank rank) const { return storage.From(rank, origin_.rows, origin_.columns); }

  Grid Destination(int index) const {
    const Node& node = graph_.nodes[index];
    if (const int output = memory_.entries[index].output; output >= 0)
      return InTile(graph_.outputs[output].storage, kFull);
    const uint64_t pitch = node.rank == kPerRow ? kBlockBytes
                           : node.rank == kFull ? BytesOf(node.type, memory_.Pitch(tile_.columns))
                                                : 0;
    return Grid::Matrix(memory_.SlotOf(index), node.type, pitch);
  }

  // As an operand of something of that rank.
  Grid Source(int index, Rank rank) const {
    if (index == kNoNode) return {};
    const Grid& place = places_[index];
    return graph_.nodes[index].rank == kPerRow && rank == kFull ? Grid::Blocks(place.at, place.type) : place;
  }

  void Compute(int index) {
    const Node& node = graph_.nodes[index];
    if (node.IsFree()) {
      places_[index] = InTile(node.storage, node.rank);
      return;
    }
    Grid& dst = places_[index] = Destination(index);
    const Extent extent = ExtentOf(node.rank);
    const Grid a = Source(node.operands[0], node.rank), b = Source(node.operands[1], node.rank),
               c = Source(node.operands[2], node.rank);
    const auto op = static_cast<VectorOp>(node.op);
    const auto copy = [&] {
      if (a.kind != Grid::Kind::Matrix || a.at.address != dst.at.address) sequence_.Copy(extent, dst, a);
    };
    switch (node.kind) {
      case NodeKind::Constant: return;
      case NodeKind::Load:
        return node.storage.layout == Layout::Packed ? LoadPacked(dst, node.storage.grid)
                                                     : MovePanels(node.storage, dst, false);
      case NodeKind::Index: return Number(dst, node.rank);
      case NodeKind::Copy: return copy();
      case NodeKind::Apply: return sequence_.Apply(op, extent, dst, a, b);
      case NodeKind::Fused:
        copy();
        return sequence_.Apply(c.kind == Grid::Kind::Scalar ? VectorOp::Axpy : VectorOp::MulAddDst, extent, dst, b, c);
      case NodeKind::Cast: return sequence_.Cast(extent, dst, a, static_cast<Rounding>(node.op));
      case NodeKind::Compare:
        return sequence_.Compare(static_cast<Comparison>(node.op), FlatCount(node.rank), dst.at, a, b);
      case NodeKind::Select: return sequence_.Select(FlatCount(node.rank), dst, c.at, a, b);
      case NodeKind::Gather: return sequence_.Gather(extent, dst, node.storage.grid.at, a);
      case NodeKind::Reduce: return node.rank == kPerRow ? ReduceRows(op, dst, a) : ReduceColumns(op, dst, a);
    }
  }

  void Number(const Grid& dst, Rank rank) const {
    const uint32_t first = rank == kPerRow ? origin_.rows : origin_.columns;
    const uint64_t bits = EncodeNumber(dst.type, first);
    if (rank != kPerRow) return sequence_.Ramp(dst, bits, tile_.columns);
    const Grid packed = Grid::Matrix(memory_.staging, dst.type);
    sequence_.Ramp(packed, bits, RoundUp(tile_.rows, kBlocksPerRepeat));
    sequence_.Spread(dst.at, packed, tile_.rows);
  }

  // Brcb starts at a block, so the tile's first row may come out further down.
  void LoadPacked(Grid& dst, const Grid& src) const {
    const uint32_t lead = origin_.rows % LanesInBlock(src.type), skipped = lead % kBlocksPerRepeat;
    Grid floats = src.From(origin_.rows - lead, 0);
    if (src.type != dst.type) {
      const Grid widened = Grid::Matrix(memory_.staging, dst.type);
      sequence_.Cast({1, lead + tile_.rows}, widened, floats);
      floats = widened.From(0, lead - skipped);
    }
    sequence_.Spread(dst.at, floats, skipped + tile_.rows);
    dst = dst.From(skipped, 0);
  }

  void MovePanels(const Storage& storage, const Grid& rows, bool toPanels) const {
    for (uint32_t column = 0; column < tile_.columns; column += kPanelColumns) {
      Grid panel = storage.grid.From(origin_.rows, 0);
      panel.at = panel.at + int64_t{storage.panelBytes} * ((origin_.columns + column) / kPanelColumns);
      const Extent extent{tile_.rows, std::min(kPanelColumns, tile_.columns - column)};
      sequence_.Copy(extent, toPanels ? panel : rows.From(0, column), toPanels ? rows.From(0, column) : panel);
    }
  }

  void ReduceRows(VectorOp op, const Grid& dst, Grid src) const {
    if (sequence_.arch == Arch::V2002 && op != VectorOp::Add) return ReduceStrips(op, dst, src);
    Extent extent = tile_;
    for (Operand free = memory_.partials; extent.columns > kFloatLanes;) {
      const auto results = static_cast<uint32_t>(CeilDiv(extent.columns, kFloatLanes));
      const Grid partials = Grid::Matrix(free, dst.type, RoundUp(BytesOf(dst.type, results), kBlockBytes));
      sequence_.ReduceRepeats(ElementOpOf(op), extent, partials, src);
      free = partials.From(extent.rows, 0).at;
      src = partials;
      extent.columns = results;
    }
    const Grid packed = Grid::Matrix(memory_.staging, dst.type, BytesOf(dst.type));
    sequence_.ReduceRepeats(ElementOpOf(op), extent, packed, src);
    Accumulate(op, dst, packed, origin_.columns == 0);
  }

  // The 310P writes an index after each maximum or minimum, which a second instruction must drop.
  void ReduceStrips(VectorOp op, const Grid& dst, const Grid& src) const {
    const Grid pairs = Grid::Matrix(memory_.spareRow, dst.type, 2 * BytesOf(dst.type));
    const Grid packed = Grid::Matrix(memory_.staging, dst.type, BytesOf(dst.type));
    for (uint32_t column = 0; column < tile_.columns; column += kFloatLanes) {
      const Extent strip{tile_.rows, std::min(kFloatLanes, tile_.columns - column)};
      sequence_.ReduceRepeats(ElementOpOf(op), strip, pairs, src.From(0, column));
      sequence_.Unzip({1, tile_.rows}, packed.at, pairs, 0);
      Accumulate(op, dst, packed, origin_.columns + column == 0);
    }
  }

  void Accumulate(VectorOp op, const Grid& dst, const Grid& packed, bool isFirst) const {
    if (isFirst) return sequence_.Spread(dst.at, packed, tile_.rows);
    sequence_.Spread(memory_.spareRow, packed, tile_.rows);
    sequence_.Apply(op, ExtentOf(kPerRow), dst, dst, Grid::Matrix(memory_.spareRow, dst.type, kBlockBytes));
  }

  void ReduceColumns(VectorOp op, const Grid& dst, const Grid& src) const {
    for (uint32_t rows = tile_.rows; rows > 1; rows -= rows / 2) {
      sequence_.Apply(op, {rows / 2, tile_.columns}, src, src, src.From(rows - rows / 2, 0));
    }
    if (origin_.rows == 0) return sequence_.Copy(ExtentOf(kPerColumn), dst, src);
    sequence_.Apply(op, ExtentOf(kPerColumn), dst, dst, src);
  }

  void Store(const Output& output) const {
    const Grid dst = InTile(output.storage, output.rank), src = Source(output.node, output.rank);
    if (output.storage.layout == Layout::Panels) return MovePanels(output.storage, src, true);
    if (output.storage.layout == Layout::Packed) {
      return sequence_.ReduceRepeats(sequence_.arch == Arch::V2002 ? ElementOp::Add : ElementOp::Max, {tile_.rows, 1},
                                     dst, src);
    }
    if (src.type != dst.type && output.rank == kPerRow) {
      return sequence_.Cast({tile_.rows, LanesInBlock(dst.type)}, dst, Source(output.node, kFull));
    }
    if (src.type != dst.type) return sequence_.Cast(ExtentOf(output.rank), dst, src);
    if (src.kind != Grid::Kind::Matrix || src.at.address != dst.at.address)
      sequence_.Copy(ExtentOf(output.rank), dst, src);
  }

  const Graph& graph_;
  Sequence& sequence_;
  const Allocation memory_;
  std::vector<Grid> places_;
  Extent origin_ = {}, tile_ = {};
};

}  // namespace

void Evaluate(const Graph& graph, Sequence& sequence) {
  if (graph.extent.rows == 0 || graph.extent.columns == 0 || graph.outputs.empty()) return;
  if (sequence.arch != Arch::V3510 || !RunInRegisters(graph, sequence.ctrl)) Evaluator(graph, sequence).Run();
}

}  // namespace ascsim::library
