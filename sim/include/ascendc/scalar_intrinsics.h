// The compiler's intrinsics for bits, the CTRL register and uncached accesses.
#pragma once

#include <cstdint>

#include "ascendc/cache.h"
#include "ascendc/scalar.h"
#include "ascendc/vector/control_register.h"
#include "ascendc/vector/mask.h"

inline int64_t bcnt0(uint64_t value) { return AscendC::GetBitCount<0>(value); }
inline int64_t bcnt1(uint64_t value) { return AscendC::GetBitCount<1>(value); }
inline int64_t sff0(uint64_t value) { return AscendC::GetSFFValue<0>(value); }
inline int64_t sff1(uint64_t value) { return AscendC::GetSFFValue<1>(value); }
inline int64_t clz(uint64_t value) { return AscendC::CountLeadingZero(value); }
inline int64_t sflbits(int64_t value) { return AscendC::CountBitsCntSameAsSignBit(value); }
constexpr uint64_t sbitset0(uint64_t bits, int64_t index) { return bits & ~(uint64_t{1} << (index & 63)); }
constexpr uint64_t sbitset1(uint64_t bits, int64_t index) { return bits | uint64_t{1} << (index & 63); }

namespace ascsim::ctrl {

inline constexpr uint64_t kHiFloat8 = uint64_t{1} << 45;
inline constexpr uint64_t kHf32 = uint64_t{1} << 46;
inline constexpr uint64_t kHf32TiesToZero = uint64_t{1} << 47;
inline constexpr uint64_t kMmadOrder = uint64_t{1} << 51;
inline constexpr uint64_t kCounterMode = uint64_t{1} << 56;

}  // namespace ascsim::ctrl

// The whole register, with the modes that have calls of their own.
inline int64_t get_ctrl() {
  namespace ctrl = ascsim::ctrl;
  const ascsim::CoreState& core = ascsim::ThisCore();
  return static_cast<int64_t>(ctrl::Read() | (core.cube.hf32 ? ctrl::kHf32 : 0) |
                              (core.cube.hf32TiesToZero ? ctrl::kHf32TiesToZero : 0) |
                              (core.vector.counterMode ? ctrl::kCounterMode : 0));
}

inline void set_ctrl(uint64_t value) {
  namespace ctrl = ascsim::ctrl;
  constexpr uint64_t kOfCube = ctrl::kHiFloat8 | ctrl::kMmadOrder;
  ascsim::CoreState& core = ascsim::ThisCore();
  const uint64_t changed = value ^ static_cast<uint64_t>(get_ctrl());
  ctrl::Write(changed & ~(kOfCube | ctrl::kHf32 | ctrl::kHf32TiesToZero | ctrl::kCounterMode), value);
  core.vector.ctrl ^= changed & kOfCube;
  core.cube.hf32 = (value & ctrl::kHf32) != 0;
  core.cube.hf32TiesToZero = (value & ctrl::kHf32TiesToZero) != 0;
  if ((changed & ctrl::kCounterMode) != 0) core.vector.counterMode ? AscendC::SetMaskNorm() : AscendC::SetMaskCount();
}

enum mem_dsb_t { DSB_ALL, DSB_DDR, DSB_UB, DSB_SEQ };
// Scalar accesses complete in program order here, so this has nothing to wait for.
inline void dsb(mem_dsb_t /*memory*/) {}

template <class T>
T ld_dev(T* address, int16_t bytes) {
  return AscendC::ReadGmByPassDCache(reinterpret_cast<T*>(reinterpret_cast<intptr_t>(address) + bytes));
}
template <class T>
void st_dev(AscendC::PrimT<T> value, T* address, int16_t bytes) {
  AscendC::WriteGmByPassDCache(reinterpret_cast<T*>(reinterpret_cast<intptr_t>(address) + bytes), value);
}
