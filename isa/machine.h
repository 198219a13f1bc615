// The memory that an executing instruction sees.
#pragma once

#include <array>
#include <cstddef>

#include "isa/data_type.h"
#include "isa/diagnosis.h"
#include "isa/footprint.h"
#include "isa/opcode.h"

namespace ascsim {

// What one kind of work costs on the chip, in cycles.
struct Cost {
  double startup = 0;  // The pipe is occupied for `startup + perUnit * units`,
  double perUnit = 0;
  double latency = 0;  // and the result is complete this much later.
};

// Execute must be a pure function of the instruction and this memory, with any carried state in Space::Registers:
// to follow never-written data, the checker runs it a second time on a twin memory that holds other garbage.
class Machine : public Diagnosis {
 public:
  virtual ~Machine() = default;

  template <class T = std::byte>
  T* At(Address address) const {
    const Space space = SpaceOf(address);
    if (space == Space::Gm) return reinterpret_cast<T*>(address);
    return reinterpret_cast<T*>(bases[Index(space)] + OffsetOf(address));
  }
  template <class T = std::byte>
  T* At(Operand operand) const {
    return At<T>(operand.address);
  }

  // Declares an access that depends on data, before making it. False if it lies outside its memory: skip it.
  virtual bool Touch(const Access& access) = 0;

  // For instructions whose time is known only once they have run, such as a vector function.
  virtual const Cost& CostOf(const Opcode& opcode, DataType type) = 0;
  uint64_t extraCycles = 0;
  uint64_t extraInstructions = 0;  // Counted in the instruction's category.

  bool isTwin = false;  // Debug output must not be printed twice.
  bool isLate = false;  // See Family::isSelfContained.
  Arch arch = Arch::V2201;
  std::array<std::byte*, kLocalSpaceCount> bases = {};
};

}  // namespace ascsim
