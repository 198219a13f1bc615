#include "tools/bench/tables.h"

#include <fmt/format.h>

#include <algorithm>

#include "tools/bench/process.h"

namespace ascsim::bench {
namespace {

struct Family {
  const char* name;
  const char* baseline = name;
};

struct Group {
  const char* chip;
  uint32_t tiny, large;
  std::vector<Family> families;
};

// clang-format off
const Group kGroups[] = {
    {"910b", 64, 4096, {
        {"add"}, {"mul-half"}, {"adds-int32"}, {"exp"}, {"duplicate"}, {"add-first-lanes"}, {"add-even-lanes"},
        {"add-strided"}, {"mul-broadcast"}, {"cast-half-float"}, {"cast-float-bf16"}, {"cast-float-int32"},
        {"cast-half-int8"}, {"cast-int4-half"}, {"cast-int32-int64"}, {"cast-int64-float"}, {"compare"}, {"select"},
        {"gather-mask"}, {"reduce-sum"}, {"reduce-max-index"}, {"block-reduce"}, {"whole-reduce"}, {"gather"}, {"brcb"},
        {"sort32"}, {"merge"}, {"extract"}, {"copy"}, {"copy-padded"}, {"copy-strided"}, {"atomic-add"},
        {"atomic-add-half"}, {"scalar-loads"}, {"scalar-stores"}}},
    {"910b", 256, 4096, {{"compare-half"}, {"transpose"}}},
    {"910b", 16, 128, {
        {"nd-to-nz"}, {"load-2d"}, {"load-2d-transposed"}, {"load-3d"}, {"mmad-half", "sgemm"}, {"mmad-bf16", "sgemm"},
        {"mmad-float", "sgemm"}, {"mmad-int8", "sgemm"}, {"mmad-int4", "sgemm"}, {"fixpipe-half"}, {"fixpipe-int8"}}},
    {"950", 64, 128, {{"mmad-fp8", "sgemm"}, {"mmad-mx", "sgemm"}}},
    {"950", 64, 4096, {
        {"cast-float-fp8"}, {"scatter"}, {"copy-nd"}, {"reg-add", "add"}, {"reg-add-changing", "add"}, {"reg-select"},
        {"reg-cast", "cast-half-float"}, {"reg-reduce"}, {"reg-gather", "gather"}, {"reg-scatter", "scatter"}}},
};
// clang-format on

struct Pattern {
  const char* name;
  uint32_t rows;
};

constexpr Pattern kPatterns[] = {{"short-rows", 512},   {"in-place", 512},      {"read-back", 512},
                                 {"scalar-stores", 64}, {"scalar-updates", 64}, {"many-blocks", 512}};
constexpr double kMostGrowth = 12;
constexpr double kLargestShare = 0.25;

Outcome SimulateCase(const std::string& program, const char* chip, const char* name, uint32_t size) {
  return Run({ASCSIM_COMMAND, "run", ASCSIM_BENCH_DIR "/" + program + ".asc", "--chip", chip, "--", name,
              std::to_string(size)});
}

std::string Cells(const Family& family, const char* chip, uint32_t size) {
  const double simulated = SimulateCase("families", chip, family.name, size).Figure("seconds");
  const double native =
      Run({ASCSIM_BENCH_BUILD_DIR "/native_families", family.baseline, std::to_string(size)}).Figure("seconds");
  return fmt::format("{} | {:.0f} | {:.1f}x", size, 1e9 * simulated, simulated / native);
}

bool PrintPattern(const Pattern& pattern) {
  const double small = SimulateCase("gm_patterns", "910b", pattern.name, pattern.rows).Figure("seconds");
  const Outcome large = SimulateCase("gm_patterns", "910b", pattern.name, 10 * pattern.rows);
  const double growth = large.Figure("seconds") / small, share = large.Figure("share");
  const bool isWithinLimits = growth <= kMostGrowth && share <= kLargestShare;
  fmt::print("| `{}` | {} | {:.0f} | {:.1f}x | {:.0f}% |{}\n", pattern.name, 10 * pattern.rows,
             1e3 * large.Figure("seconds"), growth, 100 * share, isWithinLimits ? "" : " OVER");
  return isWithinLimits;
}

}  // namespace

int MeasureFamilies(const std::vector<std::string>& names) {
  std::vector<std::string> unknown = names;
  bool succeeded = true;
  const auto measure = [&](const char* name, auto print) {
    if (!names.empty() && std::erase(unknown, name) == 0) return;
    try {
      print();
    } catch (const std::exception& error) {
      fmt::print("{}\n", error.what());
      succeeded = false;
    }
  };

  fmt::print("| Family | Chip | Size | ns | Ratio | Size | ns | Ratio |\n|---|---|--:|--:|--:|--:|--:|--:|\n");
  for (const Group& group : kGroups) {
    for (const Family& family : group.families) {
      measure(family.name, [&] {
        fmt::print("| `{}` | {} | {} | {} |\n", family.name, group.chip, Cells(family, group.chip, group.tiny),
                   Cells(family, group.chip, group.large));
      });
    }
  }
  fmt::print("\n| Pattern | Rows | ms | Against a tenth | Added memory |\n|---|--:|--:|--:|--:|\n");
  for (const Pattern& pattern : kPatterns) measure(pattern.name, [&] { succeeded &= PrintPattern(pattern); });

  if (unknown.empty()) return succeeded ? 0 : 1;
  fmt::print(stderr, "there is no family or pattern {}: docs/performance.md lists them\n", fmt::join(unknown, ", "));
  return 2;
}

}  // namespace ascsim::bench
