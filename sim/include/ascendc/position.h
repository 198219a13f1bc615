// The logical positions of Ascend C, and the memories behind them.
#pragma once

#include <cstdint>

#include "isa/hardware.h"

namespace AscendC {

enum class TPosition : uint8_t {
  GM,
  A1,
  A2,
  B1,
  B2,
  C1,
  C2,
  CO1,
  CO2,
  VECIN,
  VECOUT,
  VECCALC,
  LCM = VECCALC,
  SPM,
  SHM = SPM,
  TSCM,
  C2PIPE2GM,
  C2PIPE2LOCAL,
  MAX,
};
using QuePosition = TPosition;

enum class Hardware : uint8_t { GM, UB, L1, L0A, L0B, L0C, BIAS, FIXBUF, MAX };

constexpr Hardware GetPhyType(TPosition position) {
  constexpr bool kCoupled = ASCSIM_ARCH == 2002;
  switch (position) {
    case TPosition::GM: return Hardware::GM;
    case TPosition::A1:
    case TPosition::B1:
    case TPosition::SPM:
    case TPosition::TSCM: return Hardware::L1;
    case TPosition::A2: return Hardware::L0A;
    case TPosition::B2: return Hardware::L0B;
    case TPosition::C1: return kCoupled ? Hardware::UB : Hardware::L1;
    case TPosition::C2: return kCoupled ? Hardware::L0C : Hardware::BIAS;
    case TPosition::CO1: return Hardware::L0C;
    case TPosition::CO2: return ASCSIM_ARCH == 2201 ? Hardware::GM : Hardware::UB;
    case TPosition::C2PIPE2GM:
    case TPosition::C2PIPE2LOCAL: return Hardware::FIXBUF;
    default: return Hardware::UB;
  }
}

}  // namespace AscendC

namespace ascsim {

constexpr Space SpaceOf(AscendC::Hardware memory) {
  constexpr Space kSpaces[] = {Space::Gm,  Space::Ub,        Space::L1,        Space::L0A, Space::L0B,
                               Space::L0C, Space::BiasTable, Space::FixBuffer, Space::Gm};
  return kSpaces[Index(memory)];
}

// Four bits for each position, so that a position known only at run time costs a shift.
inline constexpr uint64_t kSpacesOfPositions = [] {
  uint64_t packed = 0;
  for (unsigned position = 0; position < Index(AscendC::TPosition::MAX); ++position) {
    packed |= uint64_t{Index(SpaceOf(GetPhyType(static_cast<AscendC::TPosition>(position))))} << 4 * position;
  }
  return packed;
}();

constexpr Space SpaceOf(AscendC::TPosition position) {
  return static_cast<Space>(kSpacesOfPositions >> 4 * (Index(position) % 16) & 0xF);
}

}  // namespace ascsim
