// The counters through which cores signal each other (CrossCoreSetFlag, CrossCoreWaitFlag).
#pragma once

#include <deque>
#include <map>
#include <optional>
#include <tuple>

#include "models/environment.h"

namespace ascsim {

class CrossCoreUnit {
 public:
  struct Signal {
    ChipClock clock;
    Cycle time = 0;
    Cause cause;
  };

  explicit CrossCoreUnit(Environment& environment) : environment_(environment) {}

  // With `oversubscribed`, some blocks wait for a core, so a flag that needs them all can never fire.
  void BeginLaunch(std::vector<Core*> cores, bool oversubscribed);
  // Reports sets that nothing consumed.
  void EndLaunch();

  void Set(Core& core, unsigned mode, unsigned id, const Signal& signal);
  // The wait counts as number `epoch` of clock slot `slot`. Empty if the counter is 0.
  std::optional<Signal> TryWait(Core& core, unsigned mode, unsigned id, unsigned slot, Epoch epoch);

  // For a deadlock: adds to the finding whose set is missing, and where that core is.
  void ExplainBlockedWait(const Core& core, unsigned mode, unsigned id, Finding& finding) const;

 private:
  struct Wait {
    unsigned slot;
    Epoch epoch;
  };
  struct Counter {
    std::deque<Signal> signals;
    std::deque<Wait> waits;  // The latest ones.
    uint64_t increments = 0;
    uint64_t decrements = 0;
  };
  using CounterKey = std::tuple<CoreId, bool /*mode 4*/, unsigned /*id*/>;

  // One set from each source increments the counter of each target.
  struct Rendezvous {
    std::vector<Core*> sources;
    std::vector<Core*> targets;
    unsigned targetId = 0;
    std::map<CoreId, std::deque<Signal>> arrived;
  };
  using RendezvousKey = std::tuple<unsigned /*mode*/, unsigned /*id*/, CoreKind, int /*group or core*/>;

  static RendezvousKey KeyOf(const Core& source, unsigned mode, unsigned id);
  Rendezvous Route(const Core& source, unsigned mode, unsigned id) const;
  void Increment(Core& target, bool isMode4, unsigned id, const Signal& signal);
  void ReportLeak(const Signal& signal, unsigned id, const std::string& detail);

  Environment& environment_;
  std::vector<Core*> cores_;
  bool oversubscribed_ = false;
  std::map<CounterKey, Counter> counters_;
  std::map<RendezvousKey, Rendezvous> rendezvous_;
};

}  // namespace ascsim
