// What the modules of a chip share, and the two things that they ask of whoever drives them.
#pragma once

#include <bit>
#include <random>
#include <string>
#include <vector>

#include "isa/finding_log.h"
#include "isa/instruction.h"
#include "isa/meter.h"
#include "models/clock.h"
#include "models/cost_table.h"
#include "models/queue_entry.h"
#include "models/schedule.h"

namespace ascsim {

class Core;

using PipeSet = uint32_t;
constexpr PipeSet Bit(Pipe pipe) { return 1U << Index(pipe); }

// An instruction whose pipe has reached it.
struct Execution {
  Core& core;
  const Plan& plan;
  const Family& family;
  const void* instruction;
  Cycle start;
  PlaceId place;
  uint32_t order;  // Its position in its core's program.
  Pipe pipe;
  Epoch epoch;
  Epoch scalarEpoch;          // The scalar accesses that came before it in the program.
  Clock& clock;               // What ended before it started.
  Epoch mmadsHandedOver = 0;  // For its L0C accesses alone: what unitFlag orders before it.
  Epoch fixpipesHandedOver = 0;
};

struct Executed {
  PipeSet autoSynced = 0;  // The pipes that auto-sync had to order before it.
  uint64_t extraCycles = 0;
  uint64_t extraInstructions = 0;
};

// Checks an instruction and applies its effect.
class Executor {
 public:
  virtual ~Executor() = default;
  virtual Executed Execute(const Execution& execution) = 0;
};

// The code that runs on the scalar units.
class Program {
 public:
  virtual ~Program() = default;
  // For every core of a block, before any of them runs it.
  virtual void PrepareBlock(Core& core) = 0;
  virtual void RunBlock(Core& core, uint32_t block) = 0;
  // Around every stretch in which other cores run.
  virtual void Suspend(Core& core) = 0;
  virtual void Resume(Core& core) = 0;

  // Ends the launch at once. The reason is among the findings.
  [[noreturn]] virtual void Abort() = 0;
  // The same for a call that the simulator or the chip does not support.
  [[noreturn]] virtual void Refuse(PlaceId place, const std::string& reason) = 0;
};

struct Environment {
  Environment(ChipSpec chip, Schedule order, Cycle quantum)
      : spec(std::move(chip)), schedule(order), quantum(quantum), random(order.seed) {}

  [[gnu::always_inline]] const Cost& CostOf(const Opcode& opcode, DataType type, PlaceId place) {
    const Cost* cost = costs.Find(opcode, type);
    if (cost == nullptr) [[unlikely]]
      RefuseUnpriced(opcode, place);
    return *cost;
  }
  // A loop repeats its instructions on other data, so each opcode keeps its last price while banks play no part.
  [[gnu::always_inline]] Duration PriceOnVector(const Work& work, PlaceId place) {
    const LastPrice& last = LastPriceOf(work);
    if (work.streamCount == 0 && last.opcode == work.opcode && last.units == work.units && last.type == work.type &&
        last.setsCount == work.setsCount) [[likely]]
      return {last.busy, last.latency};
    return PriceAnew(work, place);
  }
  [[gnu::cold, gnu::noinline]] void RefuseUnpriced(const Opcode& opcode, PlaceId place) const {
    program->Refuse(place, "chip " + spec.name + " has no cost for " + opcode.cost);
  }

  const ChipSpec spec;
  const Schedule schedule;
  const Cycle quantum;
  std::mt19937_64 random;
  CostTable costs{spec};
  TaskPool tasks{spec.arch};
  Places places;
  FindingLog findings{places};
  std::vector<Listener*> listeners;
  Executor* executor = nullptr;
  Program* program = nullptr;

  // Of the current launch.
  Cycle origin = 0;  // The SystemC time at which it began.
  Cycle maxCycles = 0;
  bool isObserved = false;  // Some listener wants the instructions.
  Meter meter;

 private:
  struct alignas(64) LastPrice {
    const Opcode* opcode = nullptr;
    uint64_t units = 0;
    DataType type = {};
    bool setsCount = false;
    Cycle busy = 0;
    Cycle latency = 0;
  };
  LastPrice& LastPriceOf(const Work& work) {
    return lastPrices_[std::bit_cast<uintptr_t>(work.opcode) / 16 % lastPrices_.size()];
  }
  [[gnu::noinline]] Duration PriceAnew(const Work& work, PlaceId place) {
    const Duration price = costs.Price(work, CostOf(*work.opcode, work.type, place));
    if (work.streamCount == 0) {
      LastPriceOf(work) = {work.opcode, work.units, work.type, work.setsCount, price.busy, price.latency};
    }
    return price;
  }

  std::array<LastPrice, 256> lastPrices_ = {};
};

}  // namespace ascsim
