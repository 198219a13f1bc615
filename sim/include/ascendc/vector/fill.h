// Calls that fill or copy lanes without computing.
#pragma once

#include "ascendc/vector/arithmetic.h"
#include "ascendc/vector/hidden_syncs.h"

namespace ascsim {

template <class T>
void IssueDuplicate(const VectorForm& form, const AscendC::LocalTensor<T>& dst, const AscendC::PrimT<T>& scalar) {
  IssueElementwise(VectorOp::Duplicate, form, dst, {kElementTypeOf<T>, VectorOperand::Immediate(), {}, ToWord(scalar)});
}

// Before the 950, the scalar unit writes the first indices.
template <class T>
void IssueIndexRamp(const VectorForm& form, const AscendC::LocalTensor<T>& dst, const AscendC::PrimT<T>& first) {
  if (!kEmulatesMasks) HiddenFlag(Pipe::S, Pipe::V);
  IssueOnVector(IndexRamp{kElementTypeOf<T>, form.lanes, form.Place(dst, form.dst), ToWord(first)});
}

}  // namespace ascsim

namespace AscendC {

template <class T>
void Duplicate(const LocalTensor<T>& dst, const PrimT<T>& scalar, int32_t count) {
  ascsim::IssueDuplicate(ascsim::VectorForm(ascsim::CountedLanes(count)), dst, scalar);
}

template <class T, bool isSetMask = true>
void Duplicate(const LocalTensor<T>& dst, const PrimT<T>& scalar, ascsim::MaskArgument mask, ascsim::Field8 repeatTime,
               ascsim::Field16 dstBlockStride, ascsim::Field8 dstRepeatStride) {
  ascsim::IssueDuplicate({mask.Apply<isSetMask, T>(repeatTime), {dstBlockStride, dstRepeatStride}, {}, {}}, dst,
                         scalar);
}

template <class T>
void Duplicate(const LocalTensor<T>& dst, const LocalTensor<T>& src, int32_t count) {
  const ascsim::VectorOperand element = {ascsim::OperandOf(src), ascsim::VectorOperand::Kind::Element};
  ascsim::IssueElementwise(ascsim::VectorOp::Duplicate, ascsim::VectorForm(ascsim::CountedLanes(count)), dst,
                           {ascsim::kElementTypeOf<T>, element});
}

template <class T>
void CreateVecIndex(const LocalTensor<T>& dst, const PrimT<T>& firstValue, uint32_t count) {
  ascsim::IssueIndexRamp(ascsim::VectorForm(ascsim::CountedLanes(count)), dst, firstValue);
}

template <class T>
void CreateVecIndex(const LocalTensor<T>& dst, const PrimT<T>& firstValue, ascsim::MaskArgument mask,
                    ascsim::Field8 repeatTime, ascsim::Field16 dstBlkStride, ascsim::Field8 dstRepStride) {
  ascsim::IssueIndexRamp({mask.Apply<true, T>(repeatTime), {dstBlkStride, dstRepStride}, {}, {}}, dst, firstValue);
}

// Before the 950 there is no such form, and operators define their own. The empty pack makes this give way to those.
template <class T, bool isSetMask = true, class... None, std::enable_if_t<sizeof...(None) == 0, int> = 0>
void Copy(const LocalTensor<T>& dst, const LocalTensor<T>& src, uint32_t count, None... /*none*/) {
  const ascsim::VectorForm form(ascsim::CountedLanes<isSetMask>(count));
  ascsim::IssueElementwise(ascsim::VectorOp::Copy, form, dst, ascsim::SourcesOf(form, src));
}

template <class T, bool isSetMask = true>
void Copy(const LocalTensor<T>& dst, const LocalTensor<T>& src, ascsim::MaskArgument mask, ascsim::Field8 repeatTime,
          const CopyRepeatParams& params) {
  const ascsim::VectorForm form(mask.Apply<isSetMask, T>(repeatTime), {params.dstStride, params.dstRepeatSize},
                                {params.srcStride, params.srcRepeatSize}, {});
  // A repeat of bytes has more lanes than the register has bits.
  const bool countsBytes = sizeof(PrimT<T>) == 1 && isSetMask && mask.IsCount();
  if (form.lanes.counted || countsBytes) {
    ascsim::IssueOnVector(ascsim::CopyRows{ascsim::kElementTypeOf<T>, countsBytes ? mask.Count() : form.lanes.mask[0],
                                           repeatTime, form.Place(dst, form.dst), form.Place(src, form.src0)});
  } else {
    ascsim::IssueElementwise(ascsim::VectorOp::Copy, form, dst, ascsim::SourcesOf(form, src));
  }
}

}  // namespace AscendC
