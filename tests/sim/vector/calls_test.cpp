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

TEST_CASE("A misused vector call is reported on its line") {
  const std::string source = SourcePath("tests/sim/vector/faults.asc");
  const auto lines = [&](int fault, const std::string& kind) {
    const RunResult run = Run({source, "--", std::to_string(fault)});
    INFO(run.err);
    REQUIRE(run.Find(kind) != nullptr);
    return run.Find(kind)->lines;
  };
  CHECK(lines(0, "out-of-bounds") ==
        std::vector{LineOf(source, "// mask as a count"), LineOf(source, "// counter mode")});
  CHECK(lines(1, "misaligned").front() == LineOf(source, "// element offsets"));
  CHECK(lines(2, "out-of-bounds").front() == LineOf(source, "// far offsets"));
  CHECK(lines(3, "bad-parameter").front() == LineOf(source, "// 256 repeats"));
  CHECK(lines(4, "truncated-copy").front() == LineOf(source, "// ragged compare"));

  const RunResult cast = Run({source, "--", "5"});
  CHECK(cast.status == 2);
  CHECK_THAT(cast.err, Catch::Contains("has no mode CAST_NONE") && Catch::Contains("CAST_RINT"));
}

}  // namespace ascsim::test
