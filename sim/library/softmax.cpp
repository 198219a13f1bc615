#include <cstring>
#include <numbers>

#include "ascsim/buffers.h"
#include "ascsim/runtime.h"
#include "sim/library/formula.h"

namespace ascsim::library {
namespace {

using SoftmaxKind = Softmax::Kind;

// Takes from each eighth of a row a multiple of its distance from the row's mean. The documentation sums the first 512
// columns into parts of 64, and deals the rest out in blocks of 8.
Value Centred(Formula& f, Value x, Value mean, uint32_t columns, double scale) {
  constexpr uint32_t kParts = 8;
  const Value column = f.ColumnIndex();
  const Value summedInto = Where(column < 512, Quotient(column, 64), Quotient(Remainder(column, 64), 8));
  const Value shiftedBy = Quotient(column, columns / kParts);
  Value centred = x;
  for (uint32_t part = 0; part < kParts; ++part) {
    const Value partMean = RowSum(x * Where(Equal(summedInto, part), 1, 0)) * (1.0 * kParts / columns);
    centred = centred - (mean - partMean) * scale * Where(Equal(shiftedBy, part), 1, 0);
  }
  return centred;
}

void Forward(Formula& f, const Softmax& request, RowLayout layout) {
  const bool updates = request.earlier.max.IsPresent();
  const auto earlier = [&](const Argument& tensor) { return f.LoadPerRow(tensor, layout); };
  Value x = f.Load(request.src);
  Value earlierMax = updates ? earlier(request.earlier.max) : 0;

  // FlashV3 keeps its maxima relative to a running mean.
  Value shift;
  if (request.kind == SoftmaxKind::FlashV3) {
    const double scale = request.alpha / (1.0 - request.alpha);
    const Value tileMean = RowSum(x) * (1.0 / request.shape.columns);
    x = Centred(f, x, tileMean, request.shape.columns, scale);
    Value mean = tileMean;
    if (updates) {
      const Value earlierMean = earlier(request.earlier.mean);
      mean = (tileMean + earlierMean * (request.tiles - 1)) * (1.0 / request.tiles);
      shift = (tileMean - mean) * scale;
      earlierMax = earlierMax + (earlierMean - mean) * scale;
    }
    f.StorePerRow(request.state.mean, mean, layout);
  }

  const bool isShifted = shift.formula != nullptr;
  const Value tileMax = RowMax(x);
  const Value max = updates ? Max(earlierMax, isShifted ? tileMax + shift : tileMax) : tileMax;
  const Value lowered = x - (isShifted ? max - shift : max), e = Exp(lowered);
  Value sum = RowSum(e);
  if (updates) {
    const Value decay = Exp(earlierMax - max), carried = decay * earlier(request.earlier.sum);
    sum = sum + carried;
    f.StorePerRow(request.correction, request.kind == SoftmaxKind::Flash ? carried / sum : decay, layout);
  }
  f.StorePerRow(request.tileMax, tileMax, layout);
  f.StorePerRow(request.state.max, max, layout);
  f.StorePerRow(request.state.sum, sum, layout);
  if (request.kind == SoftmaxKind::Logarithmic) return f.Store(request.dst, (lowered - Ln(sum)) * std::numbers::log10e);
  f.Store(request.dst, request.kind == SoftmaxKind::Plain || request.kind == SoftmaxKind::Flash ? e / sum : e);
}

}  // namespace
}  // namespace ascsim::library

namespace ascsim::rt {

using namespace library;

void IssueOnVector(const Call& call, const Softmax& request) {
  Sequence sequence(call);
  sequence.RequireFloats(request.src);
  if (request.shape.rows == 0 || request.shape.columns == 0) {
    return Report(FindingKind::BadParameter, "pass a SoftMaxShapeInfo", "%s has an empty shape", call.name);
  }
  Formula f(sequence, request.shape, request.isNz);
  const RowLayout layout = request.packsState ? RowLayout::Packed : RowLayout::Blocks;
  if (request.kind == SoftmaxKind::Simple) {
    const Value e = Exp(f.Load(request.src) - f.LoadPerRow(request.earlier.max, layout));
    f.Store(request.dst, e / f.LoadPerRow(request.earlier.sum, layout));
  } else if (request.gradient.IsPresent()) {
    const Value y = f.Load(request.src), gradient = f.Load(request.gradient), total = RowSum(gradient * y);
    if (request.kind == SoftmaxKind::Gradient) f.Store(request.dst, (gradient - total) * y);
    if (request.kind == SoftmaxKind::GradientFront) f.StorePerRow(request.dst, total, layout);
  } else {
    Forward(f, request, layout);
  }
  if (request.kind != SoftmaxKind::GradientFront && request.dst.at.address != request.gradient.at.address)
    f.ClearPadding(request.dst, request.src);
  f.Run();
}

void IssueOnVector(const Call& call, const SoftmaxAdjustment& request) {
  const Sequence sequence(call);
  const auto [rows, columns, pitch] = request.shape;
  const auto bytes = static_cast<uint32_t>(BytesOf(request.max.type));
  const Grid maxima = Grid::Of(request.max, request.packsState ? 1 : LanesInBlock(request.max.type));
  const Extent filled = request.isNz ? Extent{columns / kPanelColumns, kPanelColumns} : Extent{1, columns};
  OrderPipes({Pipe::V, Pipe::S});
  for (uint32_t row = 0; row < rows; ++row) {
    if (std::memcmp(ScalarAccess(maxima.From(row, 0).at, bytes, ScalarMode::Load), &request.from, bytes) != 0) continue;
    *request.adjusted = true;
    const Grid dst = Grid::Of(request.dst.From(uint64_t{row} * filled.columns), rows * kPanelColumns);
    sequence.Copy(filled, dst, Grid::Scalar(request.to.type, request.to.bits));
  }
  OrderPipes({Pipe::S, Pipe::V});
}

}  // namespace ascsim::rt
