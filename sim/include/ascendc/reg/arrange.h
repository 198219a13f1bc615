// Filling registers, and moving elements within and between them.
#pragma once

#include "ascendc/reg/cast.h"

namespace ascsim::reg {

// For operations that only move elements, whatever they mean.
template <class T, class Register>
constexpr DataType BitsTypeOf() {
  return UnsignedOfWidth(WidthOf(TypeOf<T, Register>()));
}

template <class T, class Register>
constexpr Form NarrowLanesForm(Code code) {
  static_assert(Register::REG_NUM == 1 && sizeof(typename Register::ActualT) <= 4,
                "this call takes at most 32-bit types");
  return {code, BitsTypeOf<T, Register>()};
}

// Both results of Zip or Pick, for each register of a two-register value in turn.
template <class T, class Register>
void ShuffleTwo(Shuffle shuffle, Register& dst0, Register& dst1, Register a, Register b) {
  constexpr uint32_t kWidth = WidthOf(TypeOf<T, Register>()) / Register::REG_NUM;
  for (int i = 0; i < Register::REG_NUM; ++i) {
    const Value x = a.reg[i].value, y = b.reg[i].value;
    dst0.reg[i].value = Record(ShuffleForm(shuffle, kWidth, 2, 0), {x, y, dst0.reg[i].value});
    dst1.reg[i].value = Arrange(shuffle, kWidth, 2, 1, x, y);
  }
}

}  // namespace ascsim::reg

namespace ascsim::reg::api {

template <class T = DefaultType, MaskMergeMode mode = MaskMergeMode::MERGING, class U>
void Move(U& dstReg, U& srcReg, MaskReg mask = {kAllLanes}) {
  Lanewise({Code::Element, BitsTypeOf<T, U>(), Byte(ElementOp::Copy), FlagsOf(mode)}, dstReg, srcReg, NoRegister{},
           mask.value);
}

template <class T = DefaultType, class U>
void Select(U& dstReg, U& srcReg0, U& srcReg1, MaskReg mask) {
  Lanewise({Code::Select, BitsTypeOf<T, U>()}, dstReg, srcReg0, srcReg1, mask.value);
}

template <class T = DefaultType, MaskMergeMode mode = MaskMergeMode::ZEROING, class U, class S>
void Duplicate(S& dstReg, U scalarValue, MaskReg mask) {
  Lanewise({Code::Element, BitsTypeOf<T, S>(), Byte(ElementOp::Copy), kScalar | FlagsOf(mode)}, dstReg, NoRegister{},
           NoRegister{}, mask.value, ScalarFor<S>(scalarValue));
}

template <class T = DefaultType, class U, class S>
void Duplicate(S& dstReg, U scalarValue) {
  Duplicate<T, MaskMergeMode::ZEROING>(dstReg, scalarValue, {kAllLanes});
}

template <class T = DefaultType, HighLowPart pos = HighLowPart::LOWEST, MaskMergeMode mode = MaskMergeMode::ZEROING,
          class S>
void Duplicate(S& dstReg, S& srcReg, MaskReg mask) {
  constexpr uint32_t kWidth = WidthOf(TypeOf<T, S>()) / S::REG_NUM;
  constexpr Form kForm =
      ShuffleForm(Shuffle::Broadcast, kWidth, 1, pos == HighLowPart::LOWEST ? 0 : kVectorBytes / kWidth - 1);
  for (int i = 0; i < S::REG_NUM; ++i) {
    Value& value = dstReg.reg[i].value;
    value = Record(kForm.With(FlagsOf(mode)), {srcReg.reg[i].value, Value::None, value, mask.value});
  }
}

// Counts up from the scalar, or down to it.
template <class T = DefaultType, IndexOrder order = IndexOrder::INCREASE_ORDER, class U, class S>
void Arange(S& dstReg, U scalarValue) {
  constexpr bool kDescends = order == IndexOrder::DECREASE_ORDER;
  Assign(dstReg, [&](uint32_t half) {
    Form form{Code::Arange, TypeOf<T, S>(), kDescends, FlagsOfHalf<S>(half)};
    form.amount =
        static_cast<uint16_t>((kDescends ? S::REG_NUM - 1 - half : half) * (kVectorBytes / WidthOf(form.type)));
    return Record(form, {Value::None, Value::None, dstReg.reg[half].value}, ScalarFor<S>(scalarValue));
  });
}

template <class T = DefaultType, class U>
void Interleave(U& dstReg0, U& dstReg1, U& srcReg0, U& srcReg1) {
  ShuffleTwo<T>(Shuffle::Zip, dstReg0, dstReg1, srcReg0, srcReg1);
}

template <class T = DefaultType, class U>
void DeInterleave(U& dstReg0, U& dstReg1, U& srcReg0, U& srcReg1) {
  ShuffleTwo<T>(Shuffle::Pick, dstReg0, dstReg1, srcReg0, srcReg1);
}

// The low half of each element goes to one half of the register, and the other is cleared.
template <class T = DefaultType, class U = DefaultType, HighLowPart part = HighLowPart::LOWEST, class S, class V>
void Pack(S& dstReg, V& srcReg) {
  constexpr uint32_t kWidth = WidthOf(TypeOf<T, S>());
  constexpr bool kLow = part == HighLowPart::LOWEST;
  static_assert(WidthOf(TypeOf<U, V>()) == 2 * kWidth, "Pack halves the width");
  static_assert(V::REG_NUM == 1 || kLow, "RegTraitNumTwo has only HighLowPart::LOWEST");
  const Value source = srcReg.reg[0].value;
  Value& value = dstReg.reg[0].value;
  value = V::REG_NUM == 2
              ? source
              : Record(ShuffleForm(Shuffle::Pick, kWidth, 2), {kLow ? source : kZeros, kLow ? kZeros : source, value});
}

template <class T = DefaultType, class U = DefaultType, HighLowPart part = HighLowPart::LOWEST, class S, class V>
void UnPack(S& dstReg, V& srcReg) {
  constexpr DataType kFrom = TypeOf<U, V>();
  constexpr Form kExtend = ConvertForm(TypeOf<T, S>(), kFrom).With(kImplied);
  static_assert(IsInteger(kFrom) && WidthOf(kExtend.type) == 2 * WidthOf(kFrom),
                "UnPack doubles the width of integers");
  static_assert(S::REG_NUM == 1 || part == HighLowPart::LOWEST, "RegTraitNumTwo has only HighLowPart::LOWEST");
  const Value source = srcReg.reg[0].value;
  Assign(dstReg, [&](uint32_t half) {
    const Value wide = Record(ShuffleForm(Shuffle::Stretch, WidthOf(kFrom), 2, Index(part) + half),
                              {source, Value::None, dstReg.reg[half].value});
    return IsSignedInteger(kFrom) ? Convert(kExtend, 0, wide, wide, kAllLanes) : wide;
  });
}

template <class T = DefaultType, GatherMaskMode store = GatherMaskMode::NO_STORE_REG, class U>
void Squeeze(U& dstReg, U& srcReg, MaskReg mask) {
  Form form = NarrowLanesForm<T, U>(Code::Squeeze);
  form.mode = store == GatherMaskMode::STORE_REG;
  Lanewise(form, dstReg, srcReg, NoRegister{}, mask.value);
}

template <class T = DefaultType, class U>
void Unsqueeze(U& dstReg, MaskReg mask) {
  static_assert(IsInteger(TypeOf<T, U>()), "Unsqueeze gives integers");
  Lanewise(NarrowLanesForm<T, U>(Code::Unsqueeze), dstReg, NoRegister{}, NoRegister{}, mask.value);
}

template <class T = DefaultType, class U = DefaultType, class S, class V>
void Gather(S& dstReg, S& srcReg, V& indexReg) {
  static_assert(BitsTypeOf<T, S>() == BitsTypeOf<U, V>(), "indices are as wide as the elements");
  Lanewise(NarrowLanesForm<T, S>(Code::Permute), dstReg, srcReg, indexReg, kAllLanes);
}

}  // namespace ascsim::reg::api
