#include "model.h"

#include <cmath>

namespace kernels::decode {
namespace {

Doubles Plus(Doubles a, const Doubles& b) {
  for (size_t i = 0; i < a.size(); ++i) a[i] += b[i];
  return a;
}

Doubles Normalised(Doubles x, const LayerNorm& norm) {
  const auto count = static_cast<double>(x.size());
  double mean = 0;
  double variance = 0;
  for (const double value : x) mean += value / count;
  for (const double value : x) variance += (value - mean) * (value - mean) / count;
  for (size_t i = 0; i < x.size(); ++i)
    x[i] = (x[i] - mean) / std::sqrt(variance + 1e-5) * norm.gamma[i] + norm.beta[i];
  return x;
}

Doubles Gelu(Doubles x) {
  for (double& value : x)
    value *= (1 + std::tanh(std::sqrt(2 / M_PI) * (value + 0.044715 * value * value * value))) / 2;
  return x;
}

Doubles Attention(const double* query, const KeysAndValues& history, size_t width, size_t headWidth) {
  const size_t tokens = history.keys.size() / width;
  Doubles out(width);
  for (size_t first = 0; first < width; first += headWidth) {
    Doubles scores(tokens);
    double maximum = -INFINITY;
    for (size_t token = 0; token < tokens; ++token) {
      for (size_t i = first; i < first + headWidth; ++i) scores[token] += query[i] * history.keys[token * width + i];
      maximum = std::fmax(maximum, scores[token] /= std::sqrt(headWidth));
    }
    double sum = 0;
    for (double& score : scores) sum += score = std::exp(score - maximum);
    for (size_t token = 0; token < tokens; ++token) {
      for (size_t i = first; i < first + headWidth; ++i)
        out[i] += scores[token] / sum * history.values[token * width + i];
    }
  }
  return out;
}

}  // namespace

Doubles Linear::Times(const Doubles& x) const {
  Doubles y(outputs);
  for (size_t i = 0; i < inputs; ++i) {
    for (size_t j = 0; j < outputs; ++j) y[j] += x[i] * matrix[i * outputs + j];
  }
  return y;
}

Doubles Linear::operator()(const Doubles& x) const { return Plus(Times(x), bias); }

std::vector<LayerWeights> TakeLayers(Inputs& inputs, size_t layers, size_t width, size_t hidden) {
  std::vector<LayerWeights> weights;
  for (size_t layer = 0; layer < layers; ++layer) {
    const std::string prefix = "layer" + std::to_string(layer) + '_';
    const auto norm = [&](const char* name) {
      return LayerNorm{inputs.Take(prefix + name + "_gamma", kFloat32, {width}, 0.5, 1.5).Values(),
                       inputs.Take(prefix + name + "_beta", kFloat32, {width}, -0.5, 0.5).Values()};
    };
    const auto linear = [&](const char* name, size_t from, size_t to) {
      const double bound = std::sqrt(3.0 / static_cast<double>(from));  // It keeps the variance.
      return Linear{from, to, inputs.Take(prefix + name + "_weight", kFloat32, {from, to}, -bound, bound).Values(),
                    inputs.Take(prefix + name + "_bias", kFloat32, {to}, -0.5, 0.5).Values()};
    };
    weights.push_back({norm("attention_norm"), linear("qkv", width, 3 * width), linear("output", width, width),
                       norm("ffn_norm"), linear("up", width, hidden), linear("down", hidden, width)});
  }
  return weights;
}

Doubles ReferenceStep(const std::vector<LayerWeights>& layers, size_t heads, std::vector<KeysAndValues>& histories,
                      Doubles x) {
  const size_t width = x.size();
  for (size_t i = 0; i < layers.size(); ++i) {
    const LayerWeights& layer = layers[i];
    KeysAndValues& history = histories[i];
    const Doubles qkv = layer.qkv(Normalised(x, layer.attentionNorm));
    history.keys.insert(history.keys.end(), qkv.data() + width, qkv.data() + 2 * width);
    history.values.insert(history.values.end(), qkv.data() + 2 * width, qkv.data() + 3 * width);
    x = Plus(x, layer.output(Attention(qkv.data(), history, width, width / heads)));
    x = Plus(x, layer.down(Gelu(layer.up(Normalised(x, layer.ffnNorm)))));
  }
  return x;
}

}  // namespace kernels::decode
