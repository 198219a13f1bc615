#include <catch2/catch.hpp>

#include "tests/support/run.h"

namespace ascsim::test {

TEST_CASE("Every vector call gives what scalar code does, with no finding") {
  const std::string chip = GENERATE("910b", "950", "310p");
  const RunResult run = Run({SourcePath("tests/sim/vector/calls.asc"), "--chip", chip, "--cce-auto-sync=off"});
  INFO(chip << "\n" << run.out << run.err);
  REQUIRE(run.IsClean());
  CHECK(std::stoi(run.out) > 80);
}

}  // namespace ascsim::test
