// From the TARGET of `ascsim run` to a program that can be started.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

namespace ascsim {

struct TargetRequest {
  std::vector<std::string> targets;
  std::string chip;  // Empty for the target's default.
  std::vector<std::string> defines;
  std::vector<std::string> includeDirs;
  std::optional<bool> autoSync;
  std::vector<std::string> compilerFlags;
  std::vector<std::string> arguments;
};

struct Program {
  std::filesystem::path file;
  std::vector<std::string> arguments;  // The first is its name.
  std::string chip;                    // As in SessionOptions.
  std::string defaultTable;
};

// Compiles it if need be. Throws CompileError, or std::runtime_error for bad input.
Program PrepareProgram(const TargetRequest& request);

}  // namespace ascsim
