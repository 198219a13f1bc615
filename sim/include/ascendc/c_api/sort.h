// Sorting and transposing in UB, which both chips have.
#pragma once

#include "ascendc/c_api/sync.h"
#include "ascendc/vector/moving_intrinsics.h"

inline constexpr int32_t ASC_C_API_MRGSORT_ELEMENT_LEN = AscendC::MRG_SORT_ELEMENT_LEN;

ASCSIM_FORWARD_WITH_SYNC_FORM(asc_bitsort, vbitsort)
ASCSIM_FORWARD_WITH_SYNC_FORM(asc_mrgsort4, vmrgsort4)

inline void asc_get_vms4_sr(uint16_t counts[ASC_C_API_MRGSORT_ELEMENT_LEN]) {
  AscendC::GetMrgSortResult(counts[0], counts[1], counts[2], counts[3]);
}

ASCSIM_FORWARD_WITH_SYNC_FORM(asc_transpose, vtranspose)
ASCSIM_FORWARD(asc_set_va_reg, set_va_reg_sb)
ASCSIM_FORWARD_WITH_SYNC_FORM(asc_transto5hd_b8, scatter_vnchwconv_b8)
ASCSIM_FORWARD_WITH_SYNC_FORM(asc_transto5hd_b16, scatter_vnchwconv_b16)
ASCSIM_FORWARD_WITH_SYNC_FORM(asc_transto5hd_b32, scatter_vnchwconv_b32)
