// Every faulty kernel of the gallery gets its finding at its line, and every corrected twin is clean.
#include <catch2/catch.hpp>

#include "tests/support/run.h"

namespace ascsim::test {
namespace {

struct Expected {
  std::string name;
  std::string kind;
  std::string source;
  std::string line;  // Text on one of the lines that the finding points at.
  std::string says;  // Text in its message or fix.
  std::string severity = "error";
};

const std::vector<Expected> kGallery = {
    {"r1", "race-raw", "ordering.asc", "Cast(wide", "add PipeBarrier<PIPE_V>();"},
    {"r2", "race-raw", "ordering.asc", "DataCopy(Global(out), ub", "MTE2_MTE3"},
    {"r3", "race-raw", "ordering.asc", "scalars.SetValue", "HardEvent::S_V"},
    {"r4", "race-raw", "ordering.asc", "DataCopy(ub, gm", "MTE3_MTE2"},
    {"r5", "flag-double-set", "cube.asc", "SetFlag<HardEvent::FIX_M>", "WaitFlag<HardEvent::FIX_M>"},
    {"r5", "race-war", "cube.asc", "Fixpipe(", "FIX_M"},
    {"r6", "bad-parameter", "ordering.asc", "pipe_barrier(", "has no FIX pipe"},
    {"r7", "flag-overflow", "cube.asc", "CrossCoreSetFlag<2, PIPE_MTE3>", "more than 15"},
    {"r8", "flag-leak", "", "", "6 sets and waited 4 times"},
    {"r9", "deadlock", "", "", "AIV 1 finished without setting it"},
    {"r10", "out-of-bounds", "memory.asc", "DataCopy(scores", "16384 B past"},
    {"r11", "misaligned", "memory.asc", "arena(TPosition", "multiple of 32"},
    {"r12", "uninitialized", "memory.asc", "DataCopyPad(slot", "16 B", "warning"},
    {"r12", "race-waw", "memory.asc", "DataCopyPad(slot", "the same bytes", "warning"},
    {"r13", "truncated-copy", "memory.asc", "DataCopy(Global(out), row, kRank", "DataCopyPad", "warning"},
    {"r14", "bad-parameter", "cube.asc", "bursts.srcStride", "69999"},
    {"r15", "cache-coherence", "memory.asc", "result.SetValue", "64 B cache line"},
    {"r16", "out-of-bounds", "memory.asc", "SetMaskCount", "counter mode"},
    {"r16", "state-leak", "memory.asc", "SetMaskCount", "SetMaskNorm", "warning"},
    {"reused-input", "race-war", "ordering.asc", "Muls(results", "V_MTE2"},
    {"never-freed", "queue-misuse", "ordering.asc", "queue.AllocTensor", "FreeTensor"},
    {"endless", "runaway", "ordering.asc", "left != 0", "--max-cycles"},
    {"zero-divisor", "crash", "ordering.asc", "kCount / tileLength", "by zero"},
    {"packed-rows", "out-of-bounds", "memory.asc", "DataCopyPad(rows", "past its tensor"},
    {"brcb-overrun", "out-of-bounds", "memory.asc", "Brcb(spread", "192 B past its tensor"},
    {"stale-line", "cache-coherence", "memory.asc", "state.SetValue(16", "old copy"},
    {"unflushed-store", "cache-coherence", "memory.asc", "state.SetValue(0", "still be in its cache"},
    {"atomic-left-on", "state-leak", "memory.asc", "SetAtomicAdd<float>", "DisableDmaAtomic", "warning"},
    {"padding-in-sum", "uninitialized", "memory.asc", "Exp(row", "scalar unit"},
    {"f1", "deadlock", "fusion.asc", "CrossCoreWaitFlag<2, PIPE_FIX>(kFree + buffer", "finished without setting it"},
    {"f2", "race-raw", "fusion.asc", "Add(output", "CrossCoreWaitFlag<2, PIPE_V>"},
    {"f3", "deadlock", "fusion.asc", "CrossCoreWaitFlag<2, PIPE_V>", "cross-core flag"},
    {"f4", "capacity", "fusion.asc", "InitBuffer(output_", "UB"},
    {"f5", "uninitialized", "fusion.asc", "Add(output", "reach GM", "warning"},
    {"f6", "deadlock", "fusion.asc", "CrossCoreWaitFlag<2, PIPE_FIX>", "starts no AIV"},
    {"f7", "race-waw", "fusion.asc", "DataCopyPad(", "GetSubBlockIdx"},
    {"f8", "uninitialized", "fusion.asc", "Add(output", "reach GM", "warning"},
    {"f9", "uninitialized", "fusion.asc", "Add(output", "reach GM", "warning"},
    {"f10", "out-of-bounds", "fusion.asc", "InitBuffer(results_", "past its tensor"},
    {"f11", "out-of-bounds", "fusion.asc", "DataCopyPad(", "past its tensor"},
    {"f12", "race-war", "fusion.asc", "Duplicate(output", "MTE3_V"},
    {"f13", "deadlock", "fusion.asc", "CrossCoreWaitFlag<2, PIPE_FIX>", "prime"},
    {"f14", "race-war", "fusion.asc", "Add(output", "FIX of AIC 0"},
    {"f15", "deadlock", "fusion.asc", "CrossCoreWaitFlag<2, PIPE_V>", "wait 11, after 10 sets"},
    {"f16", "race-war", "fusion.asc", "DataCopyPad(", "FIX of AIC 0"},
};

RunResult RunCase(const std::string& name, bool fixed, const std::string& schedule = "eager") {
  std::vector<std::string> arguments = {"gallery/" + name, "--schedule", schedule, "--max-cycles", "10000000"};
  if (fixed) arguments.insert(arguments.end(), {"--", "--fixed"});
  return Run(arguments);
}

bool Matches(const ReportedFinding& finding, const Expected& expected) {
  const bool pointsThere =
      expected.source.empty() ||
      std::ranges::count(finding.lines, LineOf(SourcePath("kernels/gallery/" + expected.source), expected.line)) > 0;
  return finding.kind == expected.kind && finding.severity == expected.severity && pointsThere &&
         (finding.message + finding.fix).find(expected.says) != std::string::npos;
}

}  // namespace

TEST_CASE("Each fault of the gallery is found and explained") {
  for (const Expected& expected : kGallery) {
    const RunResult result = RunCase(expected.name, false);
    CAPTURE(expected.name, expected.kind, result.err);
    CHECK(std::ranges::any_of(result.findings,
                              [&](const ReportedFinding& finding) { return Matches(finding, expected); }));
    if (expected.severity == "error") CHECK(result.status == 1);
  }
}

TEST_CASE("Each corrected twin is clean, and writes the same bytes under every schedule") {
  for (const Expected& expected : kGallery) {
    const RunResult eager = RunCase(expected.name, true);
    CAPTURE(expected.name, eager.err);
    CHECK(eager.IsClean());
    for (const char* schedule : {"lazy", "random:1"}) {
      const RunResult other = RunCase(expected.name, true, schedule);
      CHECK(other.IsClean());
      CHECK(other.out == eager.out);
    }
  }
}

TEST_CASE("The lazy and random schedules turn a race into wrong output") {
  for (const char* name : {"r2", "r4", "reused-input", "f2", "f12", "f14"}) {
    CAPTURE(name);
    const std::string right = RunCase(name, true).out;
    CHECK(RunCase(name, false, "lazy").out != right);
    bool wentWrong = false;
    for (int seed = 1; seed <= 16 && !wentWrong; ++seed) {
      wentWrong = RunCase(name, false, "random:" + std::to_string(seed)).out != right;
    }
    CHECK(wentWrong);
  }
}

}  // namespace ascsim::test
