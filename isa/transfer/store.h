// The last step of every transfer that can end in GM: write the data, or combine it with what is there.
#pragma once

#include "isa/atomic_mode.h"
#include "isa/machine.h"
#include "isa/plan.h"

namespace ascsim {

// For Describe. Like Plan::Write, but atomic if the mode is on and `dst` is in GM.
void PlanStore(Plan& plan, const char* role, Operand dst, const Shape& shape, AtomicMode atomic);

// For Execute: one run of bytes.
void Store(Machine& machine, Address dst, const void* data, uint64_t bytes, AtomicMode atomic);

}  // namespace ascsim
