// A manifest: how to launch an operator's kernel, and what to expect of it. docs/operators.md describes the file.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "isa/numbers/float_format.h"

namespace ascsim {

// It holds every 64-bit integer and every double exactly.
using ManifestNumber = long double;

struct SeededValues {
  uint64_t seed = 0;
  double low = 0;
  double high = 0;
};

// Nothing, a file, one value for all elements, each element, or random ones.
using TensorContents =
    std::variant<std::monostate, std::filesystem::path, ManifestNumber, std::vector<ManifestNumber>, SeededValues>;

struct TensorSpec {
  std::string name;  // "y", or "y[2]" in a list.
  DataType type = DataType::F32;
  std::vector<size_t> shape;
  TensorContents data;
  TensorContents expected;
  double relativeTolerance = 0;
  double absoluteTolerance = 0;
  std::filesystem::path save;

  uint64_t Elements() const;
  uint64_t Numbers() const { return Elements() * (IsComplex(type) ? 2 : 1); }
  uint64_t Bytes() const { return BytesOf(type, Elements()); }
};

// Each has a FORMAT_ macro.
inline constexpr const char* kTensorFormats[] = {
    "ND",           "NCHW", "NHWC",  "NC1HWC0",    "FRACTAL_Z",  "C1HWNC0", "NC1HWC0_C04", "FRACTAL_Z_C04",
    "CHWN",         "HWCN", "NDHWC", "FRACTAL_ZZ", "FRACTAL_NZ", "NCDHW",   "DHWCN",       "NDC1HWC0",
    "FRACTAL_Z_3D", "NC",   "DHWNC", "NCL"};

struct OperatorArgument {
  std::string name;
  DataType type = DataType::F32;
  std::string format = "ND";
  bool isList = false;
  std::optional<size_t> sameAs;     // The input whose memory this output is.
  std::vector<TensorSpec> tensors;  // None for an optional argument that is absent.
};

// A member of the tiling, or a scalar parameter or a member of one.
struct FieldValue {
  std::string path;  // As C++ names it: "rows", "matmul.baseM", "parts[1].offset".
  std::vector<ManifestNumber> numbers;
  bool isList = false;
};

struct Manifest {
  std::filesystem::path file;
  std::filesystem::path source;
  std::string entry;
  std::string chip;
  bool autoSync = true;
  std::vector<std::filesystem::path> includeDirs;
  std::vector<std::string> defines;
  std::string kernelType;  // "AIV_ONLY", or "" for what the source says.
  std::optional<uint64_t> tilingKey;
  std::vector<std::string> templateArguments;

  uint32_t blocks = 1;
  std::vector<OperatorArgument> arguments;  // The inputs, then the outputs.
  size_t inputs = 0;
  std::optional<uint64_t> workspaceBytes;
  std::string tilingStruct;  // "" if the entry takes no tiling.
  std::vector<std::filesystem::path> tilingHeaders;
  std::vector<FieldValue> tiling;
  std::vector<std::string> scalarNames;
  std::vector<FieldValue> scalars;
};

// In lower case, since Windows does not tell .NPY from .npy.
std::string ExtensionOf(const std::filesystem::path& file);

// Paths come back absolute, and the tensors' contents fit them. Throws std::runtime_error.
Manifest ReadManifest(const std::filesystem::path& file);

}  // namespace ascsim
