// The math library of SIMT code.
#pragma once

#include "ascendc/simt/math/constants.h"
#include "ascendc/simt/math/conversions.h"
#include "ascendc/simt/math/float_functions.h"
#include "ascendc/simt/math/half_functions.h"
#include "ascendc/simt/math/integer_functions.h"
#include "ascendc/simt/math/templates.h"
#include "ascendc/simt/math/vector_types.h"
