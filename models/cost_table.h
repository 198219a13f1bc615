// Turns an instruction's work into cycles, from the chip file's "costs" and "paths".
#pragma once

#include <vector>

#include "isa/events.h"
#include "isa/plan.h"
#include "models/chip_spec.h"

namespace ascsim {

struct Duration {
  Cycle busy = 0;  // Includes `slowed`.
  Cycle latency = 0;
  Cycle slowed = 0;
  Stall slowedBy = Stall::None;
};

class CostTable {
 public:
  explicit CostTable(const ChipSpec& chip) : chip_(chip) {}

  // Null if the chip file has no entry for it.
  const Cost* Find(const Opcode& opcode, DataType type) {
    const size_t index = size_t{opcode.id} * kDataTypeCount + Index(type);
    return index < resolved_.size() && resolved_[index] != nullptr ? resolved_[index] : Resolve(index, opcode, type);
  }

  // On an otherwise idle chip.
  Duration Price(const Work& work, const Cost& cost) const;

 private:
  const Cost* Resolve(size_t index, const Opcode& opcode, DataType type);

  const ChipSpec& chip_;
  std::vector<const Cost*> resolved_;
};

}  // namespace ascsim
