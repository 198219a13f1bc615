#include <catch2/catch.hpp>

#include "tests/support/run.h"

namespace ascsim::test {
namespace {

std::string FlagsProgram() { return SourcePath("tests/tools/cli/vendor_flags.asc"); }

RunResult RunWithFlags(std::vector<std::string> words, int ubBytes, bool cleans) {
  words.insert(words.end(), {FlagsProgram(), "--chip=950", "--", std::to_string(ubBytes), cleans ? "1" : "0"});
  return Run(words);
}

TEST_CASE("Each flag for reserved UB gives a kernel its own part") {
  using Case = std::pair<std::vector<std::string>, int>;
  const auto [flags, kibibytes] = GENERATE(values<Case>({
      {{}, 248},
      {{"--cce-disable-vf-stack-reserved-ubuf"}, 254},
      {{"--cce-disable-asc-reserved-ubuf", "--cce-no-dcache-flush"}, 250},
  }));
  CHECK(RunWithFlags(flags, kibibytes * 1024, true).IsClean());
  CHECK(RunWithFlags(flags, kibibytes * 1024 + 32, true).Find("capacity") != nullptr);
}

TEST_CASE("Without the final flush, a store that stays in the cache is an error") {
  CHECK(RunWithFlags({}, 32, false).IsClean());
  const RunResult result = RunWithFlags({"--cce-disable-asc-reserved-ubuf", "--cce-no-dcache-flush"}, 32, false);
  REQUIRE(result.Find("cache-coherence") != nullptr);
  CHECK(result.Find("cache-coherence")->lines == std::vector{LineOf(FlagsProgram(), "the store")});
}

}  // namespace
}  // namespace ascsim::test
