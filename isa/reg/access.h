// Loads and stores: which bytes of UB they touch, and moving them.
#pragma once

#include <vector>

#include "isa/machine.h"
#include "isa/reg/step.h"

namespace ascsim::reg {

// The bytes of the register that an access moves under this mask, whether or not they are used.
Bits MovedBytes(Form form, const Bits& mask);

// Where these bytes of the register lie in UB. Not for accesses whose addresses are in a register.
void AppendRuns(const Operation& operation, uint32_t position, const Bits& bytes, std::vector<Run>& runs);

// The bytes of runs that belong to one line of source, in as few accesses as their strides allow.
void AppendAccesses(const Operation& operation, std::span<Run> runs, std::vector<Access>& accesses);

class Accessor {
 public:
  Accessor(Machine& machine, Operations operations, Register* registers, uint32_t capacity)
      : machine_(machine),
        operations_(operations),
        registers_(registers),
        ub_(machine.At(LocalAddress(Space::Ub, 0))),
        capacity_(capacity) {}

  void Perform(const Step& step, const uint64_t& scalar);

  // What the accesses without a fixed footprint turned out to touch, in program order.
  std::vector<Run> runs;

 private:
  bool DeclareRunsFrom(size_t first);
  void Copy(const Step& step, const Bits& bytes);
  void MoveIndexed(const Step& step);
  void StoreSqueezed(const Step& step);

  Machine& machine_;
  Operations operations_;
  Register* registers_;
  std::byte* ub_;
  uint32_t capacity_;
  std::vector<Access> accesses_;
};

}  // namespace ascsim::reg
