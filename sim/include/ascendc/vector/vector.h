// Vector calls on tensors in UB.
#pragma once

#include "ascendc/vector/arithmetic.h"
#include "ascendc/vector/cast.h"
#include "ascendc/vector/control_register.h"
#include "ascendc/vector/fill.h"
#include "ascendc/vector/reduce.h"
#include "ascendc/vector/scalar_numbers.h"
