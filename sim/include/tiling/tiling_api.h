// The host's helpers for the high-level calls: temporary sizes and tilings.
#pragma once

// Host code relies on the vendor's header to include this.
#include <iostream>

#include "ascendc/matmul/host_tiling.h"
#include "kernel_tiling/kernel_tiling.h"
#include "register/tilingdata_base.h"
#include "securec.h"
#include "tiling/library_tilings.h"
#include "tiling/platform/platform_ascendc.h"
#include "tiling/temporary_sizes.h"
