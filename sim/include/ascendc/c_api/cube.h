// Matrix products, and the copies out of L0C.
#pragma once

#include "ascendc/c_api/sync.h"
#include "ascendc/cube/product_intrinsics.h"

ASCSIM_FORWARD_WITH_SYNC_FORM(asc_mmad, mad)
ASCSIM_FORWARD_WITH_SYNC_FORM(asc_mmad_s4, mad_s4)
ASCSIM_FORWARD_WITH_SYNC_FORM(asc_copy_l0c2gm, ascsim::cube::MoveResult<ascsim::Space::Gm>)

inline void asc_enable_hf32() { AscendC::SetHF32Mode(true); }
inline void asc_set_fp32_mode() { AscendC::SetHF32Mode(false); }
inline void asc_enable_hf32_trans(uint32_t tiesToZero) { AscendC::SetHF32TransMode(tiesToZero != 0); }
inline void asc_set_mmad_direction_m() { AscendC::SetMMColumnMajor(); }
inline void asc_set_mmad_direction_n() { AscendC::SetMMRowMajor(); }

inline void asc_set_l0c_copy_prequant(uint64_t parameter) { set_quant_pre(parameter); }

// The two tables are given by their addresses in the Fixpipe buffer, divided by 128.
inline void asc_set_l0c2gm_config(uint64_t reluTable, uint64_t quantTable, bool resetsUnitFlags) {
  set_fpc((reluTable & 0xFF) | (quantTable & 0xFF) << 8 | uint64_t{resetsUnitFlags} << 63);
}
inline uint64_t asc_get_l0c2gm_relu() { return ascsim::ThisCore().cube.resultTables & 0xFF; }
inline uint64_t asc_get_l0c2gm_prequant() { return ascsim::ThisCore().cube.resultTables >> 8 & 0xFF; }
inline uint64_t asc_get_l0c2gm_unitflag() { return ascsim::ThisCore().cube.resultTables >> 63; }

// Only modes that a copy refuses would read these registers.
inline void asc_set_l0c2gm_lrelu_alpha(float /*alpha*/) {}
inline void asc_set_l0c2gm_relu_alpha(uint64_t /*alphas*/) {}
inline void asc_set_l0c2gm_quant_post(uint64_t /*parameter*/) {}

#if ASCSIM_ARCH == 2201

ASCSIM_FORWARD_WITH_SYNC_FORM(asc_copy_l0c2l1, ascsim::cube::MoveResult<ascsim::Space::L1>)
ASCSIM_FORWARD(asc_set_l0c_copy_params, AscendC::SetFixpipeNz2ndFlag)

template <class T>
void asc_mmad_sparse(int32_t* c, const T* a, const T* b, ascsim::Field16 m, ascsim::Field16 k, ascsim::Field16 n,
                     uint8_t unitFlag, bool startsFromBias, bool clears) {
  ascsim::cube::MultiplyPointers<ascsim::cube::Mmad::Kind::Sparse>(c, a, b, m, k, n, unitFlag, false, startsFromBias,
                                                                   clears);
}
ASCSIM_SYNC_FORM(asc_mmad_sparse)

#else

ASCSIM_FORWARD_WITH_SYNC_FORM(asc_mmad_mx, mad_mx)
ASCSIM_FORWARD_WITH_SYNC_FORM(asc_copy_l0c2ub, ascsim::cube::MoveResultToUb)
ASCSIM_FORWARD(asc_set_l0c2gm_nz2nd, AscendC::SetFixpipeNz2ndFlag)

// The shorter of its two forms has no cache mode, and cannot broadcast or turn the result to columns.
template <class T, class U, class... Rest>
void asc_copy_l0c2l1(T* dst, const U* src, ascsim::Field16 n, ascsim::Field16 m, uint32_t dstStride,
                     ascsim::Field16 srcStride, Rest... rest) {
  if constexpr (sizeof...(Rest) == 12) {
    ascsim::cube::MoveResult<ascsim::Space::L1>(dst, src, n, m, dstStride, srcStride, 0, rest...);
  } else {
    ascsim::cube::MoveResult<ascsim::Space::L1>(dst, src, n, m, dstStride, srcStride, rest...);
  }
}
ASCSIM_SYNC_FORM(asc_copy_l0c2l1)

inline void asc_set_l0c2gm_channel_para(uint64_t config) { set_channel_para(config); }
inline void asc_enable_hif8() { set_ctrl(get_ctrl() | ascsim::ctrl::kHiFloat8); }
inline void asc_enable_fp8() { set_ctrl(get_ctrl() & ~ascsim::ctrl::kHiFloat8); }

#endif
