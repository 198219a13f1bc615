#include "packing.h"

namespace kernels::decode {
namespace {

// Appends one core's share of the values. With several `sections`, such as q, k and v, it has a share of each.
void AppendShare(Doubles& to, const Doubles& values, size_t core, size_t sections = 1) {
  const size_t share = values.size() / sections / kDenseCores;
  for (size_t section = 0; section < sections; ++section) {
    const double* first = values.data() + (section * kDenseCores + core) * share;
    to.insert(to.end(), first, first + share);
  }
}

void AppendAll(Doubles& to, const Doubles& values) { to.insert(to.end(), values.begin(), values.end()); }

void AppendNormed(Doubles& to, const LayerNorm& norm, const Linear& linear, size_t core, size_t sections, bool folded) {
  const size_t start = to.size();
  AppendAll(to, norm.gamma);
  AppendAll(to, norm.beta);
  AppendShare(to, folded ? linear(norm.beta) : linear.bias, core, sections);
  to.resize(start + normed::kGammaW);
  if (folded) AppendShare(to, linear.Times(norm.gamma), core, sections);
  to.resize(start + normed::kSize);
}

}  // namespace

Array AsFloats(const Doubles& values) {
  Array array(kFloat32, {values.size()});
  for (size_t i = 0; i < values.size(); ++i) array.Set(i, values[i]);
  return array;
}

Doubles Transposed(const Linear& linear) {
  Doubles rows;
  for (size_t j = 0; j < linear.outputs; ++j) {
    for (size_t i = 0; i < linear.inputs; ++i) rows.push_back(linear.matrix[i * linear.outputs + j]);
  }
  return rows;
}

Array PackMatrices(const std::vector<LayerWeights>& layers, const Techniques& techniques) {
  Doubles shares[kDenseCores];
  const auto shareOut = [&](const Doubles& values, size_t sections) {
    for (size_t core = 0; core < kDenseCores; ++core) AppendShare(shares[core], values, core, sections);
  };
  for (const LayerWeights& layer : layers) {
    shareOut(Transposed(layer.qkv), 3);
    shareOut(Transposed(layer.output), 1);
    shareOut(Transposed(layer.up), 1);
    shareOut(techniques.fusedFfn ? layer.down.matrix : Transposed(layer.down), 1);
  }
  Doubles packed;
  for (const Doubles& share : shares) AppendAll(packed, share);
  return AsFloats(packed);
}

Array PackVectors(const std::vector<LayerWeights>& layers, const Techniques& techniques) {
  Doubles packed;
  for (size_t core = 0; core < kDenseCores; ++core) {
    for (const LayerWeights& layer : layers) {
      AppendNormed(packed, layer.attentionNorm, layer.qkv, core, 3, techniques.foldedNorm);
      AppendNormed(packed, layer.ffnNorm, layer.up, core, 1, techniques.foldedNorm);
      AppendAll(packed, layer.output.bias);
      AppendAll(packed, layer.down.bias);
    }
  }
  return AsFloats(packed);
}

Array PackCache(const std::vector<KeysAndValues>& histories) {
  Array cache(kFloat32, {kCacheSize});
  for (uint32_t layer = 0; layer < kLayers; ++layer) {
    for (uint32_t i = 0; i < kHistory * kWidth; ++i) {
      const uint32_t token = i / kWidth;
      const uint32_t head = i % kWidth / kHeadWidth;
      cache.Set(CacheOffset(layer, kKeys, head, token) + i % kHeadWidth, histories[layer].keys[i]);
      cache.Set(CacheOffset(layer, kValues, head, token) + i % kHeadWidth, histories[layer].values[i]);
    }
  }
  return cache;
}

}  // namespace kernels::decode
