#include "tools/sweep/result.h"

#include <fmt/format.h>

#include <sstream>

#include "traces/text/style.h"

namespace ascsim::sweep {
namespace {

constexpr size_t kMostDetailBytes = 300;

Outcome OutcomeOf(FindingKind kind) {
  if (kind == FindingKind::Crash) return Outcome::Crashed;
  return kind == FindingKind::Deadlock || kind == FindingKind::Runaway ? Outcome::Hung : Outcome::Error;
}

std::string Headline(const FindingRecord& finding) {
  const std::string place =
      finding.locations.empty() ? "" : " at " + BriefPosition(finding.locations[0].frame.position);
  return Shortened(fmt::format("{}{}: {}", NameOf(finding.kind), place, finding.message), kMostDetailBytes);
}

}  // namespace

const char* OutcomeName(Outcome outcome) {
  constexpr const char* kNames[kOutcomeCount] = {"clean", "error", "wrong", "crashed", "hung", "refused"};
  return kNames[Index(outcome)];
}

Result Judge(const Run& run, const std::string& output) {
  Result result{.warnings = run.Count(Severity::Warning)};
  for (const LaunchRecord& kernel : run.Kernels()) {
    const Tally total = kernel.Total();
    result.timeUs += kernel.timeUs;
    result.cycles += kernel.cycles;
    result.instructions += total.Instructions();
    result.gmBytesRead += total.gmRead.requested;
    result.gmBytesWritten += total.gmWritten.requested;
  }

  if (run.Count(Severity::Error) > 0) {
    const FindingRecord first = run.Findings().front();
    result.outcome = OutcomeOf(first.kind);
    result.detail = Headline(first);
  } else if (run.programStatus != 0) {
    result.outcome = run.Kernels().empty() ? Outcome::Refused : Outcome::Wrong;
    result.detail = Complaint(output);
    if (result.detail.empty()) result.detail = fmt::format("the program exited with {}", run.programStatus);
  } else if (run.Kernels().empty()) {
    result.detail = "the program launched no kernel";
  } else {
    result.outcome = Outcome::Clean;
  }
  return result;
}

std::string Complaint(const std::string& output) {
  std::istringstream lines(output);
  for (std::string line; std::getline(lines, line);) {
    for (const char* sign : {"error: ", "MISMATCH", "FAIL"}) {
      if (line.find(sign) != std::string::npos) return Shortened(line, kMostDetailBytes);
    }
  }
  return "";
}

}  // namespace ascsim::sweep
