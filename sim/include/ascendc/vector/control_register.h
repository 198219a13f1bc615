// The CTRL register: saturation, and another way to the atomic mode of transfers.
#pragma once

#include "ascendc/vector/mask.h"
#include "ascendc/vector/repeat_params.h"
#include "ascsim/runtime.h"

namespace ascsim::ctrl {

inline constexpr int kAtomicTypeShift = 6;
inline constexpr int kAtomicOpShift = 9;
inline constexpr uint64_t kAtomicBits = uint64_t{0x1F} << kAtomicTypeShift;
inline constexpr DataType kAtomicTypes[] = {DataType::F32, DataType::F32, DataType::F16,  DataType::I16,
                                            DataType::I32, DataType::I8,  DataType::Bf16, DataType::F32};
inline constexpr uint64_t kModelled =
    kAtomicBits | kKeepInfinity | kKeepFp8Nan | kSaturateIntegers | kWrapCasts | kOverridesCasts;

template <int kFirst, int kLast>
constexpr uint64_t Bits() {
  static_assert(0 <= kFirst && kFirst <= kLast && kLast < 64, "CTRL has bits 0 to 63");
  return ~uint64_t{0} >> (63 - (kLast - kFirst)) << kFirst;
}

inline uint64_t Read() {
  const AtomicMode atomic = ThisCore().transfer.atomic;
  if (atomic.op == AtomicOp::None) return ThisCore().vector.ctrl & ~Bits<6, 8>();
  uint64_t type = 1;
  while (type < 7 && kAtomicTypes[type] != atomic.type) ++type;
  return (ThisCore().vector.ctrl & ~kAtomicBits) | type << kAtomicTypeShift |
         uint64_t{Index(atomic.op) - 1} << kAtomicOpShift;
}

inline void Write(uint64_t bits, uint64_t value) {
  if (const uint64_t unknown = bits & value & ~kModelled)
    rt::Unsupported("setting bit %d of CTRL", __builtin_ctzll(unknown));
  const uint64_t ctrl = (Read() & ~bits) | (value & bits);
  ThisCore().vector.ctrl = ctrl;
  if ((bits & kAtomicBits) == 0) return;
  const uint64_t type = ctrl >> kAtomicTypeShift & 7, op = ctrl >> kAtomicOpShift & 3;
  if (type == 7 || op == 3)
    rt::Unsupported("CTRL[10:6] = %#x names no atomic operation", static_cast<unsigned>(op << 3 | type));
  ThisCore().transfer.atomic = {type == 0 ? AtomicOp::None : static_cast<AtomicOp>(op + 1), kAtomicTypes[type]};
}

}  // namespace ascsim::ctrl

namespace AscendC {

enum class SaturationMode : uint8_t { FLOAT, FLOAT8, INT, CAST };
enum class OverrideStrategy : uint8_t { USE_API = 0, USE_GLOBAL = 1 };

template <int8_t startBit, int8_t endBit>
void SetCtrlSpr(int64_t value) {
  ascsim::ctrl::Write(ascsim::ctrl::Bits<startBit, endBit>(), static_cast<uint64_t>(value) << startBit);
}

template <int8_t startBit, int8_t endBit>
int64_t GetCtrlSpr() {
  return static_cast<int64_t>((ascsim::ctrl::Read() & ascsim::ctrl::Bits<startBit, endBit>()) >> startBit);
}

template <int8_t startBit, int8_t endBit>
void ResetCtrlSpr() {
  ascsim::ctrl::Write(ascsim::ctrl::Bits<startBit, endBit>(), ascsim::ctrl::kAfterReset);
}

}  // namespace AscendC

namespace ascsim::ctrl {

constexpr uint64_t BitOf(AscendC::SaturationMode mode) {
  constexpr uint64_t kBits[] = {kKeepInfinity, kKeepFp8Nan, kSaturateIntegers, kWrapCasts};
  return kBits[Index(mode)];
}

}  // namespace ascsim::ctrl

namespace AscendC {

// Only the bit for integers means saturation when it is set.
template <SaturationMode mode>
void SetSaturationFlag(bool enableSat) {
  ascsim::ctrl::Write(ascsim::ctrl::BitOf(mode), enableSat == (mode == SaturationMode::INT) ? ~uint64_t{0} : 0);
}

template <SaturationMode mode>
bool GetSaturationFlag() {
  return ((ascsim::ctrl::Read() & ascsim::ctrl::BitOf(mode)) != 0) == (mode == SaturationMode::INT);
}

template <OverrideStrategy strategy>
void SetSaturationStrategy() {
  SetCtrlSpr<60, 60>(strategy == OverrideStrategy::USE_GLOBAL);
}

inline OverrideStrategy GetSaturationStrategy() { return static_cast<OverrideStrategy>(GetCtrlSpr<60, 60>()); }

struct AscendCUtils {
  // 1 keeps infinities and NaN, and 0 saturates.
  static void SetOverflow(uint64_t keeps) { SetSaturationFlag<SaturationMode::FLOAT>(keeps == 0); }

  template <class T>
  static void SetMask(uint64_t high, uint64_t low) {
    SetVectorMask<T>(high, low);
  }
  template <class T>
  static void SetMask(int32_t lanes) {
    SetVectorMask<T>(lanes);
  }
  static void ResetMask() { AscendC::ResetMask(); }

  static constexpr int32_t GetBitSize(int32_t bytes) { return 8 * bytes; }
  static constexpr int32_t GetC0Size() { return ascsim::kBlockBytes; }
  static constexpr int32_t GetC0Count(int32_t elementBytes) { return ascsim::kBlockBytes / elementBytes; }
  static uint64_t GetRsvdCnt() { return ascsim::DrainedVectorRegisters().keptCount; }
};

}  // namespace AscendC
