#include <algorithm>

#include "ascsim/runtime.h"
#include "isa/numbers/float_format.h"
#include "sim/library/formula.h"

namespace ascsim::library {
namespace {

using AxisReductionKind = AxisReduction::Kind;

VectorOp OperationOf(AxisReductionKind kind) {
  switch (kind) {
    case AxisReductionKind::Max:
    case AxisReductionKind::Any: return VectorOp::Max;
    case AxisReductionKind::Min:
    case AxisReductionKind::All: return VectorOp::Min;
    case AxisReductionKind::Product: return VectorOp::Mul;
    default: return VectorOp::Add;
  }
}

// Floats hold every narrower type exactly.
Value Reduced(Formula& f, const AxisReduction& request, const Argument& src) {
  Value x = f.LoadAsIs(src);
  if (request.kind == AxisReductionKind::XorSum) x = Xor(x, f.LoadAsIs(request.other));
  if (BitsOf(src.type) < 32) x = ToFloat(x);
  Value result = Reduce(OperationOf(request.kind), x, request.alongRows ? kPerRow : kPerColumn);
  if (request.sumsInHalf) result = ToFloat(Convert(result, DataType::F16));
  return request.kind == AxisReductionKind::Mean
             ? result * (1.0 / (request.alongRows ? request.shape.columns : request.shape.rows))
             : result;
}

void ReduceRows(Sequence& sequence, const AxisReduction& request, Rows shape, const Argument& dst,
                const Argument& src) {
  Formula f(sequence, shape);
  f.StorePerRow(dst, Reduced(f, request, src), RowLayout::Packed);
  f.Run();
}

// Reductions cannot write these types, so the results pass through an array of floats.
void ReduceRowsOfOtherType(Sequence& sequence, const AxisReduction& request) {
  constexpr uint32_t kBatch = 128;
  const Argument floats(sequence.RoomFor(kBatch * sizeof(float)).Take(kBatch * sizeof(float)), DataType::F32, kBatch);
  for (uint32_t row = 0; row < request.shape.rows; row += kBatch) {
    const Rows shape{std::min(kBatch, request.shape.rows - row), request.shape.columns, request.shape.pitch};
    ReduceRows(sequence, request, shape, floats, request.src.From(uint64_t{row} * shape.pitch));
    Formula f(sequence, shape.rows);
    f.Store(request.dst.From(row), f.Load(floats));
    f.Run();
  }
}

// No instruction multiplies along a row, so this reduces the columns of the transpose.
void MultiplyRows(Sequence& sequence, const AxisReduction& request) {
  Formula f(sequence, {request.shape.columns, request.shape.rows, request.shape.rows});
  const Value transposed = f.Gather(request.src, f.ColumnIndex() * request.shape.pitch + f.RowIndex());
  f.StorePerColumn(request.dst, Reduce(VectorOp::Mul, ToFloat(transposed), kPerColumn));
  f.Run();
}

// Sklansky's scheme: in each run of twice `span`, the second half gains the end of the first, which does not change.
void AddFirstHalves(Sequence& sequence, const RunningSum& request, uint32_t span) {
  const auto [rows, columns, pitch] = request.shape;
  Formula f(sequence, rows * columns);
  const Value index = f.ColumnIndex();
  const Value place = Remainder(request.alongRows ? Remainder(index, columns) : Quotient(index, columns), 2 * span);
  const Value distance = Max(place - (span - 1), 0);
  const Value before = ToFloat(f.Gather(request.dst, index - distance * (request.alongRows ? 1 : columns)));
  f.Store(request.dst, f.Load(request.dst) + Where(distance > 0, before, 0));
  f.Run();
}

}  // namespace
}  // namespace ascsim::library

namespace ascsim::rt {

using namespace library;

void IssueOnVector(const Call& call, const AxisReduction& request) {
  Sequence sequence(call);
  const DataType type = request.dst.type;
  if (request.kind == AxisReductionKind::Mean || request.kind == AxisReductionKind::Product)
    sequence.RequireFloats(request.src);
  if (!request.alongRows) {
    Formula f(sequence, request.shape);
    f.StorePerColumn(request.dst, Reduced(f, request, request.src));
    return f.Run();
  }
  if (request.kind == AxisReductionKind::Product) return MultiplyRows(sequence, request);
  if (BitsOf(type) == 64) Unsupported("%s of %s along the last axis", call.name, NameOf(type));
  if (BitsOf(type) != 32 && type != DataType::F16) return ReduceRowsOfOtherType(sequence, request);
  ReduceRows(sequence, request, request.shape, request.dst, request.src);
}

void IssueOnVector(const Call& call, const RunningSum& request) {
  Sequence sequence(call);
  sequence.RequireFloats(request.src);
  const auto [rows, columns, pitch] = request.shape;
  if (rows == 0 || columns == 0) return;
  const Grid dst = Grid::Of(request.dst, pitch), src = Grid::Of(request.src, pitch);
  const bool addsRows = !request.alongRows && request.isSequential && dst.type == DataType::F32;
  if (dst.at.address != src.at.address) sequence.Copy({addsRows ? 1 : rows, columns}, dst, src);
  if (addsRows) {
    for (uint32_t row = 1; row < rows; ++row) {
      sequence.Apply(VectorOp::Add, {1, columns}, dst.From(row, 0), src.From(row, 0), dst.From(row - 1, 0));
    }
  } else {
    for (uint32_t span = 1; span < (request.alongRows ? columns : rows); span *= 2)
      AddFirstHalves(sequence, request, span);
  }
  if (request.lastRow.IsPresent()) sequence.Copy({1, columns}, Grid::Of(request.lastRow), dst.From(rows - 1, 0));
}

}  // namespace ascsim::rt
