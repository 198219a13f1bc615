// The transformer's weights, and its double-precision reference.
#pragma once

#include "../common/array.h"
#include "../common/options.h"

namespace kernels::decode {

using Doubles = std::vector<double>;

// Arrays that are seeded or read from --load, and are written to --save.
class Inputs {
 public:
  explicit Inputs(const Options& options) : options_(options), random_(options.Integer("seed", 0, UINT32_MAX)) {}
  Array Take(const std::string& name, const Shape& shape, double low, double high);

 private:
  const Options& options_;
  Random random_;
};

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
