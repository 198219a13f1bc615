// The tiles that the cube works in. An operand fractal is 16 rows of 32 B; a result fractal is 16 x 16 sums.
#pragma once

#include <cstdint>

#include "isa/data_type.h"

namespace ascsim::cube {

inline constexpr uint32_t kFractalRows = 16;
inline constexpr uint32_t kFractalBytes = kFractalRows * kBlockBytes;
inline constexpr uint32_t kResultColumns = 16;
inline constexpr uint32_t kResultFractal = kFractalRows * kResultColumns;  // In elements.

// C0 in the vendor's documents.
constexpr uint32_t FractalColumns(DataType type) { return LanesInBlock(type); }

// MX scales and sparse indices lie in buffers of their own, at a fixed fraction of their operand's offset.
inline constexpr uint32_t kOperandBytesPerScale = 16;
constexpr Operand ScalesOf(Operand operand) {
  const Space space = SpaceOf(operand.address) == Space::L0A ? Space::ScaleA : Space::ScaleB;
  return {LocalAddress(space, OffsetOf(operand.address) / kOperandBytesPerScale)};
}
constexpr Operand SparseIndicesOf(Operand b) { return {LocalAddress(Space::ScaleB, OffsetOf(b.address) / 4)}; }

// The same place in the UB of a cube core's second vector core.
constexpr Operand InSecondUb(Operand operand) {
  constexpr Address kDistance = LocalAddress(Space::SecondUb, 0) - LocalAddress(Space::Ub, 0);
  return {operand.address + kDistance, operand.limit + (operand.limit == Operand::kUnbounded ? 0 : kDistance)};
}

}  // namespace ascsim::cube
