#pragma once

#include <cstdint>

#include "isa/hardware.h"

namespace ascsim {

enum class DataType : uint8_t {
  Bool,
  I4,
  I8,
  U8,
  I16,
  U16,
  I32,
  U32,
  I64,
  U64,
  F4E2M1,
  F4E1M2,
  F8E4M3,
  F8E5M2,
  F8E8M0,
  HiF8,
  F16,
  Bf16,
  F32,
  F64,
  Complex32,
  Complex64,
};
inline constexpr unsigned kDataTypeCount = Index(DataType::Complex64) + 1;

struct DataTypeInfo {
  const char* name;
  uint8_t bits;
};

inline constexpr DataTypeInfo kDataTypes[kDataTypeCount] = {
    {"bool", 8},     {"int4", 4},     {"int8", 8},       {"uint8", 8},      {"int16", 16},   {"uint16", 16},
    {"int32", 32},   {"uint32", 32},  {"int64", 64},     {"uint64", 64},    {"fp4_e2m1", 4}, {"fp4_e1m2", 4},
    {"fp8_e4m3", 8}, {"fp8_e5m2", 8}, {"fp8_e8m0", 8},   {"hifloat8", 8},   {"half", 16},    {"bfloat16", 16},
    {"float", 32},   {"double", 64},  {"complex32", 32}, {"complex64", 64},
};

constexpr const char* NameOf(DataType type) { return kDataTypes[Index(type)].name; }
constexpr uint32_t BitsOf(DataType type) { return kDataTypes[Index(type)].bits; }
constexpr uint64_t BytesOf(DataType type, uint64_t count = 1) { return (count * BitsOf(type) + 7) / 8; }
constexpr uint32_t LanesInBlock(DataType type) { return kBlockBytes * 8 / BitsOf(type); }

}  // namespace ascsim
