// The options of `ascsim sweep`. It is a header so that only one unit has to compile CLI11.
#pragma once

#include "tools/cli/option_group.h"
#include "tools/cli/values.h"
#include "tools/sweep/sweep_command.h"

namespace ascsim::sweep {

inline void AddAxisOptions(CLI::App& command, Request& request) {
  using enum Axis::Kind;
  const OptionGroup group{command, "Varying (VALUES are a,b,c or 1..8 or 16..64+16 or 16..1024x2)"};
  const auto addAxis = [&](const char* name, const char* form, const char* help, Axis::Kind kind) {
    group.Value(name, form, help,
                [&request, kind](const std::string& text) { request.axes.push_back(ParseAxis(kind, text)); });
  };
  group.Value("--chips", "VALUES", "The chip",
              [&](const std::string& text) { request.axes.push_back({Chip, "chip", ParseValues(text)}); });
  addAxis("--chip-value", "KEY=VALUES", "A value of the chip's file, such as groups or buffers.UB", ChipValue);
  addAxis("--macro", "NAME=VALUES", "A macro, as -D NAME=VALUE", Macro);
  addAxis("--field", "KEY=VALUES", "A field of a .json TARGET, such as inputs.0.shape.1", Field);
  addAxis("--arg", "NAME=VALUES", "The program's --NAME VALUE, or {NAME} in its arguments", Argument);
  group.Value("--switch", "NAME,...", "Without and with the program's --NAME", [&](const std::string& text) {
    for (const std::string& name : SplitList(text)) request.axes.push_back({Switch, name, {"off", "on"}});
  });
  group.Value("--schedules", "VALUES", "The schedule: eager, lazy or random:SEED", [&](const std::string& text) {
    request.axes.push_back({Schedule, "schedule", ParseValues(text)});
    std::ranges::for_each(request.axes.back().values, ParseSchedule);
  });
  group.Value("--sample", "N", "Only N points, chosen at random",
              [&](const std::string& text) { request.sample = ParsePositive(text); });
  group.Value("--seed", "N", "The seed of that choice (default 1)",
              [&](const std::string& text) { request.seed = ParsePositive(text); });
}

inline void AddOptions(CLI::App& command, Request& request) {
  AddAxisOptions(command, request);

  const OptionGroup running{command, "Running"};
  running.Value("-j,--jobs", "N", "Points at a time (default: one for each core)",
                [&](const std::string& text) { request.jobs = ParsePositive(text); });
  running.Value("--timeout", "SECONDS", "Record a point that takes longer as hung (default 600)",
                [&](const std::string& text) { request.timeoutSeconds = ParsePositive(text); });
  running.Value("--max-cycles", "N", "Stop a launch that runs longer", [&](const std::string& text) {
    request.runOptions.push_back("--max-cycles=" + std::to_string(ParsePositive(text)));
  });
  running.Value("--suppress", "KIND:FILE:LINE", "Accept a finding that has been reviewed; repeatable",
                [&](const std::string& text) {
                  ParseSuppression(text);
                  request.runOptions.push_back("--suppress=" + text);
                });
  running.Value("--shard", "I/N", "Run only every Nth point, from the Ith",
                [&](const std::string& text) { request.shard = ParseShard(text); });
  running.Flag("--merge", "Run nothing, and write the results that the shards have left", request.mergeOnly);

  const OptionGroup writing{command, "Writing"};
  writing.Value("--out", "FOLDER", "For the results, and to resume from (default sweep)",
                [&](const std::string& text) { request.folder = text; });
  writing.Flag("--keep-reports", "Keep each point's JSON report", request.keepReports);
  writing.Value("--top", "N", "How many points to print (default 10)",
                [&](const std::string& text) { request.top = ParsePositive(text); });
}

}  // namespace ascsim::sweep
