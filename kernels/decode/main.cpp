#include "../common/device.h"
#include "../common/npy.h"
#include "packing.h"
#include "prefill.h"

namespace kernels::decode {
namespace {

const std::vector<Option> kOptions = {
    {"resident", nullptr, nullptr, "read the weights and the history once, before the first step"},
    {"folded-norm", nullptr, nullptr, "apply each norm's mean and deviation after the projection"},
    {"fused-ffn", nullptr, nullptr, "keep a slice of hidden channels on one core, so that only partial sums meet"},
    {"split-history", nullptr, nullptr, "cut each head's history into parts, each on a core of its own"},
    {"parts", "N", "4", "how many parts --split-history makes, at most 8"},
    {"early-query", nullptr, nullptr, "start attention when q exists, and compute k and v meanwhile"},
    {"prefill", nullptr, nullptr, "run a larger model over two sequences of 64 tokens, on the cube cores"},
    {"seed", "N", "1", "seed of the inputs"},
    {"load", "FOLDER", nullptr, "read the inputs from .npy files"},
    {"save", "FOLDER", nullptr, "write the inputs and out as new .npy files"},
};

int Judge(const Options& options, const Array& out, const Doubles& wanted) {
  if (options.Has("save")) NpyFolder(options.Text("save")).Save("out", out);
  return Verdict(Compare("out", out, wanted, {0, 2e-5, 0}));
}

int Decode(const Options& options, Device& device) {
  if (options.Has("parts") && !options.Has("split-history")) Fail("--parts needs --split-history");
  const Techniques techniques{options.Has("resident"), options.Has("folded-norm"), options.Has("fused-ffn"),
                              options.Has("early-query"),
                              options.Has("split-history") ? options.Integer("parts", 1, kMostParts) : 1};
  if (const uint32_t cores = kDenseCores + kHeads * techniques.parts; cores > device.vectorCores) {
    Fail("this needs %u vector cores, and the chip has %u", cores, device.vectorCores);
  }

  Inputs inputs(options);
  const std::vector<LayerWeights> layers = TakeLayers(inputs, kLayers, kWidth, kHidden);
  std::vector<KeysAndValues> histories;
  for (uint32_t layer = 0; layer < kLayers; ++layer) {
    const std::string prefix = "layer" + std::to_string(layer);
    histories.push_back({inputs.Take(prefix + "_keys", kFloat32, {kHistory, kWidth}, -2, 2).Values(),
                         inputs.Take(prefix + "_values", kFloat32, {kHistory, kWidth}, -2, 2).Values()});
  }
  const Array x = inputs.Take("x", kFloat32, {kWidth}, -1, 2);

  const Buffers<uint8_t*> buffers{device.Upload(x),
                                  device.Upload(PackMatrices(layers, techniques)),
                                  device.Upload(PackVectors(layers, techniques)),
                                  device.Upload(PackCache(histories)),
                                  device.Allocate(exchange::kSize * sizeof(float)),
                                  device.Allocate(sizeof(float) * kSteps * kWidth)};
  Launch(device.stream, buffers, techniques);
  const Array out = device.Download(buffers.out, kFloat32, {kSteps, kWidth});

  Doubles wanted;
  Doubles token = x.Values();
  for (uint32_t step = 0; step < kSteps; ++step) {
    token = ReferenceStep(layers, kHeads, histories, token);
    wanted.insert(wanted.end(), token.begin(), token.end());
  }
  return Judge(options, out, wanted);
}

int Prefill(const Options& options, Device& device) {
  options.Exclude("prefill", {"resident", "folded-norm", "fused-ffn", "split-history", "parts", "early-query"});
  Inputs inputs(options);
  const std::vector<LayerWeights> layers = TakeLayers(inputs, prefill::kLayers, prefill::kWidth, prefill::kHidden);
  const Array x = inputs.Take("x", kFloat32, {prefill::kSequences, prefill::kTokens, prefill::kWidth}, -1, 2);

  const auto upload = [&](const Doubles& values) { return device.Upload(AsFloats(values)); };
  const auto norm = [&](const LayerNorm& weights) {
    return prefill::Norm{upload(weights.gamma), upload(weights.beta)};
  };
  const auto projection = [&](const Linear& linear) {
    return prefill::Projection{upload(Transposed(linear)), upload(linear.bias)};
  };
  const auto allocate = [&] { return device.Allocate(sizeof(float) * prefill::kRows * prefill::kHidden); };
  const prefill::Activations activations{device.Upload(x), allocate(), allocate(), allocate(), allocate()};
  for (const LayerWeights& layer : layers) {
    prefill::LaunchLayer({device.stream, device.cubeCores, Least(device.vectorCores, prefill::kRows)},
                         {norm(layer.attentionNorm), projection(layer.qkv), projection(layer.output),
                          norm(layer.ffnNorm), projection(layer.up), projection(layer.down)},
                         activations);
  }
  const Array out = device.Download(activations.x, kFloat32, x.shape);

  const Doubles tokens = x.Values();
  Doubles wanted;
  std::vector<KeysAndValues> histories;
  for (size_t row = 0; row < prefill::kRows; ++row) {
    if (row % prefill::kTokens == 0) histories.assign(prefill::kLayers, {});
    const double* first = tokens.data() + row * prefill::kWidth;
    const Doubles token = ReferenceStep(layers, prefill::kHeads, histories, {first, first + prefill::kWidth});
    wanted.insert(wanted.end(), token.begin(), token.end());
  }
  return Judge(options, out, wanted);
}

}  // namespace
}  // namespace kernels::decode

int main(int argc, char** argv) {
  using namespace kernels;
  const Options options("A small transformer that generates tokens, checked against a double-precision reference.",
                        decode::kOptions, argc, argv);
  Device device;
  if (device.family == Device::Family::Ascend310P) Fail("decode needs the 910B or the 950");
  return options.Has("prefill") ? decode::Prefill(options, device) : decode::Decode(options, device);
}
