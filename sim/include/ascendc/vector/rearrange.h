// Broadcasts, transposes and interleaving.
#pragma once

#include "ascendc/vector/gather.h"
#include "isa/vector/rearrange.h"

namespace AscendC {

inline constexpr int32_t NCHW_CONV_ADDR_LIST_SIZE = ascsim::BlockTranspose::kBlocks;

enum class TransposeType : uint8_t {
  TRANSPOSE_TYPE_NONE,
  TRANSPOSE_NZ2ND_0213,
  TRANSPOSE_NZ2NZ_0213,
  TRANSPOSE_NZ2NZ_012_WITH_N,
  TRANSPOSE_NZ2ND_012_WITH_N,
  TRANSPOSE_NZ2ND_012_WITHOUT_N,
  TRANSPOSE_NZ2NZ_012_WITHOUT_N,
  TRANSPOSE_ND2ND_ONLY,
  TRANSPOSE_ND_UB_GM,
  TRANSPOSE_GRAD_ND_UB_GM,
  TRANSPOSE_ND2ND_B16,
  TRANSPOSE_NCHW2NHWC,
  TRANSPOSE_NHWC2NCHW,
  TRANSPOSE_ND2ND_021,
  TRANSPOSE_ND2ND_102,
  TRANSPOSE_ND2ND_210,
  TRANSPOSE_ND2NZ_WITH_INTLV,
};

struct TransposeParamsExt {
  constexpr TransposeParamsExt() = default;
  constexpr TransposeParamsExt(ascsim::Field16 n, ascsim::Field16 c, ascsim::Field16 h, ascsim::Field16 w,
                               TransposeType type)
      : nSize(n), cSize(c), hSize(h), wSize(w), transposeType(type) {}

  ascsim::Field16 nSize = 0;
  ascsim::Field16 cSize = 0;
  ascsim::Field16 hSize = 0;
  ascsim::Field16 wSize = 0;
  TransposeType transposeType = TransposeType::TRANSPOSE_ND2ND_B16;
};

struct TransDataTo5HDParams {
  constexpr TransDataTo5HDParams() = default;
  constexpr TransDataTo5HDParams(bool dstHigh, bool srcHigh, ascsim::Field8 repeats, ascsim::Field16 dstRep,
                                 ascsim::Field16 srcRep)
      : dstHighHalf(dstHigh), srcHighHalf(srcHigh), repeatTimes(repeats), dstRepStride(dstRep), srcRepStride(srcRep) {}

  bool dstHighHalf = false;
  bool srcHighHalf = false;
  ascsim::Field8 repeatTimes = 1;
  ascsim::Field16 dstRepStride = 0;
  ascsim::Field16 srcRepStride = 0;
};

}  // namespace AscendC

namespace ascsim {

template <class T>
void IssueBlockTranspose(const uint64_t* dst, const uint64_t* src, bool listsInUb,
                         const AscendC::TransDataTo5HDParams& params) {
  BlockTranspose call = {kElementTypeOf<T>,
                         params.dstHighHalf,
                         params.srcHighHalf,
                         params.repeatTimes,
                         params.dstRepStride,
                         params.srcRepStride,
                         listsInUb,
                         {},
                         {}};
  for (uint32_t i = 0; i < (listsInUb ? 1 : BlockTranspose::kBlocks); ++i) {
    call.dst[i] = OffsetOf(dst[i]);
    call.src[i] = OffsetOf(src[i]);
  }
  IssueOnVector(call);
}

template <class T>
void IssuePadding(const VectorForm& form, const AscendC::LocalTensor<T>& dst, const AscendC::LocalTensor<T>& src,
                  uint8_t mode, bool onRight) {
  IssueOnVector(BlockPadding{kElementTypeOf<T>, mode, onRight, form.lanes, form.Place(dst, form.dst),
                             form.Place(src, form.src0)});
}

}  // namespace ascsim

namespace AscendC {

template <class T>
void Brcb(const LocalTensor<T>& dst, const LocalTensor<T>& src, ascsim::Field8 repeatTime,
          const BrcbRepeatParams& params) {
  if (!ascsim::kEmulatesMasks) ResetMask();
  ascsim::IssueOnVector(ascsim::BlockBroadcast{
      ascsim::kElementTypeOf<T>, repeatTime,
      ascsim::VectorOperand::Strided(ascsim::OperandOf(dst), params.dstBlkStride, params.dstRepStride),
      ascsim::OperandOf(src)});
}

template <class T>
void VectorPadding(const LocalTensor<T>& dst, const LocalTensor<T>& src, uint8_t padMode, bool padSide,
                   uint32_t count) {
  ascsim::IssuePadding(ascsim::VectorForm(ascsim::CountedLanes(count)), dst, src, padMode, padSide);
}

template <class T, bool isSetMask = true>
void VectorPadding(const LocalTensor<T>& dst, const LocalTensor<T>& src, uint8_t padMode, bool padSide,
                   ascsim::MaskArgument mask, ascsim::Field8 repeatTime, const UnaryRepeatParams& params) {
  ascsim::IssuePadding({mask.Apply<isSetMask, T>(repeatTime), params}, dst, src, padMode, padSide);
}

template <class T>
void Transpose(const LocalTensor<T>& dst, const LocalTensor<T>& src) {
  ascsim::IssueOnVector(ascsim::MatrixTranspose{
      ascsim::kElementTypeOf<T>, true, 1, 16, 16, ascsim::OperandOf(dst), ascsim::OperandOf(src), {}, 0});
}

template <class T>
void Transpose(const LocalTensor<T>& dst, const LocalTensor<T>& src, const LocalTensor<uint8_t>& sharedTmpBuffer,
               const TransposeParamsExt& params) {
  const TransposeType type = params.transposeType;
  if (type == TransposeType::TRANSPOSE_TYPE_NONE) return;
  if (type == TransposeType::TRANSPOSE_ND2ND_B16) return Transpose(dst, src);
  const bool channelsFirst = type == TransposeType::TRANSPOSE_NCHW2NHWC;
  if (!channelsFirst && type != TransposeType::TRANSPOSE_NHWC2NCHW) {
    ascsim::rt::Unsupported("Transpose with TransposeParamsExt has no TransposeType %d", static_cast<int>(type));
  }
  const uint32_t channels = params.cSize, plane = uint32_t{params.hSize} * params.wSize;
  if (channels > 4095 || plane > 4095 || plane * sizeof(PrimT<T>) % ascsim::kBlockBytes != 0) {
    return ascsim::rt::Report(ascsim::FindingKind::BadParameter,
                              "keep both within 4095, and pad each plane to a multiple of 32 bytes",
                              "Transpose cannot take cSize = %u with hSize * wSize = %u", channels, plane);
  }
  const uint32_t scratchBytes =
      (channelsFirst ? channels + 2 : 2 * channels + 1) * (sizeof(PrimT<T>) == 1 ? 32 : 16) * ascsim::kBlockBytes;
  ascsim::IssueOnVector(ascsim::MatrixTranspose{ascsim::kElementTypeOf<T>, false, params.nSize,
                                                channelsFirst ? channels : plane, channelsFirst ? plane : channels,
                                                ascsim::OperandOf(dst), ascsim::OperandOf(src),
                                                ascsim::OperandOf(sharedTmpBuffer), scratchBytes});
}

template <class T>
void TransDataTo5HD(const uint64_t dstList[NCHW_CONV_ADDR_LIST_SIZE], const uint64_t srcList[NCHW_CONV_ADDR_LIST_SIZE],
                    const TransDataTo5HDParams& params) {
  ascsim::IssueBlockTranspose<T>(dstList, srcList, false, params);
}

template <class T>
void TransDataTo5HD(const LocalTensor<T> (&dstList)[NCHW_CONV_ADDR_LIST_SIZE],
                    const LocalTensor<T> (&srcList)[NCHW_CONV_ADDR_LIST_SIZE], const TransDataTo5HDParams& params) {
  uint64_t dst[NCHW_CONV_ADDR_LIST_SIZE], src[NCHW_CONV_ADDR_LIST_SIZE];
  for (int32_t i = 0; i < NCHW_CONV_ADDR_LIST_SIZE; ++i) {
    dst[i] = dstList[i].GetPhyAddr();
    src[i] = srcList[i].GetPhyAddr();
  }
  TransDataTo5HD<T>(dst, src, params);
}

template <class T>
void TransDataTo5HD(const LocalTensor<uint64_t>& dst, const LocalTensor<uint64_t>& src,
                    const TransDataTo5HDParams& params) {
  const uint64_t dstList = dst.GetPhyAddr(), srcList = src.GetPhyAddr();
  ascsim::IssueBlockTranspose<T>(&dstList, &srcList, true, params);
}

#define ASCSIM_INTERLEAVING(Name, undoes)                                                            \
  template <class T>                                                                                 \
  void Name(const LocalTensor<T>& dst0, const LocalTensor<T>& dst1, const LocalTensor<T>& src0,      \
            const LocalTensor<T>& src1, int32_t count) {                                             \
    ascsim::IssueOnVector(ascsim::Interleaving{ascsim::kElementTypeOf<T>,                            \
                                               undoes,                                               \
                                               count,                                                \
                                               {ascsim::OperandOf(dst0), ascsim::OperandOf(dst1)},   \
                                               {ascsim::OperandOf(src0), ascsim::OperandOf(src1)}}); \
  }
ASCSIM_INTERLEAVING(Interleave, false)
ASCSIM_INTERLEAVING(DeInterleave, true)
#undef ASCSIM_INTERLEAVING

template <class T>
void DeInterleave(const LocalTensor<T>& dst0, const LocalTensor<T>& dst1, const LocalTensor<T>& src, int32_t srcCount) {
  if (srcCount % 2 != 0)
    return ascsim::rt::Report(ascsim::FindingKind::BadParameter, nullptr, "srcCount is %d, but must be even", srcCount);
  ascsim::IssueOnVector(ascsim::Interleaving{ascsim::kElementTypeOf<T>,
                                             true,
                                             srcCount / 2,
                                             {ascsim::OperandOf(dst0), ascsim::OperandOf(dst1)},
                                             {ascsim::OperandOf(src), {}},
                                             true});
}

}  // namespace AscendC
