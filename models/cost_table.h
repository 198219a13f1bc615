// Turns an instruction's work into cycles, from the chip file's "costs" and "paths".
#pragma once

#include <vector>

#include "isa/events.h"
#include "isa/plan.h"
#include "models/chip_spec.h"
#include "models/ub_banks.h"

namespace ascsim {

struct Duration {
  Cycle busy = 0;  // Includes `slowed`.
  Cycle latency = 0;
  Cycle slowed = 0;
  Stall slowedBy = Stall::None;

  static Cycle Nearest(double cycles) { return static_cast<Cycle>(static_cast<int64_t>(cycles * 2 + 1) / 2); }
  static Duration Of(double busy, double latency) { return {std::max<Cycle>(Nearest(busy), 1), Nearest(latency)}; }
  void SlowTo(Cycle cycles, Stall reason) {
    if (cycles <= busy) return;
    slowed = cycles - busy;
    slowedBy = reason;
    busy = cycles;
  }
};

class CostTable {
 public:
  explicit CostTable(const ChipSpec& chip) : chip_(chip), banks_(chip.vector) {}

  // Null if the chip file has no entry for it.
  const Cost* Find(const Opcode& opcode, DataType type) {
    const size_t index = size_t{opcode.id} * kDataTypeCount + Index(type);
    return index < resolved_.size() && resolved_[index] != nullptr ? resolved_[index] : Resolve(index, opcode, type);
  }

  // For work inside a core. What goes to or from GM is timed by MemorySystem.
  Duration Price(const Work& work, const Cost& cost);

 private:
  const Cost* Resolve(size_t index, const Opcode& opcode, DataType type);

  const ChipSpec& chip_;
  UbBanks banks_;
  std::vector<const Cost*> resolved_;
};

}  // namespace ascsim
