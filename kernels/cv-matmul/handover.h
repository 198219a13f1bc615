// What the cube core and the vector cores must agree on: who gets which part of a tile, where, and under which flags.
#pragma once

#include "tile_walk.h"

namespace kernels::matmul {

// Each of these is the first of two ids, one for each buffer.
constexpr uint16_t kResultReady = 0;
constexpr uint16_t kResultFree = 2;
constexpr uint16_t kWeightsReady = 4;
constexpr uint16_t kWeightsFree = 6;

template <class T>
__aicore__ inline LocalTensor<T> InUb(const UbArea& area, uint32_t buffer = 0) {
  return LocalTensor<T>(TPosition::VECCALC, area.offset + buffer * area.bytesEach, area.bytesEach / sizeof(T));
}

// L1 holds two blocks of A and then two of B. Each has its MX scales behind it, at a sixteenth of its size.
__aicore__ inline uint32_t L1Offset(const Tiling& tiling, bool isB, uint32_t buffer) {
  const uint32_t rowsBefore = isB ? 2 * tiling.tileM + buffer * tiling.tileN : buffer * tiling.tileM;
  return rowsBefore * (kL1DepthBytes + kL1DepthBytes / 16);
}

__aicore__ inline uint32_t L1Depth(const Tiling& tiling) { return kL1DepthBytes * 8 / tiling.inputBits; }

__aicore__ inline bool IsForOneAiv(const Tiling& tiling) {
  return tiling.split == Split::OnlyAiv0 || tiling.split == Split::OnlyAiv1;
}

// The hardware splits only into equal halves of whole rows or whole fractals, so the first part is rounded up, and the
// second is short or empty.
__aicore__ inline Tile PartOf(const Tile& tile, const Tiling& tiling, uint32_t aiv) {
  Tile part = tile;
  if (tiling.split == Split::ByM) part.rows = tile.rows.Piece(aiv, DivideUp(tile.rows.count, 2));
  if (tiling.split == Split::ByN) {
    part.columns = tile.columns.Piece(aiv, RoundUp(DivideUp(tile.columns.count, 2), kFractalRows));
  }
  return part;
}

// Of both parts of this tile in UB.
__aicore__ inline uint32_t UbPitch(const Tile& tile, const Tiling& tiling) {
  return RoundUp(PartOf(tile, tiling, 0).columns.count, tiling.pitchUnit);
}

// Where a tile's 32-bit sums wait in GM, on the routes that have them there.
struct SumsInGm {
  uint64_t offset;
  uint32_t pitch;
};

__aicore__ inline SumsInGm LocateSums(const Tile& tile, const Tiling& tiling, uint32_t core, uint32_t buffer) {
  if (tiling.route != Route::Workspace) return {uint64_t{tile.rows.first} * tiling.n + tile.columns.first, tiling.n};
  return {(core * tiling.resultBuffers + buffer) * tiling.tileM * tiling.tileN, tiling.tileN};
}

// One side's end of the result flags. Mode 2 pairs the cube core with both vector cores. Mode 4 pairs it with one, and
// the cube core then names the second one's flags by adding 16.
class ResultFlags {
 public:
  __aicore__ inline explicit ResultFlags(const Tiling& tiling) : isPrivate_(IsForOneAiv(tiling)) {
    if ASCEND_IS_AIC {
      idOffset_ = tiling.split == Split::OnlyAiv1 ? 16 : 0;
    }
  }

  template <pipe_t kPipe>
  __aicore__ inline void Set(uint16_t id) const {
#if __NPU_ARCH__ == 3510
    if (isPrivate_) return CrossCoreSetFlag<4, kPipe>(id + idOffset_);
#endif
    CrossCoreSetFlag<2, kPipe>(id);
  }

  template <pipe_t kPipe>
  __aicore__ inline void Wait(uint16_t id) const {
#if __NPU_ARCH__ == 3510
    if (isPrivate_) return CrossCoreWaitFlag<4, kPipe>(id + idOffset_);
#endif
    CrossCoreWaitFlag<2, kPipe>(id);
  }

 private:
  const bool isPrivate_;
  uint16_t idOffset_ = 0;
};

}  // namespace kernels::matmul
