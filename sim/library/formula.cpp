#include "sim/library/formula.h"

#include "isa/numbers/float_format.h"
#include "sim/library/allocation.h"

namespace ascsim::library {
namespace {

using enum DataType;
using NodeKind = Node::Kind;
using Layout = Storage::Layout;

Formula& FormulaOf(Value a, Value b) { return *(a.formula != nullptr ? a.formula : b.formula); }
DataType TypeOf(Value a, Value b) { return (a.formula != nullptr ? a : b).Type(); }
Rank RankOf(Value value) { return (*value.formula)[value].rank; }
Rank Union(Rank a, Rank b) { return static_cast<Rank>(a | b); }
Rank OrFull(Rank rank) { return rank == kConstant ? kFull : rank; }

Value Derive(NodeKind kind, Rank rank, DataType type, uint8_t op, Value a, Value b = {}, Value c = {}) {
  return a.formula->Add({kind, rank, type, op, {a.node, b.node, c.node}});
}

// Most instructions take a scalar only in their last place.
Value AsVector(Value value, Rank rank) {
  return RankOf(value) == kConstant ? value.formula->InSlot(value, OrFull(rank)) : value;
}

Value AsFlat(Value value, Rank rank) {
  return rank == kFull && RankOf(value) == kFull && value.formula->IsFlat() ? value
                                                                            : value.formula->InSlot(value, rank);
}

VectorOp WithScalar(VectorOp op) {
  switch (op) {
    case VectorOp::Add: return VectorOp::Adds;
    case VectorOp::Mul: return VectorOp::Muls;
    case VectorOp::Max: return VectorOp::Maxs;
    case VectorOp::Min: return VectorOp::Mins;
    default: return op;
  }
}

Value Cast(Value value, DataType type, Rounding rounding = Rounding::NearestEven) {
  return Derive(NodeKind::Cast, OrFull(RankOf(value)), type, Index(rounding), AsVector(value, kFull));
}

// The type that a cast between it and float goes through.
DataType Stopover(DataType type) {
  if (type == I4 || type == I8 || type == U8) return F16;
  return type == F4E2M1 || type == F4E1M2 ? Bf16 : F32;
}

// A bool is a byte to the vector unit.
DataType Stored(DataType type) { return type == Bool ? U8 : type; }

Value Widen(Value value) {
  const DataType type = value.Type();
  if (type == U16) return Cast(Reinterpret(Cast(value, U32), I32), F32);
  if (type == F8E8M0) return Reinterpret(Apply(VectorOp::ShiftLeft, Cast(Reinterpret(value, U8), U32), 23), F32);
  return Cast(Stopover(type) == F32 ? value : Cast(value, Stopover(type)), F32);
}

Value Narrow(Value value, DataType type, Rounding rounding) {
  if (type == U16) return Cast(Cast(value, I32, rounding), U16);
  if (Stopover(type) == F16) return Cast(Cast(Round(value, rounding), F16), type);
  if (Stopover(type) == Bf16) return Cast(Cast(value, Bf16), type, rounding);
  // A mode that the type lacks gives way to its default.
  if (type == HiF8) return Cast(value, type, rounding == Rounding::Hybrid ? rounding : Rounding::NearestAway);
  return Cast(value, type, IsInteger(type) ? rounding : Rounding::NearestEven);
}

// Not every chip can copy the smallest integers, so the store itself makes the last cast.
int NodeToStore(Value value, DataType type) {
  value = Convert(value, type);
  const Node& node = (*value.formula)[value];
  const bool isFromHalves = node.kind == NodeKind::Cast && Value(value.formula, node.operands[0]).Type() == F16;
  return isFromHalves && Stopover(node.type) == F16 ? node.operands[0] : value.node;
}

}  // namespace

DataType Value::Type() const { return (*formula)[*this].type; }

Formula::Formula(Sequence& sequence, Rows shape, bool isNz)
    : sequence_(sequence), shape_(shape), isNz_(isNz), graph_{{shape.rows, shape.columns}} {
  graph_.nodes.reserve(32);
}

Value Formula::Add(const Node& node) {
  graph_.nodes.push_back(node);
  return {this, static_cast<int>(graph_.nodes.size()) - 1};
}

Value Formula::Constant(DataType type, Value number) {
  if (number.formula != nullptr) return number;
  const uint64_t bits = EncodeNumber(type, number.number);
  return Add({.kind = NodeKind::Constant, .rank = kConstant, .type = type, .storage = {Grid::Scalar(type, bits)}});
}

Value Formula::InSlot(Value value, Rank rank) {
  const Node& node = (*this)[value];
  return node.rank == rank && node.kind != NodeKind::Load ? value : Derive(NodeKind::Copy, rank, node.type, 0, value);
}

bool Formula::IsFlat() const {
  return shape_.rows == 1 && (shape_.columns % kFloatLanes == 0 || sequence_.arch == Arch::V3510);
}

Storage Formula::StorageOf(const Argument& tensor, uint32_t pitch) const {
  const Argument stored = tensor.As(Stored(tensor.type));
  const uint64_t bytes = BytesOf(tensor.type, uint64_t{shape_.rows - 1} * pitch + shape_.columns);
  if (!isNz_) return {Grid::Of(stored, pitch), Layout::Grid, 0, bytes};
  return {Grid::Of(stored, kPanelColumns), Layout::Panels,
          static_cast<uint32_t>(BytesOf(tensor.type, uint64_t{shape_.rows} * kPanelColumns)), bytes};
}

Storage Formula::StorageOf(const Argument& tensor, uint32_t rows, RowLayout layout) {
  const Grid grid = Grid::Of(tensor, layout == RowLayout::Packed ? 1 : LanesInBlock(tensor.type));
  return {grid, layout == RowLayout::Packed ? Layout::Packed : Layout::Grid, 0, uint64_t{rows} * grid.pitch};
}

Value Formula::LoadAsIs(const Argument& source, uint32_t pitch) {
  const DataType type = Stored(source.type);
  if (source.IsScalar())
    return Add(
        {.kind = NodeKind::Constant, .rank = kConstant, .type = type, .storage = {Grid::Scalar(type, source.bits)}});
  if (shape_.rows > 1 && !isNz_ && pitch % LanesInBlock(type) != 0) {
    const Value gathered = Gather(source, RowIndex() * pitch + ColumnIndex());
    if (Node& node = graph_.nodes[gathered.node]; node.kind == NodeKind::Gather && BitsOf(type) >= 8) {
      node.storage = StorageOf(source, pitch);
      node.storage.layout = Layout::Ragged;
    }
    return gathered;
  }
  return Add({.kind = NodeKind::Load, .rank = kFull, .type = type, .storage = StorageOf(source, pitch)});
}

Value Formula::Load(const Argument& source, uint32_t pitch) {
  return source.IsScalar() ? Constant(F32, ascsim::ToFloat(source.type, source.bits))
                           : ToFloat(LoadAsIs(source, pitch));
}

Value Formula::LoadPerRow(const Argument& source, RowLayout layout) {
  const DataType type = layout == RowLayout::Packed ? F32 : source.type;
  return ToFloat(
      Add({.kind = NodeKind::Load, .rank = kPerRow, .type = type, .storage = StorageOf(source, shape_.rows, layout)}));
}

Value Formula::LoadPerColumn(const Argument& source) {
  const Storage storage{Grid::Of(source), Layout::Grid, 0, BytesOf(source.type, shape_.columns)};
  return ToFloat(Add({.kind = NodeKind::Load, .rank = kPerColumn, .type = source.type, .storage = storage}));
}

Value Formula::Gather(const Argument& table, Value index) {
  const DataType type = Stored(table.type);
  index = Constant(F32, index);
  if (BitsOf(type) == 8 && IsFloat(type)) return Reinterpret(Gather(table.As(U8), index), type);
  // Before the 950, Gather takes no bytes, so they are picked out of pairs.
  if (BitsOf(type) == 8 && sequence_.arch != Arch::V3510) {
    const Value pairIndex = Quotient(index, 2), pair = ToFloat(Gather(table.As(I16), pairIndex));
    const Value shifted = Where(Equal(index, pairIndex * 2), pair, Floor(pair * (1.0 / 256)));
    return Convert(shifted - Floor(shifted * (1.0 / 256) + (type == I8 ? 0.5 : 0)) * 256, type);
  }
  Value offsets = Convert(index * static_cast<double>(BytesOf(type)), I32);
  if (RankOf(offsets) == kPerRow) offsets = InSlot(offsets, kFull);
  const Storage storage{Grid::Of(table), Layout::Grid, 0, BytesOf(type, table.count)};
  return Add({NodeKind::Gather, RankOf(offsets), type, 0, {offsets.node, kNoNode, kNoNode}, storage});
}

Value Formula::RowIndex() { return Add({NodeKind::Index, kPerRow, F32}); }
Value Formula::ColumnIndex(DataType type) {
  return Add({NodeKind::Index, shape_.rows == 1 ? kFull : kPerColumn, type});
}

void Formula::Store(const Argument& dst, Value value, uint32_t pitch) {
  if (dst.IsPresent()) graph_.outputs.push_back({NodeToStore(value, dst.type), kFull, StorageOf(dst, pitch)});
}

void Formula::StorePerRow(const Argument& dst, Value value, RowLayout layout) {
  if (!dst.IsPresent()) return;
  if (layout == RowLayout::Packed) value = Convert(value, dst.type);
  graph_.outputs.push_back({value.node, kPerRow, StorageOf(dst, shape_.rows, layout)});
}

void Formula::StorePerColumn(const Argument& dst, Value value) {
  if (dst.IsPresent()) graph_.outputs.push_back({NodeToStore(value, dst.type), kPerColumn, StorageOf(dst, 0)});
}

void Formula::ClearPadding(const Argument& dst, const Argument& src) {
  if (shape_.columns >= shape_.pitch || isNz_ || dst.at.address == src.at.address) return;
  const uint32_t first = shape_.columns - shape_.columns % LanesInBlock(dst.type);
  sequence_.Copy({shape_.rows, shape_.pitch - first}, Grid::Of(dst, shape_.pitch).From(0, first),
                 Grid::Scalar(dst.type, 0));
}

Value Apply(VectorOp op, Value a) {
  return Derive(NodeKind::Apply, OrFull(RankOf(a)), a.Type(), Index(op), AsVector(a, kFull));
}

Value Apply(VectorOp op, Value a, Value b) {
  Formula& formula = FormulaOf(a, b);
  const DataType type = TypeOf(a, b);
  a = formula.Constant(type, a);
  b = formula.Constant(type, b);
  const Rank rank = OrFull(Union(RankOf(a), RankOf(b)));
  if (WithScalar(op) != op && RankOf(a) == kConstant) std::swap(a, b);
  const bool takesScalar = WithScalar(op) != op || op == VectorOp::ShiftLeft || op == VectorOp::ShiftRight;
  if (takesScalar && RankOf(b) == kConstant)
    return Derive(NodeKind::Apply, rank, type, Index(WithScalar(op)), AsVector(a, rank), b);
  a = AsVector(a, rank);
  return Derive(NodeKind::Apply, rank, type, Index(op), a, AsVector(b, rank));
}

Value Fused(Value a, Value b, Value c) {
  b = a.formula->Constant(a.Type(), b);
  c = a.formula->Constant(a.Type(), c);
  return Derive(NodeKind::Fused, Union(Union(RankOf(a), RankOf(b)), RankOf(c)), a.Type(), 0, c, a, b);
}

Value Convert(Value value, DataType type, Rounding rounding) {
  type = Stored(type);
  if (value.Type() == type) return value;
  if (IsInteger(value.Type()) && IsInteger(type)) return Cast(value, type);
  if (value.Type() != F32) value = Widen(value);
  return type == F32 ? value : Narrow(value, type, rounding);
}

Value Reinterpret(Value value, DataType type) {
  return value.Type() == type ? value : Derive(NodeKind::Copy, OrFull(RankOf(value)), type, 0, value);
}

Value Round(Value value, Rounding rounding) {
  if (value.formula->Architecture() != Arch::V2002) return Cast(value, F32, rounding);
  const Value rounded = Cast(Cast(value, I32, rounding), F32);
  return Where(Abs(value) < 0x1p23, rounded, value);
}

Value Compare(Comparison comparison, Value a, Value b) {
  b = a.formula->Constant(a.Type(), b);
  const Rank rank = OrFull(Union(RankOf(a), RankOf(b)));
  a = AsFlat(a, rank);
  return Derive(NodeKind::Compare, rank, a.Type(), Index(comparison), a, RankOf(b) == kConstant ? b : AsFlat(b, rank));
}

Value Where(Value condition, Value a, Value b, DataType type) {
  Formula& formula = *condition.formula;
  if (a.formula != nullptr || b.formula != nullptr) type = TypeOf(a, b);
  a = formula.Constant(type, a);
  b = formula.Constant(type, b);
  const Rank rank = Union(RankOf(condition), Union(RankOf(a), RankOf(b)));
  // Bits cannot be broadcast, so the comparison is made again with more lanes.
  if (const Node test = formula[condition]; test.rank != rank) {
    condition = Compare(static_cast<Comparison>(test.op), formula.InSlot({&formula, test.operands[0]}, rank),
                        {&formula, test.operands[1]});
  }
  a = AsFlat(a, rank);
  return Derive(NodeKind::Select, rank, type, 0, a, RankOf(b) == kConstant ? b : AsFlat(b, rank), condition);
}

Value Reduce(VectorOp op, Value value, Rank to) {
  if (to == kPerColumn || RankOf(value) != kFull) value = Derive(NodeKind::Copy, kFull, value.Type(), 0, value);
  return Derive(NodeKind::Reduce, to, value.Type(), Index(op), value);
}

}  // namespace ascsim::library
