// The C API. Its calls lower to the same instructions as the C++ API's; docs/c-api.md says what is particular to them.
#pragma once

#if ASCSIM_ARCH == 2002
#error "the 310P has no C API: choose the 910B or the 950"
#endif

#include "ascendc/c_api/copy.h"
#include "ascendc/c_api/cube.h"
#include "ascendc/c_api/cube_load.h"
#include "ascendc/c_api/scalar.h"
#include "ascendc/c_api/sort.h"
#include "ascendc/c_api/sync.h"
#include "ascendc/c_api/system.h"

#if ASCSIM_ARCH == 2201
#include "ascendc/c_api/vector.h"
#include "ascendc/c_api/vector_convert.h"
#else
#include "ascendc/reg/reg.h"
// As in the register API, and for the same reason.
#pragma clang attribute push(__attribute__((always_inline)), apply_to = function)
#include "ascendc/c_api/reg_compute.h"
#include "ascendc/c_api/reg_convert.h"
#include "ascendc/c_api/reg_memory.h"
#pragma clang attribute pop
#endif
