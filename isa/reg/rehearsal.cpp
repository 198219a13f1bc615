#include "isa/reg/rehearsal.h"

#include <cstring>

namespace ascsim::reg {

const Register& Rehearsal::Perform(Operations operations, const uint64_t* scalars, Setting setting, const void* ub,
                                   uint64_t ar, Value observed) {
  ub_.assign(static_cast<const std::byte*>(ub), static_cast<const std::byte*>(ub) + setting.ubBytes);
  bases[Index(Space::Ub)] = ub_.data();
  bases[Index(Space::Registers)] = specialRegisters_.data();
  std::memcpy(At(kArRegister), &ar, sizeof ar);

  Program program(operations, setting, observed);
  Plan plan;
  plan.arch = Arch::V3510;
  program.Describe(plan);
  if (plan.problems.empty() &&
      std::ranges::all_of(plan.accesses, [&](const Access& access) { return Touch(access); })) {
    program.Execute(*this, scalars);
    observed_ = program.Observed();
  } else {
    observed_ = {};
  }
  problems.clear();
  return observed_;
}

}  // namespace ascsim::reg
