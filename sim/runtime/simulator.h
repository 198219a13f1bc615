// One simulated device. SystemC allows one per process.
#pragma once

#include <string>
#include <vector>

#include "ascsim/launch.h"
#include "isa/events.h"
#include "isa/places.h"
#include "models/chip_spec.h"
#include "models/global_memory.h"
#include "models/schedule.h"

namespace ascsim {

struct SourceLine {
  std::string file;  // Matches a path that ends in it.
  uint32_t line = 0;
  std::vector<SyncPair> instead = {};  // What runs in place of a dropped all-pipe barrier.
};

struct SimulatorOptions {
  ChipSpec chip;
  Schedule schedule;
  std::vector<SourceLine> droppedSyncs;
  Cycle maxCycles = 0;      // 0 shares a default budget among the cores of each launch.
  Cycle quantum = 200'000;  // How far a core may run ahead of the others.
  uint64_t threads = 0;     // Of the host, for bulk numerics. 0 takes one for each processor.
};

struct LaunchOutcome {
  enum class Status : uint8_t {
    Completed,
    Aborted,      // By a deadlock, crash or runaway, which is among the findings.
    CouldNotRun,  // `message` says why, with the source line.
  };
  Status status = Status::Completed;
  std::string message;
};

class Simulator {
 public:
  explicit Simulator(const SimulatorOptions& options);

  void AddListener(Listener& listener);
  // Runs to the end. No launch can follow one that did not complete.
  LaunchOutcome Launch(const Kernel& kernel, const LaunchConfig& config, const void* arguments);
  // For a listener's OnProgress: aborts the launch if it has an error, or more than `most` findings.
  void StopIfFaulty(size_t most);

  const ChipSpec& Chip() const;
  GlobalMemory& Memory();
  // What the host writes goes to HBM, so the next kernel does not find it in L2.
  void NoteHostWrite(const void* memory, uint64_t bytes);
  const Places& AllPlaces() const;
  double ElapsedUs() const;
  // Those of SimulatorOptions::droppedSyncs at which no sync has run.
  std::vector<SourceLine> UnmatchedDrops() const;

 private:
  struct Parts;
  Parts* parts_;
};

// The embedding program supplies these two (tools/session). The first makes the simulator on first use.
Simulator& CurrentSimulator();
// Writes the reports and exits.
[[noreturn]] void EndProgram(const LaunchOutcome& outcome);

inline const ChipSpec& CurrentChip() { return CurrentSimulator().Chip(); }

}  // namespace ascsim
