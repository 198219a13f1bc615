// Measures the simulator, with numerics, checks and timing on, against baselines from the same run.
#include <fmt/format.h>

#include <algorithm>
#include <filesystem>
#include <fstream>
#include <functional>
#include <random>
#include <sstream>

#include "tools/bench/process.h"
#include "tools/bench/tables.h"

namespace ascsim::bench {
namespace {

const std::string kSources = ASCSIM_BENCH_DIR;
const std::string kBuild = ASCSIM_BENCH_BUILD_DIR;
const std::string kClang = ASCSIM_LLVM "/bin/clang++";
constexpr uint32_t kMillionUpdates = 123;  // In passes of 8,192.

struct Figures {
  double simulated;
  double baseline;
  std::string baselineName;
  const char* unit = "ms";
};

struct Row {
  std::string name;
  double limit;
  std::function<Figures()> measure;
};

Outcome Simulate(const std::string& program, uint32_t size, const char* chip = "910b") {
  return Run({ASCSIM_COMMAND, "run", kSources + "/" + program + ".asc", "--chip", chip, "--", std::to_string(size)});
}

// What the program measured of its own work, without its start and its check.
double OwnMilliseconds(const Outcome& outcome) { return 1e3 * outcome.Figure("seconds"); }

double BestOfThree(const std::function<double()>& measure) { return std::min({measure(), measure(), measure()}); }

// A baseline may name itself on a line after its time.
Figures AgainstNative(const std::string& program, uint32_t size, const char* chip = "910b") {
  const Outcome native = Run({kBuild + "/native_" + program, std::to_string(size)});
  const std::string name = native.output.substr(native.output.find('\n') + 1);
  return {OwnMilliseconds(Simulate(program, size, chip)), OwnMilliseconds(native),
          name.empty() ? "a loop at -O3 -march=native" : name.substr(0, name.find('\n'))};
}

// The first run only fills the cache, so that the compiler's memory does not count.
const std::pair<Outcome, Outcome>& LongAndShortLoops() {
  static const std::pair<Outcome, Outcome> loops = [] {
    Simulate("row_update", 1);
    return std::pair(Simulate("row_update", 10 * kMillionUpdates), Simulate("row_update", kMillionUpdates));
  }();
  return loops;
}

Figures TenTimesTheTime() {
  const auto& [longer, shorter] = LongAndShortLoops();
  return {OwnMilliseconds(longer), OwnMilliseconds(shorter), "a tenth of the row updates"};
}

Figures TenTimesTheMemory() {
  const auto& [longer, shorter] = LongAndShortLoops();
  return {longer.peakMegabytes, shorter.peakMegabytes, "a tenth of the row updates", "MB"};
}

Figures GdrWith(const std::string& option, const std::string& file) {
  static const double plain = BestOfThree([] { return Run({ASCSIM_COMMAND, "run", "gdr"}).cpuSeconds; });
  const std::string path = kBuild + "/" + file;
  const double with = BestOfThree([&] { return Run({ASCSIM_COMMAND, "run", "gdr", option, path}).cpuSeconds; });
  std::filesystem::remove(path);
  return {1e3 * with, 1e3 * plain, "the same run without"};
}

// By the clock on the wall, because that is what a user waits for.
Figures EditAndRun() {
  std::ostringstream original;
  original << std::ifstream(kSources + "/matmul.asc").rdbuf();
  const auto editAndRun = [&] {
    const std::string seed = "kSeed = 0";
    std::string text = original.str();
    text.replace(text.find(seed), seed.size(), fmt::format("kSeed = {}", std::random_device()() / 2));
    std::ofstream(kBuild + "/edited.asc") << text;
    return Run({ASCSIM_COMMAND, "run", kBuild + "/edited.asc", "-I", kSources, "--", "256"}).wallSeconds;
  };
  std::ofstream(kBuild + "/includes.cpp") << "#include <iostream>\n#include <vector>\n";
  const auto compile = [] {
    return Run({kClang, "-O2", "-c", kBuild + "/includes.cpp", "-o", "/dev/null"}).wallSeconds;
  };
  return {1e3 * BestOfThree(editAndRun), 1e3 * BestOfThree(compile), "clang -O2 on <iostream> and <vector>"};
}

const std::vector<Row> kRows = {
    {"row-update", 15, [] { return AgainstNative("row_update", kMillionUpdates); }},
    {"row-update-10x-time", 12, TenTimesTheTime},
    {"row-update-10x-memory", 1.1, TenTimesTheMemory},
    {"add", 3, [] { return AgainstNative("add", 4096); }},
    {"matmul-1024", 6, [] { return AgainstNative("matmul", 1024); }},
    {"matmul-2048", 3, [] { return AgainstNative("matmul", 2048); }},
    {"gelu", 10, [] { return AgainstNative("gelu", 1024, "950"); }},
    {"softmax", 10, [] { return AgainstNative("softmax", 1024, "950"); }},
    {"simt-saxpy", 200, [] { return AgainstNative("simt_saxpy", 4096, "950"); }},
    {"gdr-trace", 2, [] { return GdrWith("--trace", "gdr.pftrace"); }},
    {"gdr-html", 2, [] { return GdrWith("--html", "gdr.html"); }},
    {"edit-and-run", 4, EditAndRun},
};

bool PrintRow(const Row& row) {
  try {
    const Figures figures = row.measure();
    const double ratio = figures.simulated / figures.baseline;
    fmt::print("{0:<22} {1:>8.1f} {3} {2:>8.1f} {3} {4:>6.2f}x {5:>6}x  {6:<4}  {7}\n", row.name, figures.simulated,
               figures.baseline, figures.unit, ratio, row.limit, ratio <= row.limit ? "ok" : "OVER",
               figures.baselineName);
    return ratio <= row.limit;
  } catch (const std::exception& error) {
    fmt::print("{:<22} {}\n", row.name, error.what());
    return false;
  }
}

int Main(const std::vector<std::string>& names) {
  setenv("XDG_CACHE_HOME", (kBuild + "/cache").c_str(), 1);
  setenv("OPENBLAS_NUM_THREADS", "1", 1);
  unsetenv("OPENBLAS_CORETYPE");
  unsetenv("OPENBLAS_L2_SIZE");

  setvbuf(stdout, nullptr, _IOLBF, 0);
  if (!names.empty() && names[0] == "families") return MeasureFamilies({names.begin() + 1, names.end()});

  for (const std::string& name : names) {
    if (std::ranges::find(kRows, name, &Row::name) != kRows.end()) continue;
    fmt::print(stderr, "usage: tools/dev bench [ROW...]\n       tools/dev bench families [NAME...]\nThe rows are:\n");
    for (const Row& row : kRows) fmt::print(stderr, "  {}\n", row.name);
    return name == "--help" ? 0 : 2;
  }
  fmt::print("{:<22} {:>11} {:>11} {:>7} {:>7}\n", "", "ascsim", "baseline", "ratio", "limit");
  bool allWithinLimits = true;
  for (const Row& row : kRows) {
    if (names.empty() || std::ranges::count(names, row.name) > 0) allWithinLimits &= PrintRow(row);
  }
  return allWithinLimits ? 0 : 1;
}

}  // namespace
}  // namespace ascsim::bench

int main(int argc, char** argv) { return ascsim::bench::Main({argv + 1, argv + argc}); }
