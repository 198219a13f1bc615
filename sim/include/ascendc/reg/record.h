// How API calls become recorded operations.
#pragma once

#include <type_traits>

#include "ascendc/reg/recorder_calls.h"
#include "ascendc/reg/registers.h"
#include "ascsim/runtime.h"
#include "isa/numbers/elementwise.h"

namespace ascsim::reg {

using api::DefaultType;
using api::MaskMergeMode;
using api::MaskReg;

#ifdef ASCSIM_HAS_VECTOR
inline Value Record(Form form, Sources sources, uint64_t scalar = 0) {
  return rt::RecordOperation(form, sources, scalar);
}
inline Value Access(Form form, Sources sources, const volatile void* address, uint32_t offset = 0) {
  return rt::RecordAccess(form, sources, reinterpret_cast<Address>(address) + offset);
}
#else
inline Value Record(Form, Sources, uint64_t = 0) { return Value::None; }
inline Value Access(Form, Sources, const volatile void*, uint32_t = 0) { return Value::None; }
#endif

template <class Register, class = void>
inline constexpr bool kIsRegister = false;
template <class Register>
inline constexpr bool kIsRegister<Register, std::void_t<typename std::decay_t<Register>::ActualT>> = true;

// Operators also keep other types in a pair, but then name its registers one at a time.
template <class Register>
constexpr uint32_t LaneWidthOf() {
  using T = typename Register::ActualT;
  static_assert(Register::REG_NUM == 1 || sizeof(T) == 8 || std::is_same_v<T, complex32>,
                "calls take RegTraitNumTwo only for 64-bit and complex types");
  return sizeof(T) / Register::REG_NUM;
}

// The element type of a register, which an explicit template argument must agree with.
template <class Stated, class Register>
constexpr DataType TypeOf() {
  static_assert(std::is_same_v<Stated, DefaultType> || std::is_same_v<Stated, typename Register::ActualT>,
                "the type argument differs from the element type of the register");
  LaneWidthOf<Register>();
  return kDataTypeOf<typename Register::ActualT>;
}

template <class Register, class Scalar>
uint64_t ScalarFor(Scalar scalar) {
  return ToWord(static_cast<typename Register::ActualT>(scalar));
}

constexpr uint8_t FlagsOf(MaskMergeMode mode) { return mode == MaskMergeMode::MERGING ? kMerging : kNoFlags; }

template <class Enum>
constexpr uint8_t Byte(Enum value) {
  return static_cast<uint8_t>(value);
}

// Rearrangements that are part of another instruction.
inline Value Arrange(Shuffle shuffle, uint32_t width, uint32_t factor, uint32_t part, Value a, Value b = kZeros) {
  return Record(ShuffleForm(shuffle, width, factor, part).With(kImplied), {a, b});
}
inline Value ArrangeMask(Shuffle shuffle, uint32_t width, uint32_t factor, uint32_t part, Value a, Value b = kZeros) {
  return Record(ShuffleForm(shuffle, width, factor, part, Code::MaskShuffle).With(kImplied), {a, b});
}
inline Value Reinterpret(Value value) { return Record(Form{Code::Reinterpret}.With(kImplied), {value}); }

// A two-register value is computed as two vectors of whole elements, its halves. One register has only half 0.
template <class Register>
inline constexpr uint32_t kLaneWidth = LaneWidthOf<Register>();

template <class Register>
constexpr uint8_t FlagsOfHalf(uint32_t half) {
  return Register::REG_NUM == 1 ? kNoFlags : half == 0 ? kPair : kImplied;
}

template <class Register>
Value HalfOf(const Register& source, [[maybe_unused]] uint32_t half) {
  if constexpr (Register::REG_NUM == 1) {
    return source.reg[0].value;
  } else {
    return Arrange(Shuffle::Zip, kLaneWidth<Register>, 2, half, source.reg[0].value, source.reg[1].value);
  }
}

template <class Register>
Value MaskOfHalf(Value mask, uint32_t half) {
  return Register::REG_NUM == 1 ? mask : ArrangeMask(Shuffle::Stretch, kLaneWidth<Register>, 2, half, mask);
}

template <class Register, class MakeHalf>
void Assign(Register& dst, MakeHalf makeHalf) {
  if constexpr (Register::REG_NUM == 1) {
    dst.reg[0].value = makeHalf(0);
  } else {
    const Value low = makeHalf(0);
    const Value high = makeHalf(1);
    for (uint32_t i = 0; i < 2; ++i) dst.reg[i].value = Arrange(Shuffle::Pick, kLaneWidth<Register>, 2, i, low, high);
  }
}

// Stands for a source that an operation does not have.
struct NoRegister {
  static constexpr int REG_NUM = 1;
  api::VectorRegister reg[1] = {{Value::None}};
};

// An operation in which each lane depends only on the same lane of its sources.
template <class Dst, class A, class B>
void Lanewise(Form form, Dst& dst, const A& a, const B& b, Value mask, uint64_t scalar = 0) {
  Assign(dst, [&](uint32_t half) {
    return Record(form.With(FlagsOfHalf<Dst>(half)),
                  {HalfOf(a, half), HalfOf(b, half), HalfOf(dst, half), MaskOfHalf<Dst>(mask, half)}, scalar);
  });
}

}  // namespace ascsim::reg
