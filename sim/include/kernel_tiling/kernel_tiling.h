// The tiling structs that host code fills and kernels read.
#pragma once

#include "ascendc/library/tiling_structs.h"
#include "ascendc/matmul/cube_tiling.h"
