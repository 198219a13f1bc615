// The two ways to compile Ascend C: through the build cache for `ascsim run`, and as a driver for `ascsim cc`.
#pragma once

#include <filesystem>
#include <stdexcept>
#include <string>
#include <vector>

#include "isa/hardware.h"

namespace ascsim {

struct BuildRequest {
  std::vector<std::filesystem::path> sources;
  Arch arch = Arch::V2201;
  std::vector<std::string> defines;  // NAME or NAME=VALUE.
  std::vector<std::filesystem::path> includeDirs;
  bool autoSync = true;
  std::vector<std::string> extraFlags;  // Anything that `ascsim cc` takes.
};

// The compiler or linker failed, and has already said why on stderr.
struct CompileError : std::runtime_error {
  using std::runtime_error::runtime_error;
};

// Returns the program in the cache, building it if anything that it depends on has changed. It exports
// `extern "C" const uint32_t ascsimProgramArch`. Throws CompileError, or std::runtime_error for bad input.
std::filesystem::path BuildProgram(const BuildRequest& request);

// The first source and the user's headers as the preprocessor leaves them, without ascsim's and the system's headers.
// It is cached, and throws, like a program.
std::string PreprocessedUserCode(const BuildRequest& request);

// `ascsim cc`. The arguments are those after "cc", and the result is the exit status. It does not throw.
int CompilerMain(const std::vector<std::string>& arguments);

}  // namespace ascsim
