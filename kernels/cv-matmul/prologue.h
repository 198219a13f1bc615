// The prologue: the vector cores turn int8 weights into fp16 and hand them to the cube core through L1.
#pragma once

#include "../common/ping_pong.h"
#include "handover.h"
#include "load_rows.h"

namespace kernels::matmul {

#if __NPU_ARCH__ == 3510
class Prologue {
 public:
  __aicore__ inline Prologue(const Gm& gm, const Tiling& tiling, uint32_t aiv)
      : gm_(gm), tiling_(tiling), aiv_(aiv), in_(kFirstEventId), out_(kFirstEventId) {}
  __aicore__ inline ~Prologue() {
    CrossCoreWaitFlag<2, PIPE_MTE3>(kWeightsFree);
    CrossCoreWaitFlag<2, PIPE_MTE3>(kWeightsFree + 1);
  }

  // The two vector cores take turns at a block's rows.
  __aicore__ inline void Supply(const Tile& tile) {
    ASCSIM_REGION("Prologue");
    for (uint32_t block = 0; block * L1Depth(tiling_) < tiling_.k; ++block) {
      const Span depth = Span{0, tiling_.k}.Piece(block, L1Depth(tiling_));
      const Span rows = tiling_.transposeB ? tile.columns : depth;
      const Span columns = tiling_.transposeB ? depth : tile.columns;
      CrossCoreWaitFlag<2, PIPE_MTE3>(kWeightsFree + l1Buffer_);
      for (uint32_t i = aiv_; i * kPrologueRows < rows.count; i += 2) {
        const Tile piece{tile.group, rows.Piece(i, kPrologueRows), columns};
        Load(piece);
        Dequantise(piece);
        Store(piece, i * kPrologueRows, RoundUp(rows.count, kFractalRows));
      }
      CrossCoreSetFlag<2, PIPE_MTE3>(kWeightsReady + l1Buffer_);
      l1Buffer_ ^= 1;
    }
  }

 private:
  static constexpr int32_t kFirstEventId = 2;  // The epilogue has 0 and 1.
  static constexpr uint32_t kHalvesPerRepeat = 128;
  // One spare block between columns of fractals keeps the blocks of a repeat in different banks.
  static constexpr uint32_t kFractalStride = kPrologueRows + 1;

  __aicore__ static inline uint32_t PitchOf(const Tile& piece) { return RoundUp(piece.columns.count, kBlockBytes); }

  __aicore__ inline void Load(const Tile& piece) {
    const uint32_t buffer = in_.BeginFill();
    const uint32_t gmPitch = tiling_.transposeB ? tiling_.k : tiling_.n;
    const uint64_t offset = uint64_t{piece.group} * tiling_.k * tiling_.n + uint64_t{piece.rows.first} * gmPitch;
    LoadRows(InUb<int8_t>(tiling_.ub.weights, buffer), PitchOf(piece), gm_.b, offset + piece.columns.first, gmPitch,
             piece.rows.count, piece.columns.count);
    const Span scaled = tiling_.transposeB ? piece.rows : piece.columns;
    LoadRow(InUb<half>(tiling_.ub.weightScale, buffer), gm_.bScale, piece.group * tiling_.n + scaled.first,
            scaled.count);
    in_.EndFill();
  }

  // The Mul's destination strides turn rows into the cube's fractals.
  __aicore__ inline void Dequantise(const Tile& piece) {
    const uint32_t buffer = in_.BeginUse();
    const LocalTensor<half> fractals = InUb<half>(tiling_.ub.fractals, out_.BeginFill());
    const LocalTensor<half> widened = InUb<half>(tiling_.ub.widened);
    const LocalTensor<half> scale = InUb<half>(tiling_.ub.weightScale, buffer);
    const LocalTensor<half> scaleBlocks = InUb<half>(tiling_.ub.weightScaleBlocks);
    const bool byRow = tiling_.transposeB;
    Cast(widened, InUb<int8_t>(tiling_.ub.weights, buffer), RoundMode::CAST_NONE, piece.rows.count * PitchOf(piece));
    if (byRow) Brcb(scaleBlocks, scale, DivideUp(piece.rows.count, 8), BrcbRepeatParams(1, 8));
    const BinaryRepeatParams strides(kFractalStride, 1, byRow ? 0 : 1, 1, PitchOf(piece) / kHalvesPerBlock, byRow);
    const uint32_t width = RoundUp(piece.columns.count, kHalvesPerBlock);
    for (uint32_t column = 0; column < width; column += kHalvesPerRepeat) {
      Mul(fractals[column * kFractalStride], widened[column], byRow ? scaleBlocks : scale[column],
          uint64_t{Least(kHalvesPerRepeat, width - column)}, piece.rows.count, strides);
    }
    out_.EndFill();
    in_.EndUse();
  }

  __aicore__ inline void Store(const Tile& piece, uint32_t firstRow, uint32_t rowsInL1) {
    const LocalTensor<half> l1(TPosition::B1, L1Offset(tiling_, true, l1Buffer_), tiling_.tileN * L1Depth(tiling_));
    const uint32_t rows = piece.rows.count;
    DataCopy(
        l1[firstRow * kHalvesPerBlock], InUb<half>(tiling_.ub.fractals, out_.BeginUse()),
        DataCopyParams(DivideUp(piece.columns.count, kHalvesPerBlock), rows, kFractalStride - rows, rowsInL1 - rows));
    out_.EndUse();
  }

  const Gm& gm_;
  const Tiling& tiling_;
  const uint32_t aiv_;
  PingPong<HardEvent::MTE2_V, HardEvent::V_MTE2> in_;
  PingPong<HardEvent::V_MTE3, HardEvent::MTE3_V> out_;
  uint32_t l1Buffer_ = 0;
};
#endif

}  // namespace kernels::matmul
