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
std::vector<double> DecodeNumbers(const TensorSpec& tensor, const void* bytes);

// With no contents, a pattern that no kernel is likely to compute: NaN for floats.
TensorBytes BytesOfTensor(const TensorSpec& tensor, const TensorContents& contents);
void SaveTensor(const TensorSpec& tensor, const void* bytes);

}  // namespace ascsim
