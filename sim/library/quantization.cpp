#include <algorithm>

#include "sim/library/formula.h"

namespace ascsim::library {
namespace {

using enum DataType;

// Scales and offsets are dense matrices, with an element for each group.
Value LoadFactor(Formula& f, const Quantization& request, const Argument& factor) {
  const bool variesDown = request.groupRows != 0, variesAcross = request.groupColumns != 0;
  if (IsCommonFloat(factor.type) && !variesDown && request.groupColumns == 1) return f.LoadPerColumn(factor);
  if (IsCommonFloat(factor.type) && !variesAcross && request.groupRows == 1)
    return f.LoadPerRow(factor, RowLayout::Packed);

  Value index = variesAcross ? Quotient(f.ColumnIndex(), request.groupColumns) : f.Constant(F32, 0);
  if (variesDown) {
    const uint64_t groupsInRow = variesAcross ? CeilDiv(request.shape.columns, request.groupColumns) : 1;
    index = Quotient(f.RowIndex(), request.groupRows) * static_cast<double>(groupsInRow) + index;
  }
  // A 64-bit scale has a float in its lower half.
  return factor.type == U64 ? f.Gather(factor.As(F32), index * 2) : ToFloat(f.Gather(factor, index));
}

void Quantize(Sequence& sequence, const Quantization& request) {
  Formula f(sequence, request.shape);
  const DataType type = request.inHalves ? F16 : F32;
  const auto load = [&](const Argument& factor) {
    return factor.IsScalar() ? f.Constant(type, ascsim::ToFloat(factor.type, factor.bits))
                             : Convert(LoadFactor(f, request, factor), type);
  };
  Value x = Convert(f.LoadAsIs(request.src), type);
  if (request.order == Quantization::Order::ScaleFirst) x = x * load(request.scale);
  if (request.offset.IsPresent()) x = x + load(request.offset);
  if (request.order == Quantization::Order::OffsetFirst) {
    // Before the 950, the sum is a half if the result is.
    if (request.offset.IsPresent() && request.dst.type == F16 && sequence.arch != Arch::V3510)
      x = ToFloat(Convert(x, F16));
    x = x * load(request.scale);
  }
  f.Store(request.dst, Convert(x, request.dst.type, request.rounding), request.dstPitch);
  f.Run();
}

// Groups that run down the columns make bands of rows, each with one row of factors.
void QuantizeBands(Sequence& sequence, const Quantization& request) {
  const auto [rows, columns, pitch] = request.shape;
  const auto startsBlocks = [&](const Argument& factor) {
    return factor.kind != Argument::Kind::Tensor || columns % LanesInBlock(factor.type) == 0;
  };
  if (!startsBlocks(request.scale) || !startsBlocks(request.offset) || pitch % LanesInBlock(request.src.type) != 0)
    return Quantize(sequence, request);
  Quantization band = request;
  band.groupRows = 0;
  for (uint32_t row = 0; row < rows; row += request.groupRows) {
    band.shape.rows = std::min(request.groupRows, rows - row);
    band.dst = request.dst.From(uint64_t{row} * request.dstPitch);
    band.src = request.src.From(uint64_t{row} * pitch);
    Quantize(sequence, band);
    band.scale = band.scale.From(columns);
    band.offset = band.offset.From(columns);
  }
}

}  // namespace
}  // namespace ascsim::library

namespace ascsim::rt {

using namespace library;

void IssueOnVector(const Call& call, const Quantization& given) {
  Sequence sequence(call);
  Quantization request = given;
  const auto [rows, columns, pitch] = request.shape;
  if (request.groupRows >= rows) request.groupRows = 0;
  if (request.groupColumns >= columns && columns > 1) request.groupColumns = 0;

  // Dense rows can be cut anew, so that no factor needs a gather.
  const auto cutInto = [&](uint32_t length) {
    request.shape = {rows * columns / length, length, length};
    request.dstPitch = length;
    request.groupColumns = 0;
  };
  if (rows == 0 || columns == 0) return;
  if (columns == pitch && columns == request.dstPitch) {
    const uint32_t narrowest = std::max(LanesInBlock(request.src.type), LanesInBlock(request.dst.type));
    if (request.scale.IsScalar() && (request.offset.IsScalar() || !request.offset.IsPresent())) {
      cutInto(rows * columns);
    } else if (request.groupRows == 1 && request.groupColumns != 0 && request.groupColumns % narrowest == 0 &&
               columns % request.groupColumns == 0) {
      cutInto(request.groupColumns);
    }
  }
  request.groupRows > 1 && request.groupColumns == 1 ? QuantizeBands(sequence, request) : Quantize(sequence, request);
}

}  // namespace ascsim::rt
