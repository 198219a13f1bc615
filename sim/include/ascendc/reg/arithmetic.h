// Element-wise arithmetic and logic on registers.
#pragma once

#include "ascendc/reg/record.h"

namespace ascsim::reg {

struct Method {
  MaskMergeMode merge;
  bool keepsSubnormals = false;
  bool isRefined = false;
};

// A call's `mode` is a MaskMergeMode, or the address of one of the SpecificMode structs.
constexpr Method MethodOf(MaskMergeMode mode) { return {mode}; }

template <class Algo>
constexpr Method MethodOf(const api::SpecificMode<Algo>* mode) {
  const bool keeps = mode->algo == Algo::PRECISION_1ULP_FTZ_FALSE;
  return {mode->mrgMode, keeps, keeps};
}

constexpr Method MethodOf(const api::DivSpecificMode* mode) {
  using Algo = AscendC::DivAlgo;
  const bool isSingle = mode->algo == Algo::INTRINSIC || mode->algo == Algo::PRECISION_1ULP_FTZ_TRUE;
  return {mode->mrgMode, mode->algo == Algo::PRECISION_0ULP_FTZ_FALSE || mode->algo == Algo::PRECISION_1ULP_FTZ_FALSE,
          mode->precisionMode || !isSingle};
}

constexpr Method MethodOf(const api::SqrtSpecificMode* mode) {
  using Algo = AscendC::SqrtAlgo;
  const bool isSingle =
      !mode->precisionMode && (mode->algo == Algo::INTRINSIC || mode->algo == Algo::PRECISION_1ULP_FTZ_TRUE);
  return {mode->mrgMode, !isSingle, !isSingle};
}

template <class T, class Register, auto kMode>
constexpr Form ElementForm(ElementOp op, unsigned flags = kNoFlags) {
  constexpr Method kMethod = MethodOf(kMode);
  Form form{Code::Element, TypeOf<T, Register>(), Byte(op), FlagsOf(kMethod.merge)};
  form.part = kMethod.keepsSubnormals;
  return form.With(flags | (kMethod.isRefined ? kRefined : kNoFlags));
}

template <ElementOp kOp, class T, auto kMode, class Register, class Second = NoRegister>
void OnRegisters(Register& dst, const Register& a, MaskReg mask, const Second& b = {}) {
  constexpr Form kForm = ElementForm<T, Register, kMode>(kOp);
  Lanewise(kForm, dst, a, b, mask.value);
}

template <ElementOp kOp, class T, auto kMode, class Register, class Scalar>
void WithScalar(Register& dst, const Register& a, MaskReg mask, Scalar scalar) {
  constexpr Form kForm = ElementForm<T, Register, kMode>(kOp, kScalar);
  Lanewise(kForm, dst, a, NoRegister{}, mask.value, ScalarFor<Register>(scalar));
}

// A distance that fits any element type, and shifts as far as the given one.
template <class Scalar>
int8_t ShiftDistance(Scalar scalar) {
  const auto distance = static_cast<int64_t>(scalar);
  if (distance < 0) rt::Report(FindingKind::BadParameter, nullptr, "the shift distance is negative");
  return static_cast<int8_t>(distance > INT8_MAX ? INT8_MAX : distance);
}

template <class T, class Register>
void WithCarry(bool subtracts, MaskReg& carry, Register& dst, const Register& a, const Register& b, Value carryIn,
               MaskReg mask) {
  static_assert(IsInteger(TypeOf<T, Register>()) && sizeof(typename Register::ActualT) == 4,
                "carries are of 32-bit integers");
  const Sources sources{a.reg[0].value, b.reg[0].value, carryIn, mask.value};
  dst.reg[0].value = Record({Code::AddCarry, DataType::U32, subtracts}, sources);
  carry.value = Record({Code::CarryOut, DataType::U32, subtracts, kImplied}, sources);
}

}  // namespace ascsim::reg

namespace ascsim::reg::api {

template <class T = DefaultType, MaskMergeMode mode = MaskMergeMode::ZEROING, class U>
void Abs(U& dstReg, U& srcReg, MaskReg mask) {
  OnRegisters<ElementOp::Abs, T, mode>(dstReg, srcReg, mask);
}

template <class T = DefaultType, MaskMergeMode mode = MaskMergeMode::ZEROING, class U>
void Neg(U& dstReg, U& srcReg, MaskReg mask) {
  OnRegisters<ElementOp::Neg, T, mode>(dstReg, srcReg, mask);
}

template <class T = DefaultType, MaskMergeMode mode = MaskMergeMode::ZEROING, class U>
void Relu(U& dstReg, U& srcReg, MaskReg mask) {
  OnRegisters<ElementOp::Relu, T, mode>(dstReg, srcReg, mask);
}

template <class T = DefaultType, MaskMergeMode mode = MaskMergeMode::ZEROING, class U>
void Not(U& dstReg, U& srcReg, MaskReg mask) {
  OnRegisters<ElementOp::Not, T, mode>(dstReg, srcReg, mask);
}

template <class T = DefaultType, auto mode = MaskMergeMode::ZEROING, class U>
void Exp(U& dstReg, U& srcReg, MaskReg mask) {
  OnRegisters<ElementOp::Exp, T, mode>(dstReg, srcReg, mask);
}

template <class T = DefaultType, auto mode = MaskMergeMode::ZEROING, class U>
void Ln(U& dstReg, U& srcReg, MaskReg mask) {
  OnRegisters<ElementOp::Ln, T, mode>(dstReg, srcReg, mask);
}

template <class T = DefaultType, auto mode = MaskMergeMode::ZEROING, class U>
void Log(U& dstReg, U& srcReg, MaskReg mask) {
  OnRegisters<ElementOp::Ln, T, mode>(dstReg, srcReg, mask);
}

template <class T = DefaultType, auto mode = MaskMergeMode::ZEROING, class U>
void Log2(U& dstReg, U& srcReg, MaskReg mask) {
  OnRegisters<ElementOp::Log2, T, mode>(dstReg, srcReg, mask);
}

template <class T = DefaultType, auto mode = MaskMergeMode::ZEROING, class U>
void Log10(U& dstReg, U& srcReg, MaskReg mask) {
  OnRegisters<ElementOp::Log10, T, mode>(dstReg, srcReg, mask);
}

template <class T = DefaultType, auto mode = MaskMergeMode::ZEROING, class U>
void Sqrt(U& dstReg, U& srcReg, MaskReg mask) {
  OnRegisters<ElementOp::Sqrt, T, mode>(dstReg, srcReg, mask);
}

template <class T = DefaultType, MaskMergeMode mode = MaskMergeMode::ZEROING, class U>
void Add(U& dstReg, U& srcReg0, U& srcReg1, MaskReg mask) {
  OnRegisters<ElementOp::Add, T, mode>(dstReg, srcReg0, mask, srcReg1);
}

template <class T = DefaultType, MaskMergeMode mode = MaskMergeMode::ZEROING, class U>
void Sub(U& dstReg, U& srcReg0, U& srcReg1, MaskReg mask) {
  OnRegisters<ElementOp::Sub, T, mode>(dstReg, srcReg0, mask, srcReg1);
}

template <class T = DefaultType, MaskMergeMode mode = MaskMergeMode::ZEROING, class U>
void Mul(U& dstReg, U& srcReg0, U& srcReg1, MaskReg mask) {
  OnRegisters<ElementOp::Mul, T, mode>(dstReg, srcReg0, mask, srcReg1);
}

template <class T = DefaultType, MaskMergeMode mode = MaskMergeMode::ZEROING, class U>
void Max(U& dstReg, U& srcReg0, U& srcReg1, MaskReg mask) {
  OnRegisters<ElementOp::Max, T, mode>(dstReg, srcReg0, mask, srcReg1);
}

template <class T = DefaultType, MaskMergeMode mode = MaskMergeMode::ZEROING, class U>
void Min(U& dstReg, U& srcReg0, U& srcReg1, MaskReg mask) {
  OnRegisters<ElementOp::Min, T, mode>(dstReg, srcReg0, mask, srcReg1);
}

template <class T = DefaultType, MaskMergeMode mode = MaskMergeMode::ZEROING, class U>
void And(U& dstReg, U& srcReg0, U& srcReg1, MaskReg mask) {
  OnRegisters<ElementOp::And, T, mode>(dstReg, srcReg0, mask, srcReg1);
}

template <class T = DefaultType, MaskMergeMode mode = MaskMergeMode::ZEROING, class U>
void Or(U& dstReg, U& srcReg0, U& srcReg1, MaskReg mask) {
  OnRegisters<ElementOp::Or, T, mode>(dstReg, srcReg0, mask, srcReg1);
}

template <class T = DefaultType, MaskMergeMode mode = MaskMergeMode::ZEROING, class U>
void Xor(U& dstReg, U& srcReg0, U& srcReg1, MaskReg mask) {
  OnRegisters<ElementOp::Xor, T, mode>(dstReg, srcReg0, mask, srcReg1);
}

template <class T = DefaultType, MaskMergeMode mode = MaskMergeMode::ZEROING, class U>
void AbsSub(U& dstReg, U& srcReg0, U& srcReg1, MaskReg mask) {
  OnRegisters<ElementOp::AbsSub, T, mode>(dstReg, srcReg0, mask, srcReg1);
}

template <class T = DefaultType, auto mode = MaskMergeMode::ZEROING, class U>
void Div(U& dstReg, U& srcReg0, U& srcReg1, MaskReg mask) {
  OnRegisters<ElementOp::Div, T, mode>(dstReg, srcReg0, mask, srcReg1);
}

template <class T = DefaultType, MaskMergeMode mode = MaskMergeMode::ZEROING, class U>
void Prelu(U& dstReg, U& srcReg0, U& srcReg1, MaskReg mask) {
  OnRegisters<ElementOp::LeakyRelu, T, mode>(dstReg, srcReg0, mask, srcReg1);
}

template <class T = DefaultType, MaskMergeMode mode = MaskMergeMode::ZEROING, class U>
void MulAddDst(U& dstReg, U& srcReg0, U& srcReg1, MaskReg mask) {
  OnRegisters<ElementOp::MulAdd, T, mode>(dstReg, srcReg0, mask, srcReg1);
}

template <class T = DefaultType, class U, MaskMergeMode mode = MaskMergeMode::ZEROING, class S>
void Adds(S& dstReg, S& srcReg, U scalarValue, MaskReg mask) {
  WithScalar<ElementOp::Add, T, mode>(dstReg, srcReg, mask, scalarValue);
}

template <class T = DefaultType, class U, MaskMergeMode mode = MaskMergeMode::ZEROING, class S>
void Muls(S& dstReg, S& srcReg, U scalarValue, MaskReg mask) {
  WithScalar<ElementOp::Mul, T, mode>(dstReg, srcReg, mask, scalarValue);
}

template <class T = DefaultType, class U, MaskMergeMode mode = MaskMergeMode::ZEROING, class S>
void Maxs(S& dstReg, S& srcReg, U scalarValue, MaskReg mask) {
  WithScalar<ElementOp::Max, T, mode>(dstReg, srcReg, mask, scalarValue);
}

template <class T = DefaultType, class U, MaskMergeMode mode = MaskMergeMode::ZEROING, class S>
void Mins(S& dstReg, S& srcReg, U scalarValue, MaskReg mask) {
  WithScalar<ElementOp::Min, T, mode>(dstReg, srcReg, mask, scalarValue);
}

template <class T = DefaultType, class U, MaskMergeMode mode = MaskMergeMode::ZEROING, class S>
void LeakyRelu(S& dstReg, S& srcReg, U scalarValue, MaskReg mask) {
  WithScalar<ElementOp::LeakyRelu, T, mode>(dstReg, srcReg, mask, scalarValue);
}

template <class T = DefaultType, class U, MaskMergeMode mode = MaskMergeMode::ZEROING, class S>
void Axpy(S& dstReg, S& srcReg, U scalarValue, MaskReg mask) {
  WithScalar<ElementOp::MulAdd, T, mode>(dstReg, srcReg, mask, scalarValue);
}

template <class T = DefaultType, class U, MaskMergeMode mode = MaskMergeMode::ZEROING, class S>
void ShiftLefts(S& dstReg, S& srcReg, U scalarValue, MaskReg mask) {
  WithScalar<ElementOp::ShiftLeft, T, mode>(dstReg, srcReg, mask, ShiftDistance(scalarValue));
}

template <class T = DefaultType, class U = DefaultType, MaskMergeMode mode = MaskMergeMode::ZEROING, class S, class V>
void ShiftLeft(S& dstReg, S& srcReg0, V& srcReg1, MaskReg mask) {
  static_assert(BitsOf(TypeOf<U, V>()) == 8 * sizeof(typename S::ActualT));
  OnRegisters<ElementOp::ShiftLeft, T, mode>(dstReg, srcReg0, mask, srcReg1);
}

template <class T = DefaultType, class U, MaskMergeMode mode = MaskMergeMode::ZEROING, class S>
void ShiftRights(S& dstReg, S& srcReg, U scalarValue, MaskReg mask) {
  WithScalar<ElementOp::ShiftRight, T, mode>(dstReg, srcReg, mask, ShiftDistance(scalarValue));
}

template <class T = DefaultType, class U = DefaultType, MaskMergeMode mode = MaskMergeMode::ZEROING, class S, class V>
void ShiftRight(S& dstReg, S& srcReg0, V& srcReg1, MaskReg mask) {
  static_assert(BitsOf(TypeOf<U, V>()) == 8 * sizeof(typename S::ActualT));
  OnRegisters<ElementOp::ShiftRight, T, mode>(dstReg, srcReg0, mask, srcReg1);
}

template <class T = DefaultType, class U>
void Add(MaskReg& carry, U& dstReg, U& srcReg0, U& srcReg1, MaskReg mask) {
  WithCarry<T>(false, carry, dstReg, srcReg0, srcReg1, kZeros, mask);
}

template <class T = DefaultType, class U>
void AddC(MaskReg& carry, U& dstReg, U& srcReg0, U& srcReg1, MaskReg carrySrc, MaskReg mask) {
  WithCarry<T>(false, carry, dstReg, srcReg0, srcReg1, carrySrc.value, mask);
}

template <class T = DefaultType, class U>
void Sub(MaskReg& carry, U& dstReg, U& srcReg0, U& srcReg1, MaskReg mask) {
  WithCarry<T>(true, carry, dstReg, srcReg0, srcReg1, kAllLanes, mask);
}

template <class T = DefaultType, class U>
void SubC(MaskReg& carry, U& dstReg, U& srcReg0, U& srcReg1, MaskReg carrySrc, MaskReg mask) {
  WithCarry<T>(true, carry, dstReg, srcReg0, srcReg1, carrySrc.value, mask);
}

template <class T = DefaultType, MaskMergeMode mode = MaskMergeMode::ZEROING, class U>
void MulDstAdd(U& dstReg, U& srcReg0, U& srcReg1, MaskReg mask) {
  Lanewise(ElementForm<T, U, mode>(ElementOp::MulAdd, kScalesOld), dstReg, srcReg0, srcReg1, mask.value);
}

template <class T = DefaultType, class U>
void Mull(U& dstReg0, U& dstReg1, U& srcReg0, U& srcReg1, MaskReg mask) {
  const U a = srcReg0, b = srcReg1;
  Mul<T>(dstReg0, srcReg0, srcReg1, mask);
  Lanewise(ElementForm<T, U, MaskMergeMode::ZEROING>(ElementOp::MulHigh, kImplied), dstReg1, a, b, mask.value);
}

// The modulus of complex numbers.
template <class T = DefaultType, class U = DefaultType, MaskMergeMode mode = MaskMergeMode::ZEROING, class S, class V>
std::enable_if_t<!std::is_same_v<S, V>> Abs(S& dstReg, V& srcReg, MaskReg mask) {
  static_assert(IsComplex(TypeOf<U, V>()) && std::is_same_v<typename V::ActualT::EleType, typename S::ActualT>);
  S parts[2];
  for (uint32_t i = 0; i < 2; ++i) {
    parts[i].reg[0].value = V::REG_NUM == 2 ? srcReg.reg[i % V::REG_NUM].value
                                            : Arrange(Shuffle::Pick, kLaneWidth<S>, 2, i, srcReg.reg[0].value);
  }
  if (V::REG_NUM == 1) mask.value = ArrangeMask(Shuffle::Pick, kLaneWidth<S>, 2, 0, mask.value);
  for (S& part : parts) Mul(part, part, part, mask);
  Add(parts[0], parts[0], parts[1], mask);
  Sqrt<T, mode>(dstReg, parts[0], mask);
}

}  // namespace ascsim::reg::api
