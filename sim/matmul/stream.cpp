#include "sim/matmul/stream.h"

#include <algorithm>

#include "isa/cube/fill.h"
#include "isa/cube/nd_to_nz.h"
#include "isa/transfer/block_copy.h"
#include "sim/matmul/flags.h"

namespace ascsim::matmul {
namespace {

int64_t OuterSize(const Job& job, Role role) { return IsLeft(role) ? job.single.m : job.single.n; }

// Padding matters if it is summed, or if the sums made from it are copied out.
bool NeedsZeros(const Job& job, Role role, Span outer, Span k) {
  const Kind& kind = *job.kind;
  const bool padsResult = kind.c.format == CubeFormat::NZ || kind.c.format == CubeFormat::ND_ALIGN;
  if (!IsLeft(role) && padsResult && outer.size % kSide != 0) return true;
  return role <= kB && kind.isScaled && k.size % kScaledK != 0;
}

}  // namespace

Stream::Plan::Plan(const Job& job, Role role) {
  const Input& input = job.inputs[role];
  if (!IsSet(input) || SpaceOf(input.data.address) == Space::L1) return;
  const TCubeTiling& tiling = job.tiling;
  const Format format(job, role);
  const bool left = IsLeft(role);
  chunkOuter = pieceOuter = left ? tiling.baseM : tiling.baseN;
  chunkK = pieceK = tiling.baseK;
  if (format.kPerElement == 0) {
    buffers = 1;
  } else {
    const int64_t step = left ? tiling.stepM : tiling.stepN;
    const int64_t stepK = left ? tiling.stepKa : tiling.stepKb;
    buffers = (left ? tiling.depthA1 : tiling.depthB1) >= 2 * step * stepK ? 2 : 1;
    chunkK *= stepK;
    if (role == kScaleA || role == kScaleB) chunkK *= std::max(1, tiling.mxTypePara >> (left ? 0 : 8) & 0x7F);
    if (chunkK >= job.single.k) chunkOuter *= step;
    chunkK = std::min(chunkK, Padded(std::max<int64_t>(job.single.k, tiling.singleCoreK), pieceK));

    const bool blocksAreWhole = format.Rows({0, pieceOuter}, {0, pieceK}).size % format.rowMultiple == 0 &&
                                format.Columns({0, pieceOuter}, {0, pieceK}).size % format.columnMultiple == 0;
    const bool hasCallback = role <= kB && job.kind->copyIn[role] != nullptr;
    if (LoadsInBulk(job) && (blocksAreWhole || hasCallback) && (left || !job.kind->isSparse)) {
      pieceOuter = chunkOuter;
      pieceK = chunkK;
    }
  }
  pieceBytes = format.BytesInL1(format.Rows({0, pieceOuter}, {0, pieceK}).size,
                                format.Columns({0, pieceOuter}, {0, pieceK}).size);
}

void Stream::Place(Role role, const Plan& plan, uint32_t offset) {
  role_ = role;
  plan_ = plan;
  offset_ = offset;
  current_ = 0;
  bound_ = {};
  isInUse_ = false;
}

bool Stream::Bind(const Job& job, bool isSameObject) {
  const Input& input = job.inputs[role_];
  if (isSameObject && input.version == bound_.version && input.data.address == bound_.data.address) return true;
  bound_ = input;
  format_ = Format(job, role_);
  for (Bank& bank : banks_) bank.outer = -1;
  return false;
}

View Stream::Fetch(const Job& job, Span outer, Span k) {
  if (plan_.buffers == 0) {
    return ViewOf(bound_.data, format_.stride, format_.Rows(outer, k).begin, format_.Columns(outer, k).begin);
  }
  if (format_.kPerElement == 0) k.begin = 0;
  const int64_t chunkOuter = outer.begin / plan_.chunkOuter;
  const int64_t chunkK = k.begin / plan_.chunkK;
  const auto holdsChunk = [&](const Bank& bank) { return bank.outer == chunkOuter && bank.k == chunkK; };
  if (!holdsChunk(banks_[current_])) {
    if (isInUse_) Give(banks_[current_].freed, Pipes().Reversed());
    current_ = (current_ + 1) % plan_.buffers;
    if (!holdsChunk(banks_[current_])) Claim(banks_[current_], chunkOuter, chunkK);
  }
  Bank& bank = banks_[current_];
  Take(bank.freed);
  isInUse_ = true;

  const Span pieceOuter = PieceOf(OuterSize(job, role_), plan_.pieceOuter, outer.begin / plan_.pieceOuter);
  const Span pieceK = PieceOf(job.single.k, plan_.pieceK, k.begin / plan_.pieceK);
  const int64_t piece = outer.begin % plan_.chunkOuter / plan_.pieceOuter * (plan_.chunkK / plan_.pieceK) +
                        k.begin % plan_.chunkK / plan_.pieceK;
  if (!bank.isLoaded[piece]) Load(job, bank, piece, pieceOuter, pieceK);
  Take(bank.filled);
  const Span rows = format_.Rows(pieceOuter, pieceK);
  return ViewOf(PieceAt(bank, piece), format_.RowsInL1(rows.size), format_.Rows(outer, k).begin - rows.begin,
                format_.Columns(outer, k).begin - format_.Columns(pieceOuter, pieceK).begin);
}

void Stream::Prefetch(const Job& job) {
  if (plan_.buffers < 2 || !LoadsInBulk(job) || plan_.BufferBytes() != plan_.pieceBytes) return;
  const Bank& bank = banks_[current_];
  Bank& other = banks_[1 - current_];
  const bool preloads =
      plan_.chunkK >= job.single.k && ConfigOf(job).doMTE2Preload == (IsLeft(role_) ? kPreloadsM : kPreloadsN);
  const int64_t outer = bank.outer + (preloads ? 1 : 0), k = preloads ? 0 : bank.k + 1;
  const bool exists = outer * plan_.chunkOuter < OuterSize(job, role_) && k * plan_.chunkK < job.single.k;
  if (!exists || (other.outer == outer && other.k == k)) return;
  Claim(other, outer, k);
  Load(job, other, 0, PieceOf(OuterSize(job, role_), plan_.chunkOuter, outer), PieceOf(job.single.k, plan_.chunkK, k));
}

void Stream::Settle(Waiter wait) {
  for (Bank& bank : banks_) {
    wait(bank.filled);
    wait(bank.freed);
  }
}

void Stream::Claim(Bank& bank, int64_t outer, int64_t k) {
  // A prefetch that was never used must not land on top of the next load.
  if (bank.filled.isSet) rt::Barrier(Pipe::Mte2);
  Take(bank.filled);
  Take(bank.freed);
  bank.outer = outer;
  bank.k = k;
  bank.isLoaded.assign(plan_.BufferBytes() / plan_.pieceBytes, false);
}

Operand Stream::PieceAt(const Bank& bank, int64_t piece) const {
  const Address begin =
      LocalAddress(Space::L1, offset_ + (&bank - banks_) * plan_.BufferBytes() + piece * plan_.pieceBytes);
  return {begin, begin + plan_.pieceBytes};
}

void Stream::Load(const Job& job, Bank& bank, int64_t piece, Span outer, Span k) {
  const Operand dst = PieceAt(bank, piece);
  const auto blocks = static_cast<uint32_t>(plan_.pieceBytes / kBlockBytes);
  if (NeedsZeros(job, role_, outer, k)) {
    Issue(cube::Fill{dst, DataType::U16, 0, 1, blocks, 0});
    rt::Barrier(Pipe::Mte2);
  }
  if (bound_.isScalar) {
    Issue(cube::Fill{dst, format_.type, bound_.scalar, 1, blocks, 0});
  } else if (role_ <= kB && job.kind->copyIn[role_] != nullptr) {
    const Span rows = role_ == kA ? outer : k;
    const Span columns = role_ == kA ? k : outer;
    const TCubeTiling& tiling = job.tiling;
    CallBack(job.kind->copyIn[role_], dst, bound_.data.address,
             static_cast<int>(rows.begin / (role_ == kA ? tiling.baseM : tiling.baseK)),
             static_cast<int>(columns.begin / (role_ == kA ? tiling.baseK : tiling.baseN)), static_cast<int>(rows.size),
             static_cast<int>(columns.size), job.userInfo, job.userData);
  } else {
    Copy(job, dst, format_.Rows(outer, k), format_.Columns(outer, k));
  }
  bank.isLoaded[piece] = true;
  Give(bank.filled, Pipes());
}

void Stream::Copy(const Job& job, Operand dst, Span rows, Span columns) const {
  const Format& format = format_;
  const int64_t rowsInL1 = format.RowsInL1(rows.size);
  if (format.isNz) {
    const int64_t block = format.Bytes(format.c0);
    return Issue(BlockCopy{
        .dst = dst,
        .src = ViewOf(bound_.data, format.stride, rows.begin, columns.begin).data,
        .blockBytes = RoundUp(rows.size * block, kBlockBytes),
        .blocks = {static_cast<uint32_t>(Pieces(columns.size, format.c0)), rowsInL1 * block, format.stride * block},
        .bypassesL2 = bound_.bypassesL2});
  }
  // Two 4-bit elements move as one byte.
  const int64_t perUnit = format.bits < 8 ? 2 : 1;
  const int64_t first =
      format.isColumnMajor ? columns.begin * format.stride + rows.begin : rows.begin * format.stride + columns.begin;
  cube::NdToNz copy = {.dst = dst,
                       .src = bound_.data + format.Bytes(first),
                       .type = format.type,
                       .matrices = 1,
                       .rows = static_cast<uint32_t>(rows.size),
                       .columns = static_cast<uint32_t>(Pieces(columns.size, perUnit)),
                       .srcStride = static_cast<uint64_t>(format.stride / perUnit),
                       .dstBlockStride = static_cast<uint32_t>(rowsInL1),
                       .dstRowStride = 1,
                       .columnMajor = format.isColumnMajor,
                       .bypassesL2 = bound_.bypassesL2};
  if (!ConfigOf(job).intrinsicsCheck || copy.srcStride <= UINT16_MAX || ChipArch() == Arch::V3510) return Issue(copy);
  // The stride does not fit the instruction.
  for (copy.rows = 1; rows.size > 0; --rows.size) {
    Issue(copy);
    copy.dst = copy.dst + kBlockBytes;
    copy.src = copy.src + format.Bytes(format.stride);
  }
}

View Stream::ViewOf(Operand matrix, int64_t rows, int64_t row, int64_t column) const {
  if (column % format_.c0 != 0) {
    rt::Abort(FindingKind::BadParameter, "Make the tiling's base sizes multiples of it.",
              "a base block of an NZ matrix starts at column %ld, but its fractals are %ld elements wide", column,
              format_.c0);
  }
  return {matrix + format_.NzOffset(row, column, rows), rows};
}

}  // namespace ascsim::matmul
