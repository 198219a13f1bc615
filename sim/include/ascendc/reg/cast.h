// Conversions. Where widths differ, each wide lane has room for several narrow elements, and a layout picks one.
#pragma once

#include "ascendc/reg/arithmetic.h"

namespace ascsim::reg {

using api::RegLayout;

constexpr uint32_t PositionOf(RegLayout layout) { return layout == RegLayout::UNKNOWN ? 0 : Index(layout); }

constexpr api::CastTrait EvenZeroing(api::SatMode saturation, api::RoundMode rounding) {
  return {RegLayout::ZERO, saturation, MaskMergeMode::ZEROING, rounding};
}

// A mask follows the source. This moves the bit of the chosen narrow element to the start of its wide lane.
inline Value WidenMask(Value mask, uint32_t narrow, uint32_t factor, uint32_t position) {
  if (position == 0) return mask;
  return ArrangeMask(Shuffle::Place, narrow, factor, 0, ArrangeMask(Shuffle::Pick, narrow, factor, position, mask));
}

constexpr Form ConvertForm(DataType to, DataType from, Rounding rounding = Rounding::NearestEven,
                           unsigned flags = kNoFlags) {
  return {Code::Convert, to, Byte(rounding), Byte(flags), from};
}

inline Value Convert(Form form, uint32_t position, Value source, Value old, Value mask) {
  const uint32_t factor = WidthRatio(form.type, form.from);
  if (factor == 1) return Record(form, {source, Value::None, old, mask});
  if (BitsOf(form.type) > BitsOf(form.from)) {
    const uint32_t narrow = WidthOf(form.from);
    return Record(form, {Arrange(Shuffle::Pick, narrow, factor, position, source), Value::None, old,
                         WidenMask(mask, narrow, factor, position)});
  }

  const uint32_t narrow = WidthOf(form.type);
  const bool merges = form.Has(kMerging);
  form.flags &= ~kMerging;
  const Value placed =
      Arrange(Shuffle::Place, narrow, factor, position, Record(form, {source, Value::None, old, mask}));
  if (!merges) return placed;
  const Value written =
      ArrangeMask(Shuffle::Place, narrow, factor, position, ArrangeMask(Shuffle::Pick, narrow, factor, 0, mask));
  return Record({Code::Select, UnsignedOfWidth(narrow), 0, kImplied}, {placed, old, old, written});
}

}  // namespace ascsim::reg

namespace ascsim::reg::api {

template <class T = DefaultType, class U = DefaultType, const CastTrait& trait = castTrait, class S, class V>
void Cast(S& dstReg, V& srcReg, MaskReg mask) {
  constexpr Form kForm = ConvertForm(TypeOf<T, S>(), TypeOf<U, V>(), RoundingOf(trait.roundMode),
                                     FlagsOf(trait.mrgMode) | (trait.satMode == SatMode::SAT ? kSaturates : kNoFlags));
  constexpr uint32_t kFactor = WidthRatio(kForm.type, kForm.from);
  constexpr uint32_t kPosition = kFactor == 1 ? 0 : PositionOf(trait.layoutMode);
  static_assert(kFactor <= 4, "one Cast changes the width by at most a factor of four");
  static_assert(kPosition < kFactor, "this RegLayout is past the end of the wider element");

  // Two registers have as many elements as one of 32 bits, so no layout applies.
  if constexpr (S::REG_NUM == 2) {
    static_assert(sizeof(typename V::ActualT) == 4, "RegTraitNumTwo casts from a 32-bit type");
    Assign(dstReg, [&](uint32_t half) {
      return Convert(kForm.With(FlagsOfHalf<S>(half)), 0, Arrange(Shuffle::Stretch, 4, 2, half, srcReg.reg[0].value),
                     HalfOf(dstReg, half), MaskOfHalf<S>(mask.value, half));
    });
  } else if constexpr (V::REG_NUM == 2) {
    static_assert(sizeof(typename S::ActualT) == 4 && !kForm.Has(kMerging),
                  "RegTraitNumTwo casts to a 32-bit type, ZEROING");
    Value halves[2];
    for (uint32_t half = 0; half < 2; ++half) {
      halves[half] = Convert(kForm.With(FlagsOfHalf<V>(half)), 0, HalfOf(srcReg, half), dstReg.reg[0].value,
                             MaskOfHalf<V>(mask.value, half));
    }
    dstReg.reg[0].value = Arrange(Shuffle::Pick, 4, 2, 0, halves[0], halves[1]);
  } else {
    dstReg.reg[0].value = Convert(kForm, kPosition, srcReg.reg[0].value, dstReg.reg[0].value, mask.value);
  }
}

template <class T = DefaultType, RoundMode roundMode = RoundMode::CAST_NONE,
          MaskMergeMode mode = MaskMergeMode::ZEROING, class S>
void Truncate(S& dstReg, S& srcReg, MaskReg mask) {
  Lanewise({Code::Truncate, TypeOf<T, S>(), Byte(RoundingOf(roundMode)), FlagsOf(mode)}, dstReg, srcReg, NoRegister{},
           mask.value);
}

template <class T = DefaultType, class U = DefaultType, RegLayout layout = RegLayout::ZERO,
          MaskMergeMode mode = MaskMergeMode::ZEROING, class S, class V>
void ExpSub(S& dstReg, V& srcReg0, V& srcReg1, MaskReg mask) {
  constexpr Form kWiden = ConvertForm(TypeOf<T, S>(), TypeOf<U, V>()).With(kImplied);
  static_assert(kWiden.type == DataType::F32, "ExpSub gives floats");
  Sources sources{srcReg0.reg[0].value, srcReg1.reg[0].value, dstReg.reg[0].value, mask.value};
  if constexpr (kWiden.from != kWiden.type) {
    static_assert(kWiden.from == DataType::F16 && PositionOf(layout) < 2, "ExpSub takes floats or halves");
    sources.a = Convert(kWiden, PositionOf(layout), sources.a, Value::None, kAllLanes);
    sources.b = Convert(kWiden, PositionOf(layout), sources.b, Value::None, kAllLanes);
    sources.mask = WidenMask(mask.value, sizeof(half), 2, PositionOf(layout));
  }
  dstReg.reg[0].value = Record(ElementForm<T, S, mode>(ElementOp::ExpSub), sources);
}

template <class T0 = DefaultType, class T1 = DefaultType, class T2, RegLayout layout = RegLayout::ZERO, class T3,
          class T4>
void MulsCast(T3& dstReg, T4& srcReg, T2 scalarValue, MaskReg mask) {
  constexpr Form kNarrow = ConvertForm(TypeOf<T0, T3>(), TypeOf<T1, T4>(), Rounding::NearestAway, kImplied);
  static_assert(kNarrow.type == DataType::F16 && kNarrow.from == DataType::F32 && PositionOf(layout) < 2,
                "MulsCast makes halves of floats");
  T4 product;
  Muls(product, srcReg, scalarValue, mask);
  dstReg.reg[0].value = Convert(kNarrow, PositionOf(layout), product.reg[0].value, dstReg.reg[0].value, mask.value);
}

}  // namespace ascsim::reg::api

// Traits that the vendor's headers define for their own use, and that kernels borrow.
namespace AscendC {

inline constexpr auto layoutZMrgZ = ascsim::reg::EvenZeroing(Reg::SatMode::UNKNOWN, RoundMode::UNKNOWN);
inline constexpr auto layoutZMrgZRndA = ascsim::reg::EvenZeroing(Reg::SatMode::UNKNOWN, RoundMode::CAST_ROUND);
inline constexpr auto layoutZMrgZRndC = ascsim::reg::EvenZeroing(Reg::SatMode::UNKNOWN, RoundMode::CAST_CEIL);
inline constexpr auto layoutZMrgZRndF = ascsim::reg::EvenZeroing(Reg::SatMode::UNKNOWN, RoundMode::CAST_FLOOR);
inline constexpr auto layoutZMrgZRndR = ascsim::reg::EvenZeroing(Reg::SatMode::UNKNOWN, RoundMode::CAST_RINT);
inline constexpr auto layoutZMrgZRndZ = ascsim::reg::EvenZeroing(Reg::SatMode::UNKNOWN, RoundMode::CAST_TRUNC);
inline constexpr auto layoutZSatSMrgZ = ascsim::reg::EvenZeroing(Reg::SatMode::SAT, RoundMode::UNKNOWN);
inline constexpr auto layoutZSatSMrgZRndA = ascsim::reg::EvenZeroing(Reg::SatMode::SAT, RoundMode::CAST_ROUND);
inline constexpr auto layoutZSatSMrgZRndH = ascsim::reg::EvenZeroing(Reg::SatMode::SAT, RoundMode::CAST_HYBRID);
inline constexpr auto layoutZSatSMrgZRndR = ascsim::reg::EvenZeroing(Reg::SatMode::SAT, RoundMode::CAST_RINT);
inline constexpr auto LayoutZMrgZRndRSatNS = ascsim::reg::EvenZeroing(Reg::SatMode::NO_SAT, RoundMode::CAST_RINT);

}  // namespace AscendC
