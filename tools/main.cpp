// The ascsim command: its subcommands, their options, and the exit status.
#include <CLI/CLI.hpp>
#include <csignal>

#include "tools/cli/init_command.h"
#include "tools/cli/interruption.h"
#include "tools/cli/listings.h"
#include "tools/cli/option_group.h"
#include "tools/cli/run_command.h"
#include "tools/cli/values.h"
#include "tools/compiler/build.h"
#include "tools/compiler/options.h"
#include "tools/sweep/options.h"
#include "tools/system/output_file.h"
#include "traces/json/report.h"
#include "traces/text/comparison.h"

namespace ascsim {
namespace {

constexpr int kCouldNotRun = 2;

void AddTargetOptions(CLI::App& command, TargetRequest& target) {
  command
      .add_option("TARGET", target.targets,
                  "A built-in kernel's name, source files, a manifest, or a program built by `ascsim cc`")
      ->type_name("")
      ->required();
  const OptionGroup group{command, "Building"};
  group.Value("--chip", "NAME|FILE", "910b (the default), 950, 310p, another of `ascsim chips`, or a JSON file",
              [&](const std::string& text) { target.chip = text; });
  group.Value("-D", "NAME[=VALUE]", "Define a macro", [&](const std::string& text) { target.defines.push_back(text); });
  group.Value("-I", "FOLDER", "Search for headers there",
              [&](const std::string& text) { target.includeDirs.push_back(text); });
  group.Value("--cce-auto-sync", "on|off", "Add the syncs that the vendor's compiler would (default on)",
              [&](const std::string& text) { target.autoSync = ParseSwitch(text); });
  const auto enableSimt = [&target] { target.compilerFlags.emplace_back("--enable-simt"); };
  command.add_flag_callback("--enable-simt", enableSimt, "Every kernel is SIMT code (950)")->group(group.heading);
  for (const compiler::KernelSwitch& each : compiler::kKernelSwitches) {
    const auto pass = [&target, name = each.name] { target.compilerFlags.emplace_back(name); };
    command.add_flag_callback(std::string(each.name), pass, each.help)->group(group.heading);
  }
}

void AddSimulationOptions(CLI::App& command, RunRequest& request) {
  SessionOptions& session = request.session;
  const OptionGroup group{command, "Simulating"};
  group.Value("--schedule", "POLICY",
              "When unordered instructions take effect: eager (the default), lazy or random:SEED",
              [&](const std::string& text) { session.schedule = ParseSchedule(text); });
  group.Value("--drop-sync", "FILE:LINE", "Run as if that flag or barrier call were absent; repeatable",
              [&](const std::string& text) { session.droppedSyncs.push_back(ParsePosition(text)); });
  group.Flag("--advise", "Find the syncs that can go, by running the program again without each", request.advise);
  group.Value("--max-cycles", "N", "Stop a launch that runs longer",
              [&](const std::string& text) { session.maxCycles = ParsePositive(text); });
  group.Value("--quantum", "N", "How many cycles a core may run ahead of the others",
              [&](const std::string& text) { session.quantum = ParsePositive(text); });
  group.Value("--threads", "N", "How many host threads may compute; the results are the same (default: all)",
              [&](const std::string& text) { session.threads = ParsePositive(text); });
  group.Value("--suppress", "KIND:FILE:LINE", "Accept a finding that has been reviewed; repeatable",
              [&](const std::string& text) { request.suppressions.push_back(ParseSuppression(text)); });
}

void AddPrintingOptions(CLI::App& command, SummaryOptions& summary) {
  const OptionGroup group{command, "Printing"};
  group.Value("--by", "TABLE", "Accounting by region, function, line, pipe, core or buffer; repeatable",
              [&](const std::string& text) { summary.tables.push_back(ParseGrouping(text)); });
  group.Flag("--explain", "The critical path, longest waits, roofline and traffic", summary.explain);
  group.Flag("--notes", "Show notes, such as the syncs owed to auto-sync", summary.notes);
  group.Flag("-q,--quiet", "Only findings and the outcome", summary.kernels, false);
}

void AddOutputOptions(CLI::App& command, RunRequest& request) {
  const OptionGroup files{command, "Writing"};
  const auto addFile = [&](const char* name, const char* form, const char* help, Output output) {
    files.Value(name, form, help, [&request, output](const std::string& path) { request.outputs[output] = path; });
  };
  addFile("--report", "F.json", "Counts, cycles and findings", Output::Report);
  addFile("--trace", "F.pftrace", "A trace for ui.perfetto.dev", Output::Trace);
  addFile("--html", "F.html", "One page with timeline, stalls and annotated source", Output::Html);
  addFile("--sarif", "F.sarif", "Findings, for code review", Output::Sarif);
  addFile("--profile", "F.csv", "Pipe times under the vendor profiler's names", Output::Profile);

  SessionOptions& session = request.session;
  const OptionGroup trace{command, "What the trace and the page draw"};
  trace.Value("--trace-cores", "LIST", "Only these cores, such as 0,4-7 or aic0,aiv0-1",
              [&](const std::string& text) { session.selection.cores = ParseCores(text); });
  trace.Value("--trace-window", "FIRST-LAST", "Only these cycles of each launch",
              [&](const std::string& text) { session.selection.cycles = ParseRange(text); });
  trace.Value("--trace-launches", "FIRST-LAST", "Only these launches, counted from 0",
              [&](const std::string& text) { session.selection.launches = ParseRange(text); });
  trace.Value("--trace-limit", "N", "The most instructions in the trace (default 300000)",
              [&](const std::string& text) { session.traceLimit = ParsePositive(text); });
  trace.Flag("--trace-cycles", "Draw a cycle as one nanosecond", session.traceInCycles);
}

int PrintResult(const std::string& text) {
  WriteToStdout(text);
  return 0;
}

void AddInitOptions(CLI::App& command, InitRequest& request) {
  command.add_option("KERNEL", request.source, "The source that has the entry")->type_name("")->required();
  const OptionGroup group{command, "Options"};
  group.Value("-o", "F.json", "Where to write it (default op.json); no file is replaced",
              [&](const std::string& text) { request.output = text; });
  group.Value("--chip", "NAME", "The chip (default 910b, or 950 for a source that is only for it)",
              [&](const std::string& text) { request.chip = text; });
  group.Value("-I", "FOLDER", "Search for headers there",
              [&](const std::string& text) { request.includeDirs.emplace_back(text); });
}

struct CompareRequest {
  std::string before;
  std::string after;
  std::optional<double> threshold;
};

void AddCompareOptions(CLI::App& command, CompareRequest& request) {
  command.add_option("A", request.before, "The report to compare with")->type_name("")->required();
  command.add_option("B", request.after, "The newer report")->type_name("")->required();
  OptionGroup{command, "Options"}.Value("--threshold", "PERCENT",
                                        "Exit with 1 if B is slower by more than this, or has a new finding",
                                        [&](const std::string& text) { request.threshold = ParsePercentage(text); });
}

int CompareCommand(const CompareRequest& request) {
  const Run before = ReadReport(request.before);
  const Comparison comparison = Compare(before, ReadReport(request.after), request.threshold, Style::Of(stdout));
  PrintResult(comparison.text);
  return comparison.regressed ? 1 : 0;
}

int Main(std::vector<std::string> words) {
  if (!words.empty() && words[0] == "cc") return CompilerMain({words.begin() + 1, words.end()});

  CLI::App app("Simulates Huawei Ascend AI cores running Ascend C.", "ascsim");
  app.set_version_flag("--version", "ascsim " ASCSIM_VERSION);
  app.require_subcommand(0, 1);
  app.get_formatter()->column_width(32);
  app.footer("Exit status: 0 clean; 1 an error finding, or the program failed; 2 could not run.");

  RunRequest request;
  CLI::App& run = *app.add_subcommand("run", "Compile, simulate and check a program; its own arguments go after --");
  AddTargetOptions(run, request.target);
  AddSimulationOptions(run, request);
  AddPrintingOptions(run, request.summary);
  AddOutputOptions(run, request);
  app.add_subcommand("cc", "Compile and link, with the vendor compiler's flags");
  InitRequest start;
  CLI::App& init = *app.add_subcommand("init", "Write a starting manifest for an operator's kernel");
  AddInitOptions(init, start);
  CompareRequest reports;
  CLI::App& compare = *app.add_subcommand("compare", "Show two reports side by side");
  AddCompareOptions(compare, reports);
  sweep::Request exploration;
  CLI::App& explore = *app.add_subcommand("sweep", "Run a program over a grid of shapes, tilings or chips");
  AddTargetOptions(explore, request.target);
  sweep::AddOptions(explore, exploration);
  const CLI::App& list = *app.add_subcommand("list", "Name the built-in kernels");
  const CLI::App& chips = *app.add_subcommand("chips", "Describe the built-in chips");

  if (const auto dashes = std::ranges::find(words, "--"); dashes != words.end()) {
    request.target.arguments.assign(dashes + 1, words.end());
    words.erase(dashes, words.end());
  }
  try {
    std::ranges::reverse(words);  // As CLI11 wants them.
    app.parse(words);
  } catch (const CLI::Success& success) {
    return app.exit(success);
  } catch (const CLI::ParseError& error) {
    const std::string command = app.get_subcommands().empty() ? "" : app.get_subcommands()[0]->get_name() + ' ';
    throw std::runtime_error(fmt::format("{} (see `ascsim {}--help`)", error.what(), command));
  }

  if (compare.parsed()) return CompareCommand(reports);
  if (explore.parsed()) {
    exploration.target = request.target;
    return sweep::SweepCommand(exploration);
  }
  if (init.parsed()) return PrintResult(InitCommand(start));
  if (list.parsed()) return PrintResult(ListKernels());
  if (chips.parsed()) return PrintResult(ListChips());
  if (run.parsed()) {
    CatchInterruptions();
    return RunCommand(request);
  }
  std::fputs(app.help().c_str(), stderr);
  return kCouldNotRun;
}

int MainWithoutErrors(const std::vector<std::string>& words) {
  int status = kCouldNotRun;
  try {
    status = Main(words);
  } catch (const std::exception& error) {
    CheckInterruption();  // A compiler that was interrupted has not found an error.
    std::fputs(fmt::format("ascsim: {} {}\n", Style::Of(stderr)(Ink::Red, "error:"), Hanging(error.what(), "")).c_str(),
               stderr);
  }
  CheckInterruption();
  return status;
}

}  // namespace
}  // namespace ascsim

int main(int argc, char** argv) {
  try {
    return ascsim::MainWithoutErrors({argv + 1, argv + argc});
  } catch (const ascsim::Interrupted& interrupted) {
    // Dying of the signal tells a calling shell to stop too.
    std::signal(interrupted.signal, SIG_DFL);
    std::raise(interrupted.signal);
    return 128 + interrupted.signal;
  }
}
