// The math library of SIMT code.
#pragma once

#include "ascendc/simt/math/vector_types.h"
