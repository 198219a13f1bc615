// The register API of the Ascend 950. docs/registers.md says how it is simulated.
#pragma once

#include "ascendc/reg/arithmetic.h"
#include "ascendc/reg/arrange.h"
#include "ascendc/reg/cast.h"
#include "ascendc/reg/dump.h"
#include "ascendc/reg/load.h"
#include "ascendc/reg/masks.h"
#include "ascendc/reg/older_names.h"
#include "ascendc/reg/reduce.h"
#include "ascendc/reg/store.h"
#include "ascendc/reg/vector_function.h"
