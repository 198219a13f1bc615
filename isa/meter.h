// What every run measures: counts and cycles by core, and bytes by path. The pipes feed it inline, like hardware
// counters, so that a run which nobody listens to never has to store an event.
#pragma once

#include <vector>

#include "isa/tally.h"

namespace ascsim {

class Meter {
 public:
  struct Core {
    Tally tally;
    Cycle end = 0;
    std::array<Cycle, kPipeCount> waitedForOtherKind = {};
    CoreKind kind;
  };
  struct Path {
    uint64_t transfers = 0;
    Traffic bytes;
  };

  void Begin(const std::vector<CoreInfo>& infos) {
    cores.clear();
    for (const CoreInfo& info : infos) cores.push_back({.kind = info.kind});
    paths = {};
  }

  // `core` is that of the event.
  [[gnu::always_inline]] void Add(const InstructionEvent& event, Core& core) {
    core.tally.Add(event);
    core.end = std::max(core.end, event.done);
    if (event.stall == Stall::OtherCore && event.cause.serial != 0 && cores[event.cause.core].kind != core.kind)
      core.waitedForOtherKind[Index(event.pipe)] += event.start - event.ready;
    if (event.category == Category::Dma && event.plan != nullptr) {
      const auto slot = [](Space space) { return Index(space == Space::SecondUb ? Space::Ub : space); };
      Path& path = paths[slot(event.plan->work.from)][slot(event.plan->work.to)];
      ++path.transfers;
      path.bytes.Add(event);
    }
  }

  std::vector<Core> cores;
  std::array<std::array<Path, kSpaceCount>, kSpaceCount> paths;  // [from][to]
};

}  // namespace ascsim
