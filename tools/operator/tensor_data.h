// The bytes of a manifest's tensors and tiling fields. These throw std::runtime_error.
#pragma once

#include <span>

#include "tools/operator/manifest.h"

namespace ascsim {

using TensorBytes = std::vector<uint8_t>;

// A complex element is two numbers of this type, and a bool is a byte.
DataType PartTypeOf(DataType type);

// Floats are rounded to nearest even. An integer that does not fit is refused; `name` is for that message.
TensorBytes EncodeNumbers(const std::string& name, DataType type, std::span<const ManifestNumber> numbers);

// The numbers in a tensor's bytes, decoded a piece at a time. Reading in order is fast.
class TensorNumbers {
 public:
  TensorNumbers(const TensorSpec& tensor, const uint8_t* bytes) : tensor_(tensor), bytes_(bytes) {}

  ManifestNumber operator[](size_t index);

 private:
  const TensorSpec& tensor_;
  const uint8_t* bytes_;
  size_t first_ = 0;
  std::vector<double> piece_;
};

// Refuses contents that are not of the tensor's type and shape. Of a file it reads only the header.
void CheckContents(const TensorSpec& tensor, const TensorContents& contents);
// With no contents, a pattern that no kernel is likely to compute: NaN for floats.
TensorBytes BytesOfTensor(const TensorSpec& tensor, const TensorContents& contents);

void CheckSave(const TensorSpec& tensor);
void SaveTensor(const TensorSpec& tensor, const void* bytes);

}  // namespace ascsim
