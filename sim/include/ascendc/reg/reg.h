// The register API of the Ascend 950. docs/registers.md says how it is simulated.
#pragma once

#include "ascendc/debug.h"
#include "ascendc/reg/registers.h"
#include "ascsim/runtime.h"
#include "isa/numbers/elementwise.h"

// Once inlined, an API call is a few constants and one call that knows its own line. Otherwise that line would have to
// be looked up for every operation.
#pragma clang attribute push(__attribute__((always_inline)), apply_to = function)
#include "ascendc/reg/arithmetic.h"
#include "ascendc/reg/arrange.h"
#include "ascendc/reg/cast.h"
#include "ascendc/reg/dump.h"
#include "ascendc/reg/intrinsics.h"
#include "ascendc/reg/load.h"
#include "ascendc/reg/masks.h"
#include "ascendc/reg/memory_intrinsics.h"
#include "ascendc/reg/older_names.h"
#include "ascendc/reg/reduce.h"
#include "ascendc/reg/store.h"
#include "ascendc/reg/vector_function.h"
#pragma clang attribute pop
