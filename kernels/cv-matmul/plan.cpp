#include "plan.h"

#include <algorithm>
#include <cstdio>

namespace kernels::matmul {

const std::vector<Option> kOptions = {
    {"m", "M", "2048", "rows of A"},
    {"n", "N", "2048", "columns of B"},
    {"k", "K", "256", "columns of A and rows of B"},
    {"groups", "M1,M2,...", nullptr, "split the rows into groups, each with its own B, bias and column scale"},
    {"type", "NAME", "fp16", "fp16, bf16, int8; on the 950 also mx-e4m3, mx-e5m2, mx-e2m1, mx-e1m2"},
    {"transpose-a", nullptr, nullptr, "A is stored as [K, M]"},
    {"transpose-b", nullptr, nullptr, "B is stored as [N, K]"},
    {"dequantise", nullptr, nullptr, "B is int8 with an fp16 scale for each column, and a prologue widens it (950)"},
    {"epilogue", "STEP,...", "bias,gelu",
     "none, or in this order: row-scale, column-scale, bias, relu|gelu|swiglu, residual, quantise"},
    {"quantise-scale", "X", "32", "factor before the rounding to int8"},
    {"out", "NAME", nullptr, "fp32, fp16 or bf16 [fp16 from fp16, int32 from plain int8, otherwise bf16]"},
    {"route", "NAME", nullptr, "direct, ub (950), workspace or separate [the first of these that can do it]"},
    {"split", "NAME", "m", "how the vector cores share a tile: m, n; on the 950 also aiv0, aiv1"},
    {"buffers", "N", "2", "result buffers between the cores: 1, or 2 for ping-pong"},
    {"compute", "NAME", nullptr, "tensors or registers (950) [registers for a chain of operations]"},
    {"tile-m", "M", "128", "rows of a tile: 64, 128, 192 or 256"},
    {"tile-n", "N", nullptr, "columns of a tile, likewise [the most that fit]"},
    {"stage-rows", "N", nullptr, "at most N rows in a stage of the epilogue [the most that fit]"},
    {"whole-tiles", nullptr, nullptr, "do not split the last wave's tiles over idle cores"},
    {"cores", "N", nullptr, "use at most N cube cores [all]"},
    {"seed", "N", "1", "seed of the inputs"},
    {"load", "FOLDER", nullptr, "read the inputs from .npy files, whose shapes must match the options"},
    {"save", "FOLDER", nullptr, "write the inputs and c as new .npy files"},
};

namespace {

// These follow the order of their enumerations.
const std::vector<const char*> kInputNames = {"fp16", "bf16", "int8", "mx-e4m3", "mx-e5m2", "mx-e2m1", "mx-e1m2"};
const std::vector<const char*> kRouteNames = {"direct", "ub", "workspace", "separate"};
const std::vector<const char*> kStepNames = {"row-scale", "column-scale", "bias",     "relu",
                                             "gelu",      "swiglu",       "residual", "quantise"};
constexpr const Format* kInputFormats[] = {&kFloat16, &kBfloat16, &kInt8, &kFp8E4M3, &kFp8E5M2, &kFp4E2M1, &kFp4E1M2};
constexpr const Format* kOutputFormats[] = {&kFloat32, &kFloat16, &kBfloat16, &kInt8, &kInt32};

constexpr uint32_t kMostSide = 1 << 20;
constexpr uint32_t kMostStageRows = 128;
constexpr uint32_t kTileUnit = 64;

void Require950(const Device& device, bool isAsked, const char* what, const char* reason) {
  if (isAsked && device.family != Device::Family::Ascend950)
    Fail("%s needs the 950: this chip has no %s", what, reason);
}

void ReadOperands(const Options& options, const Device& device, Plan& plan) {
  Tiling& tiling = plan.tiling;
  options.Exclude("groups", {"m"});
  for (const uint32_t rows : options.Has("groups") ? options.Integers("groups", 0, kMostSide)
                                                   : std::vector{options.Integer("m", 1, kMostSide)}) {
    plan.groupEnds.push_back(tiling.m += rows);
    if (tiling.m > kMostSide) break;
  }
  if (tiling.m == 0 || tiling.m > kMostSide) Fail("--groups must add up to between 1 and %u rows", kMostSide);
  tiling.groups = plan.groupEnds.size();
  tiling.n = options.Integer("n", 1, kMostSide);
  tiling.k = options.Integer("k", 1, kMostSide);
  tiling.input = static_cast<Input>(options.Choice("type", kInputNames));
  tiling.inputBits = tiling.input >= Input::Fp4E2M1 ? 4 : 8 * plan.InputFormat().bytes;
  tiling.transposeA = options.Has("transpose-a");
  tiling.transposeB = options.Has("transpose-b");
  tiling.dequantiseB = options.Has("dequantise");

  Require950(device, plan.IsMx(), "an MX type", "scaled matrix product");
  Require950(device, tiling.dequantiseB, "--dequantise", "path from UB to L1");
  if (tiling.dequantiseB && tiling.input != Input::Fp16) Fail("--dequantise makes fp16, so it needs --type fp16");
  for (const uint32_t end : plan.groupEnds) {
    if (tiling.inputBits == 4 && tiling.transposeA && end % 2 != 0 && end != tiling.m) {
      Fail("a group that starts at row %u of a transposed fp4 A would start inside a byte", end);
    }
  }
}

void ReadEpilogue(const Options& options, Plan& plan) {
  Tiling& tiling = plan.tiling;
  if (options.Text("epilogue") != "none") {
    for (const uint32_t step : options.Choices("epilogue", kStepNames)) {
      if (tiling.steps >= 1U << step)
        Fail("'%s' is out of order in --epilogue; --help gives the order", kStepNames[step]);
      tiling.steps |= 1U << step;
    }
  }
  if (plan.Has(kRelu) + plan.Has(kGelu) + plan.Has(kSwiglu) > 1) Fail("--epilogue takes one activation at most");
  if (plan.Has(kSwiglu) && tiling.n % 2 != 0) Fail("swiglu pairs columns, so N cannot be odd");
  if (options.Has("quantise-scale") && !plan.Has(kQuantise)) Fail("--quantise-scale needs the step 'quantise'");
  tiling.quantiseScale = static_cast<float>(options.Real("quantise-scale"));

  if (plan.Has(kQuantise) || (tiling.input == Input::Int8 && tiling.steps == 0)) {
    tiling.output = plan.Has(kQuantise) ? Output::Int8 : Output::Int32;
    if (options.Has("out")) Fail("--out does not apply: this result is %s", plan.OutputFormat().name);
  } else if (options.Has("out")) {
    tiling.output = static_cast<Output>(options.Choice("out", {"fp32", "fp16", "bf16"}));
  } else {
    tiling.output = tiling.input == Input::Fp16 ? Output::Fp16 : Output::Bf16;
  }
  tiling.outputBytes = plan.OutputFormat().bytes;
  tiling.pitchUnit = plan.Has(kSwiglu) ? 128 : 64;
}

void ChooseRoute(const Options& options, const Device& device, Tiling& tiling) {
  const bool is950 = device.family == Device::Family::Ascend950;
  const bool needsVectorCores = tiling.steps != 0 || tiling.dequantiseB;
  tiling.route = !needsVectorCores ? Route::Direct : is950 ? Route::Ub : Route::Workspace;
  if (options.Has("route")) tiling.route = static_cast<Route>(options.Choice("route", kRouteNames));
  Require950(device, tiling.route == Route::Ub, "--route ub", "path from L0C to UB");
  if (tiling.route == Route::Direct) {
    if (needsVectorCores) Fail("--route direct uses no vector core, so it needs --epilogue none and no --dequantise");
    for (const char* name : {"split", "buffers", "compute", "stage-rows"}) {
      if (options.Has(name)) Fail("--%s does not apply to the direct route, which uses no vector core", name);
    }
  }
  if (tiling.route == Route::Separate && (tiling.dequantiseB || options.Has("buffers"))) {
    Fail("--dequantise and --buffers need a fused kernel, and --route separate has none");
  }
  tiling.resultBuffers = options.Integer("buffers", 1, 2);
  tiling.split = static_cast<Split>(options.Choice("split", {"m", "n", "aiv0", "aiv1"}));
  Require950(device, tiling.split >= Split::OnlyAiv0, "a split to one vector core", "cross-core mode 4");

  const bool isChain = __builtin_popcount(tiling.steps) > 1 || (tiling.steps & (kGelu | kSwiglu | kQuantise)) != 0;
  tiling.inRegisters = options.Has("compute") ? options.Choice("compute", {"tensors", "registers"}) : is950 && isChain;
  Require950(device, tiling.inRegisters, "--compute registers", "vector registers");
  if (tiling.inRegisters && tiling.output == Output::Int32)
    Fail("--compute registers has no work on a plain int8 product");
}

uint32_t PartRows(const Tiling& tiling) { return tiling.split == Split::ByM ? tiling.tileM / 2 : tiling.tileM; }

// Lays out UB, the result first, and returns its end.
uint32_t MapUb(Plan& plan) {
  Tiling& tiling = plan.tiling;
  uint32_t end = 0;
  const auto take = [&end](bool isUsed, uint32_t buffers, uint32_t bytes) {
    const UbArea area{end, isUsed ? RoundUp(bytes, 32) : 0};
    end += buffers * area.bytesEach;
    return area;
  };
  const uint32_t pitch = RoundUp(tiling.split == Split::ByN ? tiling.tileN / 2 : tiling.tileN, tiling.pitchUnit);
  const uint32_t values = tiling.stageRows * pitch;
  const uint32_t outValues = plan.Has(kSwiglu) ? values / 2 : values;
  const bool onTensors = !tiling.inRegisters;
  UbMap& ub = tiling.ub;
  ub.result = take(tiling.route == Route::Ub, tiling.resultBuffers, PartRows(tiling) * pitch * 4);
  ub.sums = take(tiling.route != Route::Ub, 2, values * 4);
  ub.residual = take(plan.Has(kResidual), 2, outValues * 4);
  ub.rowScale = take(plan.Has(kRowScale), 2, tiling.stageRows * 4);
  ub.columnScale = take(plan.Has(kColumnScale), 2, pitch * 4);
  ub.bias = take(plan.Has(kBias), 2, pitch * 4);
  ub.out = take(true, 2, outValues * tiling.outputBytes);
  ub.scratch = take(onTensors && (tiling.steps & (kGelu | kSwiglu | kQuantise)) != 0, 1, values * 4);
  ub.rowScaleBlocks = take(onTensors && plan.Has(kRowScale), 1, RoundUp(tiling.stageRows, 8) * 32);

  const bool hasPrologue = tiling.dequantiseB;
  ub.weights = take(hasPrologue, 2, kPrologueRows * kMostTileSide);
  ub.weightScale = take(hasPrologue, 2, kMostTileSide * 2);
  ub.weightScaleBlocks = take(hasPrologue, 1, kPrologueRows * 32);
  ub.widened = take(hasPrologue, 1, kPrologueRows * kMostTileSide * 2);
  ub.fractals = take(hasPrologue, 2, (kPrologueRows + 1) * kMostTileSide * 2);
  return end;
}

// Halves the stage until it fits in the UB that the result leaves free.
bool FitStage(const Options& options, const Device& device, Plan& plan) {
  Tiling& tiling = plan.tiling;
  const uint32_t most = options.Has("stage-rows") ? options.Integer("stage-rows", 1, kMostStageRows) : kMostStageRows;
  for (tiling.stageRows = std::min(most, PartRows(tiling)); tiling.stageRows > 0; tiling.stageRows /= 2) {
    if (MapUb(plan) <= device.ubBytes) return true;
  }
  return false;
}

uint32_t TileSide(const Options& options, const char* name) {
  const uint32_t side = options.Integer(name, kTileUnit, kMostTileSide);
  if (side % kTileUnit != 0) Fail("--%s must be a multiple of %u, not %u", name, kTileUnit, side);
  return side;
}

void ChooseTile(const Options& options, const Device& device, Plan& plan) {
  Tiling& tiling = plan.tiling;
  tiling.tileM = TileSide(options, "tile-m");
  for (tiling.tileN = options.Has("tile-n") ? TileSide(options, "tile-n") : kMostTileSide;; tiling.tileN /= 2) {
    const bool fitsL0C = 2 * sizeof(float) * tiling.tileM * tiling.tileN <= device.l0cBytes;
    if (fitsL0C && FitStage(options, device, plan)) return;
    if (options.Has("tile-n") || tiling.tileN == kTileUnit) {
      Fail("tiles of %u x %u do not fit in %s; lower --tile-m or --tile-n", tiling.tileM, tiling.tileN,
           fitsL0C ? "UB beside a stage of the epilogue" : "L0C twice");
    }
  }
}

void ShareOut(const Options& options, const Device& device, Plan& plan) {
  Tiling& tiling = plan.tiling;
  uint32_t firstRow = 0;
  for (const uint32_t end : plan.groupEnds) {
    tiling.tiles += DivideUp(end - firstRow, tiling.tileM) * DivideUp(tiling.n, tiling.tileN);
    firstRow = end;
  }
  tiling.cores = options.Has("cores") ? options.Integer("cores", 1, device.cubeCores) : device.cubeCores;
  const uint32_t inLastWave = tiling.tiles % tiling.cores;
  const uint32_t coresEach = inLastWave == 0 || options.Has("whole-tiles") ? 1 : tiling.cores / inLastWave;

  // Cut the longer side of the pieces for as long as there are cores, and they stay a useful size.
  tiling.tailPiecesM = tiling.tailPiecesN = 1;
  for (;;) {
    const uint32_t rows = std::min(tiling.m, tiling.tileM) / tiling.tailPiecesM;
    const uint32_t columns = std::min(tiling.n, tiling.tileN) / tiling.tailPiecesN;
    uint32_t& pieces = rows > columns ? tiling.tailPiecesM : tiling.tailPiecesN;
    if (std::max(rows, columns) <= 32 || tiling.tailPiecesM * tiling.tailPiecesN / pieces * (pieces + 1) > coresEach)
      break;
    ++pieces;
  }
  tiling.cores = std::min(tiling.cores, tiling.tiles * tiling.tailPiecesM * tiling.tailPiecesN);
}

}  // namespace

const Format& Plan::InputFormat() const { return *kInputFormats[static_cast<size_t>(tiling.input)]; }
const Format& Plan::OutputFormat() const { return *kOutputFormats[static_cast<size_t>(tiling.output)]; }

size_t Plan::WorkspaceBytes() const {
  if (tiling.route == Route::Separate) return sizeof(float) * tiling.m * tiling.n;
  if (tiling.route != Route::Workspace) return 0;
  return sizeof(float) * tiling.cores * tiling.resultBuffers * tiling.tileM * tiling.tileN;
}

void Plan::Print() const {
  std::printf("cv-matmul: M = %u, N = %u, K = %u, %s to %s, route %s, tiles = %u of %u x %u, cube cores = %u", tiling.m,
              tiling.n, tiling.k, InputFormat().name, OutputFormat().name,
              kRouteNames[static_cast<size_t>(tiling.route)], tiling.tiles, tiling.tileM, tiling.tileN, tiling.cores);
  if (tiling.route != Route::Direct) {
    std::printf(", stage rows = %u %s", tiling.stageRows, tiling.inRegisters ? "in registers" : "on tensors");
  }
  std::putchar('\n');
}

Plan MakePlan(const Options& options, const Device& device) {
  if (device.family == Device::Family::Ascend310P) Fail("cv-matmul needs the separate cube cores of a 910B or a 950");
  Plan plan;
  ReadOperands(options, device, plan);
  ReadEpilogue(options, plan);
  ChooseRoute(options, device, plan.tiling);
  ChooseTile(options, device, plan);
  ShareOut(options, device, plan);
  return plan;
}

}  // namespace kernels::matmul
