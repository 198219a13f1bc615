// Making and combining masks.
#pragma once

#include "ascendc/reg/record.h"

namespace ascsim::reg {

inline void CombineMasks(ElementOp op, MaskReg& dst, Value a, Value b, Value mask) {
  dst.value = Record({Code::MaskLogic, DataType::U8, Byte(op)}, {a, b, Value::None, mask});
}

inline Value ShuffleMasks(Shuffle shuffle, uint32_t width, uint32_t part, Value a, Value b = kZeros) {
  return Record(ShuffleForm(shuffle, width, 2, part, Code::MaskShuffle), {a, b});
}

// Each bit of one slice of a vector becomes all `width` bits of a lane.
inline MaskReg MaskFromBits(Value vector, uint32_t width, uint32_t slice) {
  const Value block = Arrange(Shuffle::Tile, 1, 1, slice / width, vector);
  return {
      Record(ShuffleForm(Shuffle::Repeat, 1, width, slice % width, Code::MaskShuffle), {Reinterpret(block), kZeros})};
}

}  // namespace ascsim::reg

namespace ascsim::reg::api {

template <class T, MaskPattern mode = MaskPattern::ALL, const RegTrait& regTrait = RegTraitNumOne>
MaskReg CreateMask() {
  constexpr uint32_t kWidth = sizeof(T) / regTrait.REG_NUM;
  constexpr uint32_t kLanes = kVectorBytes / kWidth;
  constexpr uint32_t kCounts[] = {kLanes, 1, 2, 3, 4, 8, 16, 32, 64, 128, kLanes, kLanes, kLanes / 2, kLanes / 4, 0, 0};
  constexpr uint32_t kStep = mode == MaskPattern::M3 ? 3 : mode == MaskPattern::M4 ? 4 : 1;
  return {Pattern(kWidth * kStep, kCounts[Index(mode)])};
}

template <class T, const RegTrait& regTrait = RegTraitNumOne>
MaskReg UpdateMask(uint32_t& scalarValue) {
  constexpr uint32_t kWidth = sizeof(T) / regTrait.REG_NUM;
  constexpr uint32_t kLanes = kVectorBytes / kWidth;
  const uint32_t count = scalarValue < kLanes ? scalarValue : kLanes;
  scalarValue -= count;
  return {Pattern(kWidth, count)};
}

template <class T = DefaultType, int16_t offset, class U>
void MaskGenWithRegTensor(MaskReg& dst, U& srcReg) {
  constexpr uint32_t kWidth = WidthOf(TypeOf<T, U>());
  static_assert(kWidth == 2 || kWidth == 4, "MaskGenWithRegTensor takes 16-bit and 32-bit types");
  static_assert(offset >= 0 && offset < 8 * kWidth, "the offset is past the end of the register");
  dst = MaskFromBits(srcReg.reg[0].value, kWidth, offset);
}

// The mask that SetVectorMask left.
template <class T>
MaskReg MoveMask() {
  static_assert(sizeof(T) == 2 || sizeof(T) == 4, "MoveMask takes 16-bit and 32-bit types");
  constexpr Form kFill{Code::Element, DataType::U64, Byte(ElementOp::Copy), kScalar | kImplied};
  const uint64_t* words = ThisCore().vector.mask;
  const Value low = Record(kFill, {}, words[0]);
  const Value high = Record(kFill, {}, words[1]);
  return MaskFromBits(Arrange(Shuffle::Zip, sizeof(uint64_t), 2, 0, low, high), sizeof(T), 0);
}

inline void Move(MaskReg& dst, MaskReg& src, MaskReg mask = {kAllLanes}) {
  CombineMasks(ElementOp::Copy, dst, src.value, kZeros, mask.value);
}
inline void Not(MaskReg& dst, MaskReg& src, MaskReg mask) {
  CombineMasks(ElementOp::Not, dst, src.value, kZeros, mask.value);
}
inline void And(MaskReg& dst, MaskReg& src0, MaskReg& src1, MaskReg mask) {
  CombineMasks(ElementOp::And, dst, src0.value, src1.value, mask.value);
}
inline void Or(MaskReg& dst, MaskReg& src0, MaskReg& src1, MaskReg mask) {
  CombineMasks(ElementOp::Or, dst, src0.value, src1.value, mask.value);
}
inline void Xor(MaskReg& dst, MaskReg& src0, MaskReg& src1, MaskReg mask) {
  CombineMasks(ElementOp::Xor, dst, src0.value, src1.value, mask.value);
}
inline void Select(MaskReg& dst, MaskReg& src0, MaskReg& src1, MaskReg mask) {
  dst.value = Record({Code::MaskSelect}, {src0.value, src1.value, dst.value, mask.value});
}

template <class T>
void Interleave(MaskReg& dst0, MaskReg& dst1, MaskReg& src0, MaskReg& src1) {
  const Value a = src0.value, b = src1.value;
  dst0.value = ShuffleMasks(Shuffle::Zip, sizeof(T), 0, a, b);
  dst1.value = ArrangeMask(Shuffle::Zip, sizeof(T), 2, 1, a, b);
}

template <class T>
void DeInterleave(MaskReg& dst0, MaskReg& dst1, MaskReg& src0, MaskReg& src1) {
  const Value a = src0.value, b = src1.value;
  dst0.value = ShuffleMasks(Shuffle::Pick, sizeof(T), 0, a, b);
  dst1.value = ArrangeMask(Shuffle::Pick, sizeof(T), 2, 1, a, b);
}

template <HighLowPart part = HighLowPart::LOWEST>
void Pack(MaskReg& dst, MaskReg& src) {
  constexpr bool kLow = part == HighLowPart::LOWEST;
  dst.value = ShuffleMasks(Shuffle::Pick, 1, 0, kLow ? src.value : kZeros, kLow ? kZeros : src.value);
}

template <HighLowPart part = HighLowPart::LOWEST>
void UnPack(MaskReg& dst, MaskReg& src) {
  dst.value = ShuffleMasks(Shuffle::Stretch, 1, Index(part), src.value);
}

}  // namespace ascsim::reg::api
