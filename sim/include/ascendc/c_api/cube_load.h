// Loads into L1, L0A, L0B and the cube's tables.
#pragma once

#include "ascendc/c_api/copy.h"
#include "ascendc/cube/intrinsics.h"
#include "ascendc/cube/load_image.h"

union asc_fill_value_config {
  uint64_t config = 0;
  struct {
    uint64_t repeat : 15, : 1;
    uint64_t blk_num : 15, : 1;
    uint64_t dst_gap : 15;
  };
};

union asc_load3d_v2_config {
  uint64_t config = 1 << 16;
  struct {
    uint64_t rpt_stride : 16;
    uint64_t rpt_time : 8;
    uint64_t rpt_mode : 1;
  };
};

union asc_l13d_fmatrix_config {
  uint64_t config = 0;
  struct {
    uint16_t l1_height, l1_width;
    uint8_t padding_left_size, padding_right_size, padding_top_size, padding_bottom_size;
  };
};

inline constexpr asc_fill_value_config ASC_FILL_VALUE_DEFAULT_CFG = {};
inline constexpr asc_load3d_v2_config ASC_DEFAULT_LOAD3D_V2_CONFIG = {};
inline constexpr asc_l13d_fmatrix_config ASC_DEFAULT_L13D_FMATRIX_CONFIG = {};

namespace ascsim::cube {

template <Space kSpace, class Value>
void FillAs(void* dst, Value value, const asc_fill_value_config& blocks) {
  FillBlocks<kSpace>(dst, blocks.config, value);
}

inline FeatureMap FeatureMapOf(const asc_l13d_fmatrix_config& map) {
  return {map.l1_height,          map.l1_width,         map.padding_left_size,
          map.padding_right_size, map.padding_top_size, map.padding_bottom_size};
}

// The forms differ in the number of their parameters, of which a 3D load has most.
template <Space kTo, bool kTransposes = false, class... Arguments>
void LoadOperand(Arguments... arguments) {
  if constexpr (sizeof...(Arguments) > 8) {
    LoadWindows<kTo>(arguments...);
  } else if constexpr (ASCSIM_ARCH == 3510) {
    LoadPart<kTo>(arguments..., kTransposes);
  } else {
    LoadLine<Space::L1, kTo>(arguments...);
  }
}

inline void LoadTableBytes(Operand dst, const void* src, uint32_t bytes) {
  IssueOnCube(LoadTable{dst, OperandIn<Space::L1>(src), DataType::U8, DataType::U8, 1, bytes, 0, 0, true});
}

}  // namespace ascsim::cube

ASCSIM_FORWARD_WITH_SYNC_FORM(asc_fill_l1, ascsim::cube::FillAs<ascsim::Space::L1>)
ASCSIM_FORWARD_WITH_SYNC_FORM(asc_copy_l12l0a, ascsim::cube::LoadOperand<ascsim::Space::L0A>)
ASCSIM_FORWARD_WITH_SYNC_FORM(asc_copy_l12l0b, ascsim::cube::LoadOperand<ascsim::Space::L0B>)

inline void asc_set_l13d_rpt(const asc_load3d_v2_config& repeats) { set_l3d_rpt(repeats.config); }
inline void asc_set_l13d_fmatrix(const asc_l13d_fmatrix_config& map) {
  ascsim::ThisCore().cube.featureMaps[0] = ascsim::cube::FeatureMapOf(map);
}
inline void asc_set_l13d_fmatrix_b(const asc_l13d_fmatrix_config& map) {
  ascsim::ThisCore().cube.featureMaps[1] = ascsim::cube::FeatureMapOf(map);
}
ASCSIM_FORWARD(asc_set_l13d_padding, set_padding)

inline void asc_copy_l12bt(uint64_t dst, const void* src, uint32_t bytes) {
  ascsim::cube::LoadTableBytes({ascsim::LocalAddress(ascsim::Space::BiasTable, dst)}, src, bytes);
}
template <class T, class... Rest>
void asc_copy_l12bt(uint64_t dst, const T* src, uint16_t widens, ascsim::Field16 count, Rest... rest) {
  copy_cbuf_to_bt(dst, src, widens, count, rest...);
}
ASCSIM_SYNC_FORM(asc_copy_l12bt)

inline void asc_copy_l12fb(void* dst, const void* src, uint32_t bytes) {
  ascsim::cube::LoadTableBytes(ascsim::OperandIn<ascsim::Space::FixBuffer>(dst), src, bytes);
}
template <class... Gaps>
void asc_copy_l12fb(void* dst, const void* src, ascsim::Field16 count, ascsim::Field16 length, Gaps... gaps) {
  copy_cbuf_to_fbuf(dst, src, count, length, gaps...);
}
ASCSIM_SYNC_FORM(asc_copy_l12fb)

#if ASCSIM_ARCH == 2201

ASCSIM_FORWARD_WITH_SYNC_FORM(asc_fill_l0a, ascsim::cube::FillAs<ascsim::Space::L0A>)
ASCSIM_FORWARD_WITH_SYNC_FORM(asc_fill_l0b, ascsim::cube::FillAs<ascsim::Space::L0B>)
ASCSIM_FORWARD_WITH_SYNC_FORM(asc_copy_gm2l0a, ascsim::cube::LoadLine<ascsim::Space::Gm, ascsim::Space::L0A>)
ASCSIM_FORWARD_WITH_SYNC_FORM(asc_copy_gm2l0b, ascsim::cube::LoadLine<ascsim::Space::Gm, ascsim::Space::L0B>)
ASCSIM_FORWARD_WITH_SYNC_FORM(asc_copy_gm2l1_nd2nz, ascsim::cube::LoadRowsAsNz)
ASCSIM_FORWARD_WITH_SYNC_FORM(asc_copy_l12l0a_trans, load_cbuf_to_ca_transpose)
ASCSIM_FORWARD_WITH_SYNC_FORM(asc_copy_l12l0b_trans, load_cbuf_to_cb_transpose)
ASCSIM_FORWARD_WITH_SYNC_FORM(asc_copy_l12gm, ascsim::CopyBursts<ascsim::Space::L1, ascsim::Space::Gm>)

// With four numbers, pointers without a type mean bursts, and pointers with one mean fractals.
template <class T, class U, class... Extent>
void asc_copy_gm2l1(T* dst, const U* src, Extent... extent) {
  if constexpr (sizeof...(Extent) == 1 || std::is_void_v<T> || std::is_void_v<U>) {
    ascsim::CopyBursts<ascsim::Space::Gm, ascsim::Space::L1>(dst, src, extent...);
  } else {
    load_gm_to_cbuf(dst, src, extent..., 0);
  }
}

template <class T>
void asc_copy_l12l0b_sparse(T* dst, const T* src, const T* indices, ascsim::Field16 first, ascsim::Field8 repeats) {
  using ascsim::OperandIn, ascsim::Space;
  ascsim::IssueOnCube(ascsim::cube::LoadSparse{OperandIn<Space::L0B>(dst), OperandIn<Space::L1>(src),
                                               OperandIn<Space::L1>(indices), first, repeats, false});
}
ASCSIM_SYNC_FORM(asc_copy_l12l0b_sparse)

template <class T, class... Sizes>
void asc_load_image_to_cbuf(T* dst, Sizes... sizes) {
  AscendC::LoadImageToLocal(ascsim::TensorAt<AscendC::TPosition::A1>(dst), {sizes...});
}
ASCSIM_SYNC_FORM(asc_load_image_to_cbuf)

inline void asc_set_l13d_size(uint64_t bytes) { set_l1_3d_size(bytes); }

ASCSIM_NOT_SIMULATED(asc_copy_l12l0c, "take the bias through asc_copy_l12bt")
ASCSIM_SYNC_FORM(asc_copy_l12l0c)

#define ASCSIM_CHANNEL_COPY(mode)                                             \
  ASCSIM_NOT_SIMULATED(asc_copy_gm2l1_pad##mode, "it pads or trims channels") \
  ASCSIM_SYNC_FORM(asc_copy_gm2l1_pad##mode)
ASCSIM_CHANNEL_COPY(1)
ASCSIM_CHANNEL_COPY(2)
ASCSIM_CHANNEL_COPY(3)
ASCSIM_CHANNEL_COPY(4)
ASCSIM_CHANNEL_COPY(5)
ASCSIM_CHANNEL_COPY(6)
ASCSIM_CHANNEL_COPY(7)
ASCSIM_CHANNEL_COPY(8)
#undef ASCSIM_CHANNEL_COPY

#else

ASCSIM_FORWARD_WITH_SYNC_FORM(asc_copy_gm2l1_align, ascsim::PitchedCopy<ascsim::Space::Gm, ascsim::Space::L1>)
ASCSIM_FORWARD_WITH_SYNC_FORM(asc_copy_gm2l1_nd2nz, ascsim::cube::LoadAsNz<false>)
ASCSIM_FORWARD_WITH_SYNC_FORM(asc_copy_gm2l1_dn2nz, ascsim::cube::LoadAsNz<true>)
ASCSIM_FORWARD_WITH_SYNC_FORM(asc_copy_l12l0a_transpose, ascsim::cube::LoadOperand<ascsim::Space::L0A, true>)
ASCSIM_FORWARD_WITH_SYNC_FORM(asc_copy_l12l0b_transpose, ascsim::cube::LoadOperand<ascsim::Space::L0B, true>)
ASCSIM_FORWARD_WITH_SYNC_FORM(asc_copy_l12l0a_mx, load_cbuf_to_ca_mx)
ASCSIM_FORWARD_WITH_SYNC_FORM(asc_copy_l12l0b_mx, load_cbuf_to_cb_mx)
ASCSIM_FORWARD_WITH_SYNC_FORM(asc_copy_l12ub, copy_cbuf_to_ubuf)

inline void asc_set_gm2l1_nz_para(uint64_t layout) { set_mte2_nz_para(layout); }

// The length and the strides are in blocks.
inline void asc_copy_gm2l1(void* dst, const void* src, uint32_t count, uint32_t length, uint8_t padMode,
                           int64_t srcStride, uint32_t dstStride) {
  using ascsim::kBlockBytes, ascsim::OperandIn, ascsim::Space;
  if (padMode != PAD_NONE) ascsim::rt::Unsupported("a copy to L1 that pads or trims channels is not simulated");
  ascsim::CopyRequest request = {
      ascsim::DataType::U8,           ascsim::CopyForm::Aligned, count,
      uint64_t{length} * kBlockBytes, srcStride * kBlockBytes,   int64_t{dstStride} * kBlockBytes};
  request.gapsArePitches = true;
  ascsim::rt::CopyBlocks(OperandIn<Space::L1>(dst), OperandIn<Space::Gm>(src), request);
}

// No call sets the stride between the source's columns of fractals, so only the first column can be found.
template <class T>
void asc_copy_gm2l1(T* dst, const T* src, uint32_t mStart, uint32_t kStart, ascsim::Field16 dstStride,
                    ascsim::Field16 mStep, ascsim::Field16 kStep, uint8_t decompresses, uint8_t cacheMode) {
  using ascsim::OperandIn, ascsim::Space;
  if (decompresses != 0 || kStart != 0 || kStep > 1)
    ascsim::rt::Unsupported(
        "the 2D form of asc_copy_gm2l1 is simulated for the first column of fractals, uncompressed");
  ascsim::cube::Load(OperandIn<Space::L1>(dst), OperandIn<Space::Gm>(src), ascsim::kDataTypeOf<ascsim::Pointee<T> >,
                     AscendC::LoadData2DParamsV2(mStart, 0, mStep, kStep, mStep, dstStride, false, 0),
                     ascsim::BypassesL2(cacheMode));
}

template <class T>
void asc_copy_l12l0b_trans(T* dst, const T* src, ascsim::Field16 first, ascsim::Field8 repeats,
                           ascsim::Field16 srcStride, ascsim::Field16 dstGap, ascsim::Field16 dstFractalGap,
                           ascsim::Field16 srcFractalGap) {
  load_cbuf_to_cb_transpose(dst, src, first, repeats, srcStride, dstGap, false, dstFractalGap, srcFractalGap);
}
ASCSIM_SYNC_FORM(asc_copy_l12l0b_trans)

ASCSIM_NOT_SIMULATED(asc_set_l3d_rpt_b, "both operands share the register of asc_set_l13d_rpt")
ASCSIM_NOT_SIMULATED(asc_set_l12l0_padding_val, "both operands share the register of asc_set_l13d_padding")

#endif

ASCSIM_SYNC_FORM(asc_copy_gm2l1)
