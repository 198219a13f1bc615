// The sequence of tiles that one cube core and its vector cores all walk.
#pragma once

#include "../common/kernel_support.h"
#include "tiling.h"

namespace kernels::matmul {

using namespace AscendC;
using Gm = Buffers<GM_ADDR>;

constexpr uint32_t kFractalRows = 16;

struct Span {
  uint32_t first;
  uint32_t count;

  // Piece `index` of those that are `size` long. It may be short, or empty.
  __aicore__ inline Span Piece(uint32_t index, uint32_t size) const {
    const uint32_t start = Least(index * size, count);
    return {first + start, Least(size, count - start)};
  }
};

struct Tile {
  uint32_t group;
  Span rows;
  Span columns;

  __aicore__ inline bool IsEmpty() const { return rows.count == 0 || columns.count == 0; }
};

class TileWalk {
 public:
  __aicore__ inline TileWalk(const Gm& gm, const Tiling& tiling, uint32_t core)
      : groupEnds_(GlobalAt<uint32_t>(gm.groupEnds)), tiling_(tiling), core_(core) {}

  // Empty at the end.
  __aicore__ inline Tile Next() {
    const uint32_t waveStart = wave_++ * tiling_.cores;
    if (waveStart + tiling_.cores <= tiling_.tiles) return At(waveStart + core_);

    const uint32_t pieces = tiling_.tailPiecesM * tiling_.tailPiecesN;
    if (waveStart + core_ / pieces >= tiling_.tiles) return {};
    const Tile whole = At(waveStart + core_ / pieces);
    const uint32_t rows = RoundUp(DivideUp(whole.rows.count, tiling_.tailPiecesM), kFractalRows);
    const uint32_t columns = RoundUp(DivideUp(whole.columns.count, tiling_.tailPiecesN), kFractalRows);
    return {whole.group, whole.rows.Piece(core_ % tiling_.tailPiecesM, rows),
            whole.columns.Piece(core_ % pieces / tiling_.tailPiecesM, columns)};
  }

 private:
  static constexpr uint32_t kBandTiles = 4;

  // A group's tiles run through bands of four tile rows, column by column, and turn round at the end of each band. So
  // the cores of a wave, and one wave and the next, share their operands in L2.
  __aicore__ inline Tile At(uint32_t index) {
    const uint32_t across = DivideUp(tiling_.n, tiling_.tileN);
    while (index >= groupFirstTile_ + down_ * across) {
      groupFirstTile_ += down_ * across;
      groupRows_.first += groupRows_.count;
      groupRows_.count = groupEnds_.GetValue(groupsRead_++) - groupRows_.first;
      down_ = DivideUp(groupRows_.count, tiling_.tileM);
    }
    const uint32_t band = (index - groupFirstTile_) / (kBandTiles * across);
    const uint32_t inBand = (index - groupFirstTile_) % (kBandTiles * across);
    const uint32_t height = Least(kBandTiles, down_ - band * kBandTiles);
    const uint32_t column = band % 2 == 0 ? inBand / height : across - 1 - inBand / height;
    return {groupsRead_ - 1, groupRows_.Piece(band * kBandTiles + inBand % height, tiling_.tileM),
            Span{0, tiling_.n}.Piece(column, tiling_.tileN)};
  }

  const GlobalTensor<uint32_t> groupEnds_;
  const Tiling& tiling_;
  const uint32_t core_;
  uint32_t wave_ = 0;
  uint32_t groupsRead_ = 0;
  uint32_t groupFirstTile_ = 0;
  uint32_t down_ = 0;
  Span groupRows_{};
};

}  // namespace kernels::matmul
