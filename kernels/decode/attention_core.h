// A core that owns one part of one head's history. The last part also takes the tokens that are generated.
#pragma once

#include "rows.h"

namespace kernels::decode {

constexpr float kScoreScale = 0.17677669529F;  // 1 / sqrt(kHeadWidth)

class AttentionCore {
 public:
  __aicore__ inline AttentionCore(TPipe& pipe, const Buffers<GM_ADDR>& gm, const Techniques& techniques, uint32_t index)
      : cache_(GlobalAt<float>(gm.cache)),
        exchange_(GlobalAt<float>(gm.exchange)),
        resident_(techniques.resident),
        head_(index % kHeads),
        part_(index / kHeads),
        grows_(part_ + 1 == techniques.parts),
        first_(part_ * kCachedTokens / techniques.parts),
        tokens_((grows_ ? kHistory : (part_ + 1) * kCachedTokens / techniques.parts) - first_),
        query_(Reserve<float>(pipe, kHeadWidth)),
        scores_(Reserve<float>(pipe, kCachedTokens)),
        result_(Reserve<float>(pipe, (2 + kCachedTokens) * kHeadWidth)),
        scratch_(Reserve<float>(pipe, kCachedTokens * kHeadWidth)) {
    TBuf<TPosition::VECCALC> history;
    pipe.InitBuffer(history, kLayers * 2 * kCachedTokens * kHeadWidth * sizeof(float));
    history_ = history.Get<float>();
  }

  __aicore__ inline void Prepare() {
    Duplicate(scores_, 0.0F, kCachedTokens);
    if (!resident_) return;
    ASCSIM_REGION("PreloadHistory");
    for (uint32_t layer = 0; layer < kLayers; ++layer) Fetch(layer, 0, tokens_);
  }

  __aicore__ inline void Attend(uint32_t step, uint32_t layer) {
    ASCSIM_REGION("Attend");
    const uint32_t tokens = tokens_ + (grows_ ? step : 0);
    DataCopy(query_, exchange_[exchange::kQuery + head_ * kHeadWidth], kHeadWidth);
    if (!resident_) {
      ASCSIM_REGION("StreamHistory");
      Fetch(layer, 0, tokens);
    } else if (tokens > tokens_) {
      ASCSIM_REGION("AppendToken");
      Fetch(layer, tokens - 1, 1);
    }
    SYNC(MTE2_V);

    DotRows(scores_, History(layer, kKeys), query_, tokens, kHeadWidth, scratch_);
    const Exponentials exponentials = Exponentiate(scores_, tokens, kScoreScale, scratch_);
    Duplicate(result_, exponentials.maximum, kHeadWidth);
    Duplicate(result_[kHeadWidth], exponentials.sum, kHeadWidth);
    WeighRows(result_[2 * kHeadWidth], History(layer, kValues), scores_, tokens, kHeadWidth, scratch_);

    SYNC(V_MTE3);
    DataCopy(exchange_[exchange::kParts + part_ * part::kSize + head_ * kHeadWidth], result_,
             DataCopyParams(3, kHeadWidth / kFloatsPerBlock, 0, (kWidth - kHeadWidth) / kFloatsPerBlock));
  }

 private:
  __aicore__ inline Floats History(uint32_t layer, uint32_t side) const {
    return history_[(layer * 2 + side) * kCachedTokens * kHeadWidth];
  }

  __aicore__ inline void Fetch(uint32_t layer, uint32_t token, uint32_t count) {
    for (uint32_t side = kKeys; side <= kValues; ++side) {
      DataCopy(History(layer, side)[token * kHeadWidth], cache_[CacheOffset(layer, side, head_, first_ + token)],
               count * kHeadWidth);
    }
  }

  const GlobalTensor<float> cache_;
  const GlobalTensor<float> exchange_;
  const bool resident_;
  const uint32_t head_;
  const uint32_t part_;
  const bool grows_;
  const uint32_t first_;
  const uint32_t tokens_;  // Before the first step.
  const Floats query_;
  const Floats scores_;
  const Floats result_;
  const Floats scratch_;
  Floats history_;
};

}  // namespace kernels::decode
