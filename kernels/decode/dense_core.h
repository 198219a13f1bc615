// A core that owns a slice of every matrix, and keeps its own copy of the residual stream x. All cores meet between
// the public steps, except where decode.asc calls two in a row.
#pragma once

#include "attention_core.h"

namespace kernels::decode {

class DenseCore {
 public:
  __aicore__ inline DenseCore(TPipe& pipe, const Buffers<GM_ADDR>& gm, const Techniques& techniques, uint32_t index)
      : gm_(gm),
        techniques_(techniques),
        index_(index),
        cache_(GlobalAt<float>(gm.cache)),
        exchange_(GlobalAt<float>(gm.exchange)),
        vectors_(Reserve<float>(pipe, kLayers * vectors::kSize)),
        x_(Reserve<float>(pipe, kWidth)),
        input_(Reserve<float>(pipe, kHidden)),
        y_(Reserve<float>(pipe, kHiddenSlice)),
        rows_(Reserve<float>(pipe, kHiddenSlice * kWidth)),
        scratch_(Reserve<float>(pipe, kHiddenSlice * kFloatsPerRepeat)),
        moments_(pipe) {
    TBuf<TPosition::VECCALC> weights;
    pipe.InitBuffer(weights, kLayers * matrix::kSize * sizeof(float));
    weights_ = weights.Get<float>();
  }

  __aicore__ inline void Prepare() {
    DataCopy(x_, GlobalAt<float>(gm_.x), kWidth);
    DataCopy(vectors_, GlobalAt<float>(gm_.vectors)[index_ * kLayers * vectors::kSize], kLayers * vectors::kSize);
    if (!techniques_.resident) return;
    ASCSIM_REGION("PreloadWeights");
    Fetch(0, kLayers * matrix::kSize);
  }

  __aicore__ inline void Select(uint32_t step, uint32_t layer) {
    step_ = step;
    layer_ = layer;
  }

  // With an early query, k and v are left for ProjectKeyAndValue.
  __aicore__ inline void Project() {
    ASCSIM_REGION("Project");
    const uint32_t count = techniques_.earlyQuery ? kSlice : 3 * kSlice;
    ProjectNormed(matrix::kQkv, vectors::kQkv, 0, count);
    SYNC(V_MTE3);
    DataCopy(exchange_[exchange::kQuery + index_ * kSlice], y_, kSlice);
    if (!techniques_.earlyQuery) StoreKeyAndValue();
  }

  __aicore__ inline void ProjectKeyAndValue() {
    ASCSIM_REGION("ProjectKeyAndValue");
    ProjectNormed(matrix::kQkv, vectors::kQkv, kSlice, 2 * kSlice);
    SYNC(V_MTE3);
    StoreKeyAndValue();
  }

  __aicore__ inline void ProjectAttention() {
    ASCSIM_REGION("ProjectAttention");
    LoadParts();
    const Floats weights = Request(matrix::kOutput, kSlice * kWidth);
    MergeParts();
    AwaitWeights();
    DotRows(y_, weights, input_, kSlice, kWidth, scratch_);
    SYNC(V_MTE3);
    DataCopy(exchange_[exchange::kAttended + index_ * kSlice], y_, kSlice);
  }

  __aicore__ inline void Expand() {
    ASCSIM_REGION("Expand");
    AddToStream(exchange::kAttended, 1, vectors::kOutputBias);
    ProjectNormed(matrix::kUp, vectors::kUp, 0, kHiddenSlice);
    ApplyGelu(y_, kHiddenSlice, scratch_);
    if (techniques_.fusedFfn) return;
    SYNC(V_MTE3);
    DataCopy(exchange_[exchange::kActivations + index_ * kHiddenSlice], y_, kHiddenSlice);
  }

  __aicore__ inline void Contract() {
    ASCSIM_REGION("Contract");
    const Floats weights = Request(matrix::kDown, kSlice * kHidden);
    if (techniques_.fusedFfn) {
      AwaitWeights();
      WeighRows(rows_, weights, y_, kHiddenSlice, kWidth, scratch_);
      SYNC(V_MTE3);
      DataCopy(exchange_[exchange::kSums + index_ * kWidth], rows_, kWidth);
    } else {
      DataCopy(input_, exchange_[exchange::kActivations], kHidden);
      SYNC(MTE2_V);
      DotRows(y_, weights, input_, kSlice, kHidden, scratch_);
      SYNC(V_MTE3);
      DataCopy(exchange_[exchange::kSums + index_ * kSlice], y_, kSlice);
    }
  }

  __aicore__ inline void EndLayer() {
    ASCSIM_REGION("EndLayer");
    AddToStream(exchange::kSums, techniques_.fusedFfn ? kDenseCores : 1, vectors::kDownBias);
    if (layer_ + 1 < kLayers) return;
    SYNC(V_MTE3);
    DataCopy(GlobalAt<float>(gm_.out)[step_ * kWidth + index_ * kSlice], x_[index_ * kSlice], kSlice);
  }

 private:
  __aicore__ inline Floats Vector(uint32_t offset) const { return vectors_[layer_ * vectors::kSize + offset]; }

  __aicore__ inline void Fetch(uint32_t offset, uint32_t count) {
    DataCopy(weights_[offset], GlobalAt<float>(gm_.matrices)[index_ * kLayers * matrix::kSize + offset], count);
  }

  // Some of this layer's weights, which can be used after AwaitWeights.
  __aicore__ inline Floats Request(uint32_t offset, uint32_t count) {
    if (!techniques_.resident) {
      ASCSIM_REGION("StreamWeights");
      Fetch(layer_ * matrix::kSize + offset, count);
    }
    return weights_[layer_ * matrix::kSize + offset];
  }

  __aicore__ inline void AwaitWeights() {
    if (!techniques_.resident) SYNC(MTE2_V);
  }

  // Outputs `first` to `first + count` of y = LN(x) W + b. Later ones reuse the norm of those from 0.
  __aicore__ inline void ProjectNormed(uint32_t matrixOffset, uint32_t vectorOffset, uint32_t first, uint32_t count) {
    const Floats weights = Request(matrixOffset + first * kWidth, count * kWidth);
    const Floats constants = Vector(vectorOffset);
    const Floats y = y_[first];
    if (first == 0 && techniques_.foldedNorm) {
      Mul(input_, x_, constants[normed::kGamma], kWidth);
      moments_.Begin(x_);
    } else if (first == 0) {
      moments_.Normalise(input_, x_, constants[normed::kGamma], constants[normed::kBeta]);
    }
    AwaitWeights();
    DotRows(y, weights, input_, count, kWidth, scratch_);
    if (techniques_.foldedNorm) {
      if (first == 0) moments_.Finish();
      Axpy(y, constants[normed::kGammaW + first], -moments_.mean, count);
      PipeBarrier<PIPE_V>();
      Muls(y, y, moments_.inverseDeviation, count);
      PipeBarrier<PIPE_V>();
    }
    Add(y, y, constants[normed::kBias + first], count);
    PipeBarrier<PIPE_V>();
  }

  __aicore__ inline void StoreKeyAndValue() {
    const uint32_t column = index_ * kSlice;
    for (uint32_t side = kKeys; side <= kValues; ++side) {
      DataCopy(cache_[CacheOffset(layer_, side, column / kHeadWidth, kHistory + step_) + column % kHeadWidth],
               y_[(1 + side) * kSlice], kSlice);
    }
  }

  // The newest token is one more part, after those of the history.
  __aicore__ inline void LoadParts() {
    constexpr uint32_t kHeadBlocks = kHeadWidth / kFloatsPerBlock;
    const DataCopyParams everyHead(kHeads, kHeadBlocks, (kCachedTokens - 1) * kHeadBlocks, 0);
    const Floats newest = rows_[techniques_.parts * part::kSize];
    DataCopy(rows_, exchange_[exchange::kParts], techniques_.parts * part::kSize);
    DataCopy(input_, exchange_[exchange::kQuery], kWidth);
    DataCopy(input_[kWidth], cache_[CacheOffset(layer_, kKeys, 0, kHistory + step_)], everyHead);
    DataCopy(newest[part::kValues], cache_[CacheOffset(layer_, kValues, 0, kHistory + step_)], everyHead);
    SYNC(MTE2_V);

    Duplicate(newest[part::kSum], 1.0F, kWidth);
    Mul(input_, input_, input_[kWidth], kWidth);
    PipeBarrier<PIPE_V>();
    ReduceRepeat<ReduceType::SUM>(y_, input_, kHeadWidth, kHeads, 1, 1, kHeadBlocks);
    PipeBarrier<PIPE_V>();
    Brcb(scratch_, y_, 1, BrcbRepeatParams(1, kFloatsPerBlock));
    PipeBarrier<PIPE_V>();
    Muls(newest[part::kMaximum], scratch_, kScoreScale, kHeadWidth, kHeads, UnaryRepeatParams(1, 0, kHeadBlocks, 1));
    PipeBarrier<PIPE_V>();
  }

  // Brings the parts to one maximum, and leaves their weighted values over their sums in `input_`.
  __aicore__ inline void MergeParts() {
    constexpr uint32_t kPitch = part::kSize / kFloatsPerBlock;
    const uint32_t parts = techniques_.parts + 1;
    for (uint32_t i = 1; i < parts; ++i) {
      Max(input_, i == 1 ? rows_ : input_, rows_[i * part::kSize], kWidth);
      PipeBarrier<PIPE_V>();
    }
    for (uint32_t at = 0; at < kWidth; at += kFloatsPerRepeat) {
      Sub(rows_[at], rows_[at], input_[at], kFloatsPerRepeat, parts, BinaryRepeatParams(1, 1, 1, kPitch, kPitch, 0));
    }
    PipeBarrier<PIPE_V>();
    for (uint32_t at = 0; at < kWidth; at += kFloatsPerRepeat) {
      Exp(rows_[at], rows_[at], kFloatsPerRepeat, parts, UnaryRepeatParams(1, 1, kPitch, kPitch));
    }
    PipeBarrier<PIPE_V>();
    for (uint32_t at = part::kSum; at < part::kSize; at += kFloatsPerRepeat) {
      Mul(rows_[at], rows_[at], rows_[at % kWidth], kFloatsPerRepeat, parts,
          BinaryRepeatParams(1, 1, 1, kPitch, kPitch, kPitch));
    }
    PipeBarrier<PIPE_V>();
    SumRows(rows_, parts, part::kSize);
    Div(input_, rows_[part::kValues], rows_[part::kSum], kWidth);
    PipeBarrier<PIPE_V>();
  }

  // x += a bias and the rows that the cores have left in the exchange.
  __aicore__ inline void AddToStream(uint32_t offset, uint32_t rows, uint32_t biasOffset) {
    DataCopy(rows_, exchange_[offset], rows * kWidth);
    Add(x_, x_, Vector(biasOffset), kWidth);
    PipeBarrier<PIPE_V>();
    SYNC(MTE2_V);
    SumRows(rows_, rows, kWidth);
    Add(x_, x_, rows_, kWidth);
    PipeBarrier<PIPE_V>();
  }

  const Buffers<GM_ADDR> gm_;
  const Techniques techniques_;
  const uint32_t index_;
  const GlobalTensor<float> cache_;
  const GlobalTensor<float> exchange_;
  const Floats vectors_;
  const Floats x_;
  const Floats input_;
  const Floats y_;
  const Floats rows_;
  const Floats scratch_;
  Moments<kWidth> moments_;
  Floats weights_;
  uint32_t step_ = 0;
  uint32_t layer_ = 0;
};

}  // namespace kernels::decode
