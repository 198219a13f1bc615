// What the host side of an operator, in the folder op_host beside op_kernel, says of it.
#pragma once

#include "tools/cli/operator_source.h"
#include "tools/operator/manifest.h"

namespace ascsim {

struct DefinedTensor {
  std::string name;
  bool isOutput = false;
  bool isList = false;
  DataType type = DataType::F32;  // Of these two, the first that it supports.
  std::string format = "ND";
  std::vector<DataType> otherTypes;
  bool isOptional = false;
};

// From its OpDef class. It is empty if there is none.
struct OperatorDefinition {
  std::vector<DefinedTensor> tensors;  // The inputs, then the outputs.
  bool isOnlyFor950 = false;
};

OperatorDefinition ReadOperatorDefinition(const std::filesystem::path& kernel);

// The host code's structs, declared with BEGIN_TILING_DATA_DEF, that a kernel needs.
struct HostTiling {
  std::vector<std::filesystem::path> headers;
  std::string registered;  // The struct that REGISTER_TILING_DATA_CLASS gives the operator, or "".
};

// Looks in the operator's op_host, and then in those of the other operators of its group.
HostTiling FindHostTiling(const Manifest& manifest, const OperatorSource& kernel);

}  // namespace ascsim
