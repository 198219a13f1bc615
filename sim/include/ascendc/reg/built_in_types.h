// The register types and mode constants that the vendor's compiler builds in. Its intrinsics and the C API use them.
#pragma once

#include <type_traits>

#include "ascendc/reg/cast.h"
#include "ascendc/reg/load.h"
#include "ascendc/reg/store.h"
#include "ascendc/reg/vector_function.h"

namespace ascsim::reg {

template <class T>
using Vector = api::RegTensor<T>;

// A mode as an argument. Its type carries the value, so that a call can pass it on as a template argument.
template <auto kValue>
struct Option {};

// The value among `Options` that has the type of the default.
template <auto kDefault, class... Options>
inline constexpr auto kChosen = kDefault;
template <auto kDefault, auto kFirst, class... Others>
inline constexpr auto kChosen<kDefault, Option<kFirst>, Others...> = [] {
  if constexpr (std::is_same_v<decltype(kDefault), decltype(kFirst)>) {
    return kFirst;
  } else {
    return kChosen<kDefault, Others...>;
  }
}();

template <class... Options>
inline constexpr MaskMergeMode kMergeOf = kChosen<MaskMergeMode::ZEROING, Options...>;

template <api::RoundMode kRounding, api::SatMode kSaturation, RegLayout kLayout,
          MaskMergeMode kMerge = MaskMergeMode::ZEROING>
inline constexpr api::CastTrait kCastTrait = {kLayout, kSaturation, kMerge, kRounding};

template <api::MemType kBefore, api::MemType kAfter>
struct Fence {};

}  // namespace ascsim::reg

using vector_bool = AscendC::Reg::MaskReg;
using vector_align = AscendC::Reg::UnalignReg;
using vector_address = AscendC::Reg::AddrReg;
using vector_s8 = ascsim::reg::Vector<int8_t>;
using vector_u8 = ascsim::reg::Vector<uint8_t>;
using vector_s16 = ascsim::reg::Vector<int16_t>;
using vector_u16 = ascsim::reg::Vector<uint16_t>;
using vector_s32 = ascsim::reg::Vector<int32_t>;
using vector_u32 = ascsim::reg::Vector<uint32_t>;
using vector_s64 = ascsim::reg::Vector<int64_t>;
using vector_u64 = ascsim::reg::Vector<uint64_t>;
using vector_f16 = ascsim::reg::Vector<half>;
using vector_bf16 = ascsim::reg::Vector<bfloat16_t>;
using vector_f32 = ascsim::reg::Vector<float>;
using vector_hif8 = ascsim::reg::Vector<hifloat8_t>;
using vector_f8e4m3 = ascsim::reg::Vector<fp8_e4m3fn_t>;
using vector_f8e5m2 = ascsim::reg::Vector<fp8_e5m2_t>;
using vector_f8e8m0 = ascsim::reg::Vector<fp8_e8m0_t>;
using vector_f4e2m1x2 = ascsim::reg::Vector<fp4x2_e2m1_t>;
using vector_f4e1m2x2 = ascsim::reg::Vector<fp4x2_e1m2_t>;
using vector_s4x2 = ascsim::reg::Vector<int4x2_t>;

namespace ascsim::reg::api {

template <class Element>
struct TypeGet {
  using T = Vector<Element>;
};

}  // namespace ascsim::reg::api

#define ASCSIM_OPTION(name, value) inline constexpr ::ascsim::reg::Option<::AscendC::Reg::value> name = {};
ASCSIM_OPTION(MODE_ZEROING, MaskMergeMode::ZEROING)
ASCSIM_OPTION(MODE_MERGING, MaskMergeMode::MERGING)
ASCSIM_OPTION(MODE_UNKNOWN, MaskMergeMode::ZEROING)
ASCSIM_OPTION(POST_UPDATE, PostLiteral::POST_MODE_UPDATE)
ASCSIM_OPTION(PAT_ALL, MaskPattern::ALL)
ASCSIM_OPTION(PAT_VL1, MaskPattern::VL1)
ASCSIM_OPTION(PAT_VL2, MaskPattern::VL2)
ASCSIM_OPTION(PAT_VL3, MaskPattern::VL3)
ASCSIM_OPTION(PAT_VL4, MaskPattern::VL4)
ASCSIM_OPTION(PAT_VL8, MaskPattern::VL8)
ASCSIM_OPTION(PAT_VL16, MaskPattern::VL16)
ASCSIM_OPTION(PAT_VL32, MaskPattern::VL32)
ASCSIM_OPTION(PAT_VL64, MaskPattern::VL64)
ASCSIM_OPTION(PAT_VL128, MaskPattern::VL128)
ASCSIM_OPTION(PAT_M3, MaskPattern::M3)
ASCSIM_OPTION(PAT_M4, MaskPattern::M4)
ASCSIM_OPTION(PAT_H, MaskPattern::H)
ASCSIM_OPTION(PAT_Q, MaskPattern::Q)
ASCSIM_OPTION(PAT_ALLF, MaskPattern::ALLF)
ASCSIM_OPTION(ROUND_R, RoundMode::CAST_RINT)
ASCSIM_OPTION(ROUND_A, RoundMode::CAST_ROUND)
ASCSIM_OPTION(ROUND_F, RoundMode::CAST_FLOOR)
ASCSIM_OPTION(ROUND_C, RoundMode::CAST_CEIL)
ASCSIM_OPTION(ROUND_Z, RoundMode::CAST_TRUNC)
ASCSIM_OPTION(ROUND_O, RoundMode::CAST_ODD)
ASCSIM_OPTION(ROUND_H, RoundMode::CAST_HYBRID)
ASCSIM_OPTION(RS_DISABLE, SatMode::NO_SAT)
ASCSIM_OPTION(RS_ENABLE, SatMode::SAT)
ASCSIM_OPTION(PART_EVEN, RegLayout::ZERO)
ASCSIM_OPTION(PART_ODD, RegLayout::ONE)
ASCSIM_OPTION(PART_P0, RegLayout::ZERO)
ASCSIM_OPTION(PART_P1, RegLayout::ONE)
ASCSIM_OPTION(PART_P2, RegLayout::TWO)
ASCSIM_OPTION(PART_P3, RegLayout::THREE)
ASCSIM_OPTION(POS_LOWEST, HighLowPart::LOWEST)
ASCSIM_OPTION(POS_HIGHEST, HighLowPart::HIGHEST)
ASCSIM_OPTION(LOWER, HighLowPart::LOWEST)
ASCSIM_OPTION(HIGHER, HighLowPart::HIGHEST)
ASCSIM_OPTION(INC_ORDER, IndexOrder::INCREASE_ORDER)
ASCSIM_OPTION(DEC_ORDER, IndexOrder::DECREASE_ORDER)
ASCSIM_OPTION(MODE_NO_STORED, GatherMaskMode::NO_STORE_REG)
ASCSIM_OPTION(MODE_STORED, GatherMaskMode::STORE_REG)
ASCSIM_OPTION(NORM, LoadDist::DIST_NORM)
ASCSIM_OPTION(BRC_B8, LoadDist::DIST_BRC_B8)
ASCSIM_OPTION(BRC_B16, LoadDist::DIST_BRC_B16)
ASCSIM_OPTION(BRC_B32, LoadDist::DIST_BRC_B32)
ASCSIM_OPTION(US_B8, LoadDist::DIST_US_B8)
ASCSIM_OPTION(US_B16, LoadDist::DIST_US_B16)
ASCSIM_OPTION(DS_B8, LoadDist::DIST_DS_B8)
ASCSIM_OPTION(DS_B16, LoadDist::DIST_DS_B16)
ASCSIM_OPTION(UNPK_B8, LoadDist::DIST_UNPACK_B8)
ASCSIM_OPTION(UNPK_B16, LoadDist::DIST_UNPACK_B16)
ASCSIM_OPTION(UNPK_B32, LoadDist::DIST_UNPACK_B32)
ASCSIM_OPTION(UNPK4_B8, LoadDist::DIST_UNPACK4_B8)
ASCSIM_OPTION(E2B_B16, LoadDist::DIST_E2B_B16)
ASCSIM_OPTION(E2B_B32, LoadDist::DIST_E2B_B32)
ASCSIM_OPTION(DINTLV_B8, LoadDist::DIST_DINTLV_B8)
ASCSIM_OPTION(DINTLV_B16, LoadDist::DIST_DINTLV_B16)
ASCSIM_OPTION(DINTLV_B32, LoadDist::DIST_DINTLV_B32)
ASCSIM_OPTION(BRC_BLK, LoadDist::DIST_BLK)
ASCSIM_OPTION(NORM_B8, StoreDist::DIST_NORM_B8)
ASCSIM_OPTION(NORM_B16, StoreDist::DIST_NORM_B16)
ASCSIM_OPTION(NORM_B32, StoreDist::DIST_NORM_B32)
ASCSIM_OPTION(ONEPT_B8, StoreDist::DIST_FIRST_ELEMENT_B8)
ASCSIM_OPTION(ONEPT_B16, StoreDist::DIST_FIRST_ELEMENT_B16)
ASCSIM_OPTION(ONEPT_B32, StoreDist::DIST_FIRST_ELEMENT_B32)
ASCSIM_OPTION(PK_B16, StoreDist::DIST_PACK_B16)
ASCSIM_OPTION(PK_B32, StoreDist::DIST_PACK_B32)
ASCSIM_OPTION(PK_B64, StoreDist::DIST_PACK_B64)
ASCSIM_OPTION(PK4_B32, StoreDist::DIST_PACK4_B32)
ASCSIM_OPTION(INTLV_B8, StoreDist::DIST_INTLV_B8)
ASCSIM_OPTION(INTLV_B16, StoreDist::DIST_INTLV_B16)
ASCSIM_OPTION(INTLV_B32, StoreDist::DIST_INTLV_B32)
#undef ASCSIM_OPTION

#define ASCSIM_FENCE(name, before, after) \
  inline constexpr ::ascsim::reg::Fence<::AscendC::Reg::MemType::before, ::AscendC::Reg::MemType::after> name = {};
ASCSIM_FENCE(VV_ALL, VEC_ALL, VEC_ALL)
ASCSIM_FENCE(VST_VLD, VEC_STORE, VEC_LOAD)
ASCSIM_FENCE(VLD_VST, VEC_LOAD, VEC_STORE)
ASCSIM_FENCE(VST_VST, VEC_STORE, VEC_STORE)
ASCSIM_FENCE(VS_ALL, VEC_ALL, SCALAR_ALL)
ASCSIM_FENCE(VST_LD, VEC_STORE, SCALAR_LOAD)
ASCSIM_FENCE(VLD_ST, VEC_LOAD, SCALAR_STORE)
ASCSIM_FENCE(VST_ST, VEC_STORE, SCALAR_STORE)
ASCSIM_FENCE(SV_ALL, SCALAR_ALL, VEC_ALL)
ASCSIM_FENCE(ST_VLD, SCALAR_STORE, VEC_LOAD)
ASCSIM_FENCE(LD_VST, SCALAR_LOAD, VEC_STORE)
ASCSIM_FENCE(ST_VST, SCALAR_STORE, VEC_STORE)
#undef ASCSIM_FENCE
