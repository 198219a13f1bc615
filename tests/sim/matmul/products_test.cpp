#include <catch2/catch.hpp>

#include "tests/support/run.h"

namespace ascsim::test {

TEST_CASE("The Matmul object gives the product, on the cube core and from the vector cores") {
  const std::string chip = GENERATE("910b", "950");
  const std::string schedule = GENERATE("eager", "lazy");
  const std::string source = GENERATE("tests/sim/matmul/products.asc", "tests/sim/matmul/features.asc");
  const RunResult result = Run({SourcePath(source), "--chip", chip, "--schedule", schedule});
  INFO(source << " on the " << chip << "\n" << result.out << result.err);
  CHECK(result.IsClean());
  CHECK(result.out == "equal");
}

TEST_CASE("Reading the result of an asynchronous IterateAll without WaitIterateAll is a race") {
  const RunResult result = Run({SourcePath("tests/sim/matmul/products.asc"), "--chip", "910b", "--", "no-wait"});
  INFO(result.err);
  REQUIRE_FALSE(result.findings.empty());
  CHECK(result.findings[0].kind.starts_with("race"));
}

TEST_CASE("A Matmul option whose documented condition does not hold is reported") {
  const RunResult result = Run({SourcePath("tests/sim/matmul/features.asc"), "--chip", "910b", "--", "faults"});
  CHECK(result.out == "equal");
  for (const char* text : {"enableSetTail is false", "takes no tail blocks", "doMTE2Preload needs all of K"})
    CHECK_THAT(result.err, Catch::Contains(text));
}

}  // namespace ascsim::test
