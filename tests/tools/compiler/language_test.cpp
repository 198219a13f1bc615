#include <catch2/catch.hpp>

#include "tests/support/run.h"

namespace ascsim::test {
namespace {

const std::string kSource = SourcePath("tests/tools/compiler/language.asc");

}  // namespace

TEST_CASE("Kernels get their arguments, cores and variables") {
  const auto [name, output] = GENERATE(table<std::string, std::string>({
      {"arguments", "1112 1112 1112 9 "},
      {"qualifier", "2201 1 1 0 "},
      {"macro", "2201 1 0 0 "},
      {"cube", "2201 0 0 0 "},
      {"untyped", "0 1 0 0 "},
      {"globals", "110 111 112 113 "},
      {"arrays", "0 32 96 103 "},
      {"poll", "1 5 0 0 "},
  }));
  const RunResult result = Run({kSource, "--", name});
  INFO(name << "\n" << result.err);
  CHECK(result.IsClean());
  CHECK(result.out == "once " + output);
}

TEST_CASE("A loop that counts up to a value in GM is not taken for polling") {
  const RunResult result = Run({kSource, "--", "counted"});
  REQUIRE(result.status == 1);
  CHECK_THAT(result.findings.front().lines, Catch::VectorContains(LineOf(kSource, "// racing read")));
}

TEST_CASE("A fault in plain C++ is found at its line, under its callers") {
  const auto [fault, kind, marker] = GENERATE(table<std::string, std::string, std::string>({
      {"0", "out-of-bounds", "// out of bounds"},
      {"1", "crash", "// wild pointer"},
      {"2", "crash", "// division"},
      {"3", "crash", "// trap"},
      {"4", "runaway", "// endless"},
  }));
  const RunResult result = Run({kSource, "--max-cycles", "100000", "--", "fault", fault});
  INFO(result.err);
  REQUIRE(result.Find(kind) != nullptr);
  CHECK(result.Find(kind)->lines.front() == LineOf(kSource, marker));
  CHECK_THAT(result.err, Catch::Contains("faults::Worker::Fail"));
  CHECK_THAT(result.err, Catch::Contains("language.asc:" + std::to_string(LineOf(kSource, "// caller"))));
}

}  // namespace ascsim::test
