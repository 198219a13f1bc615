// The matrices that a chunk needs before any tile, in fp32. With G the running sum of g and D[i][j] = exp(G[i] - G[j]):
//   inverse     A   = inverse(I + strictly_lower((K beta) K^T * D))
//   scores      M   = lower(scale Q K^T * D), over D
//   decayedKeys Kcd = A (K beta exp(G)), over K
#pragma once

#include "operands.h"

namespace kernels::gdr {

class ChunkMatrices {
 public:
  static constexpr uint32_t kPitch = kMostChunkTokens;  // Of A and M.

  // A's buffer gets at least `inverseFloats`, for a caller that lays something over it.
  __aicore__ inline ChunkMatrices(TPipe& pipe, const Operands& gm, const Tiling& tiling, uint32_t inverseFloats)
      : keyPitch(RoundUp(tiling.dk, kHalvesPerBlock)), gm_(gm), tiling_(tiling) {
    const uint32_t squareFloats = tiling.chunk * kPitch;
    inverse = Reserve<float>(pipe, inverseFloats > squareFloats ? inverseFloats : squareFloats);
    scores = Reserve<float>(pipe, squareFloats);
    decayedKeys = Reserve<float>(pipe, tiling.chunk * keyPitch);
    gateSum = Reserve<float>(pipe, kPitch);
    decay = Reserve<float>(pipe, kPitch);
    products_ = Reserve<float>(pipe, squareFloats);
    dots_ = Reserve<float>(pipe, kPitch);
    query_ = Reserve<float>(pipe, keyPitch);
    staged_ = Reserve<half>(pipe, kStagedRows * keyPitch);
  }

  __aicore__ inline void Prepare(const Chunk& chunk) {
    ASCSIM_REGION("PrepareChunk");
    LoadKeys(chunk);
    ComputeDecay(chunk);
    ComputeInverse(chunk);
    ComputeScores(chunk);
    ComputeDecayedKeys(chunk);
    SYNC(V_S);  // The row updates read their coefficients from these matrices.
  }

  const uint32_t keyPitch;
  LocalTensor<float> inverse, scores, decayedKeys;
  LocalTensor<float> gateSum, decay;  // G and exp(G).

 private:
  // Returns how many rows from `first` on it has staged.
  __aicore__ inline uint32_t Stage(const GlobalTensor<half>& from, const Chunk& chunk, uint32_t first) {
    const Rows rows{Least(kStagedRows, chunk.tokens - first), tiling_.dk, tiling_.keyHeads * tiling_.dk, keyPitch};
    SYNC(V_MTE2);
    LoadRows(staged_, from[chunk.keyOffset + first * rows.gmPitch], rows);
    SYNC(MTE2_V);
    return rows.count;
  }

  __aicore__ inline void LoadKeys(const Chunk& chunk) {
    for (uint32_t first = 0; first < chunk.tokens; first += kStagedRows) {
      const uint32_t rows = Stage(gm_.k, chunk, first);
      Cast(decayedKeys[first * keyPitch], staged_, RoundMode::CAST_NONE, rows * keyPitch);
    }
  }

  __aicore__ inline float BetaOf(const Chunk& chunk, uint32_t token) const {
    return static_cast<float>(gm_.beta.GetValue(chunk.gateOffset + token * tiling_.valueHeads));
  }

  __aicore__ inline void ComputeDecay(const Chunk& chunk) {
    float sum = 0;
    for (uint32_t i = 0; i < chunk.tokens; ++i) {
      if (tiling_.hasGate) sum += gm_.g.GetValue(chunk.gateOffset + i * tiling_.valueHeads);
      gateSum.SetValue(i, sum);
    }
    Exp(decay, gateSum, chunk.tokens);
    Muls(dots_, gateSum, -1.0F, chunk.tokens);
    for (uint32_t i = 0; i < chunk.tokens; ++i) {
      Adds(scores[i * kPitch], dots_, gateSum.GetValue(i), i + 1);
      Exp(scores[i * kPitch], scores[i * kPitch], i + 1);
    }
  }

  // dots_[j] = row . K[j] for j < count. Each repeat takes 64 columns of one row of K.
  __aicore__ inline void DotWithKeys(const LocalTensor<float>& row, uint32_t count) {
    const BinaryRepeatParams strides(1, 1, 1, kPitch / kFloatsPerBlock, keyPitch / kFloatsPerBlock, 0);
    const uint32_t lanes = Least(kFloatsPerRepeat, keyPitch);
    Mul(products_, decayedKeys, row, uint64_t{lanes}, count, strides);
    for (uint32_t column = lanes; column < keyPitch; column += lanes) {
      MulAddDst(products_, decayedKeys[column], row[column], uint64_t{Least(lanes, keyPitch - column)}, count, strides);
    }
    ReduceRepeat<ReduceType::SUM>(dots_, products_, static_cast<int32_t>(lanes), count, 1, 1, kPitch / kFloatsPerBlock);
  }

  // Forward substitution: each row is its unit vector less a mixture of the rows above it.
  __aicore__ inline void ComputeInverse(const Chunk& chunk) {
    Duplicate(inverse, 0.0F, chunk.tokens * kPitch);
    for (uint32_t i = 0; i < chunk.tokens; ++i) inverse.SetValue(i * kPitch + i, 1.0F);
    for (uint32_t i = 1; i < chunk.tokens; ++i) {
      DotWithKeys(decayedKeys[i * keyPitch], i);
      Mul(dots_, dots_, scores[i * kPitch], i);
      Muls(dots_, dots_, -BetaOf(chunk, i), i);
      for (uint32_t j = 0; j < i; ++j) Axpy(inverse[i * kPitch], inverse[j * kPitch], dots_.GetValue(j), j + 1);
    }
  }

  __aicore__ inline void ComputeScores(const Chunk& chunk) {
    for (uint32_t i = 0; i < chunk.tokens; ++i) {
      if (i % kStagedRows == 0) Stage(gm_.q, chunk, i);
      Cast(query_, staged_[i % kStagedRows * keyPitch], RoundMode::CAST_NONE, keyPitch);
      DotWithKeys(query_, i + 1);
      Muls(dots_, dots_, tiling_.scale, i + 1);
      Mul(scores[i * kPitch], scores[i * kPitch], dots_, i + 1);
    }
  }

  // In place from the last row up, which works because A is lower triangular with a unit diagonal.
  __aicore__ inline void ComputeDecayedKeys(const Chunk& chunk) {
    for (uint32_t i = 0; i < chunk.tokens; ++i) {
      const LocalTensor<float> row = decayedKeys[i * keyPitch];
      Muls(row, row, BetaOf(chunk, i) * decay.GetValue(i), keyPitch);
    }
    for (uint32_t i = chunk.tokens - 1; i > 0; --i) {
      for (uint32_t j = 0; j < i; ++j) {
        Axpy(decayedKeys[i * keyPitch], decayedKeys[j * keyPitch], inverse.GetValue(i * kPitch + j), keyPitch);
      }
    }
  }

  const Operands& gm_;
  const Tiling& tiling_;
  LocalTensor<float> products_, dots_, query_;
  LocalTensor<half> staged_;
};

}  // namespace kernels::gdr
