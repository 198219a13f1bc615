// Atomic updates of GM: as a mode of the copies that follow, and from the scalar unit.
#pragma once

#include <cstdint>
#include <type_traits>

#include "ascendc/number_types.h"
#include "ascsim/runtime.h"

namespace ascsim {

inline void EnableAtomics(AtomicMode mode) {
  ThisCore().transfer.atomic = mode;
  ThisCore().atomicModeSetAt = rt::Here();
}

// Returns the value that was there.
template <class T, class Update>
T UpdateAtomically(T* address, Update update) {
  if (ASCSIM_ARCH != 3510) rt::Unsupported("this chip has no scalar atomics: use SetAtomicAdd with a copy");
  T& memory = *static_cast<T*>(rt::ScalarAccess({reinterpret_cast<Address>(address)}, sizeof(T), ScalarMode::Atomic));
  const T before = memory;
  memory = update(before);
  return before;
}

}  // namespace ascsim

namespace AscendC {

template <class T>
void SetAtomicAdd() {
  ascsim::EnableAtomics({ascsim::AtomicOp::Add, ascsim::kDataTypeOf<T>});
}

template <class T>
void SetAtomicMax() {
  ascsim::EnableAtomics({ascsim::AtomicOp::Max, ascsim::kDataTypeOf<T>});
}

template <class T>
void SetAtomicMin() {
  ascsim::EnableAtomics({ascsim::AtomicOp::Min, ascsim::kDataTypeOf<T>});
}

template <class T>
void SetAtomicType() {
  ascsim::ThisCore().transfer.atomic.type = ascsim::kDataTypeOf<T>;
}

inline void DisableDmaAtomic() { ascsim::ThisCore().transfer.atomic = {}; }
inline void SetAtomicNone() { DisableDmaAtomic(); }

enum class AtomicDtype { ATOMIC_NONE = 0, ATOMIC_F32, ATOMIC_F16, ATOMIC_S16, ATOMIC_S32, ATOMIC_S8, ATOMIC_BF16 };
enum class AtomicOp { ATOMIC_SUM = 0 };

template <AtomicDtype kType, AtomicOp kOp>
void SetStoreAtomicConfig() {
  if (kType != AtomicDtype::ATOMIC_NONE)
    ascsim::rt::Unsupported("atomic stores through the data cache are not simulated");
}

// No other setting than this one can have been made.
inline void GetStoreAtomicConfig(uint16_t& type, uint16_t& op) {
  type = ascsim::Index(AtomicDtype::ATOMIC_NONE);
  op = ascsim::Index(AtomicOp::ATOMIC_SUM);
}

template <class T>
T AtomicAdd(T* address, T value) {
  return ascsim::UpdateAtomically(address, [value](T present) {
    if constexpr (std::is_integral_v<T>) return static_cast<T>(static_cast<uint64_t>(present) + value);
    return static_cast<T>(present + value);
  });
}

template <class T>
T AtomicMax(T* address, T value) {
  return ascsim::UpdateAtomically(address, [value](T present) { return present < value ? value : present; });
}

template <class T>
T AtomicMin(T* address, T value) {
  return ascsim::UpdateAtomically(address, [value](T present) { return value < present ? value : present; });
}

template <class T>
T AtomicCas(T* address, T expected, T value) {
  return ascsim::UpdateAtomically(address, [=](T present) { return present == expected ? value : present; });
}

template <class T>
T AtomicExch(T* address, T value) {
  return ascsim::UpdateAtomically(address, [value](T /*present*/) { return value; });
}

}  // namespace AscendC
