#include "tools/cli/run_command.h"

#include "tools/cli/advise.h"
#include "tools/cli/interruption.h"
#include "tools/cli/simulate.h"
#include "tools/cli/values.h"
#include "tools/session/installation.h"
#include "tools/system/output_file.h"
#include "traces/json/report.h"
#include "traces/json/sarif.h"
#include "traces/page/page.h"
#include "traces/text/csv.h"
#include "traces/text/findings.h"

namespace ascsim {
namespace {

using OutputFiles = std::map<Output, OutputFile>;

OutputFiles OpenOutputs(const RunRequest& request) {
  std::vector<std::string> taken = request.target.targets;
  if (!request.target.chip.empty()) taken.push_back(request.target.chip);
  std::erase_if(taken, [](const std::string& path) { return !std::filesystem::exists(path); });

  OutputFiles files;
  for (const auto& [output, path] : request.outputs) {
    const OutputFile& file = files.try_emplace(output, path).first->second;
    if (std::ranges::any_of(taken, [&](const std::string& other) { return file.Replaces(other); })) {
      throw std::runtime_error(fmt::format("cannot write {}: it is also an input or another output of this run", path));
    }
    taken.push_back(path);
  }
  return files;
}

Detail DetailFor(const RunRequest& request) {
  const auto prints = [&](Grouping table) { return std::ranges::count(request.summary.tables, table) > 0; };
  const bool explains = request.summary.explain || request.outputs.contains(Output::Html);
  const bool reports = explains || request.outputs.contains(Output::Report);
  return {.cores = reports || prints(Grouping::Core),
          .source = reports || prints(Grouping::Region) || prints(Grouping::Function) || prints(Grouping::Line),
          .buffers = explains || prints(Grouping::Buffer),
          .criticalPath = explains || prints(Grouping::Line) || request.outputs.contains(Output::Trace)};
}

// Fills the output files from the journal.
class Writers {
 public:
  explicit Writers(OutputFiles& files) : files_(files) {}

  void Begin(const ChipFacts& chip) {
    if (std::ostream* out = StreamOf(Output::Report)) report_.emplace(*out, chip);
    if (std::ostream* out = StreamOf(Output::Profile)) profile_.emplace(*out, chip);
  }

  void Add(const LaunchRecord& launch, const std::string& timeline) {
    page_.Add(launch, timeline);
    if (report_) report_->Add(launch);
    if (profile_) profile_->Add(launch);
  }

  void Finish(const Run& run) {
    if (report_) report_->Finish(run);
    if (std::ostream* out = StreamOf(Output::Sarif)) WriteSarif(*out, run);
    if (std::ostream* out = StreamOf(Output::Html)) page_.Write(*out, run, ThisInstallation().PageAssets());
    for (auto& [output, file] : files_) file.Close();
    CheckInterruption();
    for (auto& [output, file] : files_) file.Commit();
  }

 private:
  std::ostream* StreamOf(Output output) { return files_.contains(output) ? &files_.at(output).Stream() : nullptr; }

  OutputFiles& files_;
  std::optional<ReportWriter> report_;
  std::optional<ProfileWriter> profile_;
  Page page_;
};

void Print(const std::string& text) { std::fputs(text.c_str(), stderr); }

// What was found before the simulator gave up may be the cause.
[[noreturn]] void GiveUp(const Run& run, const std::string& message) {
  Sources sources;
  for (const FindingRecord& finding : run.Findings()) {
    if (finding.severity == Severity::Error) Print(RenderFinding(finding, sources, Style::Of(stderr)) + '\n');
  }
  throw std::runtime_error(message);
}

std::vector<std::string> Remarks(const Simulation& simulation) {
  std::vector<std::string> remarks;
  for (const Position& drop : simulation.unmatchedDrops) {
    const std::string remark =
        fmt::format("--drop-sync {}:{} matched no flag or barrier call that ran", drop.file, drop.line);
    // A run that was cut short may just not have reached it.
    if (std::ranges::all_of(simulation.run.Kernels(), &LaunchRecord::completed)) GiveUp(simulation.run, remark);
    remarks.push_back(remark + '.');
  }
  if (simulation.leftOutOfTrace > 0) {
    remarks.push_back(
        fmt::format("The trace leaves out the last {} on the busiest cores: choose others with --trace-cores and "
                    "--trace-window, or raise --trace-limit.",
                    Plural(simulation.leftOutOfTrace, "instruction")));
  }
  return remarks;
}

}  // namespace

int RunCommand(RunRequest request) {
  OutputFiles files = OpenOutputs(request);
  const Program program = PrepareProgram(request.target);
  if (request.summary.tables.empty() && request.summary.kernels && !program.defaultTable.empty()) {
    request.summary.tables = {ParseGrouping(program.defaultTable)};
  }
  request.session.detail = DetailFor(request);
  request.session.timeline = files.contains(Output::Html);
  if (files.contains(Output::Trace)) request.session.trace = files.at(Output::Trace).WorkingPath();

  // The experiments come first, so that what the program leaves on disk is from the run that the user sees.
  const Advice advice = request.advise ? Advise(program, request.session, request.suppressions) : Advice{};

  Writers writers(files);
  Simulation simulation =
      Simulate(program, request.session, request.suppressions,
               {std::bind_front(&Writers::Begin, &writers), std::bind_front(&Writers::Add, &writers)});
  if (!simulation.couldNotRun.empty()) GiveUp(simulation.run, simulation.couldNotRun);

  request.summary.remarks = Remarks(simulation);
  for (const FindingRecord& note : advice.notes) simulation.run.Add(note);
  if (request.advise) request.summary.remarks.push_back(advice.remark);
  Print(RenderSummary(simulation.run, request.summary, Style::Of(stderr)));
  writers.Finish(simulation.run);
  return simulation.run.Failed() ? 1 : 0;
}

}  // namespace ascsim
