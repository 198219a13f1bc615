// The high-level calls other than Matmul.
#pragma once

#include "ascendc/library/communication.h"
#include "ascendc/library/math.h"
#include "ascendc/library/math_950.h"
#include "ascendc/library/normalization.h"
#include "ascendc/library/quantization.h"
#include "ascendc/library/ranking.h"
#include "ascendc/library/rearrange.h"
#include "ascendc/library/reduce.h"
#include "ascendc/library/softmax.h"
