// The variants `baseline` and `tidy`. Every matrix product is a loop of row updates: a scalar read of one coefficient,
// an S-to-V pair, an Axpy as wide as the tile, and a barrier.
#pragma once

#include "chunk_matrices.h"
#include "scalar_exp.h"

namespace kernels::gdr {

class RowUpdates {
 public:
  // A is dead after a tile's second step, so a core that has one tile lays the state over it.
  __aicore__ inline RowUpdates(TPipe& pipe, const Operands& gm, const Tiling& tiling, bool hasOneTile)
      : gm_(gm),
        tiling_(tiling),
        w_(tiling.vStep),
        dk_(tiling.dk),
        isTidy_(tiling.variant == Variant::Tidy),
        matrices_(pipe, gm, tiling, hasOneTile ? dk_ * w_ : 0) {
    x_ = Reserve<float>(pipe, tiling.chunk * w_);
    y_ = Reserve<float>(pipe, tiling.chunk * w_);
    state_ = hasOneTile ? matrices_.inverse : Reserve<float>(pipe, dk_ * w_);
    pipe.InitBuffer(outQueue_, 1, (tiling.chunk > dk_ ? tiling.chunk : dk_) * w_ * sizeof(half));
  }

  static constexpr uint32_t kMostTilesAtOnce = UINT32_MAX;

  __aicore__ inline void Process(const Chunk& chunk, uint32_t firstTile, uint32_t endTile) {
    matrices_.Prepare(chunk);
    for (uint32_t tile = firstTile; tile < endTile; ++tile) {
      ASCSIM_REGION("Tile");
      const Columns columns = ColumnsOf(tiling_, tile);
      LoadVBeta(chunk, columns);
      ComputeValueNew(chunk);
      LoadStateTile(chunk, columns);
      ComputeVNew(chunk);
      ComputeAttnInter(chunk);
      AccumOutput(chunk);
      WriteAttnTileToGm(chunk, columns);
      UpdateAndWriteState(chunk, columns);
    }
  }

 private:
  // X = V beta
  __aicore__ inline void LoadVBeta(const Chunk& chunk, Columns columns) {
    ASCSIM_REGION("LoadVBeta");
    Duplicate(x_, 0.0F, chunk.tokens * w_);
    PipeBarrier<PIPE_V>();
    const GlobalTensor<half> v = gm_.v[chunk.valueOffset + columns.first];
    const GlobalTensor<half> betas = gm_.beta[chunk.gateOffset];
    const Rows rows = ValueRows(chunk, columns);
    if (!rows.AreWholeBlocks()) {
      for (uint32_t i = 0; i < chunk.tokens; ++i) {
        const float beta = static_cast<float>(betas.GetValue(i * tiling_.valueHeads));
        for (uint32_t column = 0; column < columns.count; ++column) {
          x_.SetValue(i * w_ + column, static_cast<float>(v.GetValue(i * rows.gmPitch + column)) * beta);
        }
      }
      SYNC(S_V);
      return;
    }

    const LocalTensor<half> staged = y_.ReinterpretCast<half>();
    SYNC(S_MTE2);
    SYNC(V_MTE2);
    LoadRows(staged, v, rows);
    SYNC(MTE2_V);
    for (uint32_t i = 0; i < chunk.tokens; ++i) {
      const float beta = static_cast<float>(betas.GetValue(i * tiling_.valueHeads));
      SYNC(S_V);
      Cast(x_[i * w_], staged[i * w_], RoundMode::CAST_NONE, columns.count);
      PipeBarrier<PIPE_V>();
      Muls(x_[i * w_], x_[i * w_], beta, columns.count);
      PipeBarrier<PIPE_V>();
    }
    SYNC(V_S);
  }

  // Y = A X
  __aicore__ inline void ComputeValueNew(const Chunk& chunk) {
    ASCSIM_REGION("ComputeValueNew");
    Duplicate(y_, 0.0F, chunk.tokens * w_);
    PipeBarrier<PIPE_V>();
    AddLowerTimesX(matrices_.inverse, chunk.tokens);
  }

  __aicore__ inline void LoadStateTile(const Chunk& chunk, Columns columns) {
    ASCSIM_REGION("LoadStateTile");
    Duplicate(state_, 0.0F, dk_ * w_);
    PipeBarrier<PIPE_V>();
    if (chunk.isFirst) {
      const GlobalTensor<half> initial = gm_.initialState[StateOffset(tiling_, chunk, columns)];
      for (uint32_t column = 0; column < columns.count; ++column) {
        for (uint32_t d = 0; d < dk_; ++d) {
          state_.SetValue(d * w_ + column, static_cast<float>(initial.GetValue(column * dk_ + d)));
        }
      }
      SYNC(S_V);
      return;
    }

    const GlobalTensor<float> saved = SavedState(chunk, columns);
    PipeBarrier<PIPE_ALL>();
    SYNC(V_MTE2);
    if (isTidy_) {
      DataCopy(state_, saved, DataCopyParams(dk_, w_ / kFloatsPerBlock, SavedGapBlocks(), 0));
    } else {
      for (uint32_t d = 0; d < dk_; ++d) DataCopy(state_[d * w_], saved[d * SavedPitch()], w_);
    }
    PipeBarrier<PIPE_ALL>();
    SYNC(MTE2_V);
  }

  // X = Y - Kcd S
  __aicore__ inline void ComputeVNew(const Chunk& chunk) {
    ASCSIM_REGION("ComputeVNew");
    for (uint32_t i = 0; i < chunk.tokens; ++i) {
      const LocalTensor<float> row = x_[i * w_];
      Duplicate(row, 0.0F, w_);
      PipeBarrier<PIPE_V>();
      for (uint32_t d = 0; d < dk_; ++d) {
        const float coefficient = matrices_.decayedKeys.GetValue(i * matrices_.keyPitch + d);
        SYNC(S_V);
        Axpy(row, state_[d * w_], coefficient, w_);
        PipeBarrier<PIPE_V>();
      }
      if (isTidy_) {
        Sub(row, y_[i * w_], row, w_);
      } else {
        Muls(row, row, -1.0F, w_);
        PipeBarrier<PIPE_V>();
        Add(row, y_[i * w_], row, w_);
      }
      PipeBarrier<PIPE_V>();
    }
  }

  // Y = (Q scale exp(G)) S
  __aicore__ inline void ComputeAttnInter(const Chunk& chunk) {
    ASCSIM_REGION("ComputeAttnInter");
    for (uint32_t i = 0; i < chunk.tokens; ++i) {
      const LocalTensor<float> row = y_[i * w_];
      Duplicate(row, 0.0F, w_);
      PipeBarrier<PIPE_V>();
      const GlobalTensor<half> query = gm_.q[KeyOffset(chunk, i)];
      const float decay = matrices_.decay.GetValue(i);
      const float scaledDecay = tiling_.scale * decay;
      for (uint32_t d = 0; d < dk_; ++d) {
        const float q = static_cast<float>(query.GetValue(d));
        const float coefficient = isTidy_ ? q * scaledDecay : q * tiling_.scale * decay;
        SYNC(S_V);
        Axpy(row, state_[d * w_], coefficient, w_);
        PipeBarrier<PIPE_V>();
      }
    }
  }

  // Y += M X
  __aicore__ inline void AccumOutput(const Chunk& chunk) {
    ASCSIM_REGION("AccumOutput");
    AddLowerTimesX(matrices_.scores, chunk.tokens);
  }

  __aicore__ inline void WriteAttnTileToGm(const Chunk& chunk, Columns columns) {
    ASCSIM_REGION("WriteAttnTileToGm");
    outQueue_.EnQue(Narrow(y_, chunk.tokens * w_));
    LocalTensor<half> tile = outQueue_.DeQue<half>();
    StoreRows(gm_.out[chunk.valueOffset + columns.first], tile, ValueRows(chunk, columns),
              tiling_.dv % kHalvesPerBlock != 0);
    outQueue_.FreeTensor(tile);
  }

  // S = exp(G_last) S + sum of exp(G_last - G_i) k_i x_i^T
  __aicore__ inline void UpdateAndWriteState(const Chunk& chunk, Columns columns) {
    ASCSIM_REGION("UpdateAndWriteState");
    const uint32_t last = chunk.tokens - 1;
    const float chunkDecay = matrices_.decay.GetValue(last);
    SYNC(S_V);
    const uint32_t floatsAtOnce = isTidy_ ? dk_ * w_ : w_;
    for (uint32_t first = 0; first < dk_ * w_; first += floatsAtOnce) {
      Muls(state_[first], state_[first], chunkDecay, floatsAtOnce);
      PipeBarrier<PIPE_V>();
    }
    for (uint32_t i = 0; i < chunk.tokens; ++i) {
      const GlobalTensor<half> key = gm_.k[KeyOffset(chunk, i)];
      const float decay = ScalarExp(matrices_.gateSum.GetValue(last) - matrices_.gateSum.GetValue(i));
      for (uint32_t d = 0; d < dk_; ++d) {
        const float coefficient = static_cast<float>(key.GetValue(d)) * decay;
        SYNC(S_V);
        Axpy(state_[d * w_], x_[i * w_], coefficient, w_);
        PipeBarrier<PIPE_V>();
      }
    }
    if (chunk.IsLast()) {
      WriteFinalState(chunk, columns);
    } else {
      SaveState(chunk, columns);
    }
  }

  __aicore__ inline void SaveState(const Chunk& chunk, Columns columns) {
    const GlobalTensor<float> saved = SavedState(chunk, columns);
    PipeBarrier<PIPE_ALL>();
    SYNC(V_MTE3);
    if (isTidy_) {
      DataCopy(saved, state_, DataCopyParams(dk_, w_ / kFloatsPerBlock, 0, SavedGapBlocks()));
    } else {
      for (uint32_t d = 0; d < dk_; ++d) DataCopy(saved[d * SavedPitch()], state_[d * w_], w_);
    }
    PipeBarrier<PIPE_ALL>();
    SYNC(MTE3_MTE2);
  }

  __aicore__ inline void WriteFinalState(const Chunk& chunk, Columns columns) {
    LocalTensor<half> tile = Narrow(state_, dk_ * w_);
    SYNC(V_S);
    GlobalTensor<half> result = gm_.finalState[StateOffset(tiling_, chunk, columns)];
    for (uint32_t column = 0; column < columns.count; ++column) {
      for (uint32_t d = 0; d < dk_; ++d) result.SetValue(column * dk_ + d, tile.GetValue(d * w_ + column));
    }
    outQueue_.FreeTensor(tile);
  }

  // Y += lower X
  __aicore__ inline void AddLowerTimesX(const LocalTensor<float>& lower, uint32_t tokens) {
    for (uint32_t i = 0; i < tokens; ++i) {
      for (uint32_t j = 0; j <= i; ++j) {
        const float coefficient = lower.GetValue(i * ChunkMatrices::kPitch + j);
        SYNC(S_V);
        Axpy(y_[i * w_], x_[j * w_], coefficient, w_);
        PipeBarrier<PIPE_V>();
      }
    }
  }

  // Casts to fp16 in the queue's buffer. The shipped kernel multiplies by 1 first, and so does this one.
  __aicore__ inline LocalTensor<half> Narrow(const LocalTensor<float>& values, uint32_t count) {
    const LocalTensor<half> narrowed = outQueue_.AllocTensor<half>();
    Muls(values, values, 1.0F, count);
    PipeBarrier<PIPE_V>();
    Cast(narrowed, values, RoundMode::CAST_NONE, count);
    PipeBarrier<PIPE_V>();
    return narrowed;
  }

  __aicore__ inline Rows ValueRows(const Chunk& chunk, Columns columns) const {
    return {chunk.tokens, columns.count, tiling_.valueHeads * tiling_.dv, w_};
  }
  __aicore__ inline uint64_t KeyOffset(const Chunk& chunk, uint32_t token) const {
    return chunk.keyOffset + token * tiling_.keyHeads * dk_;
  }
  __aicore__ inline uint32_t SavedPitch() const { return tiling_.tiles * w_; }
  __aicore__ inline uint32_t SavedGapBlocks() const { return (SavedPitch() - w_) / kFloatsPerBlock; }
  __aicore__ inline GlobalTensor<float> SavedState(const Chunk& chunk, Columns columns) const {
    return gm_.workspace[uint64_t{chunk.pair} * dk_ * SavedPitch() + columns.first];
  }

  const Operands& gm_;
  const Tiling& tiling_;
  const uint32_t w_;
  const uint32_t dk_;
  const bool isTidy_;
  ChunkMatrices matrices_;
  LocalTensor<float> x_, y_, state_;
  TQue<TPosition::VECOUT, 1> outQueue_;
};

}  // namespace kernels::gdr
