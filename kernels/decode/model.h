// The transformer's weights, and its double-precision reference.
#pragma once

#include "../common/array.h"
#include "../common/inputs.h"

namespace kernels::decode {

using Doubles = std::vector<double>;

// y = x W + b
struct Linear {
  size_t inputs;
  size_t outputs;
  Doubles matrix;  // [inputs, outputs]
  Doubles bias;

  Doubles Times(const Doubles& x) const;  // Without the bias.
  Doubles operator()(const Doubles& x) const;
};

struct LayerNorm {
  Doubles gamma;
  Doubles beta;
};

struct LayerWeights {
  LayerNorm attentionNorm;
  Linear qkv;
  Linear output;
  LayerNorm ffnNorm;
  Linear up;
  Linear down;
};

std::vector<LayerWeights> TakeLayers(Inputs& inputs, size_t layers, size_t width, size_t hidden);

// One layer's, as [token, width].
struct KeysAndValues {
  Doubles keys;
  Doubles values;
};

// Passes one token through every layer, and adds it to their histories.
Doubles ReferenceStep(const std::vector<LayerWeights>& layers, size_t heads, std::vector<KeysAndValues>& histories,
                      Doubles x);

}  // namespace kernels::decode
