// Strides of the forms that take a mask, and how tensors become operands.
#pragma once

#include "ascendc/tensor.h"
#include "ascendc/vector/mask.h"
#include "ascsim/field.h"

namespace AscendC {

// The vendor reserves blockNumber, repeatStrideMode, strideSizeMode and halfBlock: they have no effect on a chip.
struct UnaryRepeatParams {
  constexpr UnaryRepeatParams() = default;
  constexpr UnaryRepeatParams(ascsim::Field16 dstBlk, ascsim::Field16 srcBlk, ascsim::Field8 dstRep,
                              ascsim::Field8 srcRep, bool halfBlockIn = false)
      : dstBlkStride(dstBlk),
        srcBlkStride(srcBlk),
        dstRepStride(dstRep),
        srcRepStride(srcRep),
        halfBlock(halfBlockIn) {}

  uint32_t blockNumber = 8;
  ascsim::Field16 dstBlkStride = 1;
  ascsim::Field16 srcBlkStride = 1;
  ascsim::Field8 dstRepStride = 8;
  ascsim::Field8 srcRepStride = 8;
  bool repeatStrideMode = false;
  bool strideSizeMode = false;
  bool halfBlock = false;
};

struct BinaryRepeatParams {
  constexpr BinaryRepeatParams() = default;
  constexpr BinaryRepeatParams(ascsim::Field8 dstBlk, ascsim::Field8 src0Blk, ascsim::Field8 src1Blk,
                               ascsim::Field8 dstRep, ascsim::Field8 src0Rep, ascsim::Field8 src1Rep)
      : dstBlkStride(dstBlk),
        src0BlkStride(src0Blk),
        src1BlkStride(src1Blk),
        dstRepStride(dstRep),
        src0RepStride(src0Rep),
        src1RepStride(src1Rep) {}

  uint32_t blockNumber = 8;
  ascsim::Field8 dstBlkStride = 1;
  ascsim::Field8 src0BlkStride = 1;
  ascsim::Field8 src1BlkStride = 1;
  ascsim::Field8 dstRepStride = 8;
  ascsim::Field8 src0RepStride = 8;
  ascsim::Field8 src1RepStride = 8;
  bool repeatStrideMode = false;
  bool strideSizeMode = false;
};

struct CopyRepeatParams {
  constexpr CopyRepeatParams() = default;
  constexpr CopyRepeatParams(ascsim::Field16 dstBlk, ascsim::Field16 srcBlk, ascsim::Field16 dstRep,
                             ascsim::Field16 srcRep)
      : dstStride(dstBlk), srcStride(srcBlk), dstRepeatSize(dstRep), srcRepeatSize(srcRep) {}

  ascsim::Field16 dstStride = 1;
  ascsim::Field16 srcStride = 1;
  ascsim::Field16 dstRepeatSize = 8;
  ascsim::Field16 srcRepeatSize = 8;
};

}  // namespace AscendC

namespace ascsim {

template <class T>
inline constexpr DataType kElementTypeOf = kDataTypeOf<AscendC::PrimT<T>>;

// The lanes and strides of one call, whichever form it came in.
struct VectorForm {
  struct Strides {
    uint16_t block = 1;
    uint16_t repeat = kBlocksPerRepeat;
  };

  explicit VectorForm(const Lanes& counted) : lanes(counted), kind(VectorOperand::Kind::Dense) {}
  VectorForm(const Lanes& masked, Strides dstStrides, Strides src0Strides, Strides src1Strides)
      : lanes(masked), kind(VectorOperand::Kind::Strided), dst(dstStrides), src0(src0Strides), src1(src1Strides) {}
  VectorForm(const Lanes& masked, const AscendC::UnaryRepeatParams& params)
      : VectorForm(masked, {params.dstBlkStride, params.dstRepStride}, {params.srcBlkStride, params.srcRepStride},
                   {params.srcBlkStride, params.srcRepStride}) {}
  VectorForm(const Lanes& masked, const AscendC::BinaryRepeatParams& params)
      : VectorForm(masked, {params.dstBlkStride, params.dstRepStride}, {params.src0BlkStride, params.src0RepStride},
                   {params.src1BlkStride, params.src1RepStride}) {}

  template <class T>
  VectorOperand Place(const AscendC::LocalTensor<T>& tensor, Strides strides) const {
    return {OperandOf(tensor), kind, strides.block, strides.repeat};
  }

  Lanes lanes;
  VectorOperand::Kind kind;
  Strides dst, src0, src1;
};

// The sources of a call. Either may be a value of the other's type, or the first element of a tensor.
struct VectorSources {
  DataType type;
  VectorOperand src0, src1 = {};
  uint64_t scalar = 0;
};

template <class T>
VectorSources SourcesOf(const VectorForm& form, const AscendC::LocalTensor<T>& src) {
  return {kElementTypeOf<T>, form.Place(src, form.src0)};
}

inline constexpr int kNoScalarTensor = -1;

template <int kScalarTensor = kNoScalarTensor, class T, class U>
VectorSources SourcesOf(const VectorForm& form, const AscendC::LocalTensor<T>& src0,
                        const AscendC::LocalTensor<U>& src1) {
  static_assert(sizeof(AscendC::PrimT<T>) == sizeof(AscendC::PrimT<U>), "the sources must have elements of one size");
  VectorSources sources = {kElementTypeOf<T>, form.Place(src0, form.src0), form.Place(src1, form.src1)};
  if (kScalarTensor != kNoScalarTensor)
    (kScalarTensor == 0 ? sources.src0 : sources.src1).kind = VectorOperand::Kind::Element;
  return sources;
}

template <int = 1, class T>
VectorSources SourcesOf(const VectorForm& form, const AscendC::LocalTensor<T>& src, const AscendC::PrimT<T>& scalar) {
  return {kElementTypeOf<T>, form.Place(src, form.src0), VectorOperand::Immediate(), ToWord(scalar)};
}

template <int = 0, class T>
VectorSources SourcesOf(const VectorForm& form, const AscendC::PrimT<T>& scalar, const AscendC::LocalTensor<T>& src) {
  return {kElementTypeOf<T>, VectorOperand::Immediate(), form.Place(src, form.src1), ToWord(scalar)};
}

inline const VectorRegisters& DrainedVectorRegisters() {
#ifdef ASCSIM_HAS_VECTOR
  return *static_cast<const VectorRegisters*>(rt::ReadVectorRegisters());
#else
  static constexpr VectorRegisters kAbsent = {};
  return kAbsent;
#endif
}

}  // namespace ascsim
