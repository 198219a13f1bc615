// What kernels, the vendor's graph engine and NumPy call each element type.
#pragma once

#include "ascendc/type_codes.h"
#include "isa/data_type.h"

namespace ascsim {

struct TypeSpelling {
  const char* kernel;
  const char* code;
  AscendC::DataType number;  // The value of `code`.
  const char* npy;           // A format that NumPy lacks travels as unsigned codes. "" if only raw files can hold it.
};

inline constexpr TypeSpelling kTypeSpellings[kDataTypeCount] = {
    {"bool", "DT_BOOL", AscendC::DT_BOOL, "|b1"},
    {"int4b_t", "DT_INT4", AscendC::DT_INT4, ""},
    {"int8_t", "DT_INT8", AscendC::DT_INT8, "|i1"},
    {"uint8_t", "DT_UINT8", AscendC::DT_UINT8, "|u1"},
    {"int16_t", "DT_INT16", AscendC::DT_INT16, "<i2"},
    {"uint16_t", "DT_UINT16", AscendC::DT_UINT16, "<u2"},
    {"int32_t", "DT_INT32", AscendC::DT_INT32, "<i4"},
    {"uint32_t", "DT_UINT32", AscendC::DT_UINT32, "<u4"},
    {"int64_t", "DT_INT64", AscendC::DT_INT64, "<i8"},
    {"uint64_t", "DT_UINT64", AscendC::DT_UINT64, "<u8"},
    {"fp4x2_e2m1_t", "DT_FLOAT4_E2M1", AscendC::DT_FLOAT4_E2M1, ""},
    {"fp4x2_e1m2_t", "DT_FLOAT4_E1M2", AscendC::DT_FLOAT4_E1M2, ""},
    {"fp8_e4m3fn_t", "DT_FLOAT8_E4M3FN", AscendC::DT_FLOAT8_E4M3FN, "|u1"},
    {"fp8_e5m2_t", "DT_FLOAT8_E5M2", AscendC::DT_FLOAT8_E5M2, "|u1"},
    {"fp8_e8m0_t", "DT_FLOAT8_E8M0", AscendC::DT_FLOAT8_E8M0, "|u1"},
    {"hifloat8_t", "DT_HIFLOAT8", AscendC::DT_HIFLOAT8, "|u1"},
    {"half", "DT_FLOAT16", AscendC::DT_FLOAT16, "<f2"},
    {"bfloat16_t", "DT_BF16", AscendC::DT_BF16, "<u2"},
    {"float", "DT_FLOAT", AscendC::DT_FLOAT, "<f4"},
    {"double", "DT_DOUBLE", AscendC::DT_DOUBLE, "<f8"},
    {"complex32", "DT_COMPLEX32", AscendC::DT_COMPLEX32, ""},
    {"complex64", "DT_COMPLEX64", AscendC::DT_COMPLEX64, "<c8"},
};

constexpr const TypeSpelling& SpellingOf(DataType type) { return kTypeSpellings[Index(type)]; }

}  // namespace ascsim
