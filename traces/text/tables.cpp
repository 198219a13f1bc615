#include "traces/text/tables.h"

#include <algorithm>

#include "traces/analysis.h"
#include "traces/heaviest.h"

namespace ascsim {
namespace {

using Cells = std::vector<std::string>;

constexpr size_t kMaxRows = 30;
constexpr size_t kMaxGroupsShown = 4;
constexpr size_t kMaxExplained = 8;
constexpr size_t kMaxSnippetBytes = 56;

const Cells kCountHeadings = {"vector",   "DMA",       "cube", "GM reads", "GM writes",
                              "UB reads", "UB writes", "sets", "waits",    "barriers"};
const Cells kTimeHeadings = {"busy", "stalled", "critical"};

Cells operator+(Cells cells, const Cells& more) {
  cells.insert(cells.end(), more.begin(), more.end());
  return cells;
}

Cells CountCells(const Counts& counts) {
  Cells cells;
  for (unsigned i = 0; i < kCountedCategories; ++i) cells.push_back(Grouped(counts[i]));
  return cells;
}

Cells TimeCells(const Tally& tally, const LaunchRecord& launch) {
  return {Grouped(tally.Busy()), Grouped(tally.Stalled()), Percentage(tally.critical, launch.cycles)};
}

std::string Snippet(const Position& position, Sources& sources) {
  const std::string* line = sources.Line(position);
  if (line == nullptr) return "";
  std::string text = line->substr(std::min(line->find_first_not_of(" \t"), line->size()));
  return Printable(Shortened(text, kMaxSnippetBytes));
}

std::string Caption(const std::string& text, const Style& style) { return "\n  " + style(Ink::Bold, text) + '\n'; }

std::string LeftOut(size_t rows, size_t shown, const Style& style) {
  if (rows <= shown) return "";
  return "  " + style(Ink::Faint, fmt::format("and {} in --report", Plural(rows - shown, "smaller row"))) + '\n';
}

// One row for each distinct sort of entry, the commonest first.
void AddRegionRows(Table& table, const RegionRow& region, const LaunchRecord& launch, size_t depth) {
  const Tally total = launch.Total();
  Cells label = {std::string(2 * depth, ' ') + Printable(region.name), Percentage(region.tally.Busy(), total.Busy()),
                 Percentage(region.tally.Stalled(), total.Stalled()), Percentage(region.tally.critical, launch.cycles)};
  uint64_t unlisted = region.entries;
  for (const EntryGroup* group : Heaviest(region.groups, &EntryGroup::entries, kMaxGroupsShown)) {
    table.Add(label + Cells{Grouped(group->entries), Grouped(group->cycles / group->entries)} +
              CountCells(group->counts));
    label.assign(label.size(), "");
    unlisted -= group->entries;
  }
  if (unlisted > 0) table.Add(label + Cells{"+" + Grouped(unlisted)});
  for (const RegionRow& inner : launch.regions) {
    // Rows are in order of first entry, so a parent comes before its children.
    if (inner.parent == region.name && &inner > &region) AddRegionRows(table, inner, launch, depth + 1);
  }
}

std::string RegionTable(const LaunchRecord& launch, const Style& style) {
  if (launch.regions.empty()) {
    return "\n  No regions: name a scope with ASCSIM_REGION(\"name\") from <ascsim/region.h>, or use --by function.\n";
  }
  Table table(Cells{"<region", "busy", "stalls", "critical", "entries", "S cycles"} + kCountHeadings);
  for (const RegionRow& region : launch.regions) {
    if (region.parent.empty()) AddRegionRows(table, region, launch, 0);
  }
  return Caption("By region: shares of the launch, then figures per entry, with a row for each sort of entry", style) +
         table.Render(style);
}

std::string SourceTable(const LaunchRecord& launch, bool byLine, Sources& sources, const Style& style) {
  const std::vector<SourceRow>& rows = byLine ? launch.lines : launch.functions;
  Table table(Cells{byLine ? "<line" : "<function"} + kCountHeadings + kTimeHeadings + Cells{"<stalled by", "<source"});
  const auto weight = [](const SourceRow& row) { return row.tally.Busy() + row.tally.Stalled(); };
  for (const SourceRow* row : Heaviest(rows, weight, kMaxRows)) {
    const PipeTime stalls = row->tally.AllPipes();
    table.Add(
        Cells{Printable(byLine ? BriefPosition(row->position) : row->name)} + CountCells(row->tally.counts) +
        TimeCells(row->tally, launch) +
        Cells{stalls.Stalled() > 0 ? NameOf(stalls.MainStall()) : "", byLine ? Snippet(row->position, sources) : ""});
  }
  return Caption(fmt::format("By {}: totals over all cores, with busy and stalled cycles summed over pipes",
                             byLine ? "line" : "function"),
                 style) +
         table.Render(style) + LeftOut(rows.size(), kMaxRows, style);
}

std::string PipeTable(const LaunchRecord& launch, const Style& style) {
  Cells headings = {"<pipe", "busy"};
  for (unsigned i = 0; i < kStallCount; ++i) headings.push_back(NameOf(static_cast<Stall>(i)));
  Table table(headings + Cells{"idle", "total"});
  for (const CoreRow& side : launch.sides) {
    for (const Pipe pipe : kPipes) {
      const PipeTime& time = side.tally.On(pipe);
      if (time.Total() == 0) continue;
      Cells cells = {fmt::format("{} {}", side.name, NameOf(pipe)), Grouped(time.busy)};
      for (const Cycle cycles : time.stalled) cells.push_back(Grouped(cycles));
      table.Add(cells + Cells{Grouped(side.Idle(pipe)), Grouped(side.available)});
    }
  }
  return Caption("By pipe: cycles summed over cores", style) + table.Render(style);
}

std::string CoreTable(const LaunchRecord& launch, const Style& style) {
  Cells headings = {"<core", "cycles"};
  for (const Pipe pipe : kPipes) headings.push_back(NameOf(pipe));
  Table table(headings + kCountHeadings + Cells{"<stalled by"});
  for (const CoreRow& core : launch.cores) {
    Cells cells = {core.name, Grouped(core.running)};
    for (const PipeTime& pipe : core.tally.pipes) cells.push_back(Percentage(pipe.busy, core.available));
    table.Add(cells + CountCells(core.tally.counts) + Cells{MainStalls(core.tally.AllPipes())});
  }
  return Caption("By core: each pipe's busy share of the launch, and counts", style) + table.Render(style);
}

std::string BufferTable(const LaunchRecord& launch, const Style& style) {
  Table table({"<buffer", "<at", "size", "read", "written", "GM requested", "GM moved", "<declared"});
  for (const BufferRow* buffer :
       Heaviest(launch.buffers, [](const auto& row) { return row.read + row.written; }, kMaxRows)) {
    const bool isDeclared = buffer->size > 0;
    table.Add({Printable(buffer->name),
               isDeclared ? fmt::format("{}+{:#x}", buffer->space, buffer->offset) : buffer->space,
               isDeclared ? Grouped(buffer->size) : "", Grouped(buffer->read), Grouped(buffer->written),
               Grouped(buffer->gm.requested), Grouped(buffer->gm.moved),
               isDeclared ? Printable(BriefPosition(buffer->position)) : ""});
  }
  return Caption("By buffer: bytes over all cores", style) + table.Render(style) +
         LeftOut(launch.buffers.size(), kMaxRows, style);
}

std::string CriticalLines(const LaunchRecord& launch, Sources& sources, const Style& style) {
  if (!launch.HasCriticalPath()) return "";
  std::string pipes;
  for (const Pipe pipe : kPipes) {
    const Cycle cycles = launch.criticalByPipe[Index(pipe)];
    if (cycles > 0)
      pipes += fmt::format("{} {} {}", pipes.empty() ? "" : ",", NameOf(pipe), Percentage(cycles, launch.cycles));
  }
  Table table({"share", "cycles", "<line", "<source"});
  for (const SourceRow* row :
       Heaviest(launch.lines, [](const auto& row) { return row.tally.critical; }, kMaxExplained)) {
    if (row->tally.critical == 0) break;
    table.Add({Percentage(row->tally.critical, launch.cycles), Grouped(row->tally.critical),
               Printable(BriefPosition(row->position)), Snippet(row->position, sources)});
  }
  return Caption("Critical path:" + pipes, style) + table.Render(style);
}

std::string LongestWaits(const LaunchRecord& launch, const Style& style) {
  if (launch.waits.empty()) return "";
  Table table({"cycles", "<pipe", "<waits at", "<on a", "<from", "<at"});
  for (const WaitRow* wait : Heaviest(launch.waits, &WaitRow::cycles, kMaxExplained)) {
    table.Add({Grouped(wait->cycles), NameOf(wait->pipe), Printable(BriefPosition(wait->position)),
               wait->reason == Stall::OtherCore ? "cross-core flag" : NameOf(wait->reason), NameOf(wait->causePipe),
               Printable(BriefPosition(wait->cause))});
  }
  return Caption("Longest waits, summed over cores", style) + table.Render(style);
}

std::string Efficiency(const LaunchRecord& launch, const ChipFacts& chip, const Style& style) {
  std::string text;
  if (const std::optional<Roofline> roofline = RooflineOf(launch, chip)) {
    text += fmt::format("  roofline  {} of the chip's {} roof", Percentage(roofline->attained, 1), roofline->Roof());
    if (roofline->l2Floor > 0) text += fmt::format(", at {:.3g} operations per GM byte", roofline->operationsPerByte);
    text += '\n';
  }
  const Tally total = launch.Total();
  for (const auto& [name, unit] : {std::pair{"vector", total.vector}, std::pair{"cube", total.cube}}) {
    if (unit.slots == 0) continue;
    text += fmt::format("  lanes     {} of the {} unit's are in use\n", Percentage(unit.operations, unit.slots), name);
  }
  for (const CoreRow& side : launch.sides) {
    if (side.cores == 1) continue;
    text += fmt::format("  balance   the mean {} runs {} as long as the slowest\n", side.name,
                        Percentage(Balance(side), 1));
  }
  return text.empty() ? "" : Caption("Efficiency", style) + text;
}

}  // namespace

std::string RenderPaths(const LaunchRecord& launch, const Style& style) {
  if (launch.paths.empty()) return "";
  Table table({"<path", "transfers", "requested", "moved", "GB/s"});
  for (const PathRow& path : launch.paths) {
    table.Add({path.from + " -> " + path.to, Grouped(path.transfers), Grouped(path.bytes.requested),
               Grouped(path.bytes.moved), fmt::format("{:.1f}", Ratio(path.bytes.moved, launch.timeUs * 1000))});
  }
  return Caption("Bytes by path", style) + table.Render(style);
}

std::string MainStalls(const PipeTime& time) {
  std::string text;
  for (const Cycle* cycles : Heaviest(time.stalled, std::identity{}, 2)) {
    const auto stall = static_cast<Stall>(cycles - time.stalled.data());
    const double share = Ratio(*cycles, time.Stalled());
    if (share < 0.05) break;
    if (share > 0.95) return NameOf(stall);
    text += fmt::format("{}{} {:.0f}%", text.empty() ? "" : ", ", NameOf(stall), 100 * share);
  }
  return text;
}

std::string RenderTable(Grouping grouping, const LaunchRecord& launch, Sources& sources, const Style& style) {
  switch (grouping) {
    case Grouping::Region: return RegionTable(launch, style);
    case Grouping::Function: return SourceTable(launch, false, sources, style);
    case Grouping::Line: return SourceTable(launch, true, sources, style);
    case Grouping::Pipe: return PipeTable(launch, style);
    case Grouping::Core: return CoreTable(launch, style);
    case Grouping::Buffer: return BufferTable(launch, style);
  }
  return "";
}

std::string RenderExplanation(const LaunchRecord& launch, const ChipFacts& chip, Sources& sources, const Style& style) {
  return CriticalLines(launch, sources, style) + LongestWaits(launch, style) + Efficiency(launch, chip, style);
}

}  // namespace ascsim
