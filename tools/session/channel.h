// How the ascsim command and the simulated program, which is another process, talk to each other.
//
// The command puts SessionOptions in one environment variable. The program appends an entry to a journal after each
// launch, and the command reads it when the program is gone. So however the host code ends, no result is lost, and no
// process but the command touches the user's output files.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "models/schedule.h"
#include "traces/listeners/advice_survey.h"
#include "traces/listeners/recorder.h"
#include "traces/output_record.h"
#include "traces/selection.h"

namespace ascsim {

inline constexpr const char* kSessionVariable = "ASCSIM_SESSION";

// An all-pipe barrier to be run as these syncs instead.
struct NarrowedBarrier {
  Position position;
  std::vector<SyncPair> pairs;
};

struct SessionOptions {
  std::string journal;  // Empty if the program runs by itself.
  std::string chip;     // A name or an absolute path. Empty for the default of the program's architecture.
  Schedule schedule;
  std::vector<Position> droppedSyncs;
  Cycle maxCycles = 0;  // 0 for the simulator's default, here and below.
  Cycle quantum = 0;
  uint64_t threads = 0;
  Detail detail;

  std::vector<NarrowedBarrier> narrowedBarriers;
  bool survey = false;
  bool stopsAtFault = false;  // That is an error, or more than so many different findings in one launch.
  uint64_t mostFindings = 0;
  bool silent = false;  // The program gets no terminal and no input.

  std::string trace;  // An existing, empty file.
  uint64_t traceLimit = 300'000;
  bool traceInCycles = false;
  bool timeline = false;  // For the page.
  Selection selection;
};

std::string Encode(const SessionOptions& options);
SessionOptions DecodeSessionOptions(const std::string& text);

struct JournalEntry {
  uint32_t arch = 0;  // When the program starts.
  std::string couldNotRun;
  std::optional<OutputRecord> output;

  std::optional<LaunchRecord> launch;
  std::vector<FindingRecord> findings;
  Survey survey;
  std::vector<Position> unmatchedDrops;  // So far.
  uint64_t leftOutOfTrace = 0;           // So far.
  std::string timeline;                  // JSON text, for a launch that the page may show.
};

// These throw std::runtime_error.
void AppendToJournal(const std::string& journal, const JournalEntry& entry);
void ReadJournal(const std::string& journal, const std::function<void(JournalEntry&)>& visit);

}  // namespace ascsim
