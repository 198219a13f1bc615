// What --advise needs from a run: the syncs that the source spells out, and habits that cost time.
#pragma once

#include <map>
#include <set>
#include <vector>

#include "traces/listeners/locator.h"

namespace ascsim {

// A barrier, or a set and the wait that consumed it, at the lines that a user would delete.
struct SyncUse {
  enum class Sort : uint8_t { AllPipeBarrier, WaitOnScalar, Flag, PipeBarrier };  // The dearest first.

  StackFrame first;
  StackFrame second;
  Sort sort = Sort::Flag;
  std::string name;   // "V_S", "PIPE_ALL"
  bool keep = false;  // A queue's own sync, or one whose need is disputed.
  uint64_t count = 0;
  uint32_t order = 0;  // Where in its core's program it first ran.
};

struct Survey {
  std::vector<SyncUse> syncs;
  std::vector<FindingRecord> advice;
};

class AdviceSurvey final : public Listener {
 public:
  AdviceSurvey(const Places& places, Locator& locator) : places_(places), locator_(locator) {}

  void OnLaunchBegin(const LaunchInfo& launch) override;
  void OnInstruction(const InstructionEvent& event) override;
  Survey Finish() const;

 private:
  struct PlaceFacts {
    bool works = false;
    bool disputed = false;
    uint64_t gmReads = 0;
    Cycle gmReadCycles = 0;
  };
  // Copies from one line with nothing between them, which step evenly through both memories.
  struct CopyRun {
    PlaceId place = 0;
    uint64_t serial = 0;
    uint64_t length = 0;
    uint64_t bytes = 0;
    Address source = 0;
    Address destination = 0;
    int64_t sourcePitch = 0;
    int64_t destinationPitch = 0;
  };
  struct CopyFacts {
    CopyRun longest;
    uint64_t copies = 0;
  };
  struct CoreFacts {
    bool hasLoaded = false;  // Since S was last ordered before V.
    std::array<CopyRun, kPipeCount> runs;
  };

  void AddSync(const InstructionEvent& event);
  void AddCopy(const InstructionEvent& event);
  std::vector<SyncUse> Syncs() const;
  bool IsSpelledOut(PlaceId place) const;

  const Places& places_;
  Locator& locator_;
  std::vector<PlaceFacts> facts_;
  std::vector<CoreFacts> cores_;
  std::map<std::pair<PlaceId, PlaceId>, SyncUse> syncs_;
  std::map<PlaceId, CopyFacts> copies_;
  Cycle scalarCycles_ = 0;
};

}  // namespace ascsim
