#include "traces/listeners/region_entries.h"

#include <algorithm>
#include <utility>

namespace ascsim {

void RegionEntries::Begin(const LaunchInfo& launch) { cores_.assign(launch.cores.size(), {}); }

void RegionEntries::Add(const RegionEvent& event, const Counts& counts) {
  Core& core = cores_[event.core];
  core.lastBoundary = event.serial;
  core.incomplete.push_back({event, counts});
  UseCompleteBoundaries(core);
}

void RegionEntries::AddLate(const InstructionEvent& event) {
  if (event.automatic) return;  // These are not counted, and never wait in a queue while S goes on.
  Core& core = cores_[event.core];
  const auto isEarlier = [&](const auto& boundary) { return boundary.event.serial < event.serial; };
  for (auto later = core.incomplete.rbegin(); later != core.incomplete.rend() && !isEarlier(*later); ++later) {
    later->counts[Index(event.category)] += event.instructions;
    --later->event.queued;
  }
  UseCompleteBoundaries(core);
}

void RegionEntries::UseCompleteBoundaries(Core& core) {
  for (; !core.incomplete.empty() && core.incomplete.front().event.queued == 0; core.incomplete.pop_front()) {
    const Boundary& boundary = core.incomplete.front();
    boundary.event.entering ? Enter(core, boundary) : Leave(core, boundary);
  }
}

void RegionEntries::Enter(Core& core, const Boundary& boundary) {
  const auto row = static_cast<size_t>(std::ranges::find(rows_, boundary.event.name, &RegionRow::name) - rows_.begin());
  if (row == rows_.size())
    rows_.push_back({boundary.event.name, core.open.empty() ? "" : rows_[core.open.back().row].name});
  ++rows_[row].entries;
  core.open.push_back({row, boundary.event.time, boundary.counts});
}

void RegionEntries::Leave(Core& core, const Boundary& boundary) {
  if (core.open.empty()) return;
  const OpenEntry entry = core.open.back();
  core.open.pop_back();

  EntryGroup group{.entries = 1, .cycles = boundary.event.time - entry.time};
  for (unsigned i = 0; i < kCountedCategories; ++i) group.counts[i] = boundary.counts[i] - entry.counts[i];
  RegionRow& row = rows_[entry.row];
  row.AddGroup(group);
  const bool isInsideItself = std::ranges::find(core.open, entry.row, &OpenEntry::row) != core.open.end();
  if (!isInsideItself) row.cycles += group.cycles;
}

std::vector<RegionRow> RegionEntries::Finish() {
  // After a deadlock, some instructions never come.
  for (Core& core : cores_) {
    for (Boundary& boundary : core.incomplete) boundary.event.queued = 0;
    UseCompleteBoundaries(core);
  }
  return std::exchange(rows_, {});
}

}  // namespace ascsim
