// The graph engine's names for element types and layouts.
#pragma once

#include <cstdint>

#include "ascendc/type_codes.h"

namespace ge {

using AscendC::DataType, AscendC::Format;

using AscendC::DT_BF16, AscendC::DT_BOOL, AscendC::DT_COMPLEX32, AscendC::DT_COMPLEX64, AscendC::DT_DOUBLE,
    AscendC::DT_FLOAT, AscendC::DT_FLOAT16, AscendC::DT_FLOAT4_E1M2, AscendC::DT_FLOAT4_E2M1, AscendC::DT_FLOAT8_E4M3FN,
    AscendC::DT_FLOAT8_E5M2, AscendC::DT_FLOAT8_E8M0, AscendC::DT_HIFLOAT8, AscendC::DT_INT16, AscendC::DT_INT32,
    AscendC::DT_INT4, AscendC::DT_INT64, AscendC::DT_INT8, AscendC::DT_UINT1, AscendC::DT_UINT16, AscendC::DT_UINT32,
    AscendC::DT_UINT64, AscendC::DT_UINT8, AscendC::DT_UNDEFINED;

using AscendC::FORMAT_FRACTAL_NZ, AscendC::FORMAT_FRACTAL_Z, AscendC::FORMAT_FRACTAL_Z_3D, AscendC::FORMAT_NC1HWC0,
    AscendC::FORMAT_NCDHW, AscendC::FORMAT_NCHW, AscendC::FORMAT_ND, AscendC::FORMAT_NDC1HWC0, AscendC::FORMAT_NHWC;

}  // namespace ge
