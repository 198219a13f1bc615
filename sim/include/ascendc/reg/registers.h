// Register variables. They hold no data, only the name of the recorded operation that last wrote them.
#pragma once

#include <cstdint>

#include "ascendc/reg/modes.h"
#include "isa/reg/operation.h"

namespace ascsim::reg::api {

// Kernels view a register as another type by casting a reference to it.
struct __attribute__((may_alias)) VectorRegister {
  Value value = Value::Unwritten;
};

// With two registers, the first has the low or real half of each element.
template <class T, const RegTrait& regTrait = RegTraitNumOne>
struct __attribute__((may_alias)) RegTensor {
  using ActualT = T;
  using RegType = VectorRegister;
  static constexpr RegTrait trait = regTrait;
  static constexpr int REG_NUM = trait.REG_NUM;

  operator RegType&() { return reg[0]; }

  RegType reg[REG_NUM];
};

struct MaskReg {
  Value value = Value::Unwritten;
};

struct AddrReg {
  uint32_t bytes = 0;
};

struct UnalignReg {
  Value lastStore = Value::None;
  uint32_t heldBlocks[2] = {~0U, ~0U};  // The blocks of UB in which the next load may begin.
};
using UnalignRegForLoad = UnalignReg;
using UnalignRegForStore = UnalignReg;

template <class T>
AddrReg CreateAddrReg(uint16_t index0, uint32_t stride0, uint16_t index1 = 0, uint32_t stride1 = 0, uint16_t index2 = 0,
                      uint32_t stride2 = 0, uint16_t index3 = 0, uint32_t stride3 = 0) {
  return {(index0 * stride0 + index1 * stride1 + index2 * stride2 + index3 * stride3) * uint32_t{sizeof(T)}};
}

}  // namespace ascsim::reg::api
