// A recording, analysed and made ready to run. Calls that record the same operations share one, so all that does not
// depend on data is worked out once.
#pragma once

#include <vector>

#include "isa/machine.h"
#include "isa/plan.h"
#include "isa/reg/step.h"
#include "isa/reg/timing.h"

namespace ascsim::reg {

class Dataflow;

// What a program depends on besides its operations.
struct Setting {
  uint32_t ubBytes = 0;
  Banks banks;
  uint64_t control = 0;  // The CTRL register.

  bool operator==(const Setting&) const = default;
};

class Program {
 public:
  Program(Operations operations, Setting setting, Value observed = Value::None);

  bool Matches(Operations operations, Setting setting) const;
  size_t Size() const { return operations_.size(); }

  void Describe(Plan& plan) const;
  // Its effect on memory. There is one scalar for each operation. Unless its plan touches more, it changes nothing in
  // the program, and several threads may run it.
  void Execute(Machine& machine, const uint64_t* scalars);
  // Reports the races of the latest run, and charges its time.
  void Review(Machine& machine);
  // Until any program runs again.
  const Register& Observed() const;

 private:
  void CheckAddress(const Operation& operation);
  void CollectFootprints(const Dataflow& dataflow);
  void Lower(const Dataflow& dataflow, Value observed);

  std::vector<Operation> operations_;
  Setting setting_;
  std::vector<Step> steps_;
  uint32_t registerCount_ = 0;
  std::vector<std::pair<uint32_t, Bits>> constants_;  // With their registers.
  uint32_t observed_ = 0;

  Diagnosis faults_;  // These stop it from running,
  Diagnosis misuse_;  // and these do not.
  std::vector<Run> fixedRuns_;
  std::vector<Access> accesses_;
  bool touchesMore_ = false;
  uint64_t instructions_ = 0;
  uint64_t activeLanes_ = 0;
  uint64_t lanes_ = 0;

  std::vector<Run> latestRuns_;  // Those that depend on data.
  bool reviewed_ = false;
  Diagnosis hazards_;
  uint64_t cycles_ = 0;
};

}  // namespace ascsim::reg
