// Calls of the scalar unit.
#pragma once

#include "ascendc/scalar_intrinsics.h"
#include "ascendc/vector/scalar_numbers.h"

inline int64_t asc_popc(uint64_t value) { return bcnt1(value); }
inline int64_t asc_zero_bits_cnt(uint64_t value) { return bcnt0(value); }
inline int64_t asc_ffs(uint64_t value) { return sff1(value); }
inline int64_t asc_ffz(uint64_t value) { return sff0(value); }
inline int64_t asc_clz(uint64_t value) { return clz(value); }
inline int64_t asc_sflbits(int64_t value) { return sflbits(value); }
inline uint64_t asc_set_nthbit(uint64_t bits, int64_t index) { return sbitset1(bits, index); }
inline uint64_t asc_clear_nthbit(uint64_t bits, int64_t index) { return sbitset0(bits, index); }

#define ASCSIM_SCALAR_CONVERSION(name, mode)                                     \
  template <class = void>                                                        \
  int32_t name(float value) {                                                    \
    return AscendC::ScalarCast<float, int32_t, AscendC::RoundMode::mode>(value); \
  }
ASCSIM_SCALAR_CONVERSION(asc_float2int32_rn, CAST_RINT)
ASCSIM_SCALAR_CONVERSION(asc_float2int32_rna, CAST_ROUND)
ASCSIM_SCALAR_CONVERSION(asc_float2int32_rd, CAST_FLOOR)
ASCSIM_SCALAR_CONVERSION(asc_float2int32_ru, CAST_CEIL)
#undef ASCSIM_SCALAR_CONVERSION

template <class T>
void asc_store_dev(T* address, AscendC::PrimT<T> value) {
  st_dev(value, address, 0);
}
