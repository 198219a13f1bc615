// The variant `fast`. A tile of the state stays in UB for a whole sequence, as [W, Dk], and the tokens pass through it
// one at a time. Coefficients are broadcast by operand strides, so the scalar unit never waits for the vector unit.
#pragma once

#include "operands.h"
#include "scalar_exp.h"

namespace kernels::gdr {

class ResidentState {
 public:
  __aicore__ inline ResidentState(TPipe& pipe, const Operands& gm, const Tiling& tiling)
      : gm_(gm),
        tiling_(tiling),
        keyPitch_(RoundUp(tiling.dk, kFloatsPerRepeat)),
        valuePitch_(RoundUp(tiling.vStep, kHalvesPerBlock)) {
    const uint32_t stateSize = tiling.vStep * keyPitch_;
    const uint32_t keysSize = 2 * tiling.chunk * keyPitch_;
    const uint32_t valuesSize = tiling.chunk * valuePitch_;
    // The order avoids bank conflicts on the 910B. Keys lie half a round of the bank groups after the state, which is
    // read with them. Products come last, which at the usual shapes is in other banks than what they are made from.
    state_ = Reserve<float>(pipe, stateSize + kFloatsPerRepeat);
    keys_ = Reserve<float>(pipe, keysSize);
    blockSums_ = Reserve<float>(pipe, 2 * tiling.vStep * kFloatsPerBlock);
    sums_ = Reserve<float>(pipe, 2 * tiling.vStep);
    corrections_ = Reserve<float>(pipe, tiling.vStep * kFloatsPerBlock);
    values_ = Reserve<float>(pipe, valuesSize);
    outputs_ = Reserve<float>(pipe, valuesSize);
    const uint32_t keyQueueSize = stateSize > keysSize ? stateSize : keysSize;
    pipe.InitBuffer(keyQueue_, 1, keyQueueSize * sizeof(half));
    pipe.InitBuffer(valueQueue_, 1, valuesSize * sizeof(half));
    pipe.InitBuffer(outQueue_, 1, (stateSize > valuesSize ? stateSize : valuesSize) * sizeof(half));
    products_ = Reserve<float>(pipe, 2 * tiling.vStep * kFloatsPerRepeat);

    // Rows are padded with zeros to whole repeats, and no later copy touches the padding.
    if (keyPitch_ != tiling.dk) {
      LocalTensor<half> staged = keyQueue_.AllocTensor<half>();
      Duplicate(staged, half(0.0F), keyQueueSize);
      keyQueue_.FreeTensor(staged);
    }
  }

  static constexpr uint32_t kMostTilesAtOnce = 1;

  __aicore__ inline void Process(const Chunk& chunk, uint32_t tile, uint32_t /*endTile*/) {
    const Columns columns = ColumnsOf(tiling_, tile);
    const uint64_t stateOffset = StateOffset(tiling_, chunk, columns);
    const Rows stateRows{columns.count, tiling_.dk, tiling_.dk, keyPitch_};
    if (chunk.isFirst) {
      Fetch(keyQueue_, gm_.initialState[stateOffset], stateRows);
      Widen(state_, keyQueue_, columns.count * keyPitch_);
      FetchTokens(chunk, 0, chunk.tokens, columns);
    }
    Widen(keys_, keyQueue_, 2 * chunk.tokens * keyPitch_);
    Widen(values_, valueQueue_, chunk.tokens * valuePitch_);
    if (!chunk.IsLast()) FetchTokens(chunk, chunk.tokens, chunk.nextTokens, columns);

    for (uint32_t token = 0; token <= chunk.tokens; ++token) Advance(chunk, token, columns.count);
    Store(gm_.out[chunk.valueOffset + columns.first], outputs_, ValueRows(chunk.tokens, columns),
          (tiling_.dv | tiling_.vStep) % kHalvesPerBlock != 0);
    if (chunk.IsLast()) {
      ApplyDecay(columns.count);
      Store(gm_.finalState[stateOffset], state_, stateRows, tiling_.dk % kHalvesPerBlock != 0);
    }
  }

 private:
  using InQueue = TQue<TPosition::VECIN, 1>;
  static constexpr uint64_t kLanes = kFloatsPerRepeat;
  static constexpr float kLeastOwedDecay = 1e-9F;

  // The previous token's output and this token's correction need the same state, so their products share barriers.
  __aicore__ inline void Advance(const Chunk& chunk, uint32_t token, uint32_t rows) {
    ASCSIM_REGION("Token");
    const uint32_t paddedRows = RoundUp(rows, kFloatsPerBlock);
    const uint32_t offsets[] = {(chunk.tokens + token - 1) * keyPitch_, token * keyPitch_};  // Of q and of k.
    const uint32_t first = token > 0 ? 0 : 1;
    const uint32_t end = token < chunk.tokens ? 2 : 1;
    MultiplyState(offsets + first, end - first, rows);
    if (token > 0) Muls(outputs_[(token - 1) * valuePitch_], sums_, tiling_.scale * owedDecay_, rows);
    if (token < chunk.tokens) Correct(chunk, token, sums_[token > 0 ? paddedRows : 0], rows);
  }

  // sums_ = S times each of `count` rows of keys_, one after the other in whole blocks.
  __aicore__ inline void MultiplyState(const uint32_t* offsets, uint32_t count, uint32_t rows) {
    const uint32_t paddedRows = RoundUp(rows, kFloatsPerBlock);
    const BinaryRepeatParams eachRow(1, 1, 1, 8, keyPitch_ / kFloatsPerBlock, 0);
    for (uint32_t d = 0; d < keyPitch_; d += kLanes) {
      for (uint32_t i = 0; i < count; ++i) {
        const LocalTensor<float> products = products_[i * paddedRows * kLanes];
        if (d == 0) {
          Mul(products, state_, keys_[offsets[i]], kLanes, rows, eachRow);
        } else {
          MulAddDst(products, state_[d], keys_[offsets[i] + d], kLanes, rows, eachRow);
        }
      }
    }
    // Two sums over blocks cost less than one over whole repeats.
    ReduceDataBlock<ReduceType::SUM>(blockSums_, products_, int32_t{kLanes}, count * paddedRows, 1, 1, 8);
    ReduceDataBlock<ReduceType::SUM>(sums_, blockSums_, int32_t{kLanes}, count * paddedRows / 8, 1, 1, 8);
  }

  // S = exp(g) S; S += beta (v - S k) k^T
  __aicore__ inline void Correct(const Chunk& chunk, uint32_t token, const LocalTensor<float>& recalled,
                                 uint32_t rows) {
    const uint64_t gate = chunk.gateOffset + token * tiling_.valueHeads;
    const float beta = static_cast<float>(gm_.beta.GetValue(gate));
    if (tiling_.hasGate) owedDecay_ *= ScalarExp(gm_.g.GetValue(gate));
    const float recalledDecay = owedDecay_;
    if (owedDecay_ < kLeastOwedDecay) ApplyDecay(rows);

    // Scaling the key, not the value, takes one barrier out of the chain.
    const LocalTensor<float> value = values_[token * valuePitch_];
    const LocalTensor<float> key = keys_[token * keyPitch_];
    Muls(key, key, beta / owedDecay_, keyPitch_);
    Axpy(value, recalled, -recalledDecay, rows);
    Brcb(corrections_, value, DivideUp(rows, kFloatsPerBlock), BrcbRepeatParams(1, 8));
    const BinaryRepeatParams outerProduct(1, 1, 0, keyPitch_ / kFloatsPerBlock, 0, 1);
    for (uint32_t d = 0; d < keyPitch_; d += kLanes) {
      MulAddDst(state_[d], key[d], corrections_, kLanes, rows, outerProduct);
    }
  }

  __aicore__ inline void ApplyDecay(uint32_t rows) {
    Muls(state_, state_, owedDecay_, rows * keyPitch_);
    owedDecay_ = 1;
  }

  __aicore__ inline Rows ValueRows(uint32_t tokens, Columns columns) const {
    return {tokens, columns.count, tiling_.valueHeads * tiling_.dv, valuePitch_};
  }

  // `first` counts from the start of the chunk.
  __aicore__ inline void FetchTokens(const Chunk& chunk, uint32_t first, uint32_t count, Columns columns) {
    const Rows keyRows{count, tiling_.dk, tiling_.keyHeads * tiling_.dk, keyPitch_};
    const uint64_t keyOffset = chunk.keyOffset + first * keyRows.gmPitch;
    const LocalTensor<half> staged = keyQueue_.AllocTensor<half>();
    LoadRows(staged, gm_.k[keyOffset], keyRows);
    LoadRows(staged[count * keyPitch_], gm_.q[keyOffset], keyRows);
    keyQueue_.EnQue(staged);
    const Rows valueRows = ValueRows(count, columns);
    Fetch(valueQueue_, gm_.v[chunk.valueOffset + first * valueRows.gmPitch + columns.first], valueRows);
  }

  __aicore__ inline void Fetch(InQueue& queue, const GlobalTensor<half>& from, const Rows& rows) {
    const LocalTensor<half> staged = queue.AllocTensor<half>();
    LoadRows(staged, from, rows);
    queue.EnQue(staged);
  }

  __aicore__ inline void Widen(const LocalTensor<float>& to, InQueue& queue, uint32_t count) {
    LocalTensor<half> staged = queue.DeQue<half>();
    Cast(to, staged, RoundMode::CAST_NONE, count);
    queue.FreeTensor(staged);
  }

  __aicore__ inline void Store(const GlobalTensor<half>& to, const LocalTensor<float>& from, const Rows& rows,
                               bool isRagged) {
    LocalTensor<half> staged = outQueue_.AllocTensor<half>();
    Cast(staged, from, RoundMode::CAST_NONE, rows.count * rows.ubPitch);
    outQueue_.EnQue(staged);
    staged = outQueue_.DeQue<half>();
    StoreRows(to, staged, rows, isRagged);
    outQueue_.FreeTensor(staged);
  }

  const Operands& gm_;
  const Tiling& tiling_;
  const uint32_t keyPitch_;
  const uint32_t valuePitch_;
  // The true state is owedDecay_ * state_, which spares most tokens a pass over it.
  LocalTensor<float> state_;
  float owedDecay_ = 1;
  LocalTensor<float> keys_;  // A chunk's keys, then its queries.
  LocalTensor<float> values_, outputs_;
  LocalTensor<float> products_, blockSums_, sums_, corrections_;
  InQueue keyQueue_, valueQueue_;
  TQue<TPosition::VECOUT, 1> outQueue_;
};

}  // namespace kernels::gdr
