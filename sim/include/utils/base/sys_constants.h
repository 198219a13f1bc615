// The sizes of the local memories, by the C API's names.
#pragma once

#include <cstdint>

#include "ascendc/constants.h"
#include "ascendc/position.h"
#include "ascendc/system.h"

// The 910B's runtime keeps the end of UB and of L1.
inline constexpr uint64_t ASC_UB_SIZE = AscendC::TOTAL_UB_SIZE - (ASCSIM_ARCH == 2201 ? 256 : 0);
inline constexpr uint64_t ASC_L1_SIZE = AscendC::TOTAL_L1_SIZE - (ASCSIM_ARCH == 2201 ? 256 : 0);
inline constexpr uint64_t ASC_L0A_SIZE = AscendC::TOTAL_L0A_SIZE;
inline constexpr uint64_t ASC_L0B_SIZE = AscendC::TOTAL_L0B_SIZE;
inline constexpr uint64_t ASC_L0C_SIZE = AscendC::TOTAL_L0C_SIZE;
inline constexpr uint64_t ASC_BT_SIZE = ASCSIM_ARCH == 3510 ? 4096 : ASCSIM_ARCH == 2201 ? 1024 : 0;

#define ASC_IS_AIC ASCEND_IS_AIC
#define ASC_IS_AIV ASCEND_IS_AIV
