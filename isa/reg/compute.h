// Operations from registers to a register. Their arithmetic is that of isa/numbers.
#pragma once

#include "isa/diagnosis.h"
#include "isa/reg/step.h"

namespace ascsim::reg {

// Chooses the kernel and the treatment of special values under this CTRL register, or reports that the chip has no such
// operation.
void PrepareCompute(Step& step, uint64_t control, Diagnosis& diagnosis);

// The result is none of the sources.
void Compute(const Step& step, Register* registers, const uint64_t& scalar);

inline void ApplyKernel(const Step& step, Register* registers, const uint64_t& scalar, size_t steps = 1) {
  const void* a = (step.options & kScalarA) != 0 ? static_cast<const void*>(&scalar) : &registers[step.a];
  const void* b = (step.options & kScalarB) != 0 ? static_cast<const void*>(&scalar) : &registers[step.b];
  step.kernel(&registers[step.result], a, b, &registers[step.c], steps * step.lanes, step.options);
}

// MaskLogic, MaskSelect and MaskShuffle.
Bits CombineMasks(Form form, const Bits& a, const Bits& b, const Bits& mask);

}  // namespace ascsim::reg
