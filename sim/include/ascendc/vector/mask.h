// The mask register, and what each form of a call does to it.
#pragma once

#include "ascendc/element.h"
#include "ascendc/vector/modes.h"
#include "ascsim/runtime.h"
#include "isa/vector/operands.h"

namespace ascsim {

// The 950 runs these calls as register code, which needs no mask register for a count.
inline constexpr bool kEmulatesMasks = ASCSIM_ARCH == 3510;

template <class... Ts>
constexpr uint32_t LanesPerRepeat() {
  uint32_t widest = 8;
  ((widest = AscendC::SizeOfBits<AscendC::PrimT<Ts>>::value > widest ? AscendC::SizeOfBits<AscendC::PrimT<Ts>>::value
                                                                     : widest),
   ...);
  return kRepeatBytes * 8 / widest;
}

inline void SetMaskBits(uint64_t high, uint64_t low) {
  ThisCore().vector.mask[0] = low;
  ThisCore().vector.mask[1] = high;
}

inline void SetFirstLanes(uint64_t count, uint32_t lanesPerRepeat) {
  const auto low = [](uint64_t bits) { return bits >= 64 ? ~uint64_t{0} : (uint64_t{1} << bits) - 1; };
  if (lanesPerRepeat > 64 && count > lanesPerRepeat) count = lanesPerRepeat;
  SetMaskBits(count > 64 ? low(count - 64) : 0, low(count));
}

inline Lanes LanesInRegister(uint32_t repeats) {
  const VectorControl& control = ThisCore().vector;
  return {{control.mask[0], control.mask[1]}, repeats, control.counterMode, ThisCore().counterModeSetAt};
}

// The `mask` parameter of a call: a number of leading lanes, or an array with a bit for each.
class MaskArgument {
 public:
  template <class Count, std::enable_if_t<std::is_convertible_v<Count, uint64_t>, int> = 0>
  MaskArgument(Count count) : count_(static_cast<uint64_t>(count)) {}
  MaskArgument(const uint64_t* bits) : bits_(bits) {}

  // For a call on these types.
  template <bool kSetsMask, class... Ts>
  Lanes Apply(uint32_t repeats) const {
    constexpr uint32_t kLanes = LanesPerRepeat<Ts...>();
    if (kSetsMask && bits_ != nullptr) {
      SetMaskBits(kLanes > 64 ? bits_[1] : 0, bits_[0]);
    } else if (kSetsMask && kEmulatesMasks && ThisCore().vector.counterMode) {
      SetMaskBits(0, count_);
    } else if (kSetsMask) {
      SetFirstLanes(count_, kLanes);
    }
    return LanesInRegister(repeats);
  }

  bool IsCount() const { return bits_ == nullptr; }
  uint64_t Count() const { return count_; }

 private:
  const uint64_t* bits_ = nullptr;
  uint64_t count_ = 0;
};

// A count form passes through counter mode, and leaves normal mode with every lane on.
template <bool kSetsMask = true>
Lanes CountedLanes(int64_t count) {
  if (kEmulatesMasks) return Lanes::Count(count);
  if (!kSetsMask) return LanesInRegister(1);
  ThisCore().vector.counterMode = false;
  SetMaskBits(~uint64_t{0}, ~uint64_t{0});
  return Lanes::Count(count);
}

}  // namespace ascsim

namespace AscendC {

inline constexpr uint64_t MASK_PLACEHOLDER = 0;
inline constexpr uint64_t MASK_PLACEHOLDER_LIST[2] = {0, 0};

inline void SetMaskCount() {
  ascsim::ThisCore().vector.counterMode = true;
  ascsim::ThisCore().counterModeSetAt = ascsim::rt::Here();
}
inline void SetMaskNorm() { ascsim::ThisCore().vector.counterMode = false; }
inline void ResetMask() { ascsim::SetMaskBits(~uint64_t{0}, ~uint64_t{0}); }

template <class T, MaskMode mode = MaskMode::NORMAL>
void SetVectorMask(uint64_t maskHigh, uint64_t maskLow) {
  ascsim::SetMaskBits(maskHigh, maskLow);
}

template <class T, MaskMode mode = MaskMode::NORMAL>
void SetVectorMask(int32_t len) {
  if constexpr (mode == MaskMode::COUNTER) {
    ascsim::SetMaskBits(0, static_cast<uint64_t>(len));
  } else {
    ascsim::SetFirstLanes(static_cast<uint64_t>(len), ascsim::LanesPerRepeat<T>());
  }
}

}  // namespace AscendC
