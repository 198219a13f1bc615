// The kernel's tensors in GM, and the moves of fp16 rows that every variant needs.
#pragma once

#include "../common/kernel_support.h"
#include "tiling.h"

namespace kernels::gdr {

using namespace AscendC;

struct Operands {
  GlobalTensor<half> q, k, v, beta, initialState, out, finalState;
  GlobalTensor<float> g, workspace;
};

// Some tokens of one head, and where their first rows are.
struct Chunk {
  uint32_t pair;  // sequence * Nv + head
  uint32_t tokens;
  uint32_t nextTokens;   // In the chunk after this one.
  uint64_t keyOffset;    // In q and k.
  uint64_t gateOffset;   // In beta and g.
  uint64_t valueOffset;  // In v and out.
  bool isFirst;

  __aicore__ inline bool IsLast() const { return nextTokens == 0; }
};

// The columns of one tile that exist.
struct Columns {
  uint32_t first;
  uint32_t count;
};

__aicore__ inline Columns ColumnsOf(const Tiling& tiling, uint32_t tile) {
  const uint32_t first = tile * tiling.vStep;
  return {first, Least(tiling.vStep, tiling.dv - first)};
}

__aicore__ inline uint64_t StateOffset(const Tiling& tiling, const Chunk& chunk, Columns columns) {
  return (uint64_t{chunk.pair} * tiling.dv + columns.first) * tiling.dk;
}

// Rows of fp16 in GM, and their pitch in UB, which is whole blocks.
struct Rows {
  uint32_t count;
  uint32_t width;
  uint32_t gmPitch;
  uint32_t ubPitch;

  __aicore__ inline bool AreWholeBlocks() const {
    return width % kHalvesPerBlock == 0 && gmPitch % kHalvesPerBlock == 0;
  }
  __aicore__ inline uint16_t Blocks() const { return DivideUp(width, kHalvesPerBlock); }
  __aicore__ inline uint16_t GmGapBlocks() const { return (gmPitch - width) / kHalvesPerBlock; }
  __aicore__ inline uint16_t UbGapBlocks() const { return ubPitch / kHalvesPerBlock - Blocks(); }
};

// Fills the last block of each row with zeros.
__aicore__ inline void LoadRows(const LocalTensor<half>& to, const GlobalTensor<half>& from, const Rows& rows) {
  if (rows.AreWholeBlocks()) {
    DataCopy(to, from, DataCopyParams(rows.count, rows.Blocks(), rows.GmGapBlocks(), rows.UbGapBlocks()));
    return;
  }
  const uint32_t padded = rows.Blocks() * kHalvesPerBlock;
#if __NPU_ARCH__ == 2002
  for (uint32_t row = 0; row < rows.count; ++row) {
    for (uint32_t i = 0; i < padded; ++i) {
      to.SetValue(row * rows.ubPitch + i, i < rows.width ? from.GetValue(row * rows.gmPitch + i) : half(0.0F));
    }
  }
#else
  const uint32_t gapBytes = (rows.gmPitch - rows.width) * sizeof(half);
  DataCopyPad(to, from, DataCopyExtParams(rows.count, rows.width * sizeof(half), gapBytes, rows.UbGapBlocks(), 0),
              DataCopyPadExtParams<half>(true, 0, padded - rows.width, half(0.0F)));
#endif
}

// Never writes past a row. The 310P has no DataCopyPad, and there a tensor with any ragged row leaves wholly through
// the scalar unit: a DMA into a line that is dirty in the scalar cache would be lost.
__aicore__ inline void StoreRows(const GlobalTensor<half>& to, const LocalTensor<half>& from, const Rows& rows,
                                 bool tensorIsRagged) {
  if (!tensorIsRagged) {
    DataCopy(to, from, DataCopyParams(rows.count, rows.Blocks(), rows.UbGapBlocks(), rows.GmGapBlocks()));
    return;
  }
#if __NPU_ARCH__ == 2002
  GlobalTensor<half> target = to;
  for (uint32_t row = 0; row < rows.count; ++row) {
    for (uint32_t i = 0; i < rows.width; ++i) {
      target.SetValue(row * rows.gmPitch + i, from.GetValue(row * rows.ubPitch + i));
    }
  }
#else
  const uint32_t gapBytes = (rows.gmPitch - rows.width) * sizeof(half);
  DataCopyPad(to, from, DataCopyExtParams(rows.count, rows.width * sizeof(half), rows.UbGapBlocks(), gapBytes, 0));
#endif
}

}  // namespace kernels::gdr
