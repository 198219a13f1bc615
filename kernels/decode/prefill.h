// What the host and the prefill kernels agree on.
#pragma once

#include <cstdint>

namespace kernels::prefill {

constexpr uint32_t kLayers = 3;
constexpr uint32_t kWidth = 256;
constexpr uint32_t kHeads = 4;
constexpr uint32_t kHeadWidth = kWidth / kHeads;
constexpr uint32_t kHidden = 1024;
constexpr uint32_t kSequences = 2;
constexpr uint32_t kTokens = 64;
constexpr uint32_t kRows = kSequences * kTokens;

// The matrix has a row for each output.
struct Projection {
  uint8_t* matrix;
  uint8_t* bias;
};

struct Norm {
  uint8_t* gamma;
  uint8_t* beta;
};

struct Layer {
  Norm attentionNorm;
  Projection qkv;
  Projection output;
  Norm ffnNorm;
  Projection up;
  Projection down;
};

// Each of the others has room for kRows x kHidden floats.
struct Activations {
  uint8_t* x;  // The residual stream, which a layer updates.
  uint8_t* narrow;
  uint8_t* wide;
  uint8_t* values;
  uint8_t* scores;
};

struct Cores {
  void* stream;
  uint32_t cube;
  uint32_t vector;
};

void LaunchLayer(const Cores& cores, const Layer& layer, const Activations& activations);

}  // namespace kernels::prefill
