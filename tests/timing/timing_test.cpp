// Each mechanism of the timing model, alone. Where silicon has been measured, the expected figure is silicon's.
#include <catch2/catch.hpp>
#include <iterator>
#include <sstream>

#include "tests/support/run.h"

namespace ascsim::test {
namespace {

using Words = std::vector<std::string>;

// Of all launches together.
struct Timing {
  double cycles;
  double microseconds;
};

std::string Source() { return SourcePath("tests/timing/microbenchmarks.asc"); }

// `command` is what that program takes. `options` begin with the program.
RunResult Launch(const std::string& command, const std::string& chip, Words options = {Source()}) {
  options.insert(options.end(), {"--chip", chip, "--"});
  std::istringstream words(command);
  options.insert(options.end(), std::istream_iterator<std::string>(words), {});
  return Run(options);
}

Timing Time(const std::string& command, const std::string& chip = "910b", const Words& options = {Source()}) {
  const RunResult run = Launch(command, chip, options);
  INFO(command << "\n" << run.err);
  REQUIRE(run.status == 0);
  const size_t duration = run.report.rfind("\"time_us\":");
  const size_t cycles = run.report.rfind("\"cycles\":", duration);
  const auto number = [&](size_t key) { return std::stod(run.report.substr(run.report.find(':', key) + 1, 32)); };
  return {number(cycles), number(duration)};
}

// One of the vendor profiler's figures, summed over the launches.
double Figure(const std::string& name, const std::string& command, const std::string& chip = "910b",
              const Words& options = {Source()}) {
  const RunResult run = Launch(command, chip, options);
  INFO(command << "\n" << run.err);
  REQUIRE(run.status == 0);
  return std::stod(run.report.substr(run.report.find(':', run.report.rfind('"' + name + '"')) + 1, 32));
}

double ScalarCycles(const std::string& command) { return 1850 * Figure("aiv_scalar_time", command); }

// What one more iteration costs, between the `n`th and the `2n`th.
double CyclesEach(const std::string& command, const std::string& chip = "910b", int n = 64) {
  const auto cycles = [&](int count) { return Time(command + " n=" + std::to_string(count), chip).cycles; };
  return (cycles(2 * n) - cycles(n)) / n;
}

Approx Near(double value, double tolerance = 0.05) { return Approx(value).epsilon(tolerance); }

std::string WithSmallL2() {
  return WriteScratchFile("small.json", R"({"extends": "910b", "memory": {"l2_bytes": 4194304}})");
}

}  // namespace

TEST_CASE("A small copy costs its start-up, and a long one its bytes") {
  CHECK(CyclesEach("Read row=128 step=128", "910b", 400) == Near(20.6));
  CHECK(CyclesEach("Read row=128 step=128", "950", 400) == Near(39.4));
  CHECK(CyclesEach("Read row=65536 pitch=65536 step=65536 drain=1") == Near(1361));
  CHECK(CyclesEach("Read row=16384 pitch=16384 step=16384 drain=1") == Near(690));
  CHECK(CyclesEach("Write step=8192") == Near(8192 / 86.0 + 13));
}

TEST_CASE("Short and unaligned rows take more requests") {
  const std::string tiles = "Read rows=64 row=512 pitch=1024 step=65536";
  const double aligned = CyclesEach(tiles);
  CHECK(CyclesEach(tiles + " rows=256 row=128 pitch=256") > 3 * aligned);
  CHECK(CyclesEach(tiles + " offset=256") == Near(2 * aligned, 0.15));
  CHECK(CyclesEach(tiles + " offset=2") > CyclesEach(tiles + " offset=32"));
  CHECK(CyclesEach(tiles + " offset=128", "950") < 2 * CyclesEach(tiles, "950"));
  CHECK(CyclesEach("Read rows=256 row=32 pitch=256 step=131072", "950") <
        0.6 * CyclesEach("Read rows=256 row=32 pitch=512 step=131072", "950"));
}

TEST_CASE("On the 950 one core reads from HBM at its full rate, and unaligned rows cost HBM a little") {
  CHECK(Figure("aiv_mte2_time", "Read row=65536 pitch=65536 step=65536 n=2", "950") * 1650 == Near(1650, 0.1));
  const std::string tiles = "Read rows=32 row=512 pitch=8192 step=512 coreStep=262144 blocks=64";
  CHECK(CyclesEach(tiles + " offset=2", "950", 4) / CyclesEach(tiles, "950", 4) == Near(1.08, 0.02));
}

TEST_CASE("Conversion to NZ costs time for each row") {
  const double longRows = CyclesEach("ReadToNz rows=32 row=2048 pitch=4096");
  CHECK(CyclesEach("ReadToNz rows=128 row=512 pitch=4096") - longRows == Near((128 - 32) * 1.35));
}

TEST_CASE("Cores share the bandwidth of HBM, and that of L2") {
  const std::string stream = "Read row=32768 pitch=32768 step=32768 coreStep=1048576 blocks=48";
  const auto bytesPerCycle = [](double cyclesEach) { return 48 * 32768 / cyclesEach; };
  CHECK(bytesPerCycle(CyclesEach(stream, "910b", 16)) == Near(1.48e12 / 1850e6));
  CHECK(bytesPerCycle(CyclesEach(stream + " wrap=2", "910b", 16)) == Near(5.2e12 / 1850e6));
  CHECK(CyclesEach(stream + " blocks=4", "910b", 16) == Near(CyclesEach(stream + " blocks=1", "910b", 16), 0.1));
}

TEST_CASE("L2 keeps what fits in it, from one launch to the next") {
  const std::string chip = WithSmallL2();
  const std::string sweep = "Read step=8192 drain=1 ";
  const double cold = Time(sweep + "n=256", chip).cycles;
  CHECK(Time(sweep + "n=256 launches=2", chip).cycles < 1.6 * cold);
  CHECK(Time(sweep + "n=1024 launches=2", chip).cycles == Near(8 * cold, 0.01));
  CHECK(Time(sweep + "n=256 launches=2 rewrite=1", chip).cycles == Near(2 * cold, 0.01));
  CHECK(Time(sweep + "n=256 launches=2 bypass=1", chip).cycles >= 1.99 * cold);
}

TEST_CASE("Writes stay in L2 until they are evicted") {
  const std::string writes = "Write step=8192 coreStep=524288 blocks=48 n=64";
  const double kept = Time(writes).cycles;
  CHECK(Time(writes, WithSmallL2()).cycles > 3 * kept);
  CHECK(Time(writes + " bypass=1").cycles > 3 * kept);
}

TEST_CASE("Cores that fetch the same lines hold each other up") {
  const std::string tiles = "Read rows=128 row=128 pitch=1024 step=131072 n=8 blocks=48 bypass=1";
  CHECK(Time(tiles).cycles > 1.5 * Time(tiles + " coreStep=1048576").cycles);
}

TEST_CASE("A core gets no data before the core that is fetching it") {
  const std::string tiles = "Read row=131072 pitch=131072 step=131072 n=1 ";
  CHECK(Time(tiles + "blocks=2").cycles >= Time(tiles + "blocks=1").cycles + 10);
}

TEST_CASE("A vector instruction pays its latency only where a barrier follows") {
  CHECK(CyclesEach("AddVectors drain=1") == 86);
  CHECK(CyclesEach("AddVectors") == 66 + 20 / 4);
}

TEST_CASE("Operands in one bank or group of UB take turns") {
  CHECK(CyclesEach("AddVectors drain=1 src1=0x4000") == 150);
  CHECK(CyclesEach("AddVectors drain=1 dst=0x4020") == 135);
  CHECK(CyclesEach("AddVectors drain=1 dst=0x4000") == 86);
  CHECK(CyclesEach("AddVectors drain=1 dstStride=16") == 22 + 16 * 8);
  CHECK(CyclesEach("AddVectors drain=1 dstStride=17") == 22 + 16);
  // The 950 has half as many groups, and each serves two accesses in a cycle: three operands need two.
  CHECK(CyclesEach("AddVectors drain=1", "950") == Near(33 + 64 * 2, 0.01));
  CHECK(CyclesEach("AddVectors drain=1 dstStride=24", "950") == Near(33 + 16 * 8, 0.01));
}

TEST_CASE("The cube's rate depends on the type") {
  CHECK(CyclesEach("MultiplyInt8", "910b", 2) == 256 + 2);
  CHECK(CyclesEach("MultiplyHalf", "910b", 2) == 512 + 2);
  CHECK(CyclesEach("MultiplyFloat", "910b", 2) == 2048 + 2);
  CHECK(CyclesEach("MultiplyFloat", "950", 2) == 8192 + 2);
}

TEST_CASE("unitFlag lets Mmad and Fixpipe overlap") {
  CHECK(CyclesEach("MultiplyAndStore step=65536", "910b", 4) == Near(1454));
  CHECK(CyclesEach("MultiplyAndStore step=65536 unitFlag=3", "910b", 4) == Near(817));
}

TEST_CASE("A Fixpipe's time includes its wait for unit flags, but not that for a flag") {
  CHECK(1850 * Figure("aic_fixpipe_time", "SumAndStore n=16") == Near(857));
  CHECK(1850 * Figure("aic_fixpipe_time", "SumAndStore n=16 unitFlag=3") > 15 * 512);
}

TEST_CASE("The scalar unit's own work takes time") {
  CHECK(CyclesEach("FloatChain", "910b", 1000) == Near(6, 0.01));
  CHECK(CyclesEach("DivisionChain", "910b", 1000) > 3 * 6);
  // The loop that was measured also converts from and to half.
  CHECK(CyclesEach("AddInUb") == Near(34, 0.15));
  CHECK(CyclesEach("AddInUb", "950") == Near(30, 0.15));
  CHECK(CyclesEach("PassBuffers") == Near(4 * 28, 0.15));
}

TEST_CASE("A remainder comes with its quotient") {
  CHECK(CyclesEach("DigitChain", "910b", 1000) == Near((24 + 7) * 0.67, 0.1));
}

TEST_CASE("A parameter that changes in a loop is packed each time round") {
  CHECK(ScalarCycles("FillWithCounter n=1000") - ScalarCycles("FillWithLimit n=1000") == Near(1000 * 2 * 0.67));
}

TEST_CASE("A constant tiling spares the scalar unit most of Matmul's work on each block") {
  const auto cycles = [](const std::string& tiling) {
    return 1850 * Figure("aic_scalar_time", tiling, "910b", {SourcePath("tests/timing/matmul_steps.asc")});
  };
  CHECK((cycles("variable") - cycles("constant")) / 64 == Near(123, 0.1));
}

TEST_CASE("A core fetches each piece of code once, from HBM in the first launch and from L2 in later ones") {
  const double warm = ScalarCycles("LongCode preload=3");
  CHECK(ScalarCycles("LongCode") - warm == Near(3 * 430, 0.01));
  CHECK(ScalarCycles("LongCode preload=1") - warm == Near(2 * 430, 0.01));
  CHECK(ScalarCycles("LongCode launches=2") - ScalarCycles("LongCode") - warm == Near(3 * 180, 0.01));
  CHECK(ScalarCycles("LongCode n=4") - ScalarCycles("LongCode n=4 preload=3") == Near(3 * 430, 0.01));
  CHECK(ScalarCycles("LongCode blocks=96") - ScalarCycles("LongCode blocks=96 preload=3") == Near(3 * 430, 0.01));
  CHECK(ScalarCycles("LongCode n=0") == Near(ScalarCycles("LongCode n=0 preload=3"), 0.01));
}

TEST_CASE("Each further line of a kernel's arguments is a miss") {
  CHECK(ScalarCycles("Read256B") - ScalarCycles("Read64B") == Near(3 * 430, 0.01));
}

TEST_CASE("SyncAll passes three flags from core to core") { CHECK(CyclesEach("MeetAll blocks=4") == Near(3 * 300)); }

TEST_CASE("Scalar loads from GM go through a cache of lines") {
  const double hit = CyclesEach("LoadFromGm");
  CHECK(hit < 30);
  CHECK(CyclesEach("LoadFromGm step=64") == Near(hit + 300, 0.01));
  CHECK(CyclesEach("LoadFromGm step=16") == Near(hit + 300 / 4.0, 0.01));
}

TEST_CASE("A launch costs more with more blocks") {
  CHECK(Time("Empty", "950").microseconds == Near(1.22));
  CHECK(Time("Empty blocks=1024", "950").microseconds == Near(16.4));
  CHECK(Time("Empty", "910b3").microseconds == Near(1.6));
  CHECK(Figure("aiv_scalar_time", "Empty", "910b3") == Near(1.06));
  CHECK(Time("Empty blocks=48").microseconds == Near(11.7));
  CHECK(Time("Empty blocks=8").microseconds < 3);
  const double oneRound = Time("AddVectors n=200 blocks=2").cycles;
  CHECK(Time("AddVectors n=200 blocks=49").cycles == Near(2 * oneRound, 0.01));
}

TEST_CASE("Cycle counts depend on neither the run, the quantum nor -O") {
  const std::string command =
      GENERATE(as<std::string>(), "Read rows=4 row=2048 step=32768 coreStep=262144 wrap=8 n=32 blocks=48",
               "FloatChain n=50000 blocks=1");
  const double cycles = Time(command).cycles;
  CHECK(Time(command).cycles == cycles);
  CHECK(Time(command, "910b", {Source(), "--quantum", "50"}).cycles == Near(cycles, 0.01));
  for (const std::string level : {"-O0", "-O3"}) {
    const std::string program = ScratchFolder() / ("built" + level);
    REQUIRE(RunAscsim({"cc", "--npu-arch=dav-2201", level, Source(), "-o", program}).status == 0);
    CHECK(Time(command, "910b", {program}).cycles == cycles);
  }
}

TEST_CASE("A chip file of the first release goes without the costs that it does not name") {
  const std::string chip = SourcePath("tests/tools/formats/0.1.0/chip-910b.json");
  CHECK(Time("Empty", chip).microseconds == Near(1.5 + 0.19, 0.01));
  CHECK(Time("LongCode", chip).cycles == Time("LongCode preload=3", chip).cycles);
  CHECK(Time("Read256B", chip).cycles == Time("Read64B", chip).cycles);
}

TEST_CASE("A run says so when its chip has not been compared with silicon") {
  CHECK_THAT(Launch("Empty", WithSmallL2()).err, Catch::Contains("unvalidated"));
  CHECK_THAT(Launch("Empty", "910b4").err, Catch::Contains("unvalidated"));
  CHECK_THAT(Launch("Empty", "910b").err, !Catch::Contains("unvalidated"));
}

}  // namespace ascsim::test
