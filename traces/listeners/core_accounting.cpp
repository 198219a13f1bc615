#include "traces/listeners/core_accounting.h"

#include <algorithm>

namespace ascsim {

void CoreAccounting::Begin(const LaunchInfo& launch) {
  infos_ = launch.cores;
  cores_.assign(infos_.size(), {});
  paths_ = {};
}

void CoreAccounting::AddRare(const InstructionEvent& event) {
  if (event.stall == Stall::OtherCore && infos_[event.cause.core].kind != infos_[event.core].kind &&
      event.cause.serial != 0) {
    cores_[event.core].waitedForOtherKind[Index(event.pipe)] += event.start - event.ready;
  }
  if (event.category == Category::Dma && event.plan != nullptr) {
    const auto slot = [](Space space) { return Index(space == Space::SecondUb ? Space::Ub : space); };
    Path& path = paths_[slot(event.plan->work.from)][slot(event.plan->work.to)];
    ++path.transfers;
    path.bytes.Add(event);
  }
}

Cycle CoreAccounting::End() const {
  Cycle end = 0;
  for (const Core& core : cores_) end = std::max(end, core.end);
  return end;
}

void CoreAccounting::Finish(LaunchRecord& launch, bool listCores) const {
  for (const CoreKind kind : {CoreKind::Cube, CoreKind::Vector, CoreKind::Coupled}) {
    CoreRow side{.name = NameOf(kind), .kind = kind, .cores = 0};
    for (size_t i = 0; i < cores_.size(); ++i) {
      if (infos_[i].kind != kind) continue;
      const Core& core = cores_[i];
      const Cycle waited = std::ranges::max(core.waitedForOtherKind);
      if (listCores) {
        launch.cores.push_back({infos_[i].name, kind, 1, launch.cycles, core.end, core.end, waited, core.tally});
      }
      ++side.cores;
      side.available += launch.cycles;
      side.running += core.end;
      side.longest = std::max(side.longest, core.end);
      side.waitedForOtherKind += waited;
      side.tally += core.tally;
    }
    if (side.cores > 0) launch.sides.push_back(side);
  }

  for (unsigned from = 0; from < kSpaceCount; ++from) {
    for (unsigned to = 0; to < kSpaceCount; ++to) {
      const Path& path = paths_[from][to];
      if (path.transfers == 0) continue;
      launch.paths.push_back(
          {NameOf(static_cast<Space>(from)), NameOf(static_cast<Space>(to)), path.transfers, path.bytes});
    }
  }
}

}  // namespace ascsim
