#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace ascsim {

struct InitRequest {
  std::string source;
  std::string output = "op.json";
  std::string chip;  // Empty for the one that the operator seems to be for.
  std::vector<std::filesystem::path> includeDirs;
};

// `ascsim init`. Writes the manifest and returns what to tell the user, or throws std::runtime_error.
std::string InitCommand(const InitRequest& request);

}  // namespace ascsim
