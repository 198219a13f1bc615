#include <catch2/catch.hpp>

#include "tests/support/run.h"

namespace ascsim::test {
namespace {

using Catch::Matchers::Contains;

std::string Program(const std::string& name) { return SourcePath("tests/isa/reg/" + name + ".asc"); }

RunResult RunHazard(const std::string& name, bool fixed = false) {
  std::vector<std::string> arguments = {Program("hazards"), "--chip", "950", "--", name};
  if (fixed) arguments.emplace_back("fixed");
  return Run(arguments);
}

int Line(const std::string& marker) { return LineOf(Program("hazards"), "// " + marker); }

TEST_CASE("register instructions agree with plain C++") {
  const std::string name = GENERATE("arithmetic", "movement");
  const std::string schedule = GENERATE("eager", "lazy");
  const RunResult run = Run({Program(name), "--chip", "950", "--schedule", schedule});
  INFO(run.out << run.err);
  CHECK(run.IsClean());
  CHECK_THAT(run.out, Contains(" checked, 0 wrong"));
}

TEST_CASE("a race names both lines and the sync that mends it") {
  const auto [name, kind, fix] = GENERATE(table<std::string, std::string, std::string>({
      {"raw", "race-raw", "<MemType::VEC_STORE, MemType::VEC_LOAD>"},
      {"war", "race-war", "<MemType::VEC_LOAD, MemType::VEC_STORE>"},
      {"waw", "race-waw", "<MemType::VEC_STORE, MemType::VEC_STORE>"},
      {"iterations", "race-raw", "<MemType::VEC_STORE, MemType::VEC_LOAD>"},
      {"gathered", "race-raw", "<MemType::VEC_STORE, MemType::VEC_LOAD>"},
      {"scalar", "race-raw", "<MemType::VEC_STORE, MemType::SCALAR_LOAD>"},
      {"unflagged", "race-raw", "MTE2_V"},
  }));
  const RunResult run = RunHazard(name);
  INFO(name << run.err);
  REQUIRE(run.findings.size() == 1);
  const ReportedFinding& finding = run.findings.front();
  CHECK(finding.kind == kind);
  CHECK_THAT(finding.fix, Contains(fix));
  CHECK_THAT(finding.lines, Catch::Matchers::Contains(std::vector{Line(name + " second"), Line(name + " first")}));
  CHECK(RunHazard(name, true).IsClean());
}

TEST_CASE("misuse inside a vector function is found at its line") {
  const auto [name, kind] = GENERATE(table<std::string, std::string>({
      {"barrier", "bad-parameter"},
      {"unflushed", "bad-parameter"},
      {"unprimed", "bad-parameter"},
      {"misaligned", "misaligned"},
      {"overrun", "out-of-bounds"},
      {"unwritten", "uninitialized"},
      {"endless", "runaway"},
  }));
  const RunResult run = RunHazard(name);
  INFO(name << run.err);
  REQUIRE(run.findings.size() == 1);
  CHECK(run.findings.front().kind == kind);
  CHECK(run.findings.front().lines.front() == Line(name + " here"));
  CHECK(RunHazard(name, true).IsClean());
}

TEST_CASE("--drop-sync drops a barrier inside a vector function") {
  const std::string barrier = "hazards.asc:" + std::to_string(Line("raw first") + 1);
  CHECK(Run({Program("hazards"), "--chip", "950", "--drop-sync", barrier, "--", "raw", "fixed"}).Find("race-raw") !=
        nullptr);
}

TEST_CASE("unused lanes and chains of dependences are no race") {
  const RunResult run = RunHazard("ordered");
  INFO(run.err);
  CHECK(run.IsClean());
}

TEST_CASE("a dump shows what the function has done so far") {
  const RunResult run = RunHazard("dump");
  CHECK(run.IsClean());
  CHECK_THAT(run.out, Contains("[2.000000, 2.000000]") && Contains("[5.000000, 6.000000, 7.000000]"));
}

}  // namespace
}  // namespace ascsim::test
