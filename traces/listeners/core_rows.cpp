#include "traces/listeners/core_rows.h"

#include <algorithm>

namespace ascsim {

void AddCoreRows(const std::vector<CoreInfo>& infos, const Meter& meter, bool listCores, LaunchRecord& launch) {
  for (const CoreKind kind : {CoreKind::Cube, CoreKind::Vector, CoreKind::Coupled}) {
    CoreRow side{.name = NameOf(kind), .kind = kind, .cores = 0};
    for (size_t i = 0; i < meter.cores.size(); ++i) {
      if (infos[i].kind != kind) continue;
      const Meter::Core& core = meter.cores[i];
      const Cycle waited = std::ranges::max(core.waitedForOtherKind);
      if (listCores) {
        launch.cores.push_back({infos[i].name, kind, 1, launch.cycles, core.end, core.end, waited, core.tally});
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
      const Meter::Path& path = meter.paths[from][to];
      if (path.transfers == 0) continue;
      launch.paths.push_back(
          {NameOf(static_cast<Space>(from)), NameOf(static_cast<Space>(to)), path.transfers, path.bytes});
    }
  }
}

}  // namespace ascsim
