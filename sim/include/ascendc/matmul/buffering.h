// Chooses steps, depths and double buffers for given base sizes. Host tilings and constant ones share this.
#pragma once

#include <cstdint>

namespace ascsim::matmul {

struct Room {
  int64_t l1, l0A, l0B, l0C;
};

// The bytes of one base block of each operand. They are 0 in L1 for an operand that lies there already.
struct BlockBytes {
  int64_t aInL1, bInL1, aInL0, bInL0;
};

// Both operands get the same step along K: all of it if that fits twice, or else the largest power of two that does.
// Returns false if not even one block of each fits. `kBlocks` is the number of base blocks along K.
template <class Tiling>
constexpr bool ChooseBuffering(Tiling& tiling, const Room& room, const BlockBytes& bytes, int64_t kBlocks) {
  const int64_t both = bytes.aInL1 + bytes.bInL1;
  const int64_t sums = int64_t{tiling.baseM} * tiling.baseN * 4;
  int64_t step = kBlocks;
  if (2 * step * both > room.l1) {
    for (step = 1; 4 * step * both <= room.l1;) step *= 2;
  }
  tiling.stepM = tiling.stepN = 1;
  tiling.stepKa = tiling.stepKb = static_cast<int32_t>(step);
  tiling.depthA1 = tiling.depthB1 = static_cast<int32_t>(2 * step * both <= room.l1 ? 2 * step : step);
  tiling.dbL0A = 2 * bytes.aInL0 <= room.l0A ? 2 : 1;
  tiling.dbL0B = 2 * bytes.bInL0 <= room.l0B ? 2 : 1;
  tiling.dbL0C = 2 * sums <= room.l0C ? 2 : 1;
  return both <= room.l1 && bytes.aInL0 <= room.l0A && bytes.bInL0 <= room.l0B && sums <= room.l0C;
}

// In mxTypePara: scales are loaded as often as their operands.
inline constexpr int32_t kScalesInStep = 0x01010101;

}  // namespace ascsim::matmul
