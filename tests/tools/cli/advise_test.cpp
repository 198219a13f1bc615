#include <catch2/catch.hpp>
#include <map>
#include <nlohmann/json.hpp>

#include "tests/support/run.h"

namespace ascsim::test {
namespace {

// The advice in a report, by FILE:LINE.
std::map<std::string, nlohmann::json> AdviceIn(const RunResult& result) {
  std::map<std::string, nlohmann::json> advice;
  const nlohmann::json report = nlohmann::json::parse(result.report);
  for (const nlohmann::json& finding : report["findings"]) {
    const nlohmann::json& at = finding["locations"][0];
    const std::filesystem::path file = at["file"].get<std::string>();
    if (finding["kind"] != "auto-sync") advice[file.filename().string() + ":" + at["line"].dump()] = finding;
  }
  return advice;
}

}  // namespace

TEST_CASE("--advise finds each sort of waste, and leaves needed and disputed syncs") {
  const std::string source = SourcePath("tests/tools/cli/advised.asc");
  const RunResult result = Run({source, SourcePath("kernels/gallery/gallery.cpp"), "--advise", "--", "wasteful"});
  CAPTURE(result.err);
  REQUIRE(result.IsClean());
  auto advice = AdviceIn(result);
  const auto fixAt = [&](const char* marker) {
    return advice["advised.asc:" + std::to_string(LineOf(source, marker))].value("fix", "");
  };
  REQUIRE(advice.size() == 4);
  CHECK_THAT(fixAt("// row by row"), Catch::Contains("8 blocks of 256 B, with gaps of 256 B in the source and 0 B"));
  CHECK(fixAt("// too wide") == "replace it with the flag pair MTE2_V");
  CHECK_THAT(fixAt("// hot"), Catch::Contains("copy the data to UB"));
  CHECK(fixAt("// second of two") == "remove it");
  CHECK_THAT(result.err, Catch::Contains("holds for the shapes"));
}

TEST_CASE("Following the advice on gdr leaves it clean and bit-identical") {
  const auto run = [](std::vector<std::string> options, const std::string& folder) {
    const std::filesystem::path saved = ScratchFolder() / folder;
    options.insert(options.end(),
                   {"gdr", "--", "--tokens", "24", "--chunk", "8", "--heads", "1", "--dk", "16", "--dv", "32"});
    if (!folder.empty()) options.insert(options.end(), {"--save", saved});
    RunResult result = Run(options);
    REQUIRE(result.IsClean());
    result.out = ReadFile(saved / "out.npy") + ReadFile(saved / "final_state.npy");
    return result;
  };
  std::vector<std::string> drops;
  std::map<std::string, int> removed;
  for (const auto& [line, finding] : AdviceIn(run({"--advise"}, ""))) {
    if (finding["kind"] != "redundant-sync") continue;
    drops.insert(drops.end(), {"--drop-sync", line});
    const std::string message = finding["message"];
    const std::string function = finding["locations"][0]["function"];
    if (message.find("PIPE_ALL") != std::string::npos) ++removed["all-pipe"];
    if (message.find("V_S") != std::string::npos && function.ends_with("LoadVBeta")) ++removed["closing pair"];
  }
  CHECK(removed["all-pipe"] == 4);
  CHECK(removed["closing pair"] == 1);

  const std::string original = run({}, "original").out;
  REQUIRE(!original.empty());
  drops.insert(drops.end(), {"--schedule", "lazy"});
  CHECK((run(drops, "advised").out == original));
}

}  // namespace ascsim::test
