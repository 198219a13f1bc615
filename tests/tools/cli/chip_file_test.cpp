#include <catch2/catch.hpp>

#include "tests/support/run.h"

namespace ascsim::test {

TEST_CASE("A chip file changes a few values of a built-in chip, also with a BOM and CRLF") {
  const auto chip =
      WriteScratchFile("我的 chip.json", "\xEF\xBB\xBF{\r\n\"extends\": \"910b\",\r\n\"buffers\": {\"UB\": 512}\r\n}");
  const RunResult result = Run({"missing-flag", "--chip", chip, "--", "--fixed"});
  CAPTURE(result.err);
  CHECK(result.status == 1);
  CHECK_THAT(result.err, Catch::Contains("past the 512 B of UB") && Catch::Contains("the buffer ub: tensor"));
}

TEST_CASE("A mistake in a chip file is named") {
  const auto [change, complaint] = GENERATE(table<std::string, std::string>({
      {R"("megaherz": 1000)", R"("megaherz" is unknown)"},
      {R"("groups": 0)", R"("groups" is 0)"},
      {R"("groups": 2, "groups": 3)", R"("groups" is given twice)"},
      {R"("buffers": {"UB": 1000})", R"("buffers.UB" must be a multiple of 32)"},
      {R"("costs": {"vector.expp": {"per_unit": 1}})", R"("costs.vector.expp" is unknown)"},
  }));
  const auto chip = WriteScratchFile("chip.json", R"({"extends": "910b", )" + change + "}");
  const RunResult result = Run({"missing-flag", "--chip", chip});
  CHECK(result.status == 2);
  CHECK_THAT(result.err, Catch::Contains(complaint));
}

}  // namespace ascsim::test
