// What the host and the decoding kernel agree on. Sizes and offsets count floats.
#pragma once

#include "../common/rounding.h"

namespace kernels::decode {

constexpr uint32_t kLayers = 2;
constexpr uint32_t kWidth = 128;
constexpr uint32_t kHeads = 4;
constexpr uint32_t kHeadWidth = kWidth / kHeads;
constexpr uint32_t kHidden = 512;
constexpr uint32_t kHistory = 128;
constexpr uint32_t kSteps = 8;
constexpr float kEpsilon = 1e-5F;

// The first cores each own a slice of every matrix. The rest each own one part of one head's history.
constexpr uint32_t kDenseCores = 16;
constexpr uint32_t kSlice = kWidth / kDenseCores;
constexpr uint32_t kHiddenSlice = kHidden / kDenseCores;
constexpr uint32_t kMostParts = 8;

struct Techniques {
  bool resident;
  bool foldedNorm;
  bool fusedFfn;
  bool earlyQuery;
  uint32_t parts;
};

// One dense core's matrices for one layer, with a row for each output. In a fused FFN, `down` has a row for each of the
// core's hidden channels instead.
namespace matrix {
constexpr uint32_t kQkv = 0;
constexpr uint32_t kOutput = kQkv + 3 * kSlice * kWidth;
constexpr uint32_t kUp = kOutput + kSlice * kWidth;
constexpr uint32_t kDown = kUp + kHiddenSlice * kWidth;
constexpr uint32_t kSize = kDown + kSlice * kHidden;
}  // namespace matrix

// The vectors of a norm and of the projection after it. When the norm is folded, the bias includes beta W.
namespace normed {
constexpr uint32_t kGamma = 0;
constexpr uint32_t kBeta = kGamma + kWidth;
constexpr uint32_t kBias = kBeta + kWidth;
constexpr uint32_t kGammaW = kBias + kHiddenSlice;
constexpr uint32_t kSize = kGammaW + kHiddenSlice;
}  // namespace normed

// One dense core's vectors for one layer.
namespace vectors {
constexpr uint32_t kQkv = 0;
constexpr uint32_t kUp = kQkv + normed::kSize;
constexpr uint32_t kOutputBias = kUp + normed::kSize;
constexpr uint32_t kDownBias = kOutputBias + kWidth;
constexpr uint32_t kSize = kDownBias + kWidth;
}  // namespace vectors

// What attention leaves of one part of the history. Each head's maximum and sum fill all of its columns.
namespace part {
constexpr uint32_t kMaximum = 0;
constexpr uint32_t kSum = kMaximum + kWidth;
constexpr uint32_t kValues = kSum + kWidth;
constexpr uint32_t kSize = kValues + kWidth;
}  // namespace part

// Where the cores meet in GM.
namespace exchange {
constexpr uint32_t kQuery = 0;
constexpr uint32_t kParts = kQuery + kWidth;
constexpr uint32_t kAttended = kParts + kMostParts * part::kSize;
constexpr uint32_t kActivations = kAttended + kWidth;
constexpr uint32_t kSums = kActivations + kHidden;
constexpr uint32_t kSize = kSums + kDenseCores * kWidth;
}  // namespace exchange

// The cache is [layer, keys or values, head, token, column].
constexpr uint32_t kCachedTokens = kHistory + kSteps;
constexpr uint32_t kCacheSize = kLayers * 2 * kCachedTokens * kWidth;
constexpr uint32_t kKeys = 0;
constexpr uint32_t kValues = 1;
ON_HOST_AND_DEVICE uint32_t CacheOffset(uint32_t layer, uint32_t side, uint32_t head, uint32_t token) {
  return (((layer * 2 + side) * kHeads + head) * kCachedTokens + token) * kHeadWidth;
}

template <class Pointer>
struct Buffers {
  Pointer x;
  Pointer matrices;  // [core, layer, matrix::kSize]
  Pointer vectors;   // [core, layer, vectors::kSize]
  Pointer cache;
  Pointer exchange;
  Pointer out;
};

void Launch(void* stream, const Buffers<uint8_t*>& buffers, const Techniques& techniques);

}  // namespace kernels::decode
