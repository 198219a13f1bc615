#pragma once

#include <string>

#include "npy.h"
#include "options.h"

namespace kernels {

// Arrays that are seeded or read from --load, and are written to --save.
class Inputs {
 public:
  explicit Inputs(const Options& options) : options_(options), random_(options.Integer("seed", 0, UINT32_MAX)) {}

  Array Take(const std::string& name, const Format& format, const Shape& shape, double low, double high) {
    Array array = options_.Has("load") ? NpyFolder(options_.Text("load")).Load(name.c_str(), format, shape)
                                       : random_.Uniform(format, shape, low, high);
    if (options_.Has("save")) NpyFolder(options_.Text("save")).Save(name.c_str(), array);
    return array;
  }

 private:
  const Options& options_;
  Random random_;
};

}  // namespace kernels
