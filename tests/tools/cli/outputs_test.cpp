// What the tables and files say of program.asc: 2 blocks of 6 tiles of 1,024 B, the first of them multiplied 3 times.
#include <catch2/catch.hpp>
#include <nlohmann/json.hpp>
#include <sstream>

#include "tests/support/browser.h"
#include "tests/support/run.h"
#include "traces/text/csv.h"
#include "traces/text/style.h"

namespace ascsim::test {
namespace {

using Catch::Contains;
using nlohmann::json;

const std::string kOutputsProgram = SourcePath("tests/tools/cli/program.asc");
const std::string kHostileName = "Tile <b>\"&</script>";

// Presses each button, sweeps the pointer over each chart, and leaves a tooltip of the multiply in the title.
constexpr const char* kUseEveryControl = R"(<script>
setTimeout(() => {
  document.querySelectorAll("button, a").forEach((control) => control.click());
  for (const canvas of document.querySelectorAll("canvas")) {
    const box = canvas.getBoundingClientRect();
    for (let y = box.top; y < box.bottom; y += 12) {
      for (let x = box.left; x < box.right; x += 20) {
        canvas.dispatchEvent(new PointerEvent("pointermove", { clientX: x, clientY: y }));
        const text = document.getElementById("tooltip").textContent;
        if (text.startsWith("Muls")) document.title = "pointed at " + text;
      }
    }
  }
}, 1000);
</script>)";

std::string Squeezed(const std::string& text) {
  std::istringstream words(text);
  std::string squeezed;
  for (std::string word; words >> word;) squeezed += word + ' ';
  return squeezed;
}

std::string Output(const std::string& option, const std::string& mode) {
  const std::string file = ScratchFolder() / (mode + option);
  RunAscsim({"run", kOutputsProgram, option, file, "--", mode});
  return file;
}

TEST_CASE("The report counts by region, entry, function, line, path and buffer") {
  const RunResult result = test::Run({kOutputsProgram, "--explain", "--by", "region", "--by", "buffer", "--schedule",
                                      GENERATE("eager", "lazy", "random:7")});
  const json launch = json::parse(result.report).at("launches").at(0);

  const json& tile = launch["regions"].at(0);
  CHECK(tile["name"] == kHostileName);
  CHECK(tile["entries"] == 12);
  CHECK(tile["vector"] == 16);
  CHECK(tile["dma"] == 24);
  CHECK(tile["gm_bytes_read"]["requested"] == 12 * 1024);
  CHECK(launch["regions"].at(1)["parent"] == kHostileName);
  std::map<int, int> entriesByVectors;
  for (const json& group : tile["per_entry"]) entriesByVectors[group["vector"]] = group["entries"];
  CHECK(entriesByVectors == std::map<int, int>{{1, 10}, {3, 2}});

  for (const json& function : launch["functions"]) CHECK(function["vector"] == (function["name"] == "Scale" ? 16 : 0));
  uint64_t critical = 0;
  for (const json& line : launch["lines"]) {
    CHECK(line["vector"] == (line.value("line", 0) == LineOf(kOutputsProgram, "the multiply") ? 16 : 0));
    critical += line.value("critical_cycles", 0);
  }
  CHECK(critical == launch["cycles"]);
  CHECK(launch["paths"].at(0)["requested"] == 12 * 1024);
  CHECK(launch["buffers"].at(0)["name"] == "buffer (TBuf)");
  CHECK(launch["buffers"].at(0)["written"] == (12 + 16) * 1024);
  CHECK(launch["lane_utilisation"]["vector"] == 1);
  CHECK(launch["roofline"]["operations_per_byte"] == Approx(16.0 * 256 / (24 * 1024)));
  CHECK_THAT(Squeezed(result.err), Contains("Critical path: S") && Contains("GM -> UB 12 12,288"));
}

TEST_CASE("Asking for more detail does not change the timing") {
  const auto headline = [](const std::string& text) { return text.substr(0, text.find('\n')); };
  const RunResult detailed =
      test::Run({kOutputsProgram, "--by", "line", "--by", "function", "--by", "core", "--by", "pipe"});
  CHECK(headline(detailed.err) == headline(RunAscsim({"run", kOutputsProgram}).err));
  CHECK_THAT(Squeezed(detailed.err), Contains("Scale 16 0 0 0 16") && Contains("AIV 1 ") && Contains("AIV MTE2 "));
}

TEST_CASE("SARIF names each finding's rule, level and lines") {
  const json run = json::parse(ReadFile(Output("--sarif", "deadlock"))).at("runs").at(0);
  const json& result = run.at("results").at(0);
  CHECK(result["ruleId"] == "deadlock");
  CHECK(result["level"] == "error");
  const json& location = result.at("locations").at(0).at("physicalLocation");
  CHECK(location["region"]["startLine"] == LineOf(kOutputsProgram, "the wait"));
  CHECK_THAT(location["artifactLocation"]["uri"], Catch::EndsWith("program.asc"));
}

TEST_CASE("The profile has a row for each launch under the vendor's names") {
  const std::string csv = ReadFile(Output("--profile", "clean"));
  CHECK_THAT(csv, Contains(",aic_mte2_time,") && Contains(",aiv_vec_time,") && Contains("\n0,\"scale_tiles\",2,"));
  const size_t firstRow = csv.find('\n');
  CHECK(std::ranges::count(csv.substr(0, firstRow), ',') == std::ranges::count(csv.substr(firstRow), ','));
}

TEST_CASE("Text stays text in CSV and on the terminal") {
  CHECK(CsvText("add<half, 2>") == "\"add<half, 2>\"");
  CHECK(CsvText("=cmd|\"x\"") == "\"'=cmd|\"\"x\"\"\"");
  CHECK(Printable("a\x1b[2J\r") == "a?[2J?");
  CHECK(Shortened("算子", 4) == "算...");
  CHECK(Width("\x1b[1m算子\x1b[0m a") == 6);
}

TEST_CASE("The page needs no network, and text cannot leave its data") {
  const std::string page = ReadFile(Output("--html", "race"));
  CHECK_THAT(page, !Contains("http:") && !Contains("https:") && !Contains("<b>") && !Contains("innerHTML"));
  const std::string opening = R"(id="run">)";
  const size_t begin = page.find(opening) + opening.size();
  const json data = json::parse(page.substr(begin, page.find("</script>", begin) - begin));
  CHECK(data["launches"].at(0)["regions"].at(0)["name"] == kHostileName);
}

TEST_CASE("A browser draws every part of the page") {
  if (RunProgram({"sh", "-c", "command -v chromium"}).status != 0) {
    WARN("chromium is not installed, so the page's scripts were not run");
    return;
  }
  const std::string page = WriteScratchFile("page.html", ReadFile(Output("--html", "race")) + kUseEveryControl);
  const RunResult browser = Browse(page);
  const std::string shown = browser.out.substr(0, browser.out.find("</main>"));
  CHECK_THAT(browser.err, !Contains("CONSOLE"));
  CHECK(browser.out.find("<title>pointed at Muls on AIV") != std::string::npos);
  for (const std::string title : {"Findings", "Timeline", "Stalls", "Critical path", "UB map", "Source"}) {
    CHECK(shown.find("<h2>" + title + "</h2>") != std::string::npos);
  }
  CHECK(shown.find("Tile &lt;b&gt;\"&amp;&lt;/script&gt;") != std::string::npos);
}

TEST_CASE("Comparing reports shows changes and gates on them") {
  const std::string clean = Output("--report", "clean");
  const std::string racy = Output("--report", "race");
  const auto gate = [](const std::string& a, const std::string& b, const char* threshold) {
    return RunAscsim({"compare", a, b, "--threshold", threshold});
  };
  CHECK(gate(clean, clean, "0").status == 0);
  CHECK(RunAscsim({"compare", clean, racy}).status == 0);

  const RunResult gained = gate(clean, racy, "5");
  CHECK(gained.status == 1);
  CHECK_THAT(Squeezed(gained.out), Contains("gained error[race-raw]") && Contains("flag sets 36 24 -33.3%"));
  const RunResult slower = gate(racy, clean, "5%");
  CHECK(slower.status == 1);
  CHECK_THAT(slower.out, Contains("lost error[race-raw]") && Contains("regression: B takes"));
  CHECK(gate(racy, clean, "10000").status == 0);

  json moved = json::parse(ReadFile(racy));
  for (json& finding : moved["findings"]) finding["locations"][0]["line"] = 1;
  CHECK(gate(racy, WriteScratchFile("moved.json", "\xEF\xBB\xBF" + moved.dump(2)), "0").status == 0);
}

TEST_CASE("A report that cannot be read is refused with its name and the cause") {
  using Case = std::pair<std::string, std::string>;
  const auto [text, cause] = GENERATE(values<Case>({
      {"", "line 1"},
      {"[1]", "not a report"},
      {R"({"schema":2,"launches":[]})", "schema is 2"},
      {R"({"schema":1,"launches":[{"kernel":"k"}]})", "\"blocks\" is missing"},
      {R"({"schema":1,"launches":[{"kernel":"k","blocks":-1}]})", "not a whole number"},
      {R"({"schema":1,"launches":[3]})", "not a list of objects"},
      {std::string(100'000, '['), "nested too deeply"},
  }));
  const std::string file = WriteScratchFile("bad.json", text);
  const RunResult result = RunAscsim({"compare", file, file});
  CHECK(result.status == 2);
  CHECK_THAT(result.err, Contains("bad.json") && Contains(cause));
}

}  // namespace
}  // namespace ascsim::test
