// Comparisons, and operations that combine lanes.
#pragma once

#include "ascendc/reg/record.h"

namespace ascsim::reg {

using AscendC::ReduceType;

template <class T, class Register, class Second>
Value CompareLanes(AscendC::CMPMODE mode, uint8_t flags, const Register& a, const Second& b, Value mask,
                   uint64_t scalar) {
  const auto compare = [&](uint32_t half) {
    return Record({Code::Compare, TypeOf<T, Register>(), Byte(mode), Byte(flags | FlagsOfHalf<Register>(half))},
                  {HalfOf(a, half), HalfOf(b, half), Value::None, MaskOfHalf<Register>(mask, half)}, scalar);
  };
  const Value low = compare(0);
  return Register::REG_NUM == 1 ? low : ArrangeMask(Shuffle::Pick, kLaneWidth<Register>, 2, 0, low, compare(1));
}

template <ReduceType kType, class T, class U, MaskMergeMode kMode, uint32_t kGroupBytes, class Dst, class Src>
void ReduceGroupsOf(Dst& dst, const Src& src, MaskReg mask) {
  static_assert(kType == ReduceType::SUM || kType == ReduceType::MAX || kType == ReduceType::MIN);
  static_assert(kMode == MaskMergeMode::ZEROING, "reductions have only MaskMergeMode::ZEROING");
  static_assert(Src::REG_NUM == 1 || kGroupBytes == kVectorBytes, "only Reduce takes RegTraitNumTwo");
  constexpr DataType kFrom = TypeOf<U, Src>();
  constexpr DataType kTo = TypeOf<T, Dst>();
  static_assert(
      kTo == kFrom || (kType == ReduceType::SUM && IsInteger(kTo) && BitsOf(kTo) == 32 && BitsOf(kFrom) == 16),
      "only a sum of 16-bit integers changes the type, to 32 bits");
  constexpr ElementOp kOp = kType == ReduceType::SUM   ? ElementOp::Add
                            : kType == ReduceType::MAX ? ElementOp::Max
                                                       : ElementOp::Min;
  constexpr Form kForm{Code::Reduce, kTo, Byte(kOp), FlagsOfHalf<Src>(0), kFrom, 0, kGroupBytes / kLaneWidth<Src>};
  const Value result =
      Record(kForm, {HalfOf(src, 0), Src::REG_NUM == 2 ? HalfOf(src, 1) : Value::None, dst.reg[0].value, mask.value});
  Assign(dst, [&](uint32_t half) { return half == 0 ? result : kZeros; });
}

}  // namespace ascsim::reg

namespace ascsim::reg::api {

template <class T = DefaultType, CMPMODE mode = CMPMODE::EQ, class U>
void Compare(MaskReg& dst, U& srcReg0, U& srcReg1, MaskReg mask) {
  dst.value = CompareLanes<T>(mode, kNoFlags, srcReg0, srcReg1, mask.value, 0);
}

template <class T = DefaultType, CMPMODE mode = CMPMODE::EQ, class U, class S>
void Compares(MaskReg& dst, U& srcReg, S scalarValue, MaskReg mask) {
  dst.value = CompareLanes<T>(mode, kScalar, srcReg, NoRegister{}, mask.value, ScalarFor<U>(scalarValue));
}

// A maximum or minimum is followed by its index.
template <ReduceType type = ReduceType::SUM, class T = DefaultType, class U = DefaultType,
          MaskMergeMode mode = MaskMergeMode::ZEROING, class S, class V>
void Reduce(S& dstReg, V srcReg, MaskReg mask) {
  ReduceGroupsOf<type, T, U, mode, kVectorBytes>(dstReg, srcReg, mask);
}

template <ReduceType type = ReduceType::SUM, class T = DefaultType, class U = DefaultType,
          MaskMergeMode mode = MaskMergeMode::ZEROING, class S, class V>
void ReduceDataBlock(S& dstReg, V srcReg, MaskReg mask) {
  ReduceGroupsOf<type, T, U, mode, kBlockBytes>(dstReg, srcReg, mask);
}

template <ReduceType type, class T, MaskMergeMode mode, class U>
void ReduceDataBlock(U& dstReg, U srcReg, MaskReg mask) {
  ReduceDataBlock<type, T, T, mode>(dstReg, srcReg, mask);
}

template <PairReduce = PairReduce::SUM, class T = DefaultType, MaskMergeMode mode = MaskMergeMode::ZEROING, class U>
void PairReduceElem(U& dstReg, U srcReg, MaskReg mask) {
  ReduceGroupsOf<ReduceType::SUM, T, T, mode, 2 * sizeof(typename U::ActualT)>(dstReg, srcReg, mask);
}

template <class T = DefaultType, class U = DefaultType, HistogramsBinType mode, HistogramsType type, class S, class V>
void Histograms(V& dstReg, S& srcReg, MaskReg mask) {
  static_assert(TypeOf<T, S>() == DataType::U8 && TypeOf<U, V>() == DataType::U16,
                "Histograms counts uint8_t in uint16_t");
  Form form{Code::Histogram};
  form.mode = type == HistogramsType::ACCUMULATE;
  form.part = Byte(mode);
  Lanewise(form, dstReg, srcReg, NoRegister{}, mask.value);
}

}  // namespace ascsim::reg::api
