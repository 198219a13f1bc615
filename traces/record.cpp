#include "traces/record.h"

#include <algorithm>
#include <map>
#include <tuple>

namespace ascsim {
namespace {

// Adds each of `more` to the row with the same key, and appends those that have none.
template <class Row, class KeyOf, class Add>
void Merge(std::vector<Row>& rows, const std::vector<Row>& more, KeyOf keyOf, Add add) {
  rows.reserve(rows.size() + more.size());  // Keys refer into the rows.
  std::map<decltype(keyOf(rows.front())), Row*> known;
  for (Row& row : rows) known.emplace(keyOf(row), &row);
  for (const Row& row : more) {
    if (const auto found = known.find(keyOf(row)); found != known.end()) {
      add(*found->second, row);
    } else {
      rows.push_back(row);
    }
  }
}

void AddCore(CoreRow& sum, const CoreRow& row) {
  sum.cores = std::max(sum.cores, row.cores);
  sum.available += row.available;
  sum.running += row.running;
  sum.longest += row.longest;
  sum.waitedForOtherKind += row.waitedForOtherKind;
  sum.tally += row.tally;
}

void AddRegion(RegionRow& sum, const RegionRow& row) {
  sum.entries += row.entries;
  sum.cycles += row.cycles;
  sum.tally += row.tally;
  for (const EntryGroup& group : row.groups) sum.AddGroup(group);
}

void AddPath(PathRow& sum, const PathRow& row) {
  sum.transfers += row.transfers;
  sum.bytes += row.bytes;
}

void AddBuffer(BufferRow& sum, const BufferRow& row) {
  sum.size = std::max(sum.size, row.size);
  sum.read += row.read;
  sum.written += row.written;
  sum.gm += row.gm;
}

}  // namespace

void RegionRow::AddGroup(const EntryGroup& group) {
  if (const auto same = std::ranges::find(groups, group.counts, &EntryGroup::counts); same != groups.end()) {
    same->entries += group.entries;
    same->cycles += group.cycles;
  } else if (groups.size() < kMaxGroups) {
    groups.push_back(group);
  }
}

Tally LaunchRecord::Total() const {
  Tally total;
  for (const CoreRow& side : sides) total += side.tally;
  return total;
}

const CoreRow* LaunchRecord::Side(CoreKind kind) const {
  const auto found = std::ranges::find(sides, kind, &CoreRow::kind);
  return found == sides.end() ? nullptr : &*found;
}

LaunchRecord& LaunchRecord::operator+=(const LaunchRecord& other) {
  launches += other.launches;
  blocks = std::max(blocks, other.blocks);
  cycles += other.cycles;
  timeUs += other.timeUs;
  setupCycles += other.setupCycles;
  completed = completed && other.completed;
  for (unsigned i = 0; i < kPipeCount; ++i) criticalByPipe[i] += other.criticalByPipe[i];

  const auto name = [](const auto& row) { return std::tie(row.name); };
  const auto addTally = [](SourceRow& sum, const SourceRow& row) { sum.tally += row.tally; };
  Merge(sides, other.sides, name, AddCore);
  Merge(cores, other.cores, name, AddCore);
  Merge(regions, other.regions, name, AddRegion);
  Merge(functions, other.functions, name, addTally);
  Merge(lines, other.lines, [](const SourceRow& row) { return std::tie(row.position); }, addTally);
  Merge(paths, other.paths, [](const PathRow& row) { return std::tie(row.from, row.to); }, AddPath);
  Merge(
      buffers, other.buffers, [](const BufferRow& row) { return std::tie(row.name, row.space, row.position); },
      AddBuffer);
  Merge(
      waits, other.waits,
      [](const WaitRow& row) { return std::tie(row.position, row.pipe, row.reason, row.cause, row.causePipe); },
      [](WaitRow& sum, const WaitRow& row) { sum.cycles += row.cycles; });
  return *this;
}

}  // namespace ascsim
