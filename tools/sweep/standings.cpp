#include "tools/sweep/standings.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "tools/compiler/system.h"
#include "tools/sweep/trial.h"

namespace ascsim::sweep {
namespace {

constexpr size_t kMostCellBytes = 90;

// The product of the numbers that the point gives to the program.
double SizeOf(const std::vector<Axis>& axes, const Point& point) {
  double size = 1;
  for (size_t i = 0; i < axes.size(); ++i) {
    const bool isOfChip = axes[i].kind == Axis::Kind::Chip || axes[i].kind == Axis::Kind::ChipValue;
    if (!isOfChip) size *= std::max(1.0, std::fabs(AsNumber(point[i]).value_or(1)));
  }
  return size;
}

std::string ShellWord(const std::string& word) {
  const auto isPlain = [](unsigned char c) {
    return std::isalnum(c) != 0 || std::string_view("-_=.,/:+").find(c) != std::string_view::npos;
  };
  if (!word.empty() && std::ranges::all_of(word, isPlain)) return word;
  std::string quoted = "'";
  for (const char c : word) quoted += c == '\'' ? std::string("'\\''") : std::string(1, c);
  return quoted + '\'';
}

// The axes, then `headings`; and for each of the first rows its values, then what `cellsOf` gives.
template <class CellsOf>
std::string PointTable(const Request& request, const std::vector<const Row*>& rows, const Words& headings,
                       const Style& style, CellsOf cellsOf) {
  Words titles;
  for (const Axis& axis : request.axes) titles.push_back('<' + Printable(axis.name));
  compiler::Append(titles, headings);
  Table table(titles);
  const size_t shown = std::min<size_t>(rows.size(), request.top);
  for (size_t i = 0; i < shown; ++i) {
    Words cells;
    for (const std::string& value : rows[i]->point) cells.push_back(Printable(value));
    compiler::Append(cells, cellsOf(rows[i]->result));
    table.Add(cells);
  }
  return table.Render(style) +
         (shown < rows.size() ? fmt::format("  and {} more\n", Grouped(rows.size() - shown)) : "");
}

std::string RankingText(const Standings& standings, const Style& style) {
  if (standings.ranking.empty()) return "";
  const Row& best = *standings.ranking[0];
  const auto cellsOf = [&](const Result& result) -> Words {
    return {Microseconds(result.timeUs), fmt::format("{:.2f}x", result.timeUs / best.result.timeUs),
            Grouped(result.cycles), Grouped(result.gmBytesRead), Grouped(result.warnings)};
  };
  return '\n' + style(Ink::Bold, "Clean, the fastest first") + '\n' +
         PointTable(standings.request, standings.ranking, {"time", "of best", "cycles", "GM bytes read", "warnings"},
                    style, cellsOf) +
         fmt::format("{} {}\n", style(Ink::Green, "Best:"), Printable(CommandOf(standings.request, best)));
}

std::string ReasonTable(const Request& request, const char* title, const std::vector<const Row*>& rows,
                        const Style& style) {
  if (rows.empty()) return "";
  const auto cellsOf = [](const Result& result) -> Words {
    return {OutcomeName(result.outcome), Printable(Shortened(result.detail, kMostCellBytes))};
  };
  return '\n' + style(Ink::Bold, title) + '\n' + PointTable(request, rows, {"<outcome", "<why"}, style, cellsOf);
}

}  // namespace

Standings::Standings(const Request& sweep, std::vector<Row> results, size_t unknown)
    : request(sweep), rows(std::move(results)), missing(unknown) {
  std::vector<std::pair<double, Row*>> byTime;
  std::vector<std::pair<double, Row*>> bySize;
  for (Row& row : rows) {
    if (row.result.outcome == Outcome::Clean) byTime.emplace_back(row.result.timeUs, &row);
    if (IsFailure(row.result.outcome)) bySize.emplace_back(SizeOf(request.axes, row.point), &row);
  }
  std::ranges::sort(byTime);
  std::ranges::sort(bySize);
  for (const auto& [time, row] : byTime) {
    ranking.push_back(row);
    row->rank = ranking.size();
  }
  for (const auto& [size, row] : bySize) failures.push_back(row);
}

size_t Standings::Count(Outcome outcome) const {
  return std::ranges::count(rows, outcome, [](const Row& row) { return row.result.outcome; });
}

std::string CommandOf(const Request& request, const Row& row) {
  std::string command = "ascsim run";
  for (const std::string& word : RunArguments(request, row.point, FilesOf(request, row.key).chip)) {
    command += ' ' + ShellWord(word);
  }
  for (size_t i = 0; i < request.axes.size(); ++i) {
    const Axis& axis = request.axes[i];
    if (axis.kind == Axis::Kind::Field) command += Printable(fmt::format("  # with {}={}", axis.name, row.point[i]));
  }
  return command;
}

std::string RenderStandings(const Standings& standings, const Style& style) {
  const Request& request = standings.request;
  Words counts;
  for (unsigned i = 0; i < kOutcomeCount; ++i) {
    const auto outcome = static_cast<Outcome>(i);
    if (const size_t count = standings.Count(outcome)) counts.push_back(Grouped(count) + ' ' + OutcomeName(outcome));
  }
  if (standings.missing > 0) counts.push_back(Grouped(standings.missing) + " not run");
  std::vector<const Row*> refused;
  for (const Row& row : standings.rows) {
    if (row.result.outcome == Outcome::Refused) refused.push_back(&row);
  }

  std::string text =
      fmt::format("{}: {}\n", Plural(standings.rows.size() + standings.missing, "point"), fmt::join(counts, ", "));
  text += RankingText(standings, style) + ReasonTable(request, "Refused", refused, style) +
          ReasonTable(request, "Failing, the smallest first", standings.failures, style);
  if (!standings.failures.empty()) {
    const Row& smallest = *standings.failures[0];
    text += fmt::format("{} {}\n  {}\n  {}\n", style(Ink::Red, "Smallest that fails:"),
                        Printable(Describe(request.axes, smallest.point)), Printable(smallest.result.detail),
                        Printable(CommandOf(request, smallest)));
  }
  return text;
}

}  // namespace ascsim::sweep
