#include <catch2/catch.hpp>
#include <nlohmann/json.hpp>

#include "tests/support/run.h"

namespace ascsim::test {
namespace {

std::string Source(const std::string& name) { return SourcePath("tests/sim/simt/" + name + ".asc"); }

RunResult RunThreads(const std::string& program, const std::vector<std::string>& words = {}) {
  std::vector<std::string> arguments = {Source(program), "--chip",  "950", "--enable-simt",
                                        "--max-cycles",  "3000000", "--"};
  arguments.insert(arguments.end(), words.begin(), words.end());
  return Run(arguments);
}

bool PointsAt(const ReportedFinding& finding, const std::string& program, const std::string& marker) {
  return std::ranges::count(finding.lines, LineOf(Source(program), "// " + marker + "\n")) > 0;
}

}  // namespace

TEST_CASE("SIMT kernels compute what the host does") {
  const std::string name =
      GENERATE("indices", "shared", "warps", "divergence", "atomics", "signals", "guesses", "pointers");
  const RunResult result = RunThreads("results", {name});
  CAPTURE(name, result.out, result.err);
  CHECK(result.IsClean());
}

TEST_CASE("Threads print and read the clock") {
  CHECK_THAT(RunThreads("results", {"printing"}).out, Catch::Contains("thread 2 of 3, later 1\n"));
}

TEST_CASE("Each fault between threads is the only finding of its kernel, and its twin has none") {
  using Text = std::string;
  const auto [name, kind, severity, fix] =
      GENERATE(table<Text, Text, Text, Text>({{"read-too-soon", "race-raw", "error", "asc_syncthreads"},
                                              {"overwrite-too-soon", "race-war", "error", "asc_syncthreads"},
                                              {"within-warp", "race-raw", "error", "asc_syncthreads"},
                                              {"same-element", "race-waw", "error", "own element"},
                                              {"bytes", "race-waw", "error", "asc_syncthreads"},
                                              {"count-too-soon", "race-raw", "error", "asc_syncthreads"},
                                              {"shared-output", "race-waw", "error", "blockIdx"},
                                              {"no-fence", "race-raw", "error", "asc_threadfence"},
                                              {"fence-of-one", "race-raw", "error", "asc_threadfence"},
                                              {"read-before-wait", "race-raw", "error", "asc_threadfence"},
                                              {"no-block-fence", "race-raw", "error", "asc_threadfence_block"},
                                              {"skipped-barrier", "deadlock", "error", "every thread"},
                                              {"two-barriers", "deadlock", "error", "out of the branches"},
                                              {"past-gm", "out-of-bounds", "error", "offset"},
                                              {"past-ub", "out-of-bounds", "error", "launch argument"},
                                              {"misaligned", "misaligned", "error", "narrower"},
                                              {"wait-in-warp", "runaway", "error", "of its warp"},
                                              {"asserts", "crash", "error", ""},
                                              {"too-many-threads", "bad-parameter", "error", "__launch_bounds__(256)"},
                                              {"never-written", "uninitialized", "warning", "write these bytes"},
                                              {"plain-wait", "cache-coherence", "warning", "volatile"},
                                              {"same-value", "race-waw", "warning", "atomic"},
                                              {"early-return", "deadlock", "warning", "every thread"}}));
  const RunResult faulty = RunThreads("faults", {name});
  const RunResult fixed = RunThreads("faults", {name, "fixed"});
  CAPTURE(name, faulty.err, fixed.err);
  CHECK(fixed.IsClean());
  REQUIRE(faulty.findings.size() == 1);
  CHECK(faulty.findings[0].kind == kind);
  CHECK(faulty.findings[0].severity == severity);
  CHECK_THAT(faulty.findings[0].fix, Catch::Contains(fix));
  CHECK(PointsAt(faulty.findings[0], "faults", name));
}

TEST_CASE("A SIMT function is work on V, which needs its flags under every schedule") {
  const std::string schedule = GENERATE("eager", "lazy", "random:2");
  const auto run = [&](const char* without) {
    return Run({Source("mixed"), "--chip", "950", "--schedule", schedule, "--", without});
  };
  CHECK(run("").IsClean());
  for (const auto& [flag, marker] : {std::pair("MTE2_V", "reads"), {"V_MTE3", "writes"}}) {
    const RunResult result = run(flag);
    CAPTURE(schedule, result.err);
    REQUIRE(result.findings.size() == 1);
    CHECK(result.findings[0].kind == "race-raw");
    CHECK_THAT(result.findings[0].fix, Catch::Contains(flag));
    CHECK(PointsAt(result.findings[0], "mixed", marker));
  }
}

TEST_CASE("Scattered stores, bank conflicts, divergence, contention and uncached loads each take longer") {
  const RunResult result = RunThreads("patterns");
  CAPTURE(result.err);
  REQUIRE(result.IsClean());
  const nlohmann::json launches = nlohmann::json::parse(result.report).at("launches");
  REQUIRE(launches.size() == 10);
  CHECK_THAT(result.report, Catch::Contains("touch 32 lines of GM") && Catch::Contains("16 lanes of one warp queue"));
  for (size_t pair = 0; pair < launches.size(); pair += 2) {
    CAPTURE(pair);
    CHECK(launches[pair + 1].at("cycles").get<double>() > 1.5 * launches[pair].at("cycles").get<double>());
  }
}

TEST_CASE("SIMT is refused, with the cause, where it cannot run") {
  const RunResult withoutFlag = Run({Source("faults"), "--chip", "950"});
  CHECK(withoutFlag.status == 2);
  CHECK_THAT(withoutFlag.err, Catch::Contains("compile with --enable-simt"));
  CHECK_THAT(Run({Source("mixed"), "--chip", "910b"}).err, Catch::Contains("SIMT needs the Ascend 950"));
  const std::string oldChip = WriteScratchFile("old.json", R"({"extends": "950", "simt": null})");
  CHECK_THAT(Run({Source("mixed"), "--chip", oldChip}).err, Catch::Contains("no \"simt\" section"));
}

}  // namespace ascsim::test
