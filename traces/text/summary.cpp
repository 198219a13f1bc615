#include "traces/text/summary.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "traces/analysis.h"
#include "traces/heaviest.h"
#include "traces/text/findings.h"

namespace ascsim {
namespace {

constexpr size_t kMaxKernelsInFull = 4;
constexpr size_t kMaxKernelsListed = 20;
constexpr size_t kMaxFindings = 20;
constexpr long kBarWidth = 30;

std::string Repeated(std::string_view piece, long count) {
  std::string text;
  for (long i = 0; i < count; ++i) text += piece;
  return text;
}

std::string Bar(const PipeTime& time, Cycle available, const Style& style) {
  const long busy = std::lround(kBarWidth * Ratio(time.busy, available));
  const long held = std::lround(kBarWidth * Ratio(time.Total(), available));
  if (!style.colour) return Repeated("#", busy) + Repeated("-", held - busy) + Repeated(".", kBarWidth - held);
  return style(Ink::Green, Repeated("━", busy)) + style(Ink::Yellow, Repeated("━", held - busy)) +
         style(Ink::Faint, Repeated("·", kBarWidth - held));
}

std::string PipeShares(const LaunchRecord& launch, const Style& style) {
  Table table({"<", "<pipe", "busy", "stalled", "<", "<stalled by"});
  bool isEmpty = true;
  for (const CoreRow& side : launch.sides) {
    std::string label = fmt::format("{} x{}", side.name, side.cores);
    for (const Pipe pipe : kPipes) {
      const PipeTime& time = side.tally.On(pipe);
      if (time.Total() == 0) continue;
      table.Add({std::exchange(label, ""), NameOf(pipe), Percentage(time.busy, side.available),
                 Percentage(time.Stalled(), side.available), Bar(time, side.available, style),
                 Ratio(time.Stalled(), side.available) >= 0.0005 ? MainStalls(time) : ""});
      isEmpty = false;
    }
  }
  return isEmpty ? "" : table.Render(style);
}

std::string TrafficLines(const LaunchRecord& launch) {
  const Tally total = launch.Total();
  std::string text;
  if (total.gmRead.requested + total.gmWritten.requested > 0) {
    text += fmt::format("  GM: {} copied in, {} out\n", ByteSize(total.gmRead.requested),
                        ByteSize(total.gmWritten.requested));
  }
  const CoreRow* cube = launch.Side(CoreKind::Cube);
  const CoreRow* vector = launch.Side(CoreKind::Vector);
  if (cube != nullptr && vector != nullptr && cube->waitedForOtherKind + vector->waitedForOtherKind > 0) {
    text += fmt::format("  The AICs wait for the AIVs {} of the time, and the AIVs for the AICs {}\n",
                        Percentage(cube->waitedForOtherKind, cube->available),
                        Percentage(vector->waitedForOtherKind, vector->available));
  }
  return text;
}

std::string RenderKernel(const LaunchRecord& kernel, const Run& run, const SummaryOptions& options, Sources& sources,
                         const Style& style) {
  std::string text =
      fmt::format("{} on {}: {}, {}, {}, {}", style(Ink::Bold, Printable(kernel.kernel)), Printable(run.chip.name),
                  style(Ink::Bold, Plural(kernel.cycles, "cycle")), style(Ink::Bold, Microseconds(kernel.timeUs)),
                  Plural(kernel.Total().Instructions(), "instruction"), Plural(kernel.blocks, "block"));
  if (kernel.launches > 1) text += fmt::format(" (the sum of {})", Plural(kernel.launches, "launch"));
  text += '\n' + PipeShares(kernel, style) + TrafficLines(kernel) + "  " + Printable(Verdict(kernel, run.chip)) + '\n';
  for (const Grouping grouping : options.tables) text += RenderTable(grouping, kernel, sources, style);
  if (options.explain) text += RenderExplanation(kernel, run.chip, sources, style);
  if (options.explain || std::ranges::count(options.tables, Grouping::Buffer) > 0) text += RenderPaths(kernel, style);
  return text + '\n';
}

std::string RenderKernels(const Run& run, const SummaryOptions& options, Sources& sources, const Style& style) {
  std::vector<const LaunchRecord*> kernels;
  for (const LaunchRecord& kernel : run.Kernels()) kernels.push_back(&kernel);
  std::string text;
  if (kernels.size() > kMaxKernelsInFull && options.tables.empty() && !options.explain) {
    kernels = Heaviest(run.Kernels(), &LaunchRecord::cycles);
    Table table({"<kernel", "launches", "cycles", "time", "instructions"});
    for (size_t i = 0; i < std::min(kernels.size(), kMaxKernelsListed); ++i) {
      table.Add({Printable(kernels[i]->kernel), Grouped(kernels[i]->launches), Grouped(kernels[i]->cycles),
                 Microseconds(kernels[i]->timeUs), Grouped(kernels[i]->Total().Instructions())});
    }
    text = style(Ink::Bold, Plural(kernels.size(), "kernel")) + ", the longest first\n" + table.Render(style) + '\n';
    kernels.resize(1);
  }
  for (const LaunchRecord* kernel : kernels) text += RenderKernel(*kernel, run, options, sources, style);
  return text;
}

bool IsShownOnRequest(const FindingRecord& finding) {
  return finding.kind == FindingKind::AutoSync || finding.kind == FindingKind::SlowAccess;
}

std::string RenderFindings(const Run& run, const SummaryOptions& options, Sources& sources, const Style& style) {
  std::string text;
  size_t faults = 0;
  for (const FindingRecord& finding : run.Findings()) {
    const bool isShown =
        finding.severity == Severity::Note ? options.notes || !IsShownOnRequest(finding) : ++faults <= kMaxFindings;
    if (isShown) text += RenderFinding(finding, sources, style) + '\n';
  }
  if (faults > kMaxFindings)
    text += fmt::format("--report lists {}.\n\n", Plural(faults - kMaxFindings, "more finding"));
  return text;
}

std::string Outcome(const Run& run, const SummaryOptions& options, const Style& style) {
  const size_t errors = run.Count(Severity::Error);
  const size_t warnings = run.Count(Severity::Warning);
  const size_t notes = run.Count(Severity::Note);
  const bool hidesNotes = std::ranges::any_of(run.Findings(), IsShownOnRequest);
  std::vector<std::string> parts;
  if (errors > 0) parts.push_back(style(Ink::Red, Plural(errors, "error")));
  if (warnings > 0) parts.push_back(style(Ink::Yellow, Plural(warnings, "warning")));
  if (const size_t wrong = std::ranges::count_if(run.outputs, &OutputRecord::wrong); wrong > 0) {
    parts.push_back(style(Ink::Red, Plural(wrong, "wrong output")));
  } else if (run.programStatus != 0) {
    parts.push_back(style(Ink::Red, fmt::format("the program failed with status {}", run.programStatus)));
  }
  if (parts.empty()) parts.push_back(run.Kernels().empty() ? "no findings" : style(Ink::Green, "clean"));
  if (run.Kernels().empty()) parts.emplace_back("no kernel was launched");
  if (!run.Suppressed().empty()) parts.push_back(Plural(run.Suppressed().size(), "finding") + " suppressed");
  if (notes > 0) parts.push_back(Plural(notes, "note") + (options.notes || !hidesNotes ? "" : " (see --notes)"));

  std::string text = style(Ink::Bold, "ascsim:");
  for (const std::string& part : parts) text += (&part == &parts.front() ? " " : ", ") + part;
  return text + '\n';
}

}  // namespace

std::string RenderSummary(const Run& run, const SummaryOptions& options, const Style& style) {
  Sources sources;
  std::string text;
  if (options.kernels) text += RenderKernels(run, options, sources, style);
  if (options.findings) text += RenderFindings(run, options, sources, style);
  if (options.kernels && !run.chip.timingValidated && !run.Kernels().empty()) {
    text += style(Ink::Faint, fmt::format("Timing on the {} is unvalidated: it has not been compared with silicon.",
                                          Printable(run.chip.name))) +
            '\n';
  }
  for (const std::string& remark : options.remarks) text += Printable(remark) + '\n';
  return text + Outcome(run, options, style);
}

}  // namespace ascsim
