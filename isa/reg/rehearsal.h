// Runs the beginning of a vector function on a copy of memory. Its body may need a result, to print or to branch on,
// before the function as a whole has been issued.
#pragma once

#include "isa/reg/program.h"

namespace ascsim::reg {

class Rehearsal final : public Machine {
 public:
  // Faults are left for the real run to report. Returns the content of `observed`.
  const Register& Perform(Operations operations, const uint64_t* scalars, Setting setting, const void* ub, uint64_t ar,
                          Value observed);

  bool Touch(const Access& access) override { return OffsetOf(access.footprint.Hull().end) <= ub_.size(); }
  const Cost& CostOf(const Opcode& /*opcode*/, DataType /*type*/) override { return free_; }

 private:
  std::vector<std::byte> ub_;
  std::array<std::byte, OffsetOf(kArRegister) + sizeof(uint64_t)> specialRegisters_ = {};
  Register observed_ = {};
  Cost free_;
};

}  // namespace ascsim::reg
