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
    state_ = Reserve<float>(pipe, stateSize);
    keys_ = Reserve<float>(pipe, keysSize);
    products_ = Reserve<float>(pipe, tiling.vStep * kFloatsPerRepeat);
    blockSums_ = Reserve<float>(pipe, tiling.vStep * kFloatsPerBlock);
    corrections_ = Reserve<float>(pipe, tiling.vStep * kFloatsPerBlock);
    recalled_ = Reserve<float>(pipe, tiling.vStep);
    values_ = Reserve<float>(pipe, valuesSize);
    outputs_ = Reserve<float>(pipe, valuesSize);
    const uint32_t keyQueueSize = stateSize > keysSize ? stateSize : keysSize;
    pipe.InitBuffer(keyQueue_, 1, keyQueueSize * sizeof(half));
    pipe.InitBuffer(valueQueue_, 1, valuesSize * sizeof(half));
    pipe.InitBuffer(outQueue_, 1, (stateSize > valuesSize ? stateSize : valuesSize) * sizeof(half));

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
    const uint64_t valueOffset = chunk.valueOffset + columns.first;
    const Rows stateRows{columns.count, tiling_.dk, tiling_.dk, keyPitch_};
    const Rows valueRows{chunk.tokens, columns.count, tiling_.valueHeads * tiling_.dv, valuePitch_};

    if (chunk.isFirst) Load(state_, keyQueue_, gm_.initialState[stateOffset], stateRows);
    LoadKeysAndQueries(chunk);
    Load(values_, valueQueue_, gm_.v[valueOffset], valueRows);
    for (uint32_t token = 0; token < chunk.tokens; ++token) Advance(chunk, token, columns.count);
    Muls(outputs_, outputs_, tiling_.scale, chunk.tokens * valuePitch_);
    Store(gm_.out[valueOffset], outputs_, valueRows, (tiling_.dv | tiling_.vStep) % kHalvesPerBlock != 0);
    if (chunk.isLast) Store(gm_.finalState[stateOffset], state_, stateRows, tiling_.dk % kHalvesPerBlock != 0);
  }

 private:
  using InQueue = TQue<TPosition::VECIN, 1>;

  __aicore__ inline void Advance(const Chunk& chunk, uint32_t token, uint32_t rows) {
    ASCSIM_REGION("Token");
    const uint64_t gate = chunk.gateOffset + token * tiling_.valueHeads;
    const float beta = static_cast<float>(gm_.beta.GetValue(gate));
    const LocalTensor<float> key = keys_[token * keyPitch_];
    const LocalTensor<float> value = values_[token * valuePitch_];
    if (tiling_.hasGate) Muls(state_, state_, ScalarExp(gm_.g.GetValue(gate)), rows * keyPitch_);

    MultiplyState(recalled_, key, rows);
    Sub(value, value, recalled_, rows);
    Muls(value, value, beta, rows);
    Brcb(corrections_, value, DivideUp(rows, kFloatsPerBlock), BrcbRepeatParams(1, 8));
    const BinaryRepeatParams outerProduct(1, 1, 0, keyPitch_ / kFloatsPerBlock, 0, 1);
    for (uint32_t d = 0; d < keyPitch_; d += kFloatsPerRepeat) {
      MulAddDst(state_[d], key[d], corrections_, uint64_t{kFloatsPerRepeat}, rows, outerProduct);
    }
    MultiplyState(outputs_[token * valuePitch_], keys_[(chunk.tokens + token) * keyPitch_], rows);
  }

  // result = S vector. Two sums over blocks cost less than one over whole repeats.
  __aicore__ inline void MultiplyState(const LocalTensor<float>& result, const LocalTensor<float>& vector,
                                       uint32_t rows) {
    const uint64_t lanes = kFloatsPerRepeat;
    const BinaryRepeatParams eachRow(1, 1, 1, 8, keyPitch_ / kFloatsPerBlock, 0);
    Mul(products_, state_, vector, lanes, rows, eachRow);
    for (uint32_t d = lanes; d < keyPitch_; d += lanes)
      MulAddDst(products_, state_[d], vector[d], lanes, rows, eachRow);
    ReduceDataBlock<ReduceType::SUM>(blockSums_, products_, int32_t{kFloatsPerRepeat}, rows, 1, 1, 8);
    ReduceDataBlock<ReduceType::SUM>(result, blockSums_, int32_t{kFloatsPerRepeat}, DivideUp(rows, 8), 1, 1, 8);
  }

  __aicore__ inline void LoadKeysAndQueries(const Chunk& chunk) {
    const Rows rows{chunk.tokens, tiling_.dk, tiling_.keyHeads * tiling_.dk, keyPitch_};
    const LocalTensor<half> staged = keyQueue_.AllocTensor<half>();
    LoadRows(staged, gm_.k[chunk.keyOffset], rows);
    LoadRows(staged[chunk.tokens * keyPitch_], gm_.q[chunk.keyOffset], rows);
    Widen(keys_, keyQueue_, staged, 2 * chunk.tokens * keyPitch_);
  }

  __aicore__ inline void Load(const LocalTensor<float>& to, InQueue& queue, const GlobalTensor<half>& from,
                              const Rows& rows) {
    const LocalTensor<half> staged = queue.AllocTensor<half>();
    LoadRows(staged, from, rows);
    Widen(to, queue, staged, rows.count * rows.ubPitch);
  }

  __aicore__ inline void Widen(const LocalTensor<float>& to, InQueue& queue, const LocalTensor<half>& staged,
                               uint32_t count) {
    queue.EnQue(staged);
    LocalTensor<half> arrived = queue.DeQue<half>();
    Cast(to, arrived, RoundMode::CAST_NONE, count);
    queue.FreeTensor(arrived);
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
  LocalTensor<float> state_;
  LocalTensor<float> keys_;  // A chunk's keys, then its queries.
  LocalTensor<float> values_, outputs_;
  LocalTensor<float> products_, blockSums_, recalled_, corrections_;
  InQueue keyQueue_, valueQueue_;
  TQue<TPosition::VECOUT, 1> outQueue_;
};

}  // namespace kernels::gdr
