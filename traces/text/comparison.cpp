#include "traces/text/comparison.h"

#include <algorithm>
#include <set>
#include <utility>

#include "traces/analysis.h"
#include "traces/heaviest.h"

namespace ascsim {
namespace {

constexpr size_t kMaxSections = 30;

struct Figure {
  std::string name;
  uint64_t value;
};
using Figures = std::vector<Figure>;

// Figures under one heading: a region, a function, or the whole kernel.
struct Section {
  std::string name;
  Figures figures;
  Cycle weight = 0;
};

template <class Item>
struct Pair {
  const Item* before;
  const Item* after;
  const Item& Either() const { return before != nullptr ? *before : *after; }
};

// Items of the same name, in the order of `before` and then of what is new.
template <class Item>
std::vector<Pair<Item>> Paired(const std::vector<Item>& before, const std::vector<Item>& after,
                               std::string Item::* name) {
  const auto find = [&](const std::vector<Item>& items, const Item& like) -> const Item* {
    const auto found = std::ranges::find(items, like.*name, name);
    return found == items.end() ? nullptr : &*found;
  };
  std::vector<Pair<Item>> pairs;
  for (const Item& item : before) pairs.push_back({&item, find(after, item)});
  for (const Item& item : after) {
    if (find(before, item) == nullptr) pairs.push_back({nullptr, &item});
  }
  return pairs;
}

void AddTally(Figures& figures, const Tally& tally) {
  constexpr const char* kCountNames[kCountedCategories] = {
      "vector instructions", "DMAs",      "cube instructions", "scalar GM reads", "scalar GM writes", "scalar UB reads",
      "scalar UB writes",    "flag sets", "flag waits",        "barriers"};
  for (unsigned i = 0; i < kCountedCategories; ++i) figures.push_back({kCountNames[i], tally.counts[i]});
  for (const Pipe pipe : kPipes) figures.push_back({fmt::format("{} busy", NameOf(pipe)), tally.On(pipe).busy});
  const PipeTime all = tally.AllPipes();
  for (unsigned i = 0; i < kStallCount; ++i) {
    figures.push_back({fmt::format("{} stalls", NameOf(static_cast<Stall>(i))), all.stalled[i]});
  }
  figures.push_back({"GM bytes read", tally.gmRead.requested});
  figures.push_back({"GM bytes written", tally.gmWritten.requested});
  figures.push_back({"GM bytes moved", tally.gmRead.moved + tally.gmWritten.moved});
  figures.push_back({"HBM bytes", tally.hbmBytes});
}

Section WholeKernel(const LaunchRecord& kernel) {
  Section section{"total",
                  {{"cycles", kernel.cycles},
                   {"time in ns", static_cast<uint64_t>(kernel.timeUs * 1000)},
                   {"launches", kernel.launches},
                   {"blocks", kernel.blocks}}};
  AddTally(section.figures, kernel.Total());
  for (const PathRow& path : kernel.paths) {
    if (path.from == NameOf(Space::Gm) || path.to == NameOf(Space::Gm)) continue;
    section.figures.push_back({Printable(fmt::format("{} -> {} bytes", path.from, path.to)), path.bytes.moved});
  }
  return section;
}

std::vector<Section> Parts(const LaunchRecord& kernel, bool byRegion) {
  std::vector<Section> sections;
  const auto add = [&](const std::string& name, Figures figures, const Tally& tally) {
    AddTally(figures, tally);
    sections.push_back({name, figures, tally.Busy() + tally.Stalled()});
  };
  if (byRegion) {
    for (const RegionRow& row : kernel.regions)
      add(row.name, {{"entries", row.entries}, {"S cycles", row.cycles}}, row.tally);
  } else {
    for (const SourceRow& row : kernel.functions) add(row.name, {}, row.tally);
  }
  return sections;
}

std::string Change(double before, double after, const Style& style) {
  if (before == after) return "";
  if (before == 0) return style(Ink::Yellow, "new");
  if (after == 0) return style(Ink::Green, "gone");
  if (after > 2 * before) return style(Ink::Yellow, fmt::format("x{:.2f}", after / before));
  return style(after > before ? Ink::Yellow : Ink::Green, fmt::format("{:+.1f}%", 100 * (after / before - 1)));
}

// Returns whether any figure differs. Of the parts of a kernel, only those figures are shown.
bool AddSection(Table& table, const Pair<Section>& pair, bool showsEqual, const Style& style) {
  const Section absent;
  std::string label = style(Ink::Bold, Printable(pair.Either().name));
  bool differs = false;
  for (const Pair<Figure>& figure : Paired((pair.before != nullptr ? *pair.before : absent).figures,
                                           (pair.after != nullptr ? *pair.after : absent).figures, &Figure::name)) {
    const uint64_t before = figure.before != nullptr ? figure.before->value : 0;
    const uint64_t after = figure.after != nullptr ? figure.after->value : 0;
    differs |= before != after;
    if (before == after && (before == 0 || !showsEqual)) continue;
    table.Add({std::exchange(label, ""), figure.Either().name, Grouped(before), Grouped(after),
               Change(before, after, style)});
  }
  return differs;
}

std::string CompareKernels(const LaunchRecord& before, const LaunchRecord& after, const Style& style) {
  const bool byRegion = !before.regions.empty() || !after.regions.empty();
  const char* part = byRegion ? "region" : "function";
  Table table({fmt::format("<{}", part), "<", "A", "B", "change"});
  const Section wholes[] = {WholeKernel(before), WholeKernel(after)};
  AddSection(table, {&wholes[0], &wholes[1]}, true, style);

  const std::vector<Section> parts[] = {Parts(before, byRegion), Parts(after, byRegion)};
  const std::vector<Pair<Section>> pairs = Paired(parts[0], parts[1], &Section::name);
  auto shown = Heaviest(pairs, [](const Pair<Section>& pair) { return pair.Either().weight; }, kMaxSections);
  std::ranges::sort(shown);
  size_t same = 0;
  for (const Pair<Section>* pair : shown) same += AddSection(table, *pair, false, style) ? 0 : 1;

  const std::string title = before.kernel == after.kernel ? before.kernel : before.kernel + " against " + after.kernel;
  std::string text = style(Ink::Bold, Printable(title)) + '\n' + table.Render(style);
  if (same > 0) text += fmt::format("  No change in {}.\n", Plural(same, part));
  if (pairs.size() > shown.size())
    text += fmt::format("  Not compared: the smallest {}.\n", Plural(pairs.size() - shown.size(), part));
  return text + '\n';
}

// Edits move lines and checkouts move folders, so a finding is known by its kind, wording, files and functions.
std::string Likeness(const FindingRecord& finding) {
  std::string key = fmt::format("{} {} {}", NameOf(finding.kind), NameOf(finding.severity), Gist(finding));
  for (const FindingRecord::Location& location : finding.locations) {
    key += fmt::format("\n{} {}", BriefPosition({location.frame.position.file}), location.frame.function);
  }
  return key;
}

std::vector<FindingRecord> OnlyIn(const Run& run, const Run& other) {
  std::multiset<std::string> unmatched;
  for (const FindingRecord& finding : other.Findings()) unmatched.insert(Likeness(finding));
  std::vector<FindingRecord> only;
  for (const FindingRecord& finding : run.Findings()) {
    if (finding.severity != Severity::Note && unmatched.extract(Likeness(finding)).empty()) only.push_back(finding);
  }
  return only;
}

std::string ListFindings(const std::string& label, const std::vector<FindingRecord>& findings) {
  std::string text;
  for (const FindingRecord& finding : findings) {
    const Position where = finding.locations.empty() ? Position{} : finding.locations[0].frame.position;
    text += fmt::format("{} {}[{}] at {}: {}\n", label, NameOf(finding.severity), NameOf(finding.kind),
                        Printable(BriefPosition(where)), Printable(finding.message));
  }
  return text;
}

// On one chip cycles are exact, and hide nothing behind launch overhead. Between chips only time compares.
struct Measure {
  bool inCycles;
  double operator()(const LaunchRecord& kernel) const {
    return inCycles ? static_cast<double>(kernel.cycles) : kernel.timeUs;
  }
  double operator()(const Run& run) const {
    double sum = 0;
    for (const LaunchRecord& kernel : run.Kernels()) sum += (*this)(kernel);
    return sum;
  }
  std::string Text(double value) const {
    return inCycles ? Plural(static_cast<uint64_t>(value), "cycle") : Microseconds(value);
  }
};

}  // namespace

Comparison Compare(const Run& before, const Run& after, std::optional<double> threshold, const Style& style) {
  const Measure measure{before.chip.megahertz == after.chip.megahertz};
  std::vector<std::string> regressions;
  const auto checkSpeed = [&](const std::string& what, double was, double is) {
    if (threshold && is > was * (1 + *threshold / 100)) {
      regressions.push_back(fmt::format("{} {} against {}", Printable(what), measure.Text(is), measure.Text(was)));
    }
  };

  std::string text;
  if (before.chip.name != after.chip.name)
    text += Printable(fmt::format("A ran on the {} and B on the {}.", before.chip.name, after.chip.name)) + "\n\n";
  std::vector<Pair<LaunchRecord>> kernels = Paired(before.Kernels(), after.Kernels(), &LaunchRecord::kernel);
  // A kernel and its rewrite under another name.
  if (before.Kernels().size() == 1 && after.Kernels().size() == 1)
    kernels = {{before.Kernels().data(), after.Kernels().data()}};
  for (const Pair<LaunchRecord>& kernel : kernels) {
    if (kernel.before == nullptr || kernel.after == nullptr) {
      text += fmt::format("{} is only in {}: {}\n\n", style(Ink::Bold, Printable(kernel.Either().kernel)),
                          kernel.before != nullptr ? "A" : "B", measure.Text(measure(kernel.Either())));
      continue;
    }
    text += CompareKernels(*kernel.before, *kernel.after, style);
    if (kernels.size() > 1)
      checkSpeed(kernel.after->kernel + " takes", measure(*kernel.before), measure(*kernel.after));
  }
  checkSpeed("B takes", measure(before), measure(after));

  const std::vector<FindingRecord> gained = OnlyIn(after, before);
  const std::vector<FindingRecord> lost = OnlyIn(before, after);
  text += ListFindings(style(Ink::Red, "gained"), gained) + ListFindings(style(Ink::Green, "lost"), lost);
  if (!gained.empty()) regressions.push_back("B has " + Plural(gained.size(), "new finding"));
  if (gained.empty() && after.Failed() && !before.Failed()) regressions.emplace_back("B failed");
  if (after.Kernels().empty() && !before.Kernels().empty()) regressions.emplace_back("B launched no kernel");

  const std::string change = Change(measure(before), measure(after), style);
  text += fmt::format("A takes {} and B {} ({}); {} gained, {} lost\n", measure.Text(measure(before)),
                      measure.Text(measure(after)), change.empty() ? "no change" : change,
                      Plural(gained.size(), "finding"), lost.size());
  if (!threshold) return {text};
  for (const std::string& regression : regressions)
    text += fmt::format("{} {}\n", style(Ink::Red, "regression:"), regression);
  if (regressions.empty()) text += fmt::format("{} within {:g}%\n", style(Ink::Green, "pass:"), *threshold);
  return {text, !regressions.empty()};
}

}  // namespace ascsim
