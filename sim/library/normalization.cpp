#include "sim/library/formula.h"

namespace ascsim::library {
namespace {

using NormalizationKind = Normalization::Kind;
constexpr RowLayout kPacked = RowLayout::Packed;

void NormalizeRows(Sequence& sequence, const Normalization& request) {
  Formula f(sequence, request.shape);
  const double share = 1.0 / request.shape.columns;
  Value x = f.Load(request.src);
  if (request.residual.IsPresent()) x = x * f.Load(request.alpha) + f.Load(request.residual);

  const bool isGiven = request.kind == NormalizationKind::GivenStatistics;
  if (request.kind != NormalizationKind::Rms) {
    const Value mean = isGiven ? f.LoadPerRow(request.mean, kPacked) : RowSum(x) * share;
    f.StorePerRow(request.mean.If(!isGiven), mean, kPacked);
    x = x - mean;
  }
  const Value variance = isGiven ? f.LoadPerRow(request.variance, kPacked) : RowSum(Square(x)) * share;
  const Value scale = 1 / Sqrt(variance + f.Load(request.epsilon));
  f.StorePerRow(request.variance.If(!isGiven), variance, kPacked);
  f.StorePerRow(request.reciprocalDeviation, scale, kPacked);

  Value y = x * scale;
  if (request.gamma.IsPresent()) y = y * f.LoadPerColumn(request.gamma);
  if (request.beta.IsPresent()) y = y + f.LoadPerColumn(request.beta);
  f.Store(request.dst, y);
  if (request.dst.at.address != request.residual.at.address) f.ClearPadding(request.dst, request.src);
  f.Run();
}

void NormalizeBatch(Sequence& sequence, const Normalization& request) {
  Formula f(sequence, request.shape);
  const double share = 1.0 / request.shape.rows;
  const Value x = f.Load(request.src), mean = ColumnSum(x) * share, centred = x - mean;
  const Value variance = ColumnSum(Square(centred)) * share;
  const Value y = centred / Sqrt(variance + f.Load(request.epsilon)) * f.LoadPerRow(request.gamma, kPacked);
  f.Store(request.dst, y + f.LoadPerRow(request.beta, kPacked));
  f.StorePerColumn(request.mean, mean);
  f.StorePerColumn(request.variance, variance);
  f.Run();
}

// A row is one group, with the padding of its channels inside it.
void NormalizeGroups(Sequence& sequence, const Normalization& request) {
  const auto [channels, area, pitch] = request.shape;
  if (request.channels == 0) return;
  const uint32_t length = request.channels * pitch;
  Formula f(sequence, {channels / request.channels, length, length});
  const double share = 1.0 / (request.channels * area);
  const Value column = f.ColumnIndex();
  const auto masked = [&](Value value) {
    return area == pitch ? value : Where(Remainder(column, pitch) < area, value, 0);
  };

  const Value x = f.Load(request.src), mean = RowSum(masked(x)) * share, centred = masked(x - mean);
  const Value variance = RowSum(Square(centred)) * share;
  const Value scaled = centred / Sqrt(variance + f.Load(request.epsilon));
  const Value channel = Remainder(f.RowIndex(), request.groups) * request.channels + Quotient(column, pitch);
  const Value y = scaled * ToFloat(f.Gather(request.gamma, channel));
  f.Store(request.dst, y + ToFloat(f.Gather(request.beta, channel)));
  f.StorePerRow(request.mean, mean, kPacked);
  f.StorePerRow(request.variance, variance, kPacked);
  f.Run();
}

}  // namespace
}  // namespace ascsim::library

namespace ascsim::rt {

using namespace library;

void IssueOnVector(const Call& call, const Normalization& request) {
  Sequence sequence(call);
  sequence.RequireFloats(request.src);
  if (request.kind == NormalizationKind::Batch) return NormalizeBatch(sequence, request);
  if (request.kind == NormalizationKind::Group) return NormalizeGroups(sequence, request);
  NormalizeRows(sequence, request);
}

void IssueOnVector(const Call& call, const NormGradient& request) {
  Sequence sequence(call);
  Formula f(sequence, request.shape);
  const double share = 1.0 / request.shape.columns;
  const Value scale = 1 / Sqrt(f.LoadPerRow(request.variance, kPacked) + f.Load(request.epsilon));
  const Value normalized = (f.Load(request.x) - f.LoadPerRow(request.mean, kPacked)) * scale;
  const Value dy = f.Load(request.dy) * f.LoadPerColumn(request.gamma);
  const Value slope = RowSum(dy * normalized) * share;
  const Value level = (RowSum(dy) - slope * RowSum(normalized)) * share;
  f.Store(request.dx, (dy - normalized * slope - level) * scale);
  f.Store(request.normalized, normalized);
  f.Run();
}

void IssueOnVector(const Call& call, const NormParameterGradient& request) {
  Sequence sequence(call);
  Formula f(sequence, request.shape);
  const Value dy = f.Load(request.dy);
  f.StorePerColumn(request.dGamma, ColumnSum(dy * f.Load(request.normalized)));
  f.StorePerColumn(request.dBeta, ColumnSum(dy));
  f.Run();
}

void IssueOnVector(const Call& call, const WelfordStep& request) {
  Sequence sequence(call);
  for (const auto& [dst, src] :
       {std::pair{request.mean, request.earlierMean}, {request.squares, request.earlierSquares}}) {
    if (request.length > request.count && dst.at.address != src.at.address)
      sequence.Copy({1, request.length}, Grid::Of(dst), Grid::Of(src));
  }
  Formula f(sequence, request.count);
  const Value x = f.Load(request.x), earlierMean = f.Load(request.earlierMean), distance = x - earlierMean;
  const Value mean = earlierMean + distance * request.weight;
  f.Store(request.mean, mean);
  f.Store(request.squares, f.Load(request.earlierSquares) + distance * (x - mean));
  f.Run();
}

void IssueOnVector(const Call& call, const WelfordTotal& request) {
  Sequence sequence(call);
  Formula f(sequence, request.length);
  Value counts = request.headCount;
  if (request.counts.IsPresent()) {
    counts = f.Load(request.counts);
  } else if (request.headLength < request.length) {
    counts = Where(f.ColumnIndex() < request.headLength, request.headCount, request.tailCount);
  }
  const Value means = f.Load(request.means), mean = RowSum(means * counts) * request.meanScale;
  const Value squares = Square(means - mean) * counts + f.Load(request.squares);
  f.StorePerRow(request.mean, mean, kPacked);
  f.StorePerRow(request.variance, RowSum(squares) * request.varianceScale, kPacked);
  f.Run();
}

}  // namespace ascsim::rt
