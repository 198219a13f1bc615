// The Ascend C API, as kernels include it.
#pragma once

#include "ascendc/tensor.h"
