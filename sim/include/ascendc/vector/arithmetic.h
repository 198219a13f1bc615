// Element-wise calls. Each has a form with a count, and one with a mask, repeats and strides.
#pragma once

#include "ascendc/vector/repeat_params.h"
#include "isa/vector/elementwise.h"

namespace ascsim {

template <class T>
void IssueElementwise(VectorOp op, const VectorForm& form, const AscendC::LocalTensor<T>& dst,
                      const VectorSources& sources, bool keepsSubnormals = false) {
  Elementwise call = {
      op,           kElementTypeOf<T>, sources.type,   keepsSubnormals,       form.lanes, form.Place(dst, form.dst),
      sources.src0, sources.src1,      sources.scalar, ThisCore().vector.ctrl};
  // Before the 950 these two count in 16-bit lanes, whatever the tensors hold.
  if (!kEmulatesMasks && (op == VectorOp::And || op == VectorOp::Or) && form.kind == VectorOperand::Kind::Dense) {
    call.type = call.srcType = DataType::U16;
  }
  IssueOnVector(call, call.NarrowestFamily());
}

}  // namespace ascsim

// These define both forms of `Name`. After `keepsSubnormals` come any further template parameters. The types of the
// mask and the repeats are deduced, so that a pointer with the documented signature can take the call's address.
#define ASCSIM_UNARY_CALL(Name, op, keepsSubnormals, ...)                                                              \
  template <class T, ##__VA_ARGS__>                                                                                    \
  void Name(const LocalTensor<T>& dst, const LocalTensor<T>& src, const int32_t& count) {                              \
    const ascsim::VectorForm form(ascsim::CountedLanes(count));                                                        \
    ascsim::IssueElementwise(ascsim::VectorOp::op, form, dst, ascsim::SourcesOf(form, src), keepsSubnormals);          \
  }                                                                                                                    \
  template <class T, bool isSetMask = true, ##__VA_ARGS__, class Mask = ascsim::MaskArgument,                          \
            class Repeats = ascsim::Field8>                                                                            \
  void Name(const LocalTensor<T>& dst, const LocalTensor<T>& src, Mask mask, Repeats repeatTime,                       \
            const UnaryRepeatParams& params) {                                                                         \
    const ascsim::VectorForm form(ascsim::MaskArgument(mask).Apply<isSetMask, T>(ascsim::Field8(repeatTime)), params); \
    ascsim::IssueElementwise(ascsim::VectorOp::op, form, dst, ascsim::SourcesOf(form, src), keepsSubnormals);          \
  }

#define ASCSIM_BINARY_CALL(Name, op, keepsSubnormals, ...)                                                             \
  template <class T, ##__VA_ARGS__>                                                                                    \
  void Name(const LocalTensor<T>& dst, const LocalTensor<T>& src0, const LocalTensor<T>& src1, const int32_t& count) { \
    const ascsim::VectorForm form(ascsim::CountedLanes(count));                                                        \
    ascsim::IssueElementwise(ascsim::VectorOp::op, form, dst, ascsim::SourcesOf(form, src0, src1), keepsSubnormals);   \
  }                                                                                                                    \
  template <class T, bool isSetMask = true, ##__VA_ARGS__, class Mask = ascsim::MaskArgument,                          \
            class Repeats = ascsim::Field8>                                                                            \
  void Name(const LocalTensor<T>& dst, const LocalTensor<T>& src0, const LocalTensor<T>& src1, Mask mask,              \
            Repeats repeatTime, const BinaryRepeatParams& params) {                                                    \
    const ascsim::VectorForm form(ascsim::MaskArgument(mask).Apply<isSetMask, T>(ascsim::Field8(repeatTime)), params); \
    ascsim::IssueElementwise(ascsim::VectorOp::op, form, dst, ascsim::SourcesOf(form, src0, src1), keepsSubnormals);   \
  }

// The first template parameter is the element type, which dst gives anyway. Kernels may also name the scalar's.
#define ASCSIM_SCALAR_CALL(Name)                                                                                  \
  template <class = BinaryDefaultType, bool isSetMask = true, const BinaryConfig& config = DEFAULT_BINARY_CONFIG, \
            class T, class A, class B>                                                                            \
  void Name(const LocalTensor<T>& dst, const A& src0, const B& src1, int32_t count) {                             \
    const ascsim::VectorForm form(ascsim::CountedLanes<isSetMask>(count));                                        \
    ascsim::IssueElementwise(ascsim::VectorOp::Name, form, dst,                                                   \
                             ascsim::SourcesOf<config.scalarTensorIndex>(form, src0, src1));                      \
  }                                                                                                               \
  template <class = BinaryDefaultType, bool isSetMask = true, const BinaryConfig& config = DEFAULT_BINARY_CONFIG, \
            class T, class A, class B>                                                                            \
  void Name(const LocalTensor<T>& dst, const A& src0, const B& src1, ascsim::MaskArgument mask,                   \
            ascsim::Field8 repeatTime, const UnaryRepeatParams& params) {                                         \
    const ascsim::VectorForm form(mask.Apply<isSetMask, T>(repeatTime), params);                                  \
    ascsim::IssueElementwise(ascsim::VectorOp::Name, form, dst,                                                   \
                             ascsim::SourcesOf<config.scalarTensorIndex>(form, src0, src1));                      \
  }                                                                                                               \
  template <class T, class Scalar, bool isSetMask = true, class... Arguments>                                     \
  void Name(const Arguments&... arguments) {                                                                      \
    Name<T, isSetMask>(arguments...);                                                                             \
  }

namespace AscendC {

ASCSIM_UNARY_CALL(Abs, Abs, false)
ASCSIM_UNARY_CALL(Neg, Neg, false)
ASCSIM_UNARY_CALL(Not, Not, false)
ASCSIM_UNARY_CALL(Relu, Relu, false)
ASCSIM_UNARY_CALL(Exp, Exp, ascsim::KeepsSubnormals(config.algo), const ExpConfig& config = DEFAULT_EXP_CONFIG)
ASCSIM_UNARY_CALL(Ln, Ln, ascsim::KeepsSubnormals(config.algo), const LnConfig& config = DEFAULT_LN_CONFIG)
ASCSIM_UNARY_CALL(Sqrt, Sqrt, ascsim::KeepsSubnormals(config.algo), const SqrtConfig& config = DEFAULT_SQRT_CONFIG)
ASCSIM_UNARY_CALL(Rsqrt, Rsqrt, ascsim::KeepsSubnormals(config.algo), const RsqrtConfig& config = DEFAULT_RSQRT_CONFIG)
ASCSIM_UNARY_CALL(Reciprocal, Reciprocal, ascsim::KeepsSubnormals(config.algo),
                  const ReciprocalConfig& config = DEFAULT_RECIPROCAL_CONFIG)

ASCSIM_BINARY_CALL(Add, Add, false)
ASCSIM_BINARY_CALL(Sub, Sub, false)
ASCSIM_BINARY_CALL(Mul, Mul, false)
ASCSIM_BINARY_CALL(Div, Div, ascsim::KeepsSubnormals(config.algo), const DivConfig& config = DEFAULT_DIV_CONFIG)
ASCSIM_BINARY_CALL(Max, Max, false)
ASCSIM_BINARY_CALL(Min, Min, false)
ASCSIM_BINARY_CALL(And, And, false)
ASCSIM_BINARY_CALL(Or, Or, false)
ASCSIM_BINARY_CALL(Prelu, Prelu, false)
ASCSIM_BINARY_CALL(AddRelu, AddRelu, false)
ASCSIM_BINARY_CALL(SubRelu, SubRelu, false)
ASCSIM_BINARY_CALL(AbsSub, AbsSub, false)
ASCSIM_BINARY_CALL(FusedAbsSub, AbsSub, false)
ASCSIM_BINARY_CALL(FusedMulAdd, FusedMulAdd, false)
ASCSIM_BINARY_CALL(MulAddRelu, MulAddRelu, false)
ASCSIM_BINARY_CALL(FusedMulAddRelu, MulAddRelu, false)

ASCSIM_SCALAR_CALL(Adds)
ASCSIM_SCALAR_CALL(Subs)
ASCSIM_SCALAR_CALL(Muls)
ASCSIM_SCALAR_CALL(Divs)
ASCSIM_SCALAR_CALL(Maxs)
ASCSIM_SCALAR_CALL(Mins)
ASCSIM_SCALAR_CALL(Ands)
ASCSIM_SCALAR_CALL(Ors)
ASCSIM_SCALAR_CALL(LeakyRelu)

#undef ASCSIM_UNARY_CALL
#undef ASCSIM_BINARY_CALL
#undef ASCSIM_SCALAR_CALL

// The distance is a value, or on the 950 a tensor with one for each lane.
template <class T, bool isSetMask = true, class Distance>
void ShiftLeft(const LocalTensor<T>& dst, const LocalTensor<T>& src, const Distance& distance, int32_t count) {
  const ascsim::VectorForm form(ascsim::CountedLanes<isSetMask>(count));
  ascsim::IssueElementwise(ascsim::VectorOp::ShiftLeft, form, dst, ascsim::SourcesOf(form, src, distance));
}

template <class T, bool isSetMask = true>
void ShiftLeft(const LocalTensor<T>& dst, const LocalTensor<T>& src, const PrimT<T>& distance,
               ascsim::MaskArgument mask, ascsim::Field8 repeatTime, const UnaryRepeatParams& params) {
  const ascsim::VectorForm form(mask.Apply<isSetMask, T>(repeatTime), params);
  ascsim::IssueElementwise(ascsim::VectorOp::ShiftLeft, form, dst, ascsim::SourcesOf(form, src, distance));
}

template <class T, class Distance, bool isSetMask = true, class... Arguments>
void ShiftLeft(const Arguments&... arguments) {
  ShiftLeft<T, isSetMask>(arguments...);
}

template <class T, bool isSetMask = true, class Distance>
void ShiftRight(const LocalTensor<T>& dst, const LocalTensor<T>& src, const Distance& distance, int32_t count) {
  const ascsim::VectorForm form(ascsim::CountedLanes<isSetMask>(count));
  ascsim::IssueElementwise(ascsim::VectorOp::ShiftRight, form, dst, ascsim::SourcesOf(form, src, distance));
}

template <class T, bool isSetMask = true>
void ShiftRight(const LocalTensor<T>& dst, const LocalTensor<T>& src, const PrimT<T>& distance,
                ascsim::MaskArgument mask, ascsim::Field8 repeatTime, const UnaryRepeatParams& params,
                bool roundEn = false) {
  const ascsim::VectorForm form(mask.Apply<isSetMask, T>(repeatTime), params);
  const bool rounds = roundEn && std::is_signed_v<PrimT<T>>;
  ascsim::IssueElementwise(rounds ? ascsim::VectorOp::ShiftRightRounded : ascsim::VectorOp::ShiftRight, form, dst,
                           ascsim::SourcesOf(form, src, distance));
}

template <class T, class Distance, bool isSetMask = true, class... Arguments>
void ShiftRight(const Arguments&... arguments) {
  ShiftRight<T, isSetMask>(arguments...);
}

template <class T, class U>
void Axpy(const LocalTensor<T>& dst, const LocalTensor<U>& src, const PrimT<U>& scalar, int32_t count) {
  const ascsim::VectorForm form(ascsim::CountedLanes(count));
  ascsim::IssueElementwise(ascsim::VectorOp::Axpy, form, dst, ascsim::SourcesOf(form, src, scalar));
}

template <class T, class U, bool isSetMask = true>
void Axpy(const LocalTensor<T>& dst, const LocalTensor<U>& src, const PrimT<U>& scalar, ascsim::MaskArgument mask,
          ascsim::Field8 repeatTime, const UnaryRepeatParams& params) {
  const ascsim::VectorForm form(mask.Apply<isSetMask, T>(repeatTime), params);
  ascsim::IssueElementwise(ascsim::VectorOp::Axpy, form, dst, ascsim::SourcesOf(form, src, scalar));
}

template <class T, class U>
void MulAddDst(const LocalTensor<T>& dst, const LocalTensor<U>& src0, const LocalTensor<U>& src1, int32_t count) {
  const ascsim::VectorForm form(ascsim::CountedLanes(count));
  ascsim::IssueElementwise(ascsim::VectorOp::MulAddDst, form, dst, ascsim::SourcesOf(form, src0, src1));
}

template <class T, class U, bool isSetMask = true>
void MulAddDst(const LocalTensor<T>& dst, const LocalTensor<U>& src0, const LocalTensor<U>& src1,
               ascsim::MaskArgument mask, ascsim::Field8 repeatTime, const BinaryRepeatParams& params) {
  const ascsim::VectorForm form(mask.Apply<isSetMask, T>(repeatTime), params);
  ascsim::IssueElementwise(ascsim::VectorOp::MulAddDst, form, dst, ascsim::SourcesOf(form, src0, src1));
}

template <class T, class U>
void ExpSub(const LocalTensor<T>& dst, const LocalTensor<U>& src0, const LocalTensor<U>& src1, uint32_t count) {
  const ascsim::VectorForm form(ascsim::CountedLanes(count));
  ascsim::IssueElementwise(ascsim::VectorOp::ExpSub, form, dst, ascsim::SourcesOf(form, src0, src1));
}

template <class T, class U>
void FusedExpSub(const LocalTensor<T>& dst, const LocalTensor<U>& src0, const LocalTensor<U>& src1, uint32_t count) {
  ExpSub(dst, src0, src1, count);
}

template <class T>
void Mull(const LocalTensor<T>& low, const LocalTensor<T>& high, const LocalTensor<T>& src0, const LocalTensor<T>& src1,
          uint32_t count) {
  const ascsim::VectorForm form(ascsim::CountedLanes(count));
  // The half that replaces a source goes last.
  const bool lowIsLast = low.GetPhyAddr() == src0.GetPhyAddr() || low.GetPhyAddr() == src1.GetPhyAddr();
  if (!lowIsLast) Mul(low, src0, src1, count);
  ascsim::IssueElementwise(ascsim::VectorOp::MulHigh, form, high, ascsim::SourcesOf(form, src0, src1));
  if (lowIsLast) Mul(low, src0, src1, count);
}

}  // namespace AscendC
