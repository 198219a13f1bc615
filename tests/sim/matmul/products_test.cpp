#include <catch2/catch.hpp>

#include "tests/support/run.h"

namespace ascsim::test {

TEST_CASE("The Matmul object gives the product, on the cube core and from the vector cores") {
  const std::string chip = GENERATE("910b", "950");
  const std::string schedule = GENERATE("eager", "lazy");
  const RunResult result = Run({SourcePath("tests/sim/matmul/products.asc"), "--chip", chip, "--schedule", schedule});
  INFO(result.err);
  CHECK(result.IsClean());
  CHECK(result.out == "equal");
}

TEST_CASE("Reading the result of an asynchronous IterateAll without WaitIterateAll is a race") {
  const RunResult result = Run({SourcePath("tests/sim/matmul/products.asc"), "--chip", "910b", "--", "no-wait"});
  INFO(result.err);
  REQUIRE_FALSE(result.findings.empty());
  CHECK(result.findings[0].kind.starts_with("race"));
}

}  // namespace ascsim::test
