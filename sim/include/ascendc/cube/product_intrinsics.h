// The compiler's intrinsics that multiply, and that move results out of L0C.
#pragma once

#include "ascendc/cube/fixpipe.h"
#include "ascendc/cube/mmad.h"
#include "ascendc/pointers.h"

// clang-format off
enum QuantMode_post : uint8_t {
  NoConv, QS162B8_POST, VQS162B8_POST, QF162B8_POST, VQF162B8_POST, QS162S4_POST, VQS162S4_POST, QF162S4_POST,
  VQF162S4_POST, QS162S16_POST, VQS162S16_POST, QF162S16_POST, VQF162S16_POST,
};
// clang-format on

namespace ascsim::cube {

inline constexpr uint32_t kResultTableUnit = 128;

// The upper half of `c` is the offset of the bias. Kernels do not always clear the bits that name a memory here.
inline Operand BiasOf(Address c) {
  constexpr Address kOfMemory = kWindowBase | Address{0xF} << 32;
  return {LocalAddress(Space::BiasTable, ((c & kWindowBase) != 0 ? c & ~kOfMemory : c) >> 32)};
}

// `option` turns GEMV off on the 950, and before that aligns K.
template <Mmad::Kind kKind, class T, class A, class B>
void MultiplyPointers(T* c, const A* a, const B* b, Field16 m, Field16 k, Field16 n, uint8_t unitFlag, bool option,
                      bool startsFromBias, bool clears) {
  using AscendC::TPosition;
  AscendC::MmadParams params(m, n, k, unitFlag, startsFromBias, clears);
  (ASCSIM_ARCH == 3510 ? params.disableGemv : params.kDirectionAlign) = option;
  const auto address = reinterpret_cast<Address>(c);
  const auto sums = TensorAt<TPosition::CO1>(reinterpret_cast<T*>(startsFromBias ? OffsetOf(address) : address));
  Multiply<kKind>(sums, TensorAt<TPosition::A2>(a), TensorAt<TPosition::B2>(b),
                  startsFromBias ? BiasOf(address) : OperandOf(sums), params);
}

template <Mmad::Kind kKind, class T, class A, class B>
void MultiplyPointers(T* c, const A* a, const B* b, Field16 m, Field16 k, Field16 n, uint8_t featureOffset,
                      uint8_t maskOffset, uint8_t unitFlag, bool alignsK, bool offsetsWeights, bool startsFromBias,
                      bool clears) {
  if (featureOffset != 0 || maskOffset != 0 || offsetsWeights)
    rt::Unsupported("a product with a feature or weight offset is not simulated");
  MultiplyPointers<kKind>(c, a, b, m, k, n, unitFlag, alignsK, startsFromBias, clears);
}

// For a destination that has no type.
template <class Sum>
constexpr DataType ResultTypeOf(QuantMode_t mode) {
  using D = DataType;
  // The modes with parameters come in pairs.
  constexpr DataType kOfPairs[] = {D::F16, D::I8, D::I8, D::F8E4M3, D::HiF8, D::HiF8, D::Bf16, D::F16, D::Bf16, D::F32};
  if (mode >= DEQF16) return kOfPairs[(mode - DEQF16) / 2];
  return mode == NoQuant ? kDataTypeOf<Sum> : mode == F322F16 ? D::F16 : D::Bf16;
}

// The parameters that the 950's forms end in. Only the last does anything on a chip.
inline bool EndsInColumns(uint64_t quantPost = 0, uint8_t reluPost = 0, bool clipsPost = false, uint8_t elementOp = 0,
                          bool dequantizesElements = false, bool padsChannels = false, bool broadcasts = false,
                          bool toColumns = false) {
  if (quantPost != 0 || reluPost != 0 || clipsPost || elementOp != 0 || dequantizesElements || padsChannels ||
      broadcasts)
    rt::Unsupported(
        "a copy out of L0C with a second stage, an element-wise operation, padding or broadcast is not simulated");
  return toColumns;
}

struct ResultShape {
  Field16 nSize;
  Field16 mSize;
  uint32_t dstStride;
  Field16 srcStride;
};

template <Space kTo, class T, class U, class... Last>
Fixpipe ResultMove(T* dst, const U* src, const ResultShape& shape, uint8_t clips, uint8_t unitFlag, uint64_t quantMode,
                   uint8_t relu, bool splitsChannels, bool toRows, Last... last) {
  using AscendC::CO2Layout;
  if (clips != 0 || relu > 1) rt::Unsupported("a copy out of L0C with a leaky or clipped ReLU is not simulated");
  const bool toColumns = EndsInColumns(last...);
  if (toRows && toColumns) rt::Abort(FindingKind::BadParameter, nullptr, "nz2nd and nz2dn are both set");
  if (quantMode > VQF322F32_PRE)
    rt::Abort(FindingKind::BadParameter, "Name a value of QuantMode_t.", "the quantisation mode is unknown");

  const CubeControl& control = ThisCore().cube;
  AscendC::DataCopyCO12DstParams params(shape.nSize, shape.mSize, shape.dstStride, shape.srcStride,
                                        static_cast<QuantMode_t>(quantMode), relu, splitsChannels, toRows);
  params.unitFlag = unitFlag;
  const Operand table =
      control.quantParameters.address != 0 ? control.quantParameters : Operand{LocalAddress(Space::FixBuffer, 0)};
  Fixpipe fixpipe = FixpipeOf(AscendC::LocalTensor<Pointee<T>>(), TensorAt<AscendC::TPosition::CO1>(src), table, params,
                              toRows      ? CO2Layout::ROW_MAJOR
                              : toColumns ? CO2Layout::COLUMN_MAJOR
                                          : CO2Layout::NZ);
  fixpipe.dst = OperandIn<kTo>(dst);
  if (std::is_void_v<T>) fixpipe.dstType = ResultTypeOf<U>(params.quantPre);
  if (toColumns) fixpipe.srcRowStride = static_cast<uint32_t>(control.resultChannels >> 48);
  fixpipe.relu = relu != 0;
  fixpipe.channelSplit = splitsChannels;
  return fixpipe;
}

#if ASCSIM_ARCH == 3510
template <Space kTo, class T, class U, class... Rest>
void MoveResult(T* dst, const U* src, Field16 n, Field16 m, uint32_t dstStride, Field16 srcStride, uint8_t cacheMode,
                Rest... rest) {
  Fixpipe fixpipe = ResultMove<kTo>(dst, src, {n, m, dstStride, srcStride}, rest...);
  fixpipe.bypassesL2 = BypassesL2(cacheMode) && kTo == Space::Gm;
  IssueOnCube(fixpipe);
}

template <class T, class U, class... Rest>
void MoveResultToUb(T* dst, const U* src, Field16 n, Field16 m, uint32_t dstStride, Field16 srcStride, uint8_t split,
                    bool toSecondCore, Rest... rest) {
  Fixpipe fixpipe = ResultMove<Space::Ub>(dst, src, {n, m, dstStride, srcStride}, rest...);
  fixpipe.split = split;
  if (split == 0 && toSecondCore) fixpipe.dst = InSecondUb(fixpipe.dst);
  IssueOnCube(fixpipe);
}
#else
template <Space kTo, class T, class U, class... Rest>
void MoveResult(T* dst, const U* src, Field16 n, Field16 m, uint32_t dstStride, Field16 srcStride, Rest... rest) {
  Fixpipe fixpipe = ResultMove<kTo>(dst, src, {n, m, dstStride, srcStride}, 0, rest...);
  IssueInOlderUnits(fixpipe);
}
#endif

}  // namespace ascsim::cube

ASCSIM_FORWARD(mad, ascsim::cube::MultiplyPointers<ascsim::cube::Mmad::Kind::Dense>)
ASCSIM_FORWARD(mad_mx, ascsim::cube::MultiplyPointers<ascsim::cube::Mmad::Kind::Scaled>)
template <class... Rest>
void mad_s4(int32_t* c, const void* a, const void* b, Rest... rest) {
  mad(c, static_cast<const int4b_t*>(a), static_cast<const int4b_t*>(b), rest...);
}

template <class T, class U, class... Rest>
void copy_matrix_cc_to_gm(T* dst, const U* src, uint8_t /*stream*/, Rest... rest) {
  ascsim::cube::MoveResult<ascsim::Space::Gm>(dst, src, rest...);
}
template <class T, class U, class... Rest>
void copy_matrix_cc_to_cbuf(T* dst, const U* src, uint8_t /*stream*/, Rest... rest) {
  ascsim::cube::MoveResult<ascsim::Space::L1>(dst, src, rest...);
}

// The number of matrices, and the strides between them in L0C and in the result, 16 bits apart.
inline void set_nd_para(uint64_t config) {
  AscendC::SetFixpipeNz2ndFlag(config & 0xFFFF, config >> 16 & 0xFFFF, config >> 32);
}
inline void set_quant_pre(uint64_t parameter) { AscendC::SetFixpipePreQuantFlag(parameter); }

// Bits 8 to 15 say where the parameters of the columns lie in the Fixpipe buffer, and bit 63 empties L0C.
inline void set_fpc(uint64_t config) {
  ascsim::ThisCore().cube.resultTables = config;
  const auto* table = reinterpret_cast<const uint64_t*>((config >> 8 & 0xFF) * ascsim::cube::kResultTableUnit);
  AscendC::SetFixPipeConfig(ascsim::TensorAt<AscendC::TPosition::C2PIPE2GM>(table), config >> 63 != 0);
}

#if ASCSIM_ARCH == 3510
template <class T, class U, class... Rest>
void copy_matrix_cc_to_ub(T* dst, const U* src, uint8_t /*stream*/, Rest... rest) {
  ascsim::cube::MoveResultToUb(dst, src, rest...);
}
inline void set_loop3_para(uint64_t config) { set_nd_para(config); }
inline void set_channel_para(uint64_t config) { ascsim::ThisCore().cube.resultChannels = config; }
#endif
