// The kernels that come with ascsim: ordinary programs, each described by a kernel.json in its folder.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

namespace ascsim {

struct BuiltinKernel {
  std::string name;  // "gdr", "gallery/r1"
  std::string description;
  std::vector<std::filesystem::path> sources;
  std::vector<std::string> defines;
  std::vector<std::filesystem::path> includeDirs;
  std::string chip;  // The default, or "".
  bool autoSync = true;
  std::string by;                      // The table that is printed by default, or "".
  std::vector<std::string> arguments;  // They go before the user's.
};

// In order of name. These throw std::runtime_error if a kernel.json is wrong.
std::vector<BuiltinKernel> AllBuiltinKernels();
std::optional<BuiltinKernel> FindBuiltinKernel(const std::string& name);

}  // namespace ascsim
