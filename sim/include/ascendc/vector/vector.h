// Vector calls on tensors in UB.
#pragma once

#include "ascendc/vector/arithmetic.h"
#include "ascendc/vector/cast.h"
#include "ascendc/vector/compare.h"
#include "ascendc/vector/control_register.h"
#include "ascendc/vector/fill.h"
#include "ascendc/vector/gather.h"
#include "ascendc/vector/operators.h"
#include "ascendc/vector/rearrange.h"
#include "ascendc/vector/reduce.h"
#include "ascendc/vector/scalar_numbers.h"
#include "ascendc/vector/sort.h"
