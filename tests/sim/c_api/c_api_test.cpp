#include <catch2/catch.hpp>

#include "tests/support/run.h"

namespace ascsim::test {

TEST_CASE("The C API's vector side gives what scalar code does, with no finding") {
  const auto [chip, source, expected] = GENERATE(table<std::string, std::string, std::string>(
      {{"910b", "vector.asc", "35 checks\n"}, {"950", "registers.asc", "19 checks\n"}}));
  const RunResult result = Run({SourcePath("tests/sim/c_api/" + source), "--chip", chip});
  INFO(result.err);
  CHECK(result.IsClean());
  CHECK(result.out == expected);
}

TEST_CASE("Every route of the C API through the cube gives the product") {
  const auto [chip, expected] =
      GENERATE(table<std::string, std::string>({{"910b", "0 0 0 0 "}, {"950", "0 0 0 0 0 0 0 "}}));
  const RunResult result = Run({SourcePath("tests/sim/c_api/cube.asc"), "--chip", chip});
  INFO(result.err);
  CHECK(result.IsClean());
  CHECK(result.out == expected);
}

TEST_CASE("Auto-sync mends nothing in the C API, and fixes name its calls") {
  const std::string source = SourcePath("tests/sim/c_api/faults.asc");
  const auto [chip, fault, kind, marker, fix] =
      GENERATE(table<std::string, int, std::string, std::string, std::string>({
          {"910b", 0, "race-raw", "too early",
           "asc_sync_notify(PIPE_MTE2, PIPE_MTE3, EVENT_ID0); asc_sync_wait(PIPE_MTE2, PIPE_MTE3, EVENT_ID0);"},
          {"910b", 1, "race-raw", "scalar after copy", "asc_sync_notify(PIPE_MTE2, PIPE_S, EVENT_ID1);"},
          {"910b", 2, "race-raw", "vector after vector", "asc_sync_pipe(PIPE_V);"},
          {"910b", 3, "race-raw", "scalar after vector", "asc_sync_wait(PIPE_V, PIPE_S, EVENT_ID0);"},
          {"950", 3, "race-raw", "scalar after vector", "asc_sync_wait(PIPE_V, PIPE_S, EVENT_ID0);"},
          {"950", 4, "flag-leak", "EVENT_ID2", "asc_sync_wait(PIPE_V, PIPE_MTE3, EVENT_ID2)"},
          {"950", 5, "bad-parameter", "swapped", "order of the arguments"},
      }));
  const std::string schedule = GENERATE("eager", "lazy");
  const RunResult result = Run({source, "--chip", chip, "--schedule", schedule, "--", std::to_string(fault)});
  INFO(result.err);
  REQUIRE(result.Find(kind) != nullptr);
  CHECK(result.Find(kind)->lines.front() == LineOf(source, marker));
  CHECK_THAT(result.Find(kind)->fix, Catch::Contains(fix));
}

TEST_CASE("A call that is not simulated ends the run with its name") {
  const std::string source = SourcePath("tests/sim/c_api/faults.asc");
  CHECK(Run({source, "--chip", "950", "--", "-1"}).IsClean());
  const RunResult result = Run({source, "--chip", "950", "--", "6"});
  CHECK(result.status == 2);
  CHECK_THAT(result.err, Catch::Contains("asc_dci is not simulated"));
}

}  // namespace ascsim::test
