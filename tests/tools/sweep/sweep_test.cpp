#include <catch2/catch.hpp>
#include <nlohmann/json.hpp>

#include "tests/support/browser.h"
#include "tests/support/run.h"

namespace ascsim::test {
namespace {

using Catch::Contains;
using nlohmann::json;
using Words = std::vector<std::string>;

constexpr const char* kAscsim = ASCSIM_BINARY_DIR "/bin/ascsim";

std::string Program() { return SourcePath("tests/tools/sweep/program.asc"); }
std::string InScratch(const std::string& name) { return ScratchFolder() / name; }

Words SweepCommand(const std::string& folder, const Words& words, Words before = {}) {
  before.insert(before.end(), {kAscsim, "sweep", "--out", InScratch(folder)});
  before.insert(before.end(), words.begin(), words.end());
  return before;
}

RunResult Sweep(const std::string& folder, const Words& words) { return RunProgram(SweepCommand(folder, words)); }
std::string SweepFile(const std::string& folder, const std::string& extension) {
  return ReadFile(InScratch(folder + "/sweep." + extension));
}

Words Column(const std::string& folder, const char* key) {
  const json sweep = json::parse(SweepFile(folder, "json"));
  Words column;
  for (const json& point : sweep.at("points"))
    column.push_back(point.at(key).is_string() ? point[key].get<std::string>() : point[key].dump());
  return column;
}

TEST_CASE("A sweep finds exactly the shapes that race, and ranks the rest") {
  const RunResult result = Sweep("race", {"tail-race", "--arg", "count=56..8x2"});
  CHECK_THAT(result.err, Contains("rising range"));

  const RunResult swept =
      Sweep("race", {"tail-race", "--arg", "count=56,24..48+8", "--arg", "tile=16..32x2", "--switch", "fixed"});
  CHECK(swept.status == 1);
  CHECK_THAT(swept.out, Contains("Smallest that fails: count=40 tile=16 fixed=off") &&
                            Contains("ascsim run tail-race -- --count 40 --tile 16\n"));
  const json sweep = json::parse(SweepFile("race", "json"));
  REQUIRE(sweep["points"].size() == 20);
  for (const json& point : sweep["points"]) {
    const int count = std::stoi(point["values"]["count"].get<std::string>());
    const int tile = std::stoi(point["values"]["tile"].get<std::string>());
    const bool races = count > 2 * tile && count % tile != 0 && point["values"]["fixed"] == "off";
    CHECK(point["outcome"] == (races ? "error" : "clean"));
    CHECK(point["gm_bytes_read"] == 4 * count);
  }
  std::vector<double> times;
  for (const size_t index : sweep["ranking"]) times.push_back(sweep["points"][index]["time_us"]);
  CHECK(times.size() == 18);
  CHECK(std::ranges::is_sorted(times));
}

TEST_CASE("Points that crash or hang are recorded, and the rest go on") {
  const Words modes = {Program(), "--arg", "mode=aborts,deadlocks,miscounts,refuses,works", "--", "{mode}"};
  CHECK(Sweep("modes", modes).status == 1);
  CHECK(Column("modes", "outcome") == Words{"crashed", "hung", "wrong", "refused", "clean"});

  CHECK_THAT(Sweep("slow", {Program(), "--timeout", "1", "--arg", "mode=sleeps", "--", "{mode}"}).out,
             Contains("no result after 1 s"));
  CHECK(RunProgram(SweepCommand("slow", {Program(), "--arg", "mode=sleeps", "--", "{mode}"}, {"env", "STAY_AWAKE=1"}))
            .status == 0);
}

TEST_CASE("A full disk ends a sweep with status 2, and is not taken for a point's outcome") {
  const auto script = WriteScratchFile("full.sh", "#!/bin/sh\nLC_ALL=C /bin/echo text > /dev/full\n");
  std::filesystem::permissions(script, std::filesystem::perms::owner_all);
  CHECK_THAT(Sweep("full", {script, "--switch", "x"}).err, Contains("a disk is full"));
  CHECK(SweepFile("full", "journal").empty());

  const Words toFullDisk = {"sh", "-c", R"("$@" > /dev/full)", "sh"};
  CHECK(RunProgram(SweepCommand("lost", {Program(), "--arg", "mode=works", "--", "{mode}"}, toFullDisk)).status == 2);
}

TEST_CASE("Macros and chip values reach the run") {
  CHECK(Sweep("macros", {Program(), "--macro", "COUNT=0,8192", "--", "works"}).status == 0);
  CHECK(Column("macros", "outcome") == Words{"refused", "clean"});
  CHECK_THAT(Column("macros", "detail")[0], Contains("COUNT must be positive"));

  Sweep("chips", {Program(), "--chip-value", "buffers.UB=8192,65536", "--chip-value", "/costs/vector/per_unit=1,3",
                  "--", "works"});
  CHECK(Column("chips", "outcome") == Words{"error", "error", "clean", "clean"});
  const Words cycles = Column("chips", "cycles");
  CHECK(std::stoi(cycles[3]) - std::stoi(cycles[2]) == 2 * 4096 / 64);

  const RunResult misspelt = Sweep("chips", {Program(), "--chip-value", "buffers.UV=1024"});
  CHECK(misspelt.status == 2);
  CHECK_THAT(misspelt.err, Contains("buffers.UV"));
}

TEST_CASE("A manifest's fields are changed in a copy, which is removed") {
  namespace fs = std::filesystem;
  const std::string folder = InScratch("my operator");
  fs::copy(SourcePath("kernels/example-operator"), folder, fs::copy_options::recursive);
  const auto files = [&] { return std::distance(fs::directory_iterator(folder), {}); };
  const auto before = files();

  // Only a scale of 2 gives what the manifest expects, wherever the rows are cut.
  const Words fields = {folder + "/op.json", "--field", "tiling.fields.scale=2,3", "--field",
                        "tiling.fields.firstRow.1=1,2"};
  CHECK(Sweep("fields", fields).status == 1);
  CHECK(Column("fields", "outcome") == Words{"clean", "clean", "wrong", "wrong"});
  CHECK_THAT(Column("fields", "detail")[2], Contains("y: MISMATCH"));
  CHECK_THAT(Sweep("fields", fields).err, Contains("Resuming with 4 results"));
  CHECK_THAT(Sweep("fields", {fields[0], "--field", "blokcs=1"}).err, Contains("op.json") && Contains("blokcs"));
  CHECK_THAT(Sweep("fields", {fields[0], "--field", "inputs.9.shape=[1]"}).err, Contains("has no item 9"));
  CHECK(files() == before);
}

TEST_CASE("A sweep that was killed resumes, and runs no finished point again") {
  const std::string diary = InScratch("diary");
  const Words words = {Program(), "-j", "1", "--arg", "mode=a,b,sleeps,c", "--", "{mode}", diary};
  const char* killer = R"("$@" & while kill -0 $! && ! grep -qs sleeps "$0"; do sleep 0.05; done; kill -KILL $!; wait)";
  RunProgram(SweepCommand("resume", words, {"sh", "-c", killer, diary}));
  WriteScratchFile("resume/sweep.journal", ReadFile(InScratch("resume/sweep.journal")) + R"({"outcome":"cle)");

  for (int time = 0; time < 2; ++time) {
    CHECK(RunProgram(SweepCommand("resume", words, {"env", "STAY_AWAKE=1"})).status == 0);
    CHECK(ReadFile(diary) == "a\nb\nsleeps\nsleeps\nc\n");
  }
  CHECK(Column("resume", "outcome") == Words(4, "clean"));
}

TEST_CASE("Results from before an edit are not reused") {
  const std::string script = InScratch("script");
  for (const char* status : {"3", "4"}) {
    WriteScratchFile("script", std::string("#!/bin/sh\nexit ") + status);
    std::filesystem::permissions(script, std::filesystem::perms::owner_all);
    CHECK_THAT(Sweep("edited", {script, "--arg", "n=1"}).out, Contains(std::string("exited with ") + status));
  }
}

TEST_CASE("Shards of a seeded sample merge into what one sweep gives") {
  const Words sample = {"tail-race", "--arg", "count=8..8000+8", "--arg", "tile=64..1024x2",
                        "--sample",  "7",     "--seed",          "5"};
  const auto with = [&](Words words) {
    words.insert(words.begin(), sample.begin(), sample.end());
    return words;
  };
  const int status = Sweep("whole", sample).status;
  CHECK(Column("whole", "values").size() == 7);

  CHECK(Sweep("shards", with({"--shard", "1/3"})).status == 0);
  CHECK_THAT(Sweep("shards", with({"--merge"})).err, Contains("no result for 4 points"));
  const Words parallel = {"env", "PARALLEL_HOME=" + ScratchFolder().string(), "parallel", "--quote"};
  CHECK(RunProgram(SweepCommand("shards", with({"--shard", "{}/3", ":::", "2", "3"}), parallel)).status == 0);
  CHECK(Sweep("shards", with({"--merge"})).status == status);
  CHECK(SweepFile("shards", "csv") == SweepFile("whole", "csv"));
}

TEST_CASE("Values stay text in the table, the command and the page") {
  const RunResult result = Sweep("text", {Program(), "--arg", R"(mode==1+1,</script><b>'中\,文,miscounts)",
                                          "--schedules", "eager,lazy", "--", "{mode}"});
  CHECK_THAT(SweepFile("text", "csv"), Contains("\n\"'=1+1\",\"eager\",clean"));
  CHECK(Column("text", "command")[2].ends_with(R"(-- '</script><b>'\''中,文')"));
  CHECK_THAT(SweepFile("text", "html"), !Contains("<b>"));

  const RunResult browser = Browse(InScratch("text/sweep.html"));
  CHECK_THAT(browser.err, !Contains("CONSOLE"));
  CHECK_THAT(browser.out.substr(0, browser.out.find("</main>")),
             Contains("<circle") && Contains("<h2>Two axes</h2>") && Contains("&lt;/script&gt;&lt;b&gt;'中,文"));
}

TEST_CASE("A wrong request is refused before anything runs") {
  const auto refusal = [](const Words& words) {
    const RunResult result = Sweep("wrong", words);
    CHECK(result.status == 2);
    return result.err;
  };
  CHECK_THAT(refusal({"tail-race"}), Contains("nothing is varied"));
  CHECK_THAT(refusal({"tail-race", "--arg", "a=1..1000", "--arg", "b=1..1000"}), Contains("--sample"));
  CHECK_THAT(refusal({"tail-race", "--arg", "a=1..99999999999"}), Contains("more than 100000 values"));
  CHECK_THAT(refusal({"tail-race", "--arg", "a=1", "--arg", "a=2"}), Contains("varied twice"));
  CHECK_THAT(refusal({"tail-race", "--arg", "a=1", "--shard", "0/2"}), Contains("from 1 to N"));
  CHECK_THAT(refusal({"tail-race", "--field", "a=1"}), Contains("needs a .json manifest"));
  CHECK_THAT(refusal({"no-such-kernel", "--arg", "a=1"}), Contains("no-such-kernel"));
}

}  // namespace
}  // namespace ascsim::test
