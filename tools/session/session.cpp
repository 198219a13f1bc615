// The simulator's life inside a simulated program: making it, listening to it, and passing on what it found.
#include <unistd.h>

#include <cstdlib>
#include <cstring>
#include <iostream>

#include "models/cost_table.h"
#include "sim/runtime/simulator.h"
#include "tools/session/channel.h"
#include "tools/session/chips.h"
#include "tools/session/outputs.h"
#include "tools/session/progress.h"
#include "tools/session/trace_file.h"
#include "traces/page/timeline.h"
#include "traces/perfetto/trace.h"
#include "traces/run.h"
#include "traces/text/findings.h"
#include "traces/text/summary.h"

extern "C" [[gnu::weak]] const uint32_t ascsimProgramArch;

namespace ascsim {
namespace {

constexpr int kFailed = 1;
constexpr int kCouldNotRun = 2;

uint32_t ProgramArch() { return &ascsimProgramArch == nullptr ? 0 : ascsimProgramArch; }

void FlushProgramOutput() {
  std::cout.flush();
  std::fflush(nullptr);
}

// Skips the program's destructors, which might call into a simulator that cannot go on.
[[noreturn]] void Exit(int status) {
  FlushProgramOutput();
  _exit(status);
}

void Print(const std::string& text) {
  FlushProgramOutput();
  std::fputs(text.c_str(), stderr);
}

// Read once, in case the program changes its environment. Like the session, never destroyed.
const SessionOptions& Options() {
  static const SessionOptions* const options = [] {
    const char* text = std::getenv(kSessionVariable);
    try {
      return new SessionOptions(text == nullptr ? SessionOptions{} : DecodeSessionOptions(text));
    } catch (const std::exception&) {
      Print(fmt::format("ascsim: error: {} was not set by this version of ascsim; unset it\n", kSessionVariable));
      Exit(kCouldNotRun);
    }
  }();
  return *options;
}

bool RunsByItself() { return Options().journal.empty(); }

void Report(const JournalEntry& entry) {
  try {
    AppendToJournal(Options().journal, entry);
  } catch (const std::exception& error) {
    Print(fmt::format("ascsim: error: {}\n", error.what()));
    Exit(kCouldNotRun);
  }
}

[[noreturn]] void GiveUp(const std::string& message) {
  if (RunsByItself()) {
    Print(fmt::format("ascsim: error: {}\n", message));
  } else {
    Report({.couldNotRun = message.empty() ? "the simulator could not go on" : message});
  }
  Exit(kCouldNotRun);
}

// The command needs to know the chip even if the program never launches a kernel.
[[gnu::constructor]] void AnnounceProgram() {
  if (ProgramArch() != 0 && !RunsByItself()) Report({.arch = ProgramArch()});
}

SimulatorOptions SimulatorOptionsOf(const SessionOptions& session) {
  SimulatorOptions options{.chip = ChooseChip(session.chip, ProgramArch()), .schedule = session.schedule};
  for (const Position& position : session.droppedSyncs) options.droppedSyncs.push_back({position.file, position.line});
  for (const auto& [position, pairs] : session.narrowedBarriers)
    options.droppedSyncs.push_back({position.file, position.line, pairs});
  if (session.maxCycles != 0) options.maxCycles = session.maxCycles;
  if (session.quantum != 0) options.quantum = session.quantum;
  options.threads = session.threads;
  return options;
}

class Session {
 public:
  Session();

  // The summary of a program that runs by itself. Returns the status to exit with.
  int Conclude(int programStatus);

  Simulator simulator{SimulatorOptionsOf(Options())};
  Progress progress;

 private:
  double UnitCost(const Opcode& opcode, DataType type);
  void OnProgress(Cycle now);
  void OnRecorded(Recording& recording);
  void WriteTrace(std::string_view bytes);

  CostTable costs_{simulator.Chip()};
  Locator locator_{simulator.AllPlaces()};
  Recorder recorder_;
  std::optional<TraceFile> traceFile_;
  std::optional<Trace> trace_;
  std::optional<Timeline> timeline_;
  std::optional<AdviceSurvey> survey_;
  Run run_;
  Sources sources_;
  pid_t process_ = getpid();
};

Session* currentSession = nullptr;

Session::Session()
    : recorder_(locator_, Options().detail,
                {.unitCost = std::bind_front(&Session::UnitCost, this),
                 .onBegin = std::bind_front(&Progress::Begin, &progress),
                 .onProgress = std::bind_front(&Session::OnProgress, this),
                 .onRecorded = std::bind_front(&Session::OnRecorded, this)}) {
  run_.chip = FactsOf(simulator.Chip());
  simulator.AddListener(recorder_);

  const SessionOptions& options = Options();
  if (!options.trace.empty()) {
    traceFile_.emplace(options.trace);
    simulator.AddListener(trace_.emplace(locator_, run_.chip.part,
                                         Trace::Options{options.selection, options.traceLimit, options.traceInCycles},
                                         std::bind_front(&Session::WriteTrace, this)));
  }
  if (options.survey) simulator.AddListener(survey_.emplace(simulator.AllPlaces(), locator_));
  if (options.timeline) simulator.AddListener(timeline_.emplace(locator_, options.selection));
}

void Session::WriteTrace(std::string_view bytes) {
  if (const int error = traceFile_->Write(bytes))
    GiveUp(fmt::format("cannot write the trace: {}", std::strerror(error)));
}

double Session::UnitCost(const Opcode& opcode, DataType type) {
  const Cost* cost = costs_.Find(opcode, type);
  return cost == nullptr ? 0 : cost->perUnit;
}

void Session::OnProgress(Cycle now) {
  if (Options().stopsAtFault) simulator.StopIfFaulty(Options().mostFindings);
  progress.Show(now);
}

void Session::OnRecorded(Recording& recording) {
  progress.Clear();
  if (RunsByItself()) {
    run_.Add(recording.launch);
    // At once, because the host code may well crash on the wrong results.
    for (const FindingRecord& finding : recording.findings) {
      if (run_.Add(finding) != nullptr && finding.severity != Severity::Note) {
        Print(RenderFinding(finding, sources_, Style::Of(stderr)) + '\n');
      }
    }
    return;
  }
  JournalEntry entry;
  if (trace_) {
    trace_->Finish(recording);
    entry.leftOutOfTrace = trace_->LeftOut();
  }
  if (timeline_) entry.timeline = timeline_->Finish(recording);
  if (survey_) entry.survey = survey_->Finish();
  entry.launch = std::move(recording.launch);
  entry.findings = std::move(recording.findings);
  for (const SourceLine& line : simulator.UnmatchedDrops()) entry.unmatchedDrops.push_back({line.file, line.line});
  Report(entry);
  const auto isError = [](const FindingRecord& finding) { return finding.severity == Severity::Error; };
  const bool isFaulty = entry.findings.size() > Options().mostFindings || std::ranges::any_of(entry.findings, isError);
  if (Options().stopsAtFault && isFaulty) Exit(kFailed);
}

int Session::Conclude(int programStatus) {
  if (!RunsByItself() || getpid() != process_ || run_.Kernels().empty()) return programStatus;
  run_.programStatus = programStatus;
  Print(RenderSummary(run_, {.findings = false}, Style::Of(stderr)));
  return programStatus == 0 && run_.Failed() ? kFailed : programStatus;
}

void OnExit(int programStatus, void* /*unused*/) {
  if (const int status = currentSession->Conclude(programStatus); status != programStatus) Exit(status);
}

}  // namespace

Simulator& CurrentSimulator() {
  if (currentSession == nullptr) [[unlikely]] {
    try {
      currentSession = new Session;
    } catch (const std::exception& error) {
      GiveUp(error.what());
    }
    on_exit(OnExit, nullptr);
  }
  return currentSession->simulator;
}

void RecordOutput(const OutputRecord& output) {
  if (!RunsByItself()) Report({.output = output});
}

void EndProgram(const LaunchOutcome& outcome) {
  if (currentSession != nullptr) currentSession->progress.Clear();
  if (outcome.status == LaunchOutcome::Status::CouldNotRun) GiveUp(outcome.message);
  const int status = currentSession == nullptr ? 0 : currentSession->Conclude(0);
  Exit(outcome.status == LaunchOutcome::Status::Aborted ? kFailed : status);
}

}  // namespace ascsim
