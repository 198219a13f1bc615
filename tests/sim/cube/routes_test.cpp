#include <catch2/catch.hpp>

#include "tests/support/run.h"

namespace ascsim::test {

TEST_CASE("Every route through the cube gives the product") {
  // The program prints the number of wrong sums for each route.
  const auto [chip, expected] = GENERATE(
      table<std::string, std::string>({{"310p", "0 0 "}, {"910b", "0 0 0 0 0 "}, {"950", "0 0 0 0 0 0 0 0 "}}));
  const RunResult result = Run({SourcePath("tests/sim/cube/routes.asc"), "--chip", chip});
  INFO(result.err);
  CHECK(result.IsClean());
  CHECK(result.out == expected);
}

TEST_CASE("Copying out padding, or reading past an allocation, is reported and spoils no other sum") {
  const auto [fault, kind] =
      GENERATE(table<std::string, std::string>({{"unready", "uninitialized"}, {"overrun", "out-of-bounds"}}));
  const RunResult result = Run({SourcePath("tests/sim/cube/routes.asc"), "--chip", "910b", "--", fault});
  INFO(result.err);
  REQUIRE(result.findings.size() == 1);
  CHECK(result.findings[0].kind == kind);
  CHECK(result.out == "0 ");
}

}  // namespace ascsim::test
