// A whole program's run: its launches summed by kernel, and its findings folded across them. Its size does not depend
// on the number of launches.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "traces/output_record.h"
#include "traces/record.h"
#include "traces/sources.h"

namespace ascsim {

// A reviewed finding. It matches if any of the finding's locations is at the position.
struct Suppression {
  FindingKind kind;
  Position position;
};

// The others end the run, so there is nothing to go on with.
constexpr bool CanBeSuppressed(FindingKind kind) {
  return kind != FindingKind::Deadlock && kind != FindingKind::Runaway && kind != FindingKind::Crash;
}

class Run {
 public:
  void Add(const LaunchRecord& launch);
  // Returns the finding if it is the first of its sort and is not suppressed.
  const FindingRecord* Add(const FindingRecord& finding);

  // For a finding of a saved report, which has been folded and judged already.
  void Restore(const FindingRecord& finding) { findings_.push_back(finding); }

  const std::vector<LaunchRecord>& Kernels() const { return kernels_; }
  // The most severe first.
  std::vector<FindingRecord> Findings() const;
  const std::vector<FindingRecord>& Suppressed() const { return suppressed_; }
  size_t Count(Severity severity) const;
  // Whether the exit status is 1.
  bool Failed() const;

  ChipFacts chip;
  std::vector<Suppression> suppressions;
  std::vector<OutputRecord> outputs;  // Of an operator.
  int programStatus = 0;

 private:
  bool IsSuppressed(const FindingRecord& finding);

  struct Slot {
    bool suppressed;
    size_t index;
  };
  std::vector<LaunchRecord> kernels_;
  std::vector<FindingRecord> findings_;
  std::vector<FindingRecord> suppressed_;
  std::map<std::string, Slot> slots_;
  Sources sources_;
};

// The message without its numbers, which is the same for repeats at other addresses or on other cores.
std::string Gist(const FindingRecord& finding);

}  // namespace ascsim
