#include <catch2/catch.hpp>

#include "tests/support/run.h"

namespace ascsim::test {
namespace {

const char* const kSource = "tests/sim/library/calls.asc";

RunResult RunCalls(const std::string& chip, const std::string& temporaryBytes) {
  return Run({SourcePath(kSource), "--chip", chip, "--cce-auto-sync=off", "--", temporaryBytes});
}

}  // namespace

// With 2 KiB, long rows take several passes.
TEST_CASE("High-level calls match their references with any temporary, and need no automatic sync") {
  const std::string chip = GENERATE("910b", "950");
  const std::string temporary = GENERATE("most", "least", "2048");
  const RunResult run = RunCalls(chip, temporary);
  INFO(chip << ", " << temporary << "\n" << run.out << run.err);
  REQUIRE(run.IsClean());
  CHECK(std::stoi(run.out) > 100);
}

TEST_CASE("The functions, softmax and the norms match on the 310P too") {
  const RunResult run = RunCalls("310p", GENERATE("most", "2048"));
  INFO(run.out << run.err);
  REQUIRE(run.IsClean());
  CHECK(std::stoi(run.out) > 50);
}

TEST_CASE("A temporary that is too small gives way to the reserved UB, or else is reported") {
  CHECK(RunCalls("950", "32").IsClean());

  const RunResult run = RunCalls("910b", "32");
  INFO(run.out << run.err);
  REQUIRE(run.findings.size() == 1);
  CHECK(run.findings[0].kind == "capacity");
  CHECK(run.findings[0].lines.front() == LineOf(SourcePath(kSource), "// no room"));
}

TEST_CASE("A call in registers is checked at its line, and so are the conditions of its options") {
  const RunResult run = RunCalls("950", "faults");
  INFO(run.err);
  for (const auto& [kind, marker] : {std::pair{"bad-parameter", "// basic block"},
                                     {"race-raw", "// unordered"},
                                     {"out-of-bounds", "// past the end"}}) {
    const ReportedFinding* finding = run.Find(kind);
    REQUIRE(finding != nullptr);
    CHECK_THAT(finding->lines, Catch::VectorContains(LineOf(SourcePath(kSource), marker)));
  }
}

}  // namespace ascsim::test
