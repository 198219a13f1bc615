#include "tools/cli/simulate.h"

#include <cstring>

#include "tools/cli/interruption.h"
#include "tools/session/chips.h"
#include "tools/system/output_file.h"

namespace ascsim {
namespace {

namespace fs = std::filesystem;

FindingRecord HostCrash(int signal) {
  return {.kind = FindingKind::Crash,
          .message = fmt::format("the program was killed by SIG{} ({})",
                                 sigabbrev_np(signal) != nullptr ? sigabbrev_np(signal) : "RT", strsignal(signal)),
          .fix =
              "a kernel's crash would be shown with its line, so look in the host code: build the program with "
              "`ascsim cc -g` and run it in a debugger"};
}

}  // namespace

Simulation Simulate(const Program& program, SessionOptions options, const std::vector<Suppression>& suppressions,
                    const SimulationObserver& observer) {
  const TemporaryFile journal(fs::temp_directory_path(), fs::perms::owner_read | fs::perms::owner_write);
  options.journal = journal.Path();
  options.chip = program.chip;
  const char* stream = options.silent ? "/dev/null" : "";
  const ProcessEnd end =
      RunInterruptibly(program.arguments, {.program = program.file,
                                           .environment = {kSessionVariable + ('=' + Encode(options))},
                                           .input = stream,
                                           .output = stream,
                                           .errors = stream});

  Simulation simulation{.unmatchedDrops = options.droppedSyncs};
  Run& run = simulation.run;
  run.suppressions = suppressions;
  const auto learnChip = [&](uint32_t arch) {
    if (!run.chip.name.empty()) return;
    run.chip = FactsOf(ChooseChip(program.chip, arch));
    if (observer.onChip) observer.onChip(run.chip);
  };
  bool wasStopped = false;
  ReadJournal(options.journal, [&](JournalEntry& entry) {
    CheckInterruption();
    learnChip(entry.arch);
    if (simulation.couldNotRun.empty()) simulation.couldNotRun = entry.couldNotRun;
    if (entry.output) run.outputs.push_back(*entry.output);
    if (!entry.launch) return;

    run.Add(*entry.launch);
    for (const FindingRecord& finding : entry.findings) run.Add(finding);
    std::ranges::move(entry.survey.syncs, std::back_inserter(simulation.survey.syncs));
    std::ranges::move(entry.survey.advice, std::back_inserter(simulation.survey.advice));
    simulation.mostFindings = std::max<uint64_t>(simulation.mostFindings, entry.findings.size());
    wasStopped |= !entry.launch->completed;
    simulation.leftOutOfTrace = std::max(simulation.leftOutOfTrace, entry.leftOutOfTrace);
    std::erase_if(simulation.unmatchedDrops, [&](const Position& drop) {
      return std::ranges::find(entry.unmatchedDrops, drop) == entry.unmatchedDrops.end();
    });
    if (observer.onLaunch) observer.onLaunch(*entry.launch, entry.timeline);
  });
  learnChip(0);

  if (end.signal != 0) run.Add(HostCrash(end.signal));
  if (!wasStopped) run.programStatus = end.status;
  return simulation;
}

}  // namespace ascsim
