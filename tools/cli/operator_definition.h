// What the host side of an operator, in the folder op_host beside op_kernel, says of it.
#pragma once

#include "tools/operator/manifest.h"

namespace ascsim {

struct DefinedTensor {
  std::string name;
  bool isOutput = false;
  bool isList = false;
  DataType type = DataType::F32;  // The first that it supports.
};

// From its OpDef class. It is empty if there is none.
struct OperatorDefinition {
  std::vector<DefinedTensor> tensors;  // The inputs, then the outputs.
  bool isOnlyFor950 = false;
};

OperatorDefinition ReadOperatorDefinition(const std::filesystem::path& kernel);

// The headers that use BEGIN_TILING_DATA_DEF.
std::vector<std::filesystem::path> HostTilingHeaders(const std::filesystem::path& kernel);

}  // namespace ascsim
