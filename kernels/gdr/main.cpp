#include <algorithm>
#include <cstdio>

#include "../common/device.h"
#include "../common/rounding.h"
#include "problem.h"
#include "tiling.h"

namespace kernels::gdr {
namespace {

constexpr uint32_t kHalvesPerCacheLine = 32;
constexpr uint32_t kMostFastColumns = 112;   // It spends two repeats on each, and an instruction has 255.
constexpr uint32_t kFastChunkFloats = 4096;  // Of k.
// One unit in the last place of fp16, and room for fp32's error in sums that cancel.
constexpr Tolerance kTolerance{0x1p-10, 2e-5, 0x1p-24};

const std::vector<Option> kOptions = {
    {"variant", "NAME", "baseline", "baseline, tidy or fast"},
    {"tokens", "T", "256", "length of the one sequence"},
    {"lengths", "T1,T2,...", nullptr, "lengths of several sequences"},
    {"heads", "NV", "2", "value heads"},
    {"key-heads", "NK", nullptr, "query and key heads, a divisor of NV [NV]"},
    {"dk", "DK", "128", "width of a query or key"},
    {"dv", "DV", "128", "width of a value"},
    {"v-step", "W", "16", "columns of a tile, a multiple of 16; fast chooses its own"},
    {"chunk", "L", "64", "tokens of a chunk, at most 64; fast chooses its own"},
    {"scale", "X", nullptr, "factor on the queries [1 / sqrt(DK)]"},
    {"decay", "X", "0.1", "g is drawn from -X to 0"},
    {"no-g", nullptr, nullptr, "leave out the gate"},
    {"cores", "N", nullptr, "use at most N vector cores [all]"},
    {"seed", "N", "1", "seed of the inputs"},
    {"load", "FOLDER", nullptr, "read q, k, v, beta, state, lengths and, if it is there, g from .npy files"},
    {"save", "FOLDER", nullptr, "write those inputs, out and final_state as new .npy files"},
};

// The sum of what the kernel reserves.
uint32_t UbBytes(const Tiling& tiling, bool coresHaveOneTile) {
  const uint32_t w = tiling.vStep;
  const uint32_t l = tiling.chunk;
  if (tiling.variant == Variant::Fast) {
    const uint32_t keyPitch = RoundUp(tiling.dk, 64);
    const uint32_t values = l * RoundUp(w, 16);
    const uint32_t floats = (w + 2 * l) * keyPitch + 64 + 2 * values + 2 * w * (64 + 8 + 1) + 8 * w;
    const uint32_t halves = std::max(w, 2 * l) * keyPitch + values + std::max(w * keyPitch, values);
    return 4 * floats + 2 * halves;
  }
  const uint32_t keyPitch = RoundUp(tiling.dk, 16);
  const uint32_t square = l * kMostChunkTokens;
  const uint32_t state = tiling.dk * w;
  const uint32_t floats = (coresHaveOneTile ? std::max(square, state) : square + state) + 2 * square +
                          (l + 1) * keyPitch + 3 * kMostChunkTokens + 2 * l * w;
  return 4 * floats + 2 * (kStagedRows * keyPitch + std::max(l, tiling.dk) * w);
}

// For `fast`: the narrowest tiles that still leave each core only one, as far as they fit.
void ChooseWidth(Tiling& tiling, uint32_t coresPerPair, const Device& device) {
  const uint32_t unit = device.family == Device::Family::Ascend310P ? 16 : 8;
  for (uint32_t tiles = std::max(coresPerPair, 1U);; ++tiles) {
    tiling.vStep = RoundUp(DivideUp(tiling.dv, tiles), unit);
    if (tiling.vStep == unit || (tiling.vStep <= kMostFastColumns && UbBytes(tiling, true) <= device.ubBytes)) return;
  }
}

Tiling MakeTiling(const Options& options, const Problem& problem, const Device& device, uint32_t cores) {
  Tiling tiling{};
  tiling.variant = static_cast<Variant>(options.Choice("variant", {"baseline", "tidy", "fast"}));
  tiling.keyHeads = problem.KeyHeads();
  tiling.valueHeads = problem.ValueHeads();
  tiling.dk = problem.Dk();
  tiling.dv = problem.Dv();
  tiling.hasGate = !problem.g.IsEmpty();
  tiling.scale = problem.scale;

  const bool isFast = tiling.variant == Variant::Fast;
  tiling.chunk = options.Integer("chunk", 1, kMostChunkTokens);
  if (isFast && !options.Has("chunk")) tiling.chunk = kFastChunkFloats / RoundUp(tiling.dk, 64);
  tiling.vStep = options.Integer("v-step", 16, isFast ? kMostFastColumns : 1024);
  if (tiling.vStep % 16 != 0) Fail("--v-step must be a multiple of 16, not %u", tiling.vStep);
  if (isFast && !options.Has("v-step"))
    ChooseWidth(tiling, cores / (problem.lengths.Size() * tiling.valueHeads), device);
  tiling.tiles = DivideUp(tiling.dv, tiling.vStep);
  return tiling;
}

// Cores that store to one cache line through their scalar units lose each other's data. The final state leaves that
// way, and on the 310P so does an output with ragged rows, in which the heads of a sequence are interleaved.
bool MayStartCore(uint32_t item, const Tiling& tiling, const std::vector<uint32_t>& firstTokens, const Device& device) {
  const uint64_t pair = item / tiling.tiles;
  const uint64_t column = uint64_t{item % tiling.tiles} * tiling.vStep;
  if ((pair * tiling.dv + column) * tiling.dk % kHalvesPerCacheLine != 0) return false;
  if (device.family != Device::Family::Ascend310P || tiling.dv % 16 == 0) return true;
  const uint64_t firstOutput = uint64_t{firstTokens[pair / tiling.valueHeads]} * tiling.valueHeads * tiling.dv;
  return column == 0 && pair % tiling.valueHeads == 0 && firstOutput % kHalvesPerCacheLine == 0;
}

// Each core's first item, and the end of the last core's. Pairs are shared out by their tokens; cores beyond the
// number of pairs split each pair's tiles.
std::vector<uint32_t> ShareOut(const Tiling& tiling, const std::vector<uint32_t>& firstTokens, const Device& device,
                               uint32_t cores) {
  const uint32_t pairs = (firstTokens.size() - 1) * tiling.valueHeads;
  const uint32_t parts = std::clamp(cores / pairs, 1U, tiling.tiles);
  const uint64_t allWork = uint64_t{firstTokens.back()} * tiling.valueHeads;
  std::vector<uint32_t> firstItems;
  uint64_t workSoFar = 0;
  for (uint32_t pair = 0; pair < pairs; ++pair) {
    for (uint32_t part = 0; part < parts; ++part) {
      const uint32_t item = pair * tiling.tiles + part * tiling.tiles / parts;
      const bool isDue = pairs <= cores || workSoFar * cores >= allWork * firstItems.size();
      if (isDue && MayStartCore(item, tiling, firstTokens, device)) firstItems.push_back(item);
    }
    workSoFar += firstTokens[pair / tiling.valueHeads + 1] - firstTokens[pair / tiling.valueHeads];
  }
  firstItems.push_back(pairs * tiling.tiles);
  return firstItems;
}

int Run(const Options& options) {
  const Problem problem = MakeProblem(options);
  Device device;
  const uint32_t mostCores =
      options.Has("cores") ? options.Integer("cores", 1, device.vectorCores) : device.vectorCores;
  const Tiling tiling = MakeTiling(options, problem, device, mostCores);
  const std::vector<uint32_t> firstTokens = problem.FirstTokens();
  const std::vector<uint32_t> firstItems = ShareOut(tiling, firstTokens, device, mostCores);
  const uint32_t cores = firstItems.size() - 1;
  const uint32_t ubBytes = UbBytes(tiling, tiling.tiles == 1 || firstItems.back() == cores);
  if (ubBytes > device.ubBytes) {
    Fail("this shape needs %u B of UB, and %lu B are free; lower --v-step or --chunk", ubBytes, device.ubBytes);
  }
  std::printf("gdr %s: B = %zu, T = %u, Nk = %u, Nv = %u, Dk = %u, Dv = %u, L = %u, W = %u, %s g, cores = %u\n",
              options.Text("variant").c_str(), problem.lengths.Size(), firstTokens.back(), tiling.keyHeads,
              tiling.valueHeads, tiling.dk, tiling.dv, tiling.chunk, tiling.vStep, tiling.hasGate ? "with" : "without",
              cores);
  if (options.Has("save")) SaveInputs(problem, NpyFolder(options.Text("save")));

  Buffers buffers{};
  buffers.q = device.Upload(problem.q);
  buffers.k = device.Upload(problem.k);
  buffers.v = device.Upload(problem.v);
  buffers.beta = device.Upload(problem.beta);
  buffers.g = device.Upload(problem.g);
  buffers.initialState = device.Upload(problem.state);
  buffers.firstTokens = device.Upload(firstTokens);
  buffers.firstItems = device.Upload(firstItems);
  buffers.out = device.Allocate(problem.v.bytes.size());
  buffers.finalState = device.Allocate(problem.state.bytes.size());
  buffers.workspace = device.Allocate(size_t{firstItems.back()} * tiling.dk * tiling.vStep * sizeof(float));
  Launch(cores, device.stream, buffers, tiling);
  const Array out = device.Download(buffers.out, kFloat16, problem.v.shape);
  const Array finalState = device.Download(buffers.finalState, kFloat16, problem.state.shape);

  if (options.Has("save")) {
    const NpyFolder folder(options.Text("save"));
    folder.Save("out", out);
    folder.Save("final_state", finalState);
  }
  const Expected expected = ComputeReference(problem);
  const bool outIsRight = Compare("out", out, expected.out, kTolerance);
  const bool stateIsRight = Compare("final state", finalState, expected.finalState, kTolerance);
  return Verdict(outIsRight && stateIsRight);
}

}  // namespace
}  // namespace kernels::gdr

int main(int argc, char** argv) {
  const char* summary = "The gated delta rule on vector cores, checked against a token-by-token reference.";
  return kernels::gdr::Run(kernels::Options(summary, kernels::gdr::kOptions, argc, argv));
}
