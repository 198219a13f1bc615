// Calls that move or mask elements: broadcasts, padding, transposes, selection, and filling GM.
#pragma once

#include "ascendc/layout.h"
#include "ascendc/library/call.h"
#include "ascendc/vector/hidden_syncs.h"
#include "ascendc/vector/rearrange.h"
#include "ascendc/workspace.h"

namespace ascsim::library {

inline void Broadcast(const Argument& dst, const Argument& src, uint32_t rank, const uint32_t* dstShape,
                      const uint32_t* srcShape, const Temporary& tmp) {
  if (rank == 0 || rank > Rearrangement::kMaxAxes) rt::Unsupported("Broadcast takes 1 to 9 axes, not %u", rank);
  Rearrangement request{dst, src};
  for (uint32_t axis = rank, step = 1; axis-- > 0; step *= srcShape[axis]) {
    if (dstShape[axis] == 0) return;
    if (srcShape[axis] != 1 && srcShape[axis] != dstShape[axis]) {
      return rt::Report(FindingKind::BadParameter, nullptr, "Broadcast cannot make %u from %u on axis %u",
                        dstShape[axis], srcShape[axis], axis);
    }
    request.axes[axis] = {dstShape[axis], srcShape[axis] == 1 ? 0 : step};
  }
  Run("Broadcast", tmp, request);
}

}  // namespace ascsim::library

namespace AscendC {

struct BroadcastTiling {
  uint32_t rank;
};

template <class T, int32_t dim, int32_t axis, bool isReuseSource = false>
void Broadcast(const LocalTensor<T>& dst, const LocalTensor<T>& src, const uint32_t dstShape[dim],
               const uint32_t srcShape[dim], const hl::Temporary& tmp = hl::Stack()) {
  if constexpr (dim == 2 && axis < 2) {
    hl::Expect(srcShape[1 - axis] == dstShape[1 - axis] || srcShape[0] * srcShape[1] == 1, "Broadcast",
               "shapes that differ only along its axis");
  }
  hl::Broadcast(dst, src, dim, dstShape, srcShape, tmp);
}
template <class T, int32_t dim, int32_t axis, bool isReuseSource = false>
void BroadCast(const LocalTensor<T>& dst, const LocalTensor<T>& src, const uint32_t dstShape[dim],
               const uint32_t srcShape[dim], const hl::Temporary& tmp = hl::Stack()) {
  Broadcast<T, dim, axis>(dst, src, dstShape, srcShape, tmp);
}

template <class T, int constRank = -1, uint32_t* constDstShape = nullptr, uint32_t* constSrcShape = nullptr>
void GetBroadcastTilingInfo(uint32_t rank, const uint32_t* /*dstShape*/, const uint32_t* /*srcShape*/, bool srcInnerPad,
                            BroadcastTiling& tiling) {
  if (srcInnerPad) ascsim::rt::Unsupported("GetBroadcastTilingInfo does not take srcInnerPad");
  hl::Expect(constRank <= 0 || rank == uint32_t(constRank), "GetBroadcastTilingInfo", "a rank that equals constRank");
  tiling.rank = rank;
}
template <class T, int constRank = -1, uint32_t* constDstShape = nullptr, uint32_t* constSrcShape = nullptr,
          bool constSrcInnerPad = false>
void Broadcast(const LocalTensor<T>& dst, const LocalTensor<T>& src, const uint32_t* dstShape, const uint32_t* srcShape,
               const BroadcastTiling* tiling) {
  static_assert(!constSrcInnerPad, "Broadcast does not take constSrcInnerPad");
  hl::Broadcast(dst, src, tiling->rank, dstShape, srcShape, hl::Stack());
}

struct PadParams {
  constexpr PadParams(uint16_t left = 0, uint16_t right = 0, int32_t value = 0)
      : leftPad(left), rightPad(right), padValue(value) {}

  uint16_t leftPad;
  uint16_t rightPad;
  int32_t padValue;
};

struct UnPadParams {
  constexpr UnPadParams(uint16_t left = 0, uint16_t right = 0) : leftPad(left), rightPad(right) {}

  uint16_t leftPad;
  uint16_t rightPad;
};

// Rows that already fill whole blocks keep their width, and have what lies beyond the original width replaced.
template <class T>
void Pad(const LocalTensor<T>& dst, const LocalTensor<T>& src, const PadParams& params, const hl::Temporary& tmp,
         const PadTiling& tiling) {
  const uint32_t width = hl::RoundUpToBlock<T>(tiling.srcWidth);
  const uint32_t kept = width == tiling.srcWidth ? tiling.srcOriWidth : tiling.srcWidth;
  if (params.leftPad + kept + params.rightPad > width) {
    return ascsim::rt::Report(ascsim::FindingKind::BadParameter, nullptr, "Pad cannot fit %u + %u + %u columns into %u",
                              params.leftPad, kept, params.rightPad, width);
  }
  hl::Run("Pad", tmp,
          hl::Rearrangement{dst,
                            src,
                            {{tiling.srcHeight, tiling.srcWidth}, {width, 1, params.leftPad + kept, params.leftPad}},
                            hl::As<T>(params.padValue)});
}
template <class T>
void Pad(const LocalTensor<T>& dst, const LocalTensor<T>& src, const PadParams& params, const PadTiling& tiling) {
  Pad(dst, src, params, hl::Stack(), tiling);
}

// As documented, leftPad has no effect.
template <class T>
void UnPad(const LocalTensor<T>& dst, const LocalTensor<T>& src, const UnPadParams& params, const hl::Temporary& tmp,
           const UnPadTiling& tiling) {
  hl::Run("UnPad", tmp,
          hl::Rearrangement{dst, src, {{tiling.srcHeight, tiling.srcWidth}, {tiling.srcWidth - params.rightPad, 1}}});
}
template <class T>
void UnPad(const LocalTensor<T>& dst, const LocalTensor<T>& src, const UnPadParams& params, const UnPadTiling& tiling) {
  UnPad(dst, src, params, hl::Stack(), tiling);
}

template <class T>
void Transpose(const LocalTensor<T>& dst, const LocalTensor<T>& src, const hl::Temporary& tmp, TransposeType type,
               const ConfusionTransposeTiling& tiling) {
  hl::Run("Transpose", tmp,
          hl::Transposition{
              static_cast<uint32_t>(type), {tiling.param0, tiling.param1, tiling.param2, tiling.param3}, dst, src});
}
template <class T>
void Transpose(const LocalTensor<T>& dst, const LocalTensor<T>& src, TransposeType type,
               const ConfusionTransposeTiling& tiling) {
  Transpose(dst, src, hl::Stack(), type, tiling);
}
template <class T, class... Rest>
void ConfusionTranspose(const LocalTensor<T>& dst, const LocalTensor<T>& src, const Rest&... rest) {
  Transpose(dst, src, rest...);
}

template <class T, class U>
struct TransDataParams {
  T srcLayout;
  U dstLayout;
};

template <const TransDataConfig& config, class T, class U, class S>
void TransData(const LocalTensor<T>& dst, const LocalTensor<T>& src, const hl::Temporary& tmp,
               const TransDataParams<U, S>& params) {
  constexpr bool kToNcdhw = config.dstFormat == DataFormat::NCDHW;
  constexpr DataFormat kOther = kToNcdhw ? config.srcFormat : config.dstFormat;
  static_assert((kToNcdhw || config.srcFormat == DataFormat::NCDHW) &&
                    (kOther == DataFormat::NDC1HWC0 || kOther == DataFormat::FRACTAL_Z_3D),
                "TransData converts between NCDHW and either NDC1HWC0 or FRACTAL_Z_3D");
  const auto [n, c, d, h, w] = Std::get<kToNcdhw>(Std::tie(params.srcLayout, params.dstLayout)).GetShape();
  hl::Run("TransData", tmp,
          hl::FormatChange{kToNcdhw, kOther == DataFormat::FRACTAL_Z_3D, static_cast<uint32_t>(n),
                           static_cast<uint32_t>(c), static_cast<uint32_t>(d), static_cast<uint32_t>(h * w), dst, src});
}
template <const TransDataConfig& config, class T, class U, class S>
void TransData(const LocalTensor<T>& dst, const LocalTensor<T>& src, const TransDataParams<U, S>& params) {
  TransData<config>(dst, src, hl::Stack(), params);
}

struct SelectWithBytesMaskShapeInfo {
  uint32_t firstAxis = 0;
  uint32_t srcLastAxis = 0;
  uint32_t maskLastAxis = 0;
};
using DropOutShapeInfo = SelectWithBytesMaskShapeInfo;

// One source is a scalar. A mask of 0 takes the first.
template <class T, class U, bool isReuseMask = true, class A, class B>
void SelectWithBytesMask(const LocalTensor<T>& dst, const A& src0, const B& src1, const LocalTensor<U>& mask,
                         const hl::Temporary& tmp, const SelectWithBytesMaskShapeInfo& info) {
  hl::Run("Select", tmp,
          hl::Masking{{info.firstAxis, info.srcLastAxis, info.srcLastAxis},
                      info.maskLastAxis,
                      false,
                      dst,
                      mask,
                      hl::As<T>(src1),
                      hl::As<T>(src0)});
}
template <class T, class U, bool isReuseMask = true, class A, class B>
void Select(const LocalTensor<T>& dst, const A& src0, const B& src1, const LocalTensor<U>& mask,
            const hl::Temporary& tmp, const SelectWithBytesMaskShapeInfo& info) {
  SelectWithBytesMask(dst, src0, src1, mask, tmp, info);
}

template <class T, bool isInitBitMode = false, uint32_t dropOutMode = 0>
void DropOut(const LocalTensor<T>& dst, const LocalTensor<T>& src, const LocalTensor<uint8_t>& mask,
             const hl::Temporary& tmp, float keepProb, const DropOutShapeInfo& info) {
  static_assert(dropOutMode <= 4, "dropOutMode is from 0 to 4");
  const bool hasBits = dropOutMode == 0 ? info.maskLastAxis < info.srcLastAxis : dropOutMode >= 3;
  const uint32_t densePitch = hasBits ? info.srcLastAxis / 8 : info.srcLastAxis;
  hl::Run("DropOut", tmp,
          hl::Masking{{info.firstAxis, info.srcLastAxis, info.srcLastAxis},
                      dropOutMode == 2 || dropOutMode == 3 ? densePitch : info.maskLastAxis,
                      hasBits,
                      dst,
                      mask,
                      src,
                      hl::As<T>(0),
                      1 / keepProb});
}
template <class T, bool isInitBitMode = false, uint32_t dropOutMode = 0>
void DropOut(const LocalTensor<T>& dst, const LocalTensor<T>& src, const LocalTensor<uint8_t>& mask, float keepProb,
             const DropOutShapeInfo& info) {
  DropOut<T, isInitBitMode, dropOutMode>(dst, src, mask, hl::Stack(), keepProb, info);
}

template <class T>
void Fill(const GlobalTensor<T>& dst, uint64_t count, PrimT<T> value) {
  InitOutput<T>(dst, static_cast<uint32_t>(count), value);
  ascsim::HiddenFlag(ascsim::Pipe::Mte3, ascsim::Pipe::S);
}
template <class T>
void InitGlobalMemory(const GlobalTensor<T>& dst, uint64_t count, PrimT<T> value) {
  Fill(dst, count, value);
}

}  // namespace AscendC
