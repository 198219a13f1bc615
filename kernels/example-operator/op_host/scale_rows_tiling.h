// The tiling struct, declared as an operator's host code does. The kernel does not include this file.
#pragma once

#include "register/tilingdata_base.h"

namespace optiling {

constexpr uint32_t kMostCores = 64;

BEGIN_TILING_DATA_DEF(ScaleRowsTiling)
TILING_DATA_FIELD_DEF(uint32_t, columns);
TILING_DATA_FIELD_DEF(float, scale);
// Block b takes the rows from firstRow[b] up to firstRow[b + 1].
TILING_DATA_FIELD_DEF_ARR(uint32_t, kMostCores + 1, firstRow);
END_TILING_DATA_DEF

REGISTER_TILING_DATA_CLASS(ScaleRows, ScaleRowsTiling)

}  // namespace optiling
