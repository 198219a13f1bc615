// The compiler's intrinsics that load L1, L0 and the cube's tables. Their stream id selects an address translation, of
// which kernels have one.
#pragma once

#include "ascendc/copy_intrinsics.h"
#include "ascendc/cube/copy_in.h"
#include "ascendc/cube/fixpipe_params.h"
#include "ascendc/cube/load_2d.h"
#include "ascendc/cube/load_3d.h"

namespace ascsim::cube {

// A line of fractals, as the 310P and 910B load them.
template <Space kFrom, Space kTo, class T>
void LoadLine(void* dst, const T* src, Field16 first, Field8 repeats, Field16 srcStride, Field16 dstGap,
              uint8_t stream = 0, bool transposed = false, uint8_t descends = 0) {
  Load(OperandIn<kTo>(dst), OperandIn<kFrom>(src), kDataTypeOf<Pointee<T>>,
       AscendC::LoadData2DParams(first, repeats, srcStride, stream, dstGap, transposed, descends));
}

// A rectangle of fractals, as the 950 does.
template <Space kTo, class T>
void LoadPart(void* dst, const T* src, uint32_t mStart, uint32_t kStart, Field16 mStep, Field16 kStep,
              int32_t srcStride, Field16 dstStride, bool transposed) {
  Load(OperandIn<kTo>(dst), OperandIn<Space::L1>(src), kDataTypeOf<Pointee<T>>,
       AscendC::LoadData2DParamsV2(mStart, kStart, mStep, kStep, srcStride, dstStride, transposed, 0));
}

template <Space kTo, class... Arguments>
void LoadFromL1(Arguments... arguments) {
  if constexpr (ASCSIM_ARCH == 3510) {
    LoadPart<kTo>(arguments...);
  } else {
    LoadLine<Space::L1, kTo>(arguments...);
  }
}

// `dst` is the address of the operand that the scales belong to, divided by 16.
template <Space kOperand>
void LoadScalesOf(uint64_t dst, const void* src, Field16 xStart, Field16 yStart, Field8 xStep, Field8 yStep,
                  Field16 srcStride, Field16 dstStride) {
  Load(ScalesOf({LocalAddress(kOperand, dst * kOperandBytesPerScale)}), OperandIn<Space::L1>(src),
       {xStart, yStart, xStep, yStep, srcStride, dstStride});
}

template <Space kTo, class T>
void LoadSquares(void* dst, const T* src, Field16 first, Field8 repeats, Field16 srcStride, Field16 dstGap,
                 bool descends, Field16 dstFractalGap, Field16 srcFractalGap = 0) {
  IssueOnCube(LoadTransposed{OperandIn<kTo>(dst), OperandIn<Space::L1>(src), kDataTypeOf<T>, first, repeats, srcStride,
                             dstGap, dstFractalGap, srcFractalGap, descends, ASCSIM_ARCH == 3510});
}

template <Space kTo, class T>
void LoadWindows(void* dst, const T* src, Field16 kExtension, Field16 mExtension, Field16 kStart, Field16 mStart,
                 Field8 strideW, Field8 strideH, Field8 filterW, Field8 filterH, Field8 dilationW, Field8 dilationH,
                 bool widerFilter, bool tallerFilter, bool transposed, bool usesRightMap, Field16 channels) {
  constexpr uint8_t kInRegister[AscendC::PAD_SIZE] = {};
  Load(OperandIn<kTo>(dst), TensorAt<AscendC::TPosition::A1>(src),
       AscendC::LoadData3DParamsV2<uint8_t>(kInRegister, 0, 0, channels, kExtension, mExtension, kStart, mStart,
                                            strideW, strideH, filterW, filterH, dilationW, dilationH, transposed, false,
                                            0, widerFilter, tallerFilter, usesRightMap));
}

template <class T, class... Layout>
void LoadRowsAsNz(void* dst, const T* src, Layout... layout) {
  IssueOnCube(NdToNzOf(OperandIn<Space::L1>(dst), OperandIn<Space::Gm>(src), kDataTypeOf<T>, {layout...}));
}

// On the 950 the source's strides are in bytes, and a register has the rest in units of 32 B.
template <bool kColumnMajor, class T>
void LoadAsNz(void* dst, const T* src, uint64_t srcStride, uint8_t cacheMode, Field16 rows, uint32_t columns,
              uint64_t srcMatrixStride, bool smallC0) {
  const uint64_t layout = ThisCore().cube.nzLayout;
  const auto field = [layout](int index) { return static_cast<uint32_t>(layout >> 16 * index & 0xFFFF); };
  if (srcStride % sizeof(T) != 0 || (field(0) > 1 && srcMatrixStride % sizeof(T) != 0)) {
    return rt::Report(FindingKind::BadParameter, "Give the strides in bytes.",
                      "a stride of the source is not a whole number of %zu-byte elements", sizeof(T));
  }
  IssueOnCube(NdToNz{OperandIn<Space::L1>(dst), OperandIn<Space::Gm>(src), kDataTypeOf<T>, field(0), rows, columns,
                     srcMatrixStride / sizeof(T), srcStride / sizeof(T), field(2), field(1),
                     field(3) * uint32_t{kBlockBytes / sizeof(T)}, kColumnMajor, smallC0, BypassesL2(cacheMode)});
}

// `config` has the repeats, the blocks in each and the gap, 16 bits apart. An integer value is a pattern of 32 bits.
template <Space kSpace, class Value>
void FillBlocks(void* dst, uint64_t config, Value value) {
  using Pattern = std::conditional_t<std::is_integral_v<Value>, uint32_t, Value>;
  const auto field = [config](int index) { return static_cast<uint32_t>(config >> 16 * index & 0x7FFF); };
  IssueOnCube(Fill{OperandIn<kSpace>(dst), kDataTypeOf<Pattern>, ToWord(static_cast<Pattern>(value)), field(0),
                   field(1), field(2)});
}

inline void SetFeatureMap(bool right, uint64_t config) {
  const auto pad = [config](int side) { return static_cast<uint8_t>(config >> (32 + 8 * side)); };
  ThisCore().cube.featureMaps[right] = {
      static_cast<uint16_t>(config >> 16), static_cast<uint16_t>(config), pad(0), pad(1), pad(2), pad(3)};
}

}  // namespace ascsim::cube

ASCSIM_FORWARD(load_cbuf_to_ca, ascsim::cube::LoadFromL1<ascsim::Space::L0A>)
ASCSIM_FORWARD(load_cbuf_to_cb, ascsim::cube::LoadFromL1<ascsim::Space::L0B>)
ASCSIM_FORWARD(load_cbuf_to_ca_s4, ascsim::cube::LoadFromL1<ascsim::Space::L0A>)
ASCSIM_FORWARD(load_cbuf_to_cb_s4, ascsim::cube::LoadFromL1<ascsim::Space::L0B>)
ASCSIM_FORWARD(load_cbuf_to_ca_mx, ascsim::cube::LoadScalesOf<ascsim::Space::L0A>)
ASCSIM_FORWARD(load_cbuf_to_cb_mx, ascsim::cube::LoadScalesOf<ascsim::Space::L0B>)
ASCSIM_FORWARD(load_cbuf_to_ca_transpose, ascsim::cube::LoadSquares<ascsim::Space::L0A>)
ASCSIM_FORWARD(load_cbuf_to_cb_transpose, ascsim::cube::LoadSquares<ascsim::Space::L0B>)
ASCSIM_FORWARD(img2colv2_cbuf_to_ca, ascsim::cube::LoadWindows<ascsim::Space::L0A>)
ASCSIM_FORWARD(img2colv2_cbuf_to_cb, ascsim::cube::LoadWindows<ascsim::Space::L0B>)
ASCSIM_FORWARD(create_cbuf_matrix, ascsim::cube::FillBlocks<ascsim::Space::L1>)
ASCSIM_FORWARD(create_ca_matrix, ascsim::cube::FillBlocks<ascsim::Space::L0A>)
ASCSIM_FORWARD(create_cb_matrix, ascsim::cube::FillBlocks<ascsim::Space::L0B>)

// These end in the stream id and the direction, and never transpose.
#define ASCSIM_LOAD_FROM_GM(name, To)                                                                                 \
  template <class T>                                                                                                  \
  void name(T* dst, const T* src, ascsim::Field16 first, ascsim::Field8 repeats, ascsim::Field16 srcStride,           \
            ascsim::Field16 dstGap, uint8_t stream, uint8_t descends = 0) {                                           \
    ascsim::cube::LoadLine<ascsim::Space::Gm, ascsim::Space::To>(dst, src, first, repeats, srcStride, dstGap, stream, \
                                                                 false, descends);                                    \
  }
ASCSIM_LOAD_FROM_GM(load_gm_to_cbuf, L1)
ASCSIM_LOAD_FROM_GM(load_gm_to_ca, L0A)
ASCSIM_LOAD_FROM_GM(load_gm_to_cb, L0B)
#undef ASCSIM_LOAD_FROM_GM

#define ASCSIM_STREAM_COPY(name, ...)                                 \
  template <class T, class... Rest>                                   \
  void name(T* dst, const T* src, uint8_t /*stream*/, Rest... rest) { \
    __VA_ARGS__(dst, src, rest...);                                   \
  }
#if ASCSIM_ARCH == 3510
ASCSIM_STREAM_COPY(copy_gm_to_cbuf_multi_nd2nz, ascsim::cube::LoadAsNz<false>)
ASCSIM_STREAM_COPY(copy_gm_to_cbuf_multi_dn2nz, ascsim::cube::LoadAsNz<true>)
inline void set_mte2_nz_para(uint64_t layout) { ascsim::ThisCore().cube.nzLayout = layout; }
#else
ASCSIM_STREAM_COPY(copy_gm_to_cbuf_multi_nd2nz_b8, ascsim::cube::LoadRowsAsNz)
ASCSIM_STREAM_COPY(copy_gm_to_cbuf_multi_nd2nz_b16, ascsim::cube::LoadRowsAsNz)
ASCSIM_STREAM_COPY(copy_gm_to_cbuf_multi_nd2nz_b32s, ascsim::cube::LoadRowsAsNz)
#endif
#undef ASCSIM_STREAM_COPY

template <class T>
void copy_gm_to_cbuf(void* dst, const T* src, uint8_t stream, ascsim::Field16 count, ascsim::Field16 length,
                     ascsim::Field16 srcGap, ascsim::Field16 dstGap, uint8_t padMode) {
  if (padMode != PAD_NONE) ascsim::rt::Unsupported("a copy to L1 that pads or trims channels is not simulated");
  ascsim::CopyIntrinsic<ascsim::Space::Gm, ascsim::Space::L1>(dst, src, stream, count, length, srcGap, dstGap);
}

template <class T>
void copy_cbuf_to_ubuf(void* dst, const T* src, bool toSecondCore, ascsim::Field16 count, ascsim::Field16 length,
                       ascsim::Field16 srcGap, ascsim::Field16 dstGap) {
  const ascsim::Operand to = ascsim::OperandIn<ascsim::Space::Ub>(dst);
  ascsim::rt::CopyBlocks(toSecondCore && ASCSIM_ARCH == 3510 ? ascsim::cube::InSecondUb(to) : to,
                         ascsim::OperandIn<ascsim::Space::L1>(src),
                         ascsim::BlocksOf<uint8_t>({count, length, srcGap, dstGap}));
}

// `widens` turns 16-bit floats into 32-bit ones.
template <class T>
void copy_cbuf_to_bt(uint64_t dst, const T* src, uint16_t widens, ascsim::Field16 count, ascsim::Field16 length,
                     ascsim::Field16 srcGap, ascsim::Field16 dstGap) {
  using ascsim::DataType;
  constexpr DataType kFrom = std::is_void_v<T> ? DataType::F16 : ascsim::kDataTypeOf<ascsim::Pointee<T>>;
  ascsim::IssueOnCube(ascsim::cube::LoadTable{{ascsim::LocalAddress(ascsim::Space::BiasTable, dst)},
                                              ascsim::OperandIn<ascsim::Space::L1>(src),
                                              widens != 0 ? DataType::F32 : kFrom,
                                              kFrom,
                                              count,
                                              length,
                                              srcGap,
                                              dstGap});
}

inline void copy_cbuf_to_fbuf(void* dst, const void* src, ascsim::Field16 count, ascsim::Field16 length,
                              ascsim::Field16 srcGap, ascsim::Field16 dstGap) {
  using ascsim::DataType, ascsim::OperandIn, ascsim::Space;
  ascsim::IssueOnCube(ascsim::cube::LoadTable{OperandIn<Space::FixBuffer>(dst), OperandIn<Space::L1>(src),
                                              DataType::U64, DataType::U64, count, length, srcGap, dstGap, false,
                                              ASCSIM_ARCH == 3510 ? 64 : 128});
}

inline void set_fmatrix(uint64_t config) { ascsim::cube::SetFeatureMap(false, config); }
inline void set_fmatrix_b(uint64_t config) { ascsim::cube::SetFeatureMap(true, config); }
template <class Value>
void set_padding(Value value) {
  AscendC::SetLoadDataPaddingValue(value);
}
inline void set_l1_3d_size(uint64_t bytes) { AscendC::SetLoadDataBoundary(static_cast<uint32_t>(bytes)); }
inline void set_l3d_rpt(uint64_t config) {
  if (config >> 48 != 0) ascsim::rt::Unsupported("a 3D load that starts inside its result is not simulated");
  AscendC::SetLoadDataRepeat(
      {config & 0xFFFF, config >> 16 & 0xFF, static_cast<uint8_t>(config >> 24 & 1), config >> 32});
}
