// Files that earlier releases wrote must still open, and damaged ones must be refused cleanly. The folders named after
// releases are never edited.
#include <catch2/catch.hpp>
#include <ctime>
#include <random>

#include "models/chip_spec.h"
#include "tests/support/run.h"
#include "traces/json/report.h"
#include "traces/text/comparison.h"

namespace ascsim::test {
namespace {

using Catch::Contains;

std::string Released(const std::string& name) { return SourcePath("tests/tools/formats/0.1.0/" + name); }
ChipSpec OpenChip(const std::string& file) { return LoadChip(file, SourcePath("models/chips")); }

std::string Repeated(const std::string& text, size_t times) {
  std::string all;
  for (size_t i = 0; i < times; ++i) all += text;
  return all;
}

// Replaces one value, or cuts a stretch out.
std::string Damaged(std::string text, std::mt19937& random) {
  const char* values[] = {"0",  "-1",   "0.5",  "1e99", "4294967296", "18446744073709551615",
                          "[]", "[{}]", "\"\"", "{}",   "null",       "true"};
  const size_t colon = text.find("\":", random() % text.size());
  if (colon == std::string::npos || random() % 8 == 0) return text.erase(random() % text.size(), random() % 200);
  const size_t length = text.find_first_of(",}", colon) - colon - 2;
  return text.replace(colon + 2, length, values[random() % std::size(values)]);
}

// Returns how many of the damaged copies were taken.
template <class Open>
int OpenDamagedCopies(const std::string& original, int rounds, Open open) {
  const std::string text = ReadFile(original);
  std::mt19937 random(12);
  int taken = 0;
  for (int round = 0; round < rounds; ++round) {
    try {
      open(WriteScratchFile("damaged.json", Damaged(text, random)));
      ++taken;
    } catch (const std::runtime_error& error) {
      REQUIRE_THAT(error.what(), Contains("damaged.json: ") && !Contains("json.exception"));
    }
  }
  return taken;
}

TEST_CASE("A report of 0.1.0 opens whole") {
  const ascsim::Run run = ReadReport(Released("report.json"));
  CHECK(run.chip.name == "910b");
  const LaunchRecord& kernel = run.Kernels().at(0);
  CHECK(kernel.launches == 2);
  CHECK(kernel.cycles == 1332);
  CHECK(kernel.Total().gmRead.requested == 12'288);
  CHECK(kernel.Total().On(Pipe::Mte3).busy == 300);
  CHECK(kernel.regions.size() == 2);
  CHECK(kernel.buffers.at(0).name == "TBuf");
  CHECK(kernel.HasCriticalPath());
  CHECK(run.Findings().at(0).kind == FindingKind::RaceRaw);
  CHECK(run.Findings().at(0).locations.at(0).frame.position.line == 25);
}

TEST_CASE("A whole chip file of 0.1.0 runs a kernel") {
  const std::string chip = GENERATE("910b", "950", "310p");
  const RunResult result = test::Run({"missing-flag", "--chip", Released("chip-" + chip + ".json"), "--", "--fixed"});
  CAPTURE(chip, result.err);
  CHECK(result.IsClean());
}

TEST_CASE("A sweep goes on in a folder of 0.1.0") {
  const auto journal = WriteScratchFile("sweep/sweep.journal", ReadFile(Released("sweep.journal")));
  const RunResult result = RunAscsim({"sweep", "missing-flag", "--out", journal.parent_path(), "--switch", "fixed"});
  CHECK_THAT(result.out, Contains("2 points: 1 clean, 1 error"));
  CHECK_THAT(ReadFile(journal), Catch::StartsWith(ReadFile(Released("sweep.journal"))));
}

TEST_CASE("A damaged report is compared or refused by name") {
  const ascsim::Run original = ReadReport(Released("report.json"));
  const int taken = OpenDamagedCopies(Released("report.json"), 150,
                                      [&](const auto& file) { Compare(original, ReadReport(file), 1, {}); });
  CHECK(taken > 10);
  CHECK(taken < 140);
}

TEST_CASE("A damaged chip file is loaded or refused by name") {
  const int taken = OpenDamagedCopies(SourcePath("models/chips/950.json"), 300, OpenChip);
  CHECK(taken > 5);
  CHECK(taken < 250);
}

TEST_CASE("The wrong JSON file is refused quickly and briefly") {
  std::string vocabulary = "{";
  for (int i = 0; i < 100'000; ++i) vocabulary += '"' + std::to_string(i) + "\":1,";
  const std::string texts[] = {vocabulary + "\"\":1}", "{\"rows\":[" + Repeated("{},", 100'000) + "{}]}",
                               "{\"name\":\"" + std::string(100'000, 'a'), std::string(100'000, '[')};
  const std::string file = WriteScratchFile("wrong.json", texts[GENERATE(0, 1, 2, 3)]);
  const auto isBrief = Catch::Predicate<std::string>([](const std::string& text) { return text.size() < 500; });
  const std::clock_t start = std::clock();
  CHECK_THROWS_WITH(OpenChip(file), Contains("wrong.json: ") && isBrief);
  CHECK_THROWS_WITH(ReadReport(file), Contains("wrong.json: ") && isBrief);
  CHECK(std::clock() - start < 10 * CLOCKS_PER_SEC);
}

}  // namespace
}  // namespace ascsim::test
