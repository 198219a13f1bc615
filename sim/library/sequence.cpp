#include "sim/library/sequence.h"

#include <algorithm>
#include <initializer_list>

#include "ascsim/buffers.h"
#include "ascsim/runtime.h"
#include "isa/numbers/float_format.h"
#include "isa/vector/cast.h"
#include "isa/vector/compaction.h"
#include "isa/vector/compare.h"
#include "isa/vector/gather.h"
#include "isa/vector/lane_mask.h"
#include "isa/vector/rearrange.h"
#include "isa/vector/reduction.h"
#include "sim/library/scratch.h"

namespace ascsim::library {
namespace {

constexpr uint32_t kMaxStride = 255;
constexpr uint32_t kMaskLanes = 128;

constexpr uint32_t LanesInRepeat(DataType type) { return LanesInBlock(type) * kBlocksPerRepeat; }

// The part of a matrix that one instruction covers.
struct Piece {
  Lanes lanes;
  uint32_t row, column;

  VectorOperand Of(const Grid& grid) const {
    if (grid.kind == Grid::Kind::Absent) return {};
    if (grid.kind == Grid::Kind::Scalar) return VectorOperand::Immediate();
    const Operand at = grid.From(row, column).at;
    const bool isMatrix = grid.kind == Grid::Kind::Matrix;
    if (lanes.counted) return isMatrix ? VectorOperand::Dense(at) : VectorOperand::Strided(at, 0, 0);
    return VectorOperand::Strided(at, isMatrix ? 1 : 0, static_cast<uint16_t>(grid.pitch / kBlockBytes));
  }
};

using Grids = std::initializer_list<const Grid*>;

bool AreDense(Extent extent, Grids grids) {
  return std::ranges::all_of(grids, [&](const Grid* grid) {
    return grid->kind == Grid::Kind::Matrix ? grid->pitch * 8 == extent.columns * BitsOf(grid->type)
                                            : grid->kind != Grid::Kind::Blocks;
  });
}

template <class Visit>
void ForEachRow(Extent extent, Visit visit) {
  for (uint32_t row = 0; row < extent.rows; ++row) visit(Piece{Lanes::Count(extent.columns), row, 0});
}

// A strip is one repeat wide, with a repeat for each row.
template <class Visit>
void ForEachStripOrRow(Extent extent, Grids grids, Visit visit) {
  uint32_t width = kRepeatBytes;
  bool hasStrides = true;
  for (const Grid* grid : grids) {
    if (grid->kind != Grid::Kind::Absent) width = std::min(width, LanesInRepeat(grid->type));
    hasStrides = hasStrides && grid->pitch % kBlockBytes == 0 && grid->pitch / kBlockBytes <= kMaxStride;
  }
  if (!hasStrides || width > kMaskLanes || CeilDiv(extent.columns, width) >= extent.rows)
    return ForEachRow(extent, visit);

  for (uint32_t row = 0; row < extent.rows; row += kMostRepeats) {
    for (uint32_t column = 0; column < extent.columns; column += width) {
      const uint32_t lanes = std::min(width, extent.columns - column);
      const Lanes strip{{LowBits(lanes), LowBits(std::max(lanes, 64U) - 64)},
                        std::min(kMostRepeats, extent.rows - row)};
      visit(Piece{strip, row, column});
    }
  }
}

template <class Visit>
void ForEachPiece(Extent extent, Grids grids, Visit visit) {
  if (AreDense(extent, grids)) return ForEachRow({1, extent.rows * extent.columns}, visit);
  ForEachStripOrRow(extent, grids, visit);
}

// Whether the pair takes a rounding mode in place of CAST_NONE.
bool NamesRounding(DataType to, DataType from) {
  if (from == DataType::F32) return to != DataType::F16;
  return from == DataType::I64 ? IsFloat(to) : IsFloat(from) && IsFloat(to) && BitsOf(to) < BitsOf(from);
}

}  // namespace

Sequence::Sequence(const Call& call)
    : name(call.name),
      arch(call.arch),
      ctrl(ThisCore().vector.ctrl),
      temporary_{call.temporary.at, call.temporary.count / kBlockBytes * kBlockBytes} {
  const uint32_t start = ThisCore().capacity[Index(Space::Ub)] - kLeastScratchBytes;
  const PipeState* pipe = ThisCore().resources.pipe;
  const bool isTaken = (pipe != nullptr && pipe->arenas[Index(Space::Ub)].next > start) ||
                       (temporary_.bytes != 0 && OffsetOf(temporary_.at.address) + temporary_.bytes > start);
  if (!isTaken) reserve_ = {{LocalAddress(Space::Ub, start), kReserveLimit}, kLeastScratchBytes};
}

Room& Sequence::RoomFor(uint64_t bytes) {
  if (bytes <= temporary_.bytes) return temporary_;
  if (bytes <= reserve_.bytes) return reserve_;
  rt::Abort(FindingKind::Capacity, "pass a larger sharedTmpBuffer, or leave more of UB free",
            "%s needs a temporary of at least %u B, but has %u B", name, static_cast<uint32_t>(bytes),
            temporary_.bytes);
}

void Sequence::RequireFloats(const Argument& tensor) const {
  if (IsCommonFloat(tensor.type)) return;
  rt::Unsupported("%s does not take %s", name, NameOf(tensor.type));
}

void Sequence::Issue(const Family& family, const void* instruction) { rt::IssueOnVector(family, instruction); }

void Sequence::Barrier() const {
  if (arch != Arch::V3510) rt::Barrier(Pipe::V);
}

void Sequence::Apply(VectorOp op, Extent extent, const Grid& dst, const Grid& a, const Grid& b) const {
  // Before the 950, these two have 16-bit lanes only.
  if ((op == VectorOp::And || op == VectorOp::Or) && BitsOf(dst.type) == 32) {
    return Apply(op, {extent.rows, extent.columns * 2}, dst.As(DataType::U16), a.As(DataType::U16),
                 b.As(DataType::U16));
  }
  ForEachPiece(extent, {&dst, &a, &b}, [&](const Piece& piece) {
    Issue(Elementwise{op, dst.type, dst.type, true, piece.lanes, piece.Of(dst), piece.Of(a), piece.Of(b),
                      a.scalar | b.scalar, ctrl});
  });
  Barrier();
}

void Sequence::Copy(Extent extent, const Grid& dst, const Grid& src) const {
  Apply(src.kind == Grid::Kind::Scalar ? VectorOp::Duplicate : VectorOp::Copy, extent, dst, src.As(dst.type));
}

void Sequence::Cast(Extent extent, const Grid& dst, const Grid& src, Rounding rounding) const {
  ForEachPiece(extent, {&dst, &src}, [&](const Piece& piece) {
    Issue(VectorCast{VectorCast::Kind::Cast,
                     dst.type,
                     src.type,
                     piece.lanes,
                     piece.Of(dst),
                     piece.Of(src),
                     {},
                     0,
                     ctrl,
                     0,
                     rounding,
                     NamesRounding(dst.type, src.type)});
  });
  Barrier();
}

void Sequence::ReduceRepeats(ElementOp op, Extent extent, const Grid& dst, const Grid& src) const {
  const bool hasIndex = arch == Arch::V2002 && op != ElementOp::Add;
  const auto order = hasIndex ? Reduction::Order::ValueIndex : Reduction::Order::OnlyValue;
  ForEachStripOrRow(extent, {&src}, [&](const Piece& piece) {
    const auto stride =
        static_cast<uint16_t>(piece.lanes.counted ? 1 : dst.pitch / BytesOf(dst.type, hasIndex ? 2 : 1));
    Issue(Reduction{op, Reduction::Scope::Repeat, order, src.type, src.type, piece.lanes, piece.Of(src),
                    dst.From(piece.row, piece.column / LanesInRepeat(src.type)).at, stride, ctrl});
  });
  Barrier();
}

void Sequence::Gather(Extent extent, const Grid& dst, Operand table, const Grid& offsets) const {
  ForEachRow(AreDense(extent, {&dst, &offsets}) ? Extent{1, extent.rows * extent.columns} : extent,
             [&](const Piece& piece) {
               Issue(IndexedMove{false, dst.type, piece.lanes, piece.Of(dst), table, piece.Of(offsets).at, 0});
             });
  Barrier();
}

void Sequence::Unzip(Extent extent, Operand dst, const Grid& pairs, uint8_t member) const {
  // On the 310P the count is of all repeats together, so the rows there must be one.
  const auto step = static_cast<uint16_t>(extent.rows > 1 ? pairs.pitch / kBlockBytes : kBlocksPerRepeat);
  Issue(Compaction{.type = DataType::F32,
                   .builtIn = true,
                   .pattern = static_cast<uint8_t>(1 + member),
                   .counted = true,
                   .count = 2 * extent.columns,
                   .repeats = static_cast<uint16_t>(extent.rows),
                   .dst = dst,
                   .src = VectorOperand::Strided(pairs.at, 1, step)});
  Barrier();
}

void Sequence::Ramp(const Grid& dst, uint64_t first, uint32_t count) const {
  Issue(IndexRamp{dst.type, Lanes::Count(count), VectorOperand::Dense(dst.at), first});
  Barrier();
}

void Sequence::Compare(Comparison comparison, uint32_t count, Operand bits, const Grid& a, const Grid& b) const {
  const Piece piece{
      Lanes::Count(arch == Arch::V3510 ? count : static_cast<int64_t>(RoundUp(count, LanesInRepeat(a.type))))};
  Issue(VectorCompare{comparison, a.type, false, piece.lanes, bits, piece.Of(a), piece.Of(b), b.scalar});
  Barrier();
}

void Sequence::Select(uint32_t count, const Grid& dst, Operand bits, const Grid& a, const Grid& b) const {
  using Mode = VectorSelect::Mode;
  const DataType type = BitsOf(dst.type) == 32 ? DataType::F32 : BitsOf(dst.type) == 16 ? DataType::F16 : dst.type;
  const Piece piece{Lanes::Count(count)};
  Issue(VectorSelect{b.kind == Grid::Kind::Scalar ? Mode::TensorAndScalar : Mode::TwoTensors, type, false, piece.lanes,
                     bits, piece.Of(dst), piece.Of(a), piece.Of(b), b.scalar});
  Barrier();
}

void Sequence::Spread(Operand blocks, const Grid& src, uint32_t count) const {
  Issue(BlockBroadcast{src.type, static_cast<uint32_t>(CeilDiv(count, kBlocksPerRepeat)),
                       VectorOperand::Strided(blocks, 1, kBlocksPerRepeat), src.at});
  Barrier();
}

}  // namespace ascsim::library
