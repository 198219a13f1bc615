// Broadcasts, padding, transposes and masks. What no strided copy can do is a gather at computed offsets.
#include <algorithm>
#include <span>

#include "ascsim/runtime.h"
#include "isa/vector/rearrange.h"
#include "sim/library/formula.h"
#include "sim/library/registers.h"

namespace ascsim::library {
namespace {

using Axis = Rearrangement::Axis;
using Axes = std::span<const Axis>;

bool IsPlain(const Axis& axis) { return axis.first == 0 && axis.limit >= axis.extent && axis.panelStep == 0; }

uint32_t CountOf(Axes axes) {
  uint32_t count = 1;
  for (const Axis& axis : axes) count *= axis.extent;
  return count;
}

// Drops the axes of one element, and joins those that src also holds together. Leaves at least two.
std::vector<Axis> Simplified(Axes axes) {
  std::vector<Axis> simple;
  for (const Axis& axis : axes) {
    if (axis.extent == 0) break;
    if (axis.extent == 1 && IsPlain(axis)) continue;
    if (!simple.empty() && IsPlain(simple.back()) && IsPlain(axis) &&
        simple.back().srcStep == axis.extent * axis.srcStep) {
      simple.back() = {simple.back().extent * axis.extent, axis.srcStep};
    } else {
      simple.push_back(axis);
    }
  }
  while (simple.size() < 2) simple.insert(simple.begin(), Axis{1, 0});
  return simple;
}

void CopyBlocks(const Sequence& sequence, const Argument& dst, const Argument& src, Axes axes) {
  if (axes.size() == 2) {
    const auto words = static_cast<uint32_t>(BytesOf(dst.type, axes[1].extent) / 2);
    return sequence.Copy({axes[0].extent, words}, Grid::Of(dst, axes[1].extent).As(DataType::U16),
                         Grid::Of(src, axes[0].srcStep));
  }
  for (uint64_t i = 0; i < axes[0].extent; ++i) {
    CopyBlocks(sequence, dst.From(i * CountOf(axes.subspan(1))), src.From(i * axes[0].srcStep), axes.subspan(1));
  }
}

// Fills each row with one element.
void SpreadRows(Sequence& sequence, const Argument& dst, const Argument& src, Extent extent) {
  constexpr uint32_t kLeastRows = 16, kMostRows = 240;
  Room room = sequence.RoomFor(kLeastRows * kBlockBytes);
  const uint32_t batch = std::min(room.bytes / kBlockBytes / kLeastRows * kLeastRows, kMostRows);
  const Operand blocks = room.Take(batch * kBlockBytes);
  for (uint32_t row = 0; row < extent.rows; row += batch) {
    const uint32_t rows = std::min(batch, extent.rows - row);
    sequence.Spread(blocks, Grid::Of(src.From(row)), rows);
    sequence.Copy({rows, extent.columns}, Grid::Of(dst, extent.columns).From(row, 0), Grid::Blocks(blocks, dst.type));
  }
}

void GatherAll(Sequence& sequence, const Rearrangement& request, Axes axes) {
  Formula f(sequence, CountOf(axes));
  Value rest = f.ColumnIndex(), index = 0, misses = 0;
  for (size_t i = axes.size(); i-- > 0;) {
    const Axis& axis = axes[i];
    if (axis.extent == 1 && IsPlain(axis)) continue;
    const Value outer = Quotient(rest, axis.extent);
    Value place = i == 0 ? rest : Fused(outer, -1.0 * axis.extent, rest);
    rest = outer;
    if (axis.first != 0 || axis.limit < axis.extent) {
      const Value inside = Clamp(place, axis.first, axis.limit - 1);
      misses = misses + Abs(place - inside);
      place = inside - axis.first;
    }
    if (axis.panelStep != 0)
      index = Fused(Quotient(place, kPanelColumns), axis.panelStep - 1.0 * kPanelColumns * axis.srcStep, index);
    if (axis.srcStep != 0) index = Fused(place, axis.srcStep, index);
  }
  const Value found = f.Gather(request.src, index);
  if (misses.formula == nullptr) {
    f.Store(request.dst, found);
  } else {
    f.Store(request.dst, Where(Equal(misses, 0), found, request.filler.IsPresent() ? f.LoadAsIs(request.filler) : 0));
  }
  f.Run();
}

// Registers can broadcast as they load, and their rows need not start blocks.
bool CopyInRegisters(const Sequence& sequence, const Rearrangement& request, const Axis& outer, const Axis& inner) {
  const DataType type = request.dst.type;
  const bool spreads = inner.srcStep == 0 && outer.srcStep <= 1;
  if (sequence.arch != Arch::V3510 || BitsOf(type) < 8 || (inner.srcStep != 1 && !spreads)) return false;
  const auto storage = [&](const Argument& tensor, uint32_t pitch, uint32_t columns, Storage::Layout layout) {
    return Storage{Grid::Of(tensor, pitch), layout, 0, BytesOf(type, uint64_t{outer.extent - 1} * pitch + columns)};
  };
  Node load = {Node::Kind::Load, spreads ? kPerRow : outer.srcStep == 0 ? kPerColumn : kFull, type};
  load.storage = spreads ? storage(request.src, outer.srcStep, 1, Storage::Layout::Packed)
                         : storage(request.src, outer.srcStep, inner.extent, Storage::Layout::Ragged);
  const Output output = {0, kFull, storage(request.dst, inner.extent, inner.extent, Storage::Layout::Ragged)};
  return RunInRegisters({{outer.extent, inner.extent}, {load}, {output}}, sequence.ctrl);
}

void Rearrange(Sequence& sequence, const Rearrangement& request) {
  if (request.axes[0].extent == 0) return;
  const std::vector<Axis> axes = Simplified(request.axes);
  const Axis &inner = axes.back(), &outer = axes.front();
  const DataType type = request.dst.type;
  const auto startsBlocks = [&](const Axis& axis) { return axis.srcStep % LanesInBlock(type) == 0; };
  const bool isOneRow = CountOf(axes) == inner.extent;
  const bool isPlain = std::ranges::all_of(axes, IsPlain);
  const bool fillsBlocks = isPlain && (inner.extent % LanesInBlock(type) == 0 || (isOneRow && BitsOf(type) > 8));
  if (fillsBlocks && inner.srcStep == 1 && std::all_of(axes.begin(), axes.end() - 1, startsBlocks))
    return CopyBlocks(sequence, request.dst, request.src, axes);
  if (isPlain && axes.size() == 2 && CopyInRegisters(sequence, request, outer, inner)) return;
  if (fillsBlocks && inner.srcStep == 0 && axes.size() == 2 && (isOneRow || outer.srcStep == 1) &&
      (BitsOf(type) == 16 || BitsOf(type) == 32)) {
    return SpreadRows(sequence, request.dst, request.src, {outer.extent, inner.extent});
  }
  GatherAll(sequence, request, axes);
}

// The values of TransposeType.
enum TransposeLayout : uint32_t {
  kNzToNdSwapped = 1,
  kNzToNzSwapped = 2,
  kNzToNzSplit = 3,
  kNzToNdSplit = 4,
  kNzToNdJoined = 5,
  kNzToNzJoined = 6,
  kMatrix = 7,
  kLastTwo = 13,
  kFirstTwo = 14,
  kOuterTwo = 15,
};

// The source is [batch, head, depth / 16, token, 16], which is also the NZ form of the joined heads.
Rearrangement RearrangementOfHeads(const Transposition& request) {
  const auto [batches, heads, tokens, depth] = request.extents;
  if (depth % kPanelColumns != 0) rt::Unsupported("Transpose with H/N = %u, which is not a multiple of 16", depth);
  const auto padded = [](uint32_t extent) { return static_cast<uint32_t>(RoundUp(extent, kPanelColumns)); };
  const uint32_t rows = padded(tokens);
  const Axis batch{batches, heads * depth * rows}, head{heads, depth * rows}, token{tokens, kPanelColumns};
  const Axis panel{depth / kPanelColumns, rows * kPanelColumns}, lane{kPanelColumns, 1};
  switch (request.layout) {
    case kNzToNzSwapped:
      return {request.dst, request.src, {batch, token, panel, {padded(heads), head.srcStep, heads}, lane}};
    case kNzToNdSplit: return {request.dst, request.src, {batch, head, token, panel, lane}};
    case kNzToNzSplit:
    case kNzToNzJoined: return {request.dst, request.src, {{batches * batch.srcStep, 1}}};
    default: return {request.dst, request.src, {batch, token, head, panel, lane}};
  }
}

}  // namespace
}  // namespace ascsim::library

namespace ascsim::rt {

using namespace library;

void IssueOnVector(const Call& call, const Rearrangement& request) {
  Sequence sequence(call);
  Rearrange(sequence, request);
}

void IssueOnVector(const Call& call, const Transposition& request) {
  Sequence sequence(call);
  const auto [unused, planes, rows, columns] = request.extents;
  const Axis plane{planes, rows * columns}, row{rows, columns}, column{columns, 1};
  if (request.layout >= kNzToNdSwapped && request.layout <= kNzToNzJoined)
    return Rearrange(sequence, RearrangementOfHeads(request));
  if (request.layout == kFirstTwo) return Rearrange(sequence, {request.dst, request.src, {row, plane, column}});
  if (request.layout == kOuterTwo) return Rearrange(sequence, {request.dst, request.src, {column, row, plane}});
  if (request.layout != kMatrix && request.layout != kLastTwo)
    Unsupported("the high-level Transpose of type %u", request.layout);
  sequence.Issue(
      MatrixTranspose{request.dst.type, false, planes, rows, columns, request.dst.at, request.src.at, {}, 0});
  sequence.Barrier();
}

void IssueOnVector(const Call& call, const FormatChange& request) {
  Sequence sequence(call);
  if (BitsOf(request.dst.type) != 16) Unsupported("TransData does not take %s", NameOf(request.dst.type));
  const auto& [toNcdhw, isFractal, n, c, d, area, dst, src] = request;
  const auto paddedArea = static_cast<uint32_t>(RoundUp(area, kPanelColumns));
  const auto panels = static_cast<uint32_t>(CeilDiv(c, kPanelColumns));
  // Both formats are [d, c / 16, area, 16], with the batch either outside or just before the last axis.
  const auto inner = static_cast<uint32_t>(isFractal ? RoundUp(n, kPanelColumns) : 1);
  const uint32_t panelSize = area * inner * kPanelColumns;
  if (toNcdhw) {
    const Axis batch{n, isFractal ? kPanelColumns : d * panels * panelSize};
    return Rearrange(
        sequence,
        {dst,
         src,
         {batch, {c, 1, c, 0, panelSize}, {d, panels * panelSize}, {paddedArea, inner * kPanelColumns, area}}});
  }

  const uint32_t channelStep = d * paddedArea, batchStep = c * channelStep;
  for (uint32_t i = 0; i < (isFractal ? 1 : n) * d * panels; ++i) {
    const uint32_t channel = i % panels * kPanelColumns, depth = i / panels % d, batch = i / panels / d;
    Rearrange(sequence, {dst.From(uint64_t{i} * panelSize),
                         src.From(batch * batchStep + channel * channelStep + depth * paddedArea),
                         {{area, 1}, {inner, batchStep, n}, {kPanelColumns, channelStep, c - channel}}});
  }
}

void IssueOnVector(const Call& call, const Masking& request) {
  Sequence sequence(call);
  sequence.RequireFloats(request.dst);
  const auto [rows, columns, pitch] = request.shape;
  const bool isDense = request.maskPitch * (request.maskHasBits ? 8 : 1) == columns;
  const Rows shape = isDense ? Rows{1, rows * columns, rows * columns} : request.shape;
  Formula f(sequence, shape);
  Value chosen;
  if (request.maskHasBits) {
    for (uint32_t row = 0; row < shape.rows; ++row) {
      sequence.Select(shape.columns, Grid::Of(request.dst, pitch).From(row, 0),
                      request.mask.From(uint64_t{row} * request.maskPitch).at,
                      Grid::Of(request.ifSet, pitch).From(row, 0),
                      Grid::Scalar(request.dst.type, request.ifClear.bits));
    }
    chosen = f.LoadAsIs(request.dst);
  } else {
    const uint32_t bits = BitsOf(request.mask.type);
    const Value mask = f.Load(request.mask.As(bits == 8    ? DataType::U8
                                              : bits == 16 ? DataType::I16
                                                           : DataType::I32),
                              request.maskPitch);
    chosen = Where(Equal(mask, 0), f.LoadAsIs(request.ifClear), f.LoadAsIs(request.ifSet));
  }
  f.Store(request.dst, request.scale == 1 ? chosen : ToFloat(chosen) * request.scale);
  f.Run();
}

}  // namespace ascsim::rt
