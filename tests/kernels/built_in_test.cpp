#include "tests/kernels/built_in.h"

#include <fmt/format.h>

#include <array>
#include <map>
#include <nlohmann/json.hpp>
#include <random>

namespace ascsim::test {
namespace {

using Catch::Contains;

// Vector instructions, DMAs, scalar GM reads and scalar UB reads.
using Counts = std::array<int64_t, 4>;
using Table = std::map<std::string, Counts>;

Table RegionsOf(const RunResult& result) {
  const nlohmann::json report = nlohmann::json::parse(result.report);
  Table table;
  for (const nlohmann::json& region : report.at("launches").at(0).at("regions")) {
    table[region.at("name")] = {region.at("vector"), region.at("dma"), region.at("scalar_gm_reads"),
                                region.at("scalar_ub_reads")};
  }
  return table;
}

double Microseconds(const RunResult& result) {
  const nlohmann::json report = nlohmann::json::parse(result.report);
  double total = 0;
  for (const nlohmann::json& launch : report.at("launches")) total += launch.at("time_us").get<double>();
  return total;
}

// What a chunk between the first and the last costs in each tile: the difference between three chunks and two.
Table MiddleChunk(const std::string& options, int chunk, int tiles) {
  const auto run = [&](int chunks) {
    return RegionsOf(
        CheckVerified(fmt::format("gdr -- --heads 1 --chunk {} --tokens {} {}", chunk, chunks * chunk, options)));
  };
  Table table = run(3);
  for (const auto& [name, counts] : run(2)) {
    for (size_t i = 0; i < counts.size(); ++i) table[name][i] = (table[name][i] - counts[i]) / tiles;
  }
  table.erase("PrepareChunk");
  return table;
}

TEST_CASE("gdr's counts for a tile are those of the shipped kernel") {
  const Table expected = {
      {"LoadVBeta", {129, 1, 64, 0}},
      {"ComputeValueNew", {2081, 0, 0, 2080}},
      {"LoadStateTile", {1, 128, 0, 0}},
      {"ComputeVNew", {8384, 0, 0, 8192}},
      {"ComputeAttnInter", {8256, 0, 8192, 64}},
      {"AccumOutput", {2080, 0, 0, 2080}},
      {"WriteAttnTileToGm", {2, 1, 0, 0}},
      {"UpdateAndWriteState", {8320, 128, 8192, 129}},
      {"Tile", {29253, 258, 16448, 12545}},
  };
  CHECK(MiddleChunk("--dv 16", 64, 1) == expected);
  CHECK(MiddleChunk("--dv 16 --variant tidy", 64, 1).at("Tile") == Counts{29062, 4, 16448, 12545});
  // A lone chunk is both first and last, and moves the state through the scalar unit both ways.
  const Table lone = RegionsOf(CheckVerified("gdr -- --heads 1 --dv 16 --tokens 64"));
  CHECK(lone.at("Tile") == Counts{29253 + 2, 2, 16448 + 2048, 12545 + 2048});
}

TEST_CASE("gdr's counts follow their formulas at other shapes") {
  const auto [l, dk, w] = GENERATE(table<int, int, int>({{20, 40, 32}, {7, 19, 48}}));
  const int triangle = l * (l + 1) / 2;
  const Table expected = {
      {"LoadVBeta", {1 + 2 * l, 1, l, 0}},
      {"ComputeValueNew", {1 + triangle, 0, 0, triangle}},
      {"LoadStateTile", {1, dk, 0, 0}},
      {"ComputeVNew", {l * (dk + 3), 0, 0, l * dk}},
      {"ComputeAttnInter", {l * (dk + 1), 0, l * dk, l}},
      {"AccumOutput", {triangle, 0, 0, triangle}},
      {"WriteAttnTileToGm", {2, 1, 0, 0}},
      {"UpdateAndWriteState", {dk + l * dk, dk, l * dk, 1 + 2 * l}},
  };
  Table measured = MiddleChunk(fmt::format("--dk {} --dv {} --v-step {}", dk, 3 * w, w), l, 3);
  measured.erase("Tile");
  CHECK(measured == expected);
}

TEST_CASE("gdr prints the table for a tile by default") {
  const std::string summary = CheckVerified("gdr").err;
  for (const char* figure : {"LoadVBeta", "2,081", "8,384", "8,256", "8,320", "29,253", "16,448", "12,545"}) {
    CHECK_THAT(summary, Contains(figure));
  }
}

TEST_CASE("gdr is right and clean at awkward shapes") {
  const char* chip = GENERATE("910b", "950", "310p");
  const char* variant = GENERATE("baseline", "tidy", "fast");
  const char* shape = GENERATE("--lengths 70,1,33 --heads 4 --key-heads 2 --dk 32 --dv 48 --v-step 32",
                               "--lengths 9,32,14 --heads 3 --key-heads 1 --dk 19 --dv 37 --chunk 5 --no-g",
                               "--lengths 20,3 --heads 2 --dk 72 --dv 40 --chunk 16 --decay 30 --cores 3",
                               "--tokens 3 --heads 2 --dk 1 --dv 1 --chunk 1");
  CheckVerified(fmt::format("gdr --chip {} --schedule lazy -- --variant {} {}", chip, variant, shape));
}

TEST_CASE("gdr's fast variant takes under a fifth of the baseline's time") {
  const std::string line = "gdr -- --tokens 128 --heads 2 --variant ";
  CHECK(5 * Microseconds(CheckVerified(line + "fast")) < Microseconds(CheckVerified(line + "baseline")));
}

TEST_CASE(".npy files are read back as they were saved, and never misread") {
  const std::filesystem::path folder = ScratchFolder() / "保存 inputs";
  const RunResult saved = CheckVerified("gdr -- --lengths 5,4 --dk 8 --dv 8 --save", {folder});
  CHECK(CheckVerified("gdr -- --load", {folder}).out == saved.out);
  CheckRefused("gdr -- --dk 8 --dv 8 --save", "File exists", {folder});
  CheckRefused("gdr -- --dk 8 --load", "cannot be combined", {folder});

  const std::string original = ReadFile(folder / "k.npy");
  const auto checkDamaged = [&](size_t position, size_t length, const std::string& text, const std::string& reason) {
    WriteScratchFile("保存 inputs/k.npy", std::string(original).replace(position, length, text));
    CheckRefused("gdr -- --load", reason, {folder});
  };
  checkDamaged(original.find("<f2"), 3, ">f2", "has dtype '>f2'");
  checkDamaged(original.find("False"), 5, "True ", "Fortran order");
  checkDamaged(original.find("(9, 2"), 5, "(2, 9", "but [9, 2, 8] is needed");
  checkDamaged(original.size() - 1, 1, "", "cut short");
  checkDamaged(original.size(), 0, "x", "longer than its shape");
  checkDamaged(original.size() - 1, 1, "\x7f", "not a finite float16");
  checkDamaged(0, 1, "x", "not a .npy file");
}

TEST_CASE("A wrong result is a failure") {
  const RunResult overflowed = RunLine("gdr -- --tokens 4 --dk 8 --dv 8 --scale 1e9");
  CHECK(overflowed.status == 1);
  CHECK_THAT(overflowed.out, Contains("wrong; the first is") && Contains("FAIL"));
}

TEST_CASE("Bad options are named") {
  CHECK_THAT(RunLine("gdr -- --help").out, Contains("--v-step"));
  CheckRefused("gdr -- --token 5", "unknown option --token");
  CheckRefused("gdr -- --chunk 65", "from 1 to 64");
  CheckRefused("gdr -- --v-step 24", "multiple of 16");
  CheckRefused("gdr -- --heads 3 --key-heads 2", "not a multiple");
  CheckRefused("gdr -- --dk 1024", "of UB");
  CheckRefused("cv-matmul -- --epilogue gelu,bias", "out of order");
  CheckRefused("cv-matmul -- --route direct", "--epilogue none");
  for (const char* option : {"--route ub", "--type mx-e4m3", "--dequantise", "--split aiv1", "--compute registers"}) {
    CheckRefused(fmt::format("cv-matmul --chip 910b -- {}", option), "needs the 950");
  }
}

TEST_CASE("The missing flag is caught, and its fix is clean") {
  const RunResult result = RunLine("missing-flag");
  REQUIRE(result.Find("race-raw") != nullptr);
  CHECK_THAT(result.Find("race-raw")->fix, Contains("V_MTE3"));
  CheckVerified("missing-flag -- --fixed");
}

// Each list is dealt out in a shuffled order of its own, so all of its choices come up, in changing company.
class Dealer {
 public:
  std::string Deal(const std::vector<std::string>& choices) {
    std::vector<std::string>& deck = decks_[choices];
    if (deck.empty()) {
      deck = choices;
      for (size_t i = 1; i < deck.size(); ++i) std::swap(deck[i], deck[random_() % (i + 1)]);
    }
    const std::string choice = deck.back();
    deck.pop_back();
    return choice;
  }
  uint32_t UpTo(uint32_t most) { return 1 + random_() % most; }

 private:
  std::mt19937 random_{1};
  std::map<std::vector<std::string>, std::vector<std::string>> decks_;
};

std::string DealProduct(Dealer& dealer, bool is950) {
  const std::string epilogue = dealer.Deal(
      {"none", "bias", "relu", "residual", "gelu", "swiglu", "row-scale", "column-scale", "quantise",
       "row-scale,column-scale,bias,gelu,residual,quantise", "row-scale,column-scale,bias,swiglu,residual"});
  const std::string type =
      is950 ? dealer.Deal({"fp16", "bf16", "int8", "mx-e4m3", "mx-e5m2", "mx-e2m1", "mx-e1m2", "fp16 --dequantise"})
            : dealer.Deal({"fp16", "bf16", "int8"});
  const uint32_t m = dealer.UpTo(150);
  const std::string rows = dealer.Deal({"1", "odd", "even", "groups"});
  std::string line = rows == "groups" ? fmt::format("--groups {},0,2,{}", 2 * m, dealer.UpTo(40))
                                      : fmt::format("--m {}", rows == "1" ? 1 : 2 * m + (rows == "odd"));
  line += fmt::format(" --n {} --k {} --type {} --epilogue {} ",
                      dealer.UpTo(200) * (epilogue.find("swiglu") == std::string::npos ? 1 : 2), dealer.UpTo(1200),
                      type, epilogue);
  line += dealer.Deal({"", "--transpose-a", "--transpose-b", "--transpose-a --transpose-b"});
  line += dealer.Deal({"", " --cores 1 --tile-m 64 --tile-n 64", " --cores 5 --tile-n 64", " --whole-tiles"});
  line += is950 ? dealer.Deal({" --split m", " --split n", " --split aiv0", " --split aiv1"})
                : dealer.Deal({" --split m", " --split n"});
  line += dealer.Deal({"", " --stage-rows 5"});
  if (is950 && epilogue != "none") line += dealer.Deal({" --compute tensors", " --compute registers"});
  const std::string route = is950 ? dealer.Deal({"ub", "ub --buffers 1", "workspace", "separate"})
                                  : dealer.Deal({"workspace", "workspace --buffers 1", "separate"});
  return line + " --route " + (route == "separate" && type == "fp16 --dequantise" ? "ub" : route);
}

TEST_CASE("cv-matmul is right and clean over its options, on random shapes") {
  const std::string chip = GENERATE("950", "910b");
  Dealer dealer;
  for (int i = 0; i < (chip == "950" ? 44 : 22); ++i) {
    const std::string schedule = dealer.Deal({"eager", "lazy", "random:7"});
    CheckVerified(
        fmt::format("cv-matmul --chip {} --schedule {} -- {}", chip, schedule, DealProduct(dealer, chip == "950")));
  }
  for (const char* options : {"--m 1 --n 7 --k 70000", "--m 33 --n 70 --k 90 --type bf16 --transpose-a",
                              "--m 130 --n 50 --k 65 --type int8", "--groups 3,140 --n 20 --k 30 --out fp32"}) {
    CheckVerified(fmt::format("cv-matmul --chip {} -- --epilogue none {}", chip, options));
  }
}

TEST_CASE("Fusion, ping-pong and the direct route each save time") {
  const auto time = [](const std::string& options) {
    return Microseconds(CheckVerified("cv-matmul -- --m 512 --n 512 --k 128 --cores 2 " + options));
  };
  const double fused = time("");
  CHECK(fused < time("--route separate"));
  CHECK(fused < time("--buffers 1"));
  CHECK(time("--epilogue none") < time("--epilogue none --route ub"));
}

TEST_CASE("decode is right and clean over its techniques, chips and schedules") {
  for (const char* line :
       {"-- --folded-norm --early-query", "--schedule lazy -- --resident --folded-norm --fused-ffn",
        "--schedule random:3 -- --resident --split-history --parts 3",
        "--schedule lazy -- --fused-ffn --split-history --early-query",
        "--chip 950 -- --resident --folded-norm --split-history --parts 8 --early-query",
        "--chip 950 --schedule lazy -- --fused-ffn", "--schedule lazy -- --prefill", "--chip 950 -- --prefill"}) {
    CheckVerified(std::string("decode ") + line);
  }
  CheckRefused("decode -- --prefill --resident", "--resident");
}

TEST_CASE("A resident decode reads its weights and history once, before the first step") {
  const auto bytesByRegion = [](const std::string& options) {
    const nlohmann::json report = nlohmann::json::parse(CheckVerified("decode -- " + options).report);
    std::map<std::string, int64_t> bytes;
    for (const nlohmann::json& region : report["launches"][0]["regions"]) {
      bytes[region["name"]] = region.value("/gm_bytes_read/requested"_json_pointer, int64_t{0});
    }
    return bytes;
  };
  auto resident = bytesByRegion("--resident --split-history");
  auto streamed = bytesByRegion("--split-history");
  CHECK(resident["PreloadWeights"] == 1'572'864);
  CHECK(resident["PreloadHistory"] == 262'144);
  CHECK(streamed["StreamWeights"] == 8 * 1'572'864);
  // What else the steps read is the same in both: activations.
  CHECK(resident["Step"] - resident["AppendToken"] ==
        streamed["Step"] - streamed["StreamWeights"] - streamed["StreamHistory"]);
}

}  // namespace
}  // namespace ascsim::test
