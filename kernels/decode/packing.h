// The model in the layouts that the kernels read, as a runtime would prepare it once when it loads the weights.
#pragma once

#include "layout.h"
#include "model.h"

namespace kernels::decode {

Array AsFloats(const Doubles& values);
// The matrix with a row for each output.
Doubles Transposed(const Linear& linear);

Array PackMatrices(const std::vector<LayerWeights>& layers, const Techniques& techniques);
Array PackVectors(const std::vector<LayerWeights>& layers, const Techniques& techniques);
Array PackCache(const std::vector<KeysAndValues>& histories);

}  // namespace kernels::decode
