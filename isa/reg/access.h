// Loads and stores: which bytes of UB they touch, and moving them.
#pragma once

#include <cstring>
#include <vector>

#include "isa/footprint.h"
#include "isa/machine.h"
#include "isa/reg/step.h"

namespace ascsim::reg {

// The bytes of the register that an access moves under this mask, whether or not they are used.
Bits MovedBytes(Form form, const Bits& mask);

// Where these bytes of the register lie in UB. Not for accesses whose addresses are in a register.
void AppendRuns(const Operation& operation, uint32_t position, const Bits& bytes, std::vector<Run>& runs);

// What other pipes must keep clear of: for each line of source, as few accesses as its strides allow.
// `runs` are in program order.
std::vector<Access> AccessesOf(Operations operations, std::span<const Run> runs);

class Accessor {
 public:
  // Worth keeping from one run to the next.
  struct Buffers {
    // What the accesses without a fixed footprint turned out to touch, in program order.
    std::vector<Run> runs;
    std::vector<Access> accesses;
    std::vector<std::pair<Run, uint64_t>> heldElements;
  };

  Accessor(Machine& machine, Operations operations, Register* registers, uint32_t capacity, Buffers& buffers)
      : machine_(machine),
        operations_(operations),
        registers_(registers),
        ub_(machine.At(LocalAddress(Space::Ub, 0))),
        capacity_(capacity),
        runs_(buffers.runs),
        accesses_(buffers.accesses),
        heldElements_(buffers.heldElements) {
    runs_.clear();
    heldElements_.clear();
  }

  // With the steps that go together with it.
  void Perform(const Step& step, const uint64_t& scalar) {
    const uint32_t bytes = uint32_t{step.form.amount} * step.together;
    const bool isPlain = step.form.code == Code::Load || (step.form.code == Code::Store && !step.masked);
    if (!isPlain) return PerformIrregular(step, scalar);
    AwaitScatters({step.offset, step.offset + bytes});
    if (step.form.code == Code::Load) {
      // Only bytes that nothing uses can lie past the end.
      std::memcpy(&registers_[step.result], ub_ + step.offset, std::min(bytes, capacity_ - step.offset));
    } else {
      std::memcpy(ub_ + step.offset, &registers_[step.a], bytes);
    }
  }

  // Call after the last step.
  void Finish();

 private:
  void PerformIrregular(const Step& step, const uint64_t& scalar);
  void AwaitScatters(Interval bytes) {
    if (bytes.Overlaps(scattered_)) [[unlikely]]
      Finish();
  }
  bool DeclareMarked(const Operation& operation);
  bool DeclareRunsFrom(size_t first);
  void Copy(const Step& step, const Bits& bytes);
  template <class Offset, uint32_t kBytes>
  void MoveIndexed(const Step& step);
  void StoreSqueezed(const Step& step);

  Machine& machine_;
  Operations operations_;
  Register* registers_;
  std::byte* ub_;
  uint32_t capacity_;
  std::vector<Run>& runs_;
  std::vector<Access>& accesses_;
  std::vector<std::pair<Run, uint64_t>>& heldElements_;  // Of undeclared scatters.

  struct Undeclared {
    std::pair<bool, PlaceId> line;  // Whether it writes, and where it stands.
    size_t first, count;            // In `runs_`.
  };
  std::vector<Undeclared> undeclared_;
  Interval loaded_, scattered_;  // The hulls of these.
};

}  // namespace ascsim::reg
