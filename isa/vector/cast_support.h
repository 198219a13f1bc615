#pragma once

#include "isa/plan.h"
#include "isa/vector/cast.h"

namespace ascsim {

// Reports a pair of types, or a rounding mode, for which the chip has no instruction.
bool RequireCast(Plan& plan, const VectorCast& cast);

}  // namespace ascsim
