// Exit statuses, and what becomes of the outputs however a run ends.
#include <catch2/catch.hpp>
#include <csignal>

#include "tests/support/run.h"

namespace ascsim::test {
namespace {

namespace fs = std::filesystem;
using Catch::Contains;

const std::string kProgram = SourcePath("tests/tools/cli/program.asc");
const std::string kAscsim = ASCSIM_BINARY_DIR "/bin/ascsim";

std::string At(const std::string& marker) { return "program.asc:" + std::to_string(LineOf(kProgram, marker)); }

size_t FilesIn(const fs::path& folder) { return std::distance(fs::directory_iterator(folder), {}); }

TEST_CASE("A clean run exits with 0, and keeps the program's output apart") {
  const RunResult result = Run({kProgram});
  CHECK(result.IsClean());
  CHECK(result.out == "launched\n");
  CHECK_THAT(result.err, Contains("scale_tiles on 910b") && Contains("ascsim: clean") && !Contains("\x1b"));
}

TEST_CASE("A finding is explained with its source, callers and fix") {
  const RunResult result = Run({kProgram, "--", "race"});
  CHECK(result.status == 1);
  CHECK_THAT(result.err, Contains("error[race-") && Contains(At("the copy in")) && Contains("| Muls(tile, tile") &&
                             Contains("called from scale_tiles") && Contains("fix: "));
}

TEST_CASE("Findings and launches reach the report however the host code ends") {
  const std::string mode = GENERATE("race-then-_exit", "race-then-kill", "deadlock", "abort", "exit");
  CAPTURE(mode);
  const RunResult result = Run({kProgram, "--", mode});
  CHECK(result.status == 1);
  CHECK_THAT(result.report, Contains(R"({"kernel":"scale_tiles")"));
  CHECK((result.Find("race-raw") != nullptr) == mode.starts_with("race"));
  CHECK((result.Find("crash") != nullptr) == (mode == "abort" || mode == "race-then-kill"));
  CHECK((result.Find("deadlock") != nullptr) == (mode == "deadlock"));
  CHECK_THAT(result.report, Contains(mode == "exit" ? R"("program_status":7)" : R"("program_status":0)"));
}

TEST_CASE("A program that launches nothing still gets every output") {
  const fs::path folder = WriteScratchFile("nothing/old", "").parent_path();
  const RunResult result =
      Run({kProgram, "--html", folder / "a.html", "--trace", folder / "a.pftrace", "--", "nothing"});
  CHECK(result.IsClean());
  CHECK_THAT(result.err, Contains("no kernel was launched"));
  CHECK_THAT(result.report, Contains(R"("chip":"910b")"));
  CHECK(FilesIn(folder) == 3);
}

TEST_CASE("Many launches give one short summary, with their findings folded") {
  const RunResult once = Run({kProgram, "--", "race"});
  const RunResult often = Run({kProgram, "--", "race", "120"});
  CHECK_THAT(often.err, Contains("the sum of 120 launches"));
  CHECK(often.err.size() < 2 * once.err.size());
  CHECK(often.Find("race-raw")->count == 120 * once.Find("race-raw")->count);
}

TEST_CASE("Ten thousand launches need no more memory than a few hundred, in the command or the program") {
  const auto peak = [](const char* launches) {
    // ASan would hold on to freed memory.
    const RunResult result = RunProgram({"env", "ASAN_OPTIONS=quarantine_size_mb=0", ASCSIM_BINARY_DIR "/bin/ascsim",
                                         "run", kProgram, "--profile", "/dev/null", "--", "clean", launches});
    REQUIRE(result.status == 0);
    return result.peakKibibytes;
  };
  peak("1");  // This one may include the compiler.
  CHECK(peak("10000") < peak("300") + 2048);
}

TEST_CASE("A run that does not finish leaves an older output as it was") {
  const fs::path report = WriteScratchFile("kept/report.json", "older");
  SECTION("Ctrl-C") {
    std::signal(SIGINT, SIG_DFL);  // A shell ignores it for background jobs.

    CHECK(RunAscsim({"run", kProgram, "--report", report, "--", "interrupt"}).status == 128 + SIGINT);
  }
  SECTION("a full disk") {
    const RunResult result =
        RunAscsim({"run", kProgram, "--report", report, GENERATE("--html", "--trace"), "/dev/full"});
    CHECK(result.status == 2);
    CHECK_THAT(result.err, Contains("No space left on device"));
  }
  SECTION("no room for the program's results, in a script that hides its status") {
    const fs::path script = WriteScratchFile("cramped.sh", "#!/bin/sh\nulimit -f 0; \"$1\"; true\n");
    fs::permissions(script, fs::perms::owner_all);
    const std::string program = ScratchFolder() / "cramped";
    REQUIRE(RunAscsim({"cc", kProgram, "-o", program}).status == 0);
    const RunResult result = RunAscsim({"run", script, "--report", report, "--", program});
    CHECK(result.status == 2);
    CHECK_THAT(result.err, Contains("is the disk full?"));
  }
  SECTION("a dropped sync that is not one") {
    const RunResult result = RunAscsim({"run", kProgram, "--report", report, "--drop-sync", At("the multiply")});
    CHECK(result.status == 2);
    CHECK_THAT(result.err, Contains("matched no flag or barrier"));
  }
  CHECK(ReadFile(report) == "older");
  CHECK(FilesIn(report.parent_path()) == 1);
}

TEST_CASE("Bad usage is refused before the run, with its cause") {
  using Case = std::pair<std::vector<std::string>, std::string>;
  const std::string twice = ScratchFolder() / "twice";
  const auto [words, cause] = GENERATE_COPY(values<Case>({
      {{"no-such-kernel"}, "neither a file nor a built-in kernel"},
      {{kProgram, "clean"}, "arguments go after --"},
      {{kProgram, "--chip", "9000"}, "no chip is called"},
      {{kProgram, "--schedule", "random:x"}, "random:SEED"},
      {{kProgram, "--max-cycles", "-1"}, "--max-cycles"},
      {{kProgram, "--drop-sync", "program.asc"}, "FILE:LINE"},
      {{kProgram, "--suppress", "deadlock:program.asc:1"}, "KIND is one of"},
      {{kProgram, "--by", "colour"}, "one of region"},
      {{kProgram, "--trace-window", "9-5"}, "FIRST-LAST"},
      {{kProgram, "--html", ScratchFolder() / "missing/page.html"}, "No such file"},
      {{kProgram, "--html", ScratchFolder()}, "Is a directory"},
      {{kProgram, "--html", twice, "--sarif", twice}, "another output"},
      {{kAscsim, "-DX"}, "already compiled"},
  }));
  const RunResult result = Run(words);
  CHECK(result.status == 2);
  CHECK(result.out.empty());
  CHECK_THAT(result.err, Contains(cause));
}

TEST_CASE("An output cannot take the place of a source") {
  const fs::path source = WriteScratchFile("precious.asc", "int main() {}");
  CHECK(RunAscsim({"run", source, "--report", source}).status == 2);
  CHECK(ReadFile(source) == "int main() {}");
}

TEST_CASE("Dropping the set of a pair leaves its wait hanging") {
  CHECK(Run({kProgram, "--drop-sync", At("the set")}).Find("deadlock") != nullptr);
}

TEST_CASE("Reviewed findings are suppressed by an option") {
  std::vector<std::string> words = {kProgram, "--", "race"};
  for (const char* kind : {"race-raw:", "race-war:", "race-waw:"})
    words.insert(words.begin(), {"--suppress", kind + At("the copy in")});
  const RunResult result = Run(words);
  CHECK(result.IsClean());
  CHECK_THAT(result.err, Contains("findings suppressed"));
}

TEST_CASE("A compiled program runs by itself, under the command, and from a script") {
  // With CRLF, in a folder with a Chinese name, and with one kind of race allowed by a comment.
  std::string text = ReadFile(kProgram);
  text.replace(text.find("the copy in"), 0, "ascsim: allow(race-war) ");
  for (size_t at = text.find('\n'); at != std::string::npos; at = text.find('\n', at + 2)) text.insert(at, 1, '\r');
  const fs::path source = WriteScratchFile("算子 one/program.asc", text);
  const std::string program = source.parent_path() / "program";
  REQUIRE(RunAscsim({"cc", "--npu-arch=dav-3510", source, "-o", program}).status == 0);

  const RunResult clean = RunProgram({program, "fork"});
  CHECK(clean.status == 0);
  CHECK_THAT(clean.err, Contains("scale_tiles on 950"));
  CHECK(clean.err.find("ascsim: clean") == clean.err.rfind("ascsim: clean"));
  CHECK(RunProgram({program, "exit"}).status == 7);
  const RunResult racy = RunProgram({program, "race"});
  CHECK(racy.status == 1);
  CHECK_THAT(racy.err, Contains("[race-raw]") && !Contains("[race-war]") && Contains("算子 one") && !Contains("\r"));

  CHECK_THAT(Run({program, "--", "nothing"}).report, Contains(R"("chip":"950")"));
  CHECK_THAT(Run({program, "--chip", "910b"}).err, Contains("built for architecture 3510"));
  const fs::path script = WriteScratchFile("both.sh", "#!/bin/sh\n\"$1\" race\n\"$1\" clean\n");
  fs::permissions(script, fs::perms::owner_all);
  const RunResult both = Run({script, "--", program});
  CHECK(both.status == 1);
  CHECK_THAT(both.err, Contains("the sum of 2 launches"));
}

TEST_CASE("The built-in kernels and chips are listed") {
  CHECK_THAT(RunAscsim({"list"}).out, Contains("gdr") && Contains("cv-matmul"));
  CHECK_THAT(RunAscsim({"chips"}).out, Contains("Ascend910B1") && Contains("310p"));
}

}  // namespace
}  // namespace ascsim::test
