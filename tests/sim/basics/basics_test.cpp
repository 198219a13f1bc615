#include <catch2/catch.hpp>

#include "tests/support/run.h"

namespace ascsim::test {
namespace {

std::string Program(const std::string& name) { return SourcePath("tests/sim/basics/" + name + ".asc"); }

RunResult RunOn(const std::string& chip, const std::string& name, const std::vector<std::string>& more = {}) {
  std::vector<std::string> arguments = {Program(name), "--chip", chip};
  arguments.insert(arguments.end(), more.begin(), more.end());
  return Run(arguments);
}

void CheckAllEqual(const RunResult& run) {
  INFO(run.out << run.err);
  CHECK(run.IsClean());
  CHECK(run.out == "all equal\n");
}

}  // namespace

TEST_CASE("Copies move the elements that plain loops do") { CheckAllEqual(RunOn(GENERATE("910b", "950"), "copies")); }

TEST_CASE("Queues order a pipeline under any schedule") {
  const std::string chip = GENERATE("910b", "950", "310p");
  const std::string schedule = GENERATE("eager", "lazy", "random:1");
  INFO(chip << " " << schedule);
  CheckAllEqual(RunOn(chip, "queues", {"--schedule", schedule}));
}

TEST_CASE("Bulk work gives the same bytes on any number of host threads") {
  const std::string threads = GENERATE("1", "2", "5");
  const std::string schedule = GENERATE("eager", "lazy");
  INFO(threads << " " << schedule);
  CheckAllEqual(RunOn("910b", "bulk", {"--threads", threads, "--schedule", schedule}));
}

TEST_CASE("A misused queue or copy is one finding at its line") {
  struct Fault {
    const char* kind;
    const char* message;
  };
  const std::vector<Fault> faults = {
      {"queue-misuse", "never returns"},
      {"queue-misuse", "empty"},
      {"queue-misuse", "full"},
      {"queue-misuse", "already been freed"},
      {"queue-misuse", "still in the queue"},
      {"queue-misuse", "does not belong"},
      {"queue-misuse", "has no memory"},
      {"capacity", "3 x 64 + "},
      {"out-of-bounds", "68 B"},
      {"truncated-copy", "only 32 B"},
      {"bad-parameter", "70000 does not fit this 16-bit parameter, and becomes 4464"},
      {"misaligned", "dst"},
      {"bad-parameter", "blockCount is 4096"},
      {"bad-parameter", "not a whole number"},
      {"capacity", "the tensors in UB need"},
      {"crash", "it is 70000"},
  };
  const std::string chip = GENERATE("910b", "950");
  for (size_t fault = 0; fault < faults.size(); ++fault) {
    const RunResult run = RunOn(chip, "queues", {"--", std::to_string(fault)});
    INFO(chip << " fault " << fault << "\n" << run.err);
    REQUIRE(run.findings.size() == 1);
    CHECK(run.findings[0].kind == faults[fault].kind);
    CHECK_THAT(run.findings[0].message, Catch::Contains(faults[fault].message));
    CHECK(run.findings[0].lines.at(0) == LineOf(Program("queues"), "case " + std::to_string(fault) + ":"));
  }
}

TEST_CASE("Using the reserved end of the 950's UB is a warning") {
  const RunResult run = RunOn("950", "queues", {"--", "16"});
  REQUIRE(run.findings.size() == 1);
  CHECK(run.findings[0].severity == "warning");
  CHECK_THAT(run.findings[0].message, Catch::Contains("reserved"));
}

TEST_CASE("The 310P refuses DataCopyPad") {
  const RunResult run = RunOn("310p", "queues", {"--", "13"});
  CHECK(run.status == 2);
  CHECK_THAT(run.err, Catch::Contains("no DataCopyPad"));
}

TEST_CASE("Each sync between cores orders them") {
  const std::string chip = GENERATE("910b", "950");
  CheckAllEqual(RunOn(chip, "cores"));
  CheckAllEqual(RunOn(chip, "cores", {"--schedule", "lazy"}));
  const RunResult unordered = RunOn(chip, "cores", {"--", "unordered"});
  CHECK((unordered.Find("race-raw") || unordered.Find("race-war")));
  CHECK(RunOn(chip, "cores", {"--", "crowded"}).Find("deadlock"));
}

TEST_CASE("The harmless habits of template libraries are faults only once they matter") {
  CheckAllEqual(RunOn("950", "libraries"));
  for (const auto& [fault, kind] :
       {std::pair{"table", "out-of-bounds"}, {"division", "crash"}, {"unsaid", "bad-parameter"}}) {
    const RunResult run = RunOn("950", "libraries", {"--", fault});
    INFO(run.err);
    REQUIRE(run.findings.size() == 1);
    CHECK(run.findings[0].kind == kind);
    CHECK(run.findings[0].lines.at(0) == LineOf(Program("libraries"), std::string("// ") + fault));
  }
}

TEST_CASE("Kernels print, and host calls fail as on a device") {
  const RunResult run = RunOn("950", "utilities", {"--", ScratchFolder() / "tensor.bin"});
  INFO(run.err);
  CHECK(run.IsClean());
  CHECK(run.out == R"(blocks 3, -3, 1.50, text
bits 56 8 64 6
hundreds of cycles 5
DumpTensor: desc=7, addr=0x0, data_type=int4, position=UB, dump_size=4
[1, -2, 3, 4]
DumpTensor: desc=8, addr=0x20, data_type=float16, position=UB, dump_size=3
shape is [2, 2], dumpSize is 3, data is not enough.
[[0.500000,1.500000],
[2.500000,-]]
list of 2, 15 elements, 1
0000: 1 2 3 4 5 6 7 8
0008: 9 10
)");
  CHECK_THAT(run.report, Catch::Contains("TRACE_STOP(0x1)"));
  CHECK_THAT(run.err, Catch::Contains("call aclrtSetDevice first"));
}

}  // namespace ascsim::test
