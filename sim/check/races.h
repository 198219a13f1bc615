// Decides what a pair of unordered accesses means, and explains it.
#pragma once

#include <set>
#include <vector>

#include "sim/check/shadow.h"

namespace ascsim {

struct Race {
  Record earlier;  // In this run, not necessarily in the program.
  Record later;
  Interval bytes;
  bool knowsEarlierCore = false;  // The later access has synchronised with that core before.
};

class RaceReporter {
 public:
  RaceReporter(Environment& environment, Shadows& shadows) : environment_(environment), shadows_(shadows) {}

  void BeginLaunch(const std::vector<Core*>& cores, bool polls);
  // With `storesEqualBytes`, the later write changed nothing.
  void Report(const Race& race, bool storesEqualBytes);
  void NoteAutoSync(Pipe from, Pipe to, PlaceId place);
  // Writes the fixes, which have to know every flag id that the kernel uses.
  void Finish(std::vector<Finding>& findings) const;

  // Reads that ran before the write that they needed.
  const std::set<PlaceId>& OvertakingReads() const { return overtakingReads_; }

 private:
  struct PendingFix {
    Record first;
    Record second;
    Space space;
  };
  bool ProgramHasLaterFirst(const Race& race) const;
  std::string FixFor(const PendingFix& race) const;
  std::string Agent(const Record& record, bool withCore) const;

  Environment& environment_;
  Shadows& shadows_;
  std::vector<Core*> cores_;
  bool polls_ = false;
  std::map<std::pair<PlaceId, PlaceId>, PendingFix> fixes_;
  std::set<PlaceId> overtakingReads_;
};

}  // namespace ascsim
