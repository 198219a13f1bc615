// A folder of NumPy .npy files, one for each array.
#pragma once

#include <string>

#include "array.h"

namespace kernels {

class NpyFolder {
 public:
  explicit NpyFolder(std::string path) : path_(std::move(path)) {}

  bool Has(const char* name) const;
  // Fails unless the file has this format and shape, C order and finite values. An extent of 0 in `shape` is free.
  Array Load(const char* name, const Format& format, const Shape& shape) const;
  // An empty array stands for an input that is not in use, and is skipped. No existing file is replaced.
  void Save(const char* name, const Array& array) const;

 private:
  std::string PathOf(const char* name) const { return path_ + '/' + name + ".npy"; }

  std::string path_;
};

}  // namespace kernels
