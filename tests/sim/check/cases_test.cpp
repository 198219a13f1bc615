#include <catch2/catch.hpp>

#include "tests/support/run.h"

namespace ascsim::test {

TEST_CASE("Each fault is the only finding of its kernel under every schedule, and its twin has none") {
  const auto [name, kind] = GENERATE(table<std::string, std::string>({{"raw-pointer", "race-raw"},
                                                                      {"masks", "race-waw"},
                                                                      {"in-place", "race-raw"},
                                                                      {"blocks", "race-waw"},
                                                                      {"neighbour", "race-raw"},
                                                                      {"polling", "race-raw"},
                                                                      {"atomic", "race-waw"},
                                                                      {"cycle", "deadlock"},
                                                                      {"leak", "flag-leak"},
                                                                      {"allocation", "out-of-bounds"},
                                                                      {"spin", "runaway"},
                                                                      {"null", "crash"},
                                                                      {"stack", "crash"}}));
  const std::string source = SourcePath("tests/sim/check/cases.asc");
  const std::string schedule = GENERATE("eager", "lazy", "random:3");
  std::vector<std::string> arguments = {source,
                                        SourcePath("kernels/gallery/gallery.cpp"),
                                        "--cce-auto-sync=off",
                                        "--max-cycles",
                                        "5000000",
                                        "--schedule",
                                        schedule,
                                        "--",
                                        name};
  const RunResult faulty = Run(arguments);
  arguments.emplace_back("--fixed");
  const RunResult fixed = Run(arguments);

  CAPTURE(name, schedule, faulty.err, fixed.err);
  CHECK(fixed.IsClean());
  CHECK(faulty.status == 1);
  REQUIRE(faulty.findings.size() == 1);
  CHECK(faulty.findings[0].kind == kind);
  CHECK(std::ranges::count(faulty.findings[0].lines, LineOf(source, "// " + name + "\n")) > 0);
}

TEST_CASE("Auto-sync covers what the vendor's compiler covers, and says so") {
  const auto run = [](const char* name) {
    return Run({SourcePath("tests/sim/check/cases.asc"), SourcePath("kernels/gallery/gallery.cpp"), "--", name});
  };
  for (const char* covered : {"raw-pointer", "masks"}) {
    const RunResult result = run(covered);
    CHECK(result.IsClean());
    CHECK_THAT(result.report, Catch::Contains("relies on auto-sync"));
  }
  for (const char* uncovered : {"in-place", "atomic"}) CHECK(run(uncovered).status == 1);
}

}  // namespace ascsim::test
