// Raw pointers as operands. A pointer into a local memory gives only an offset: the role of its parameter says which
// memory is meant.
#pragma once

#include <cstdint>
#include <type_traits>

#include "ascendc/tensor.h"

namespace ascsim {

template <class T>
using Pointee = std::conditional_t<std::is_void_v<T>, uint8_t, std::remove_cv_t<T>>;

// The vendor's compiler checks this by the pointers' types, which here have no memory in them.
inline void RequireSide(Space role, Address address) {
  const bool isInGm = address - kGmBase < kWindowBase + kWindowBytes - kGmBase;
  if (role == Space::Gm ? SpaceOf(address) == Space::Gm : !isInGm) return;
  rt::Abort(FindingKind::BadParameter,
            "Check the order of the arguments. With AscendC::Te, name the memory: MakeMemPtr<Location::L1>(pointer).",
            "this call needs a pointer into %s, and is given one into %s", NameOf(role),
            isInGm ? "GM" : "a local memory");
}

template <Space kSpace>
Operand OperandIn(const volatile void* pointer) {
  const auto address = reinterpret_cast<Address>(pointer);
  RequireSide(kSpace, address);
  return {kSpace == Space::Gm ? address : LocalAddress(kSpace, address)};
}

template <AscendC::TPosition kPosition, class T>
AscendC::LocalTensor<Pointee<T>> TensorAt(T* pointer) {
  AscendC::TBuffAddr address;
  address.bufferAddr = OffsetOf(OperandIn<SpaceOf(kPosition)>(pointer).address);
  address.logicPos = Index(kPosition);
  return AscendC::LocalTensor<Pointee<T>>(address);
}

template <class T>
AscendC::LocalTensor<Pointee<T>> UbTensorAt(T* pointer) {
  return TensorAt<AscendC::TPosition::VECCALC>(pointer);
}

// Modes 0 to 2 keep lines in L2, each with a priority that is not modelled. Modes 4 to 6 do not keep them.
inline bool BypassesL2(uint8_t cacheMode) {
  if (cacheMode == 3 || cacheMode > 6)
    rt::Report(FindingKind::BadParameter, nullptr, "there is no L2 cache mode %d", cacheMode);
  return cacheMode >= 4;
}

}  // namespace ascsim

// Another name for a call. It is a function of its own, since reports name the outermost function of ours that the
// kernel called.
#define ASCSIM_FORWARD(name, ...)     \
  template <class... Arguments>       \
  void name(Arguments... arguments) { \
    __VA_ARGS__(arguments...);        \
  }
