#include "tools/cli/target.h"

#include <unistd.h>

#include <fstream>

#include "tools/cli/builtin_kernels.h"
#include "tools/cli/operator_program.h"
#include "tools/compiler/build.h"
#include "tools/operator/manifest.h"
#include "tools/session/chips.h"

namespace ascsim {
namespace {

namespace fs = std::filesystem;

bool IsProgram(const fs::path& file) {
  if (access(file.c_str(), X_OK) != 0) return false;
  std::string start(4, '\0');
  std::ifstream(file, std::ios::binary).read(start.data(), static_cast<std::streamsize>(start.size()));
  return start == "\177ELF" || start.starts_with("#!");
}

// The program may change its working directory before it loads the chip.
std::string Anchored(const std::string& chip) {
  const bool isFile = fs::path(chip).has_extension() || fs::path(chip).has_parent_path();
  return isFile && fs::exists(chip) ? fs::absolute(chip).string() : chip;
}

BuiltinKernel KernelOf(const std::vector<std::string>& targets) {
  if (targets.size() == 1 && !fs::is_regular_file(targets[0])) {
    if (const std::optional<BuiltinKernel> kernel = FindBuiltinKernel(targets[0])) return *kernel;
  }
  BuiltinKernel sources{.name = fs::path(targets[0]).stem()};
  for (const std::string& target : targets) {
    if (fs::is_directory(target)) throw std::runtime_error(target + " is a folder; name its source files");
    if (!fs::exists(target)) {
      throw std::runtime_error(target + (targets.size() == 1
                                             ? " is neither a file nor a built-in kernel; `ascsim list` names those"
                                             : " is not a source file; the program's own arguments go after --"));
    }
    sources.sources.emplace_back(target);
  }
  return sources;
}

Program Prebuilt(const TargetRequest& request) {
  const std::string& file = request.targets[0];
  if (request.targets.size() > 1) throw std::runtime_error(file + " is a program; its arguments go after --");
  if (!request.defines.empty() || !request.includeDirs.empty() || request.autoSync || !request.compilerFlags.empty()) {
    throw std::runtime_error(file + " is already compiled, so -D, -I and --cce-* cannot apply to it");
  }
  if (!request.chip.empty()) ChooseChip(request.chip, 0);  // A wrong one is refused before the run.
  return {fs::absolute(file), {file}, Anchored(request.chip)};
}

fs::path BuildOperator(const BuildRequest& build, const std::string& manifest) {
  try {
    return BuildProgram(build);
  } catch (const CompileError&) {
    // The source that failed is a generated one.
    throw CompileError("cannot compile the operator of " + manifest);
  }
}

Program Compiled(const TargetRequest& request) {
  BuiltinKernel kernel = KernelOf(request.targets);
  const bool isOperator =
      std::ranges::any_of(kernel.sources, [](const fs::path& source) { return ExtensionOf(source) == ".json"; });
  if (isOperator) {
    if (kernel.sources.size() > 1 || !request.arguments.empty()) {
      throw std::runtime_error("a manifest runs by itself, with no other source and no arguments");
    }
    kernel = OperatorProgram(kernel.sources[0], request);
  }
  const std::string chip = request.chip.empty() ? kernel.chip : request.chip;
  BuildRequest build{.sources = kernel.sources,
                     .arch = ChooseChip(chip, 0).arch,
                     .defines = kernel.defines,
                     .includeDirs = {request.includeDirs.begin(), request.includeDirs.end()},
                     .autoSync = request.autoSync.value_or(kernel.autoSync)};
  build.extraFlags.insert(build.extraFlags.end(), request.compilerFlags.begin(), request.compilerFlags.end());
  build.defines.insert(build.defines.end(), request.defines.begin(), request.defines.end());
  build.includeDirs.insert(build.includeDirs.end(), kernel.includeDirs.begin(), kernel.includeDirs.end());
  const fs::path built = isOperator ? BuildOperator(build, request.targets[0]) : BuildProgram(build);
  Program program{built, {kernel.name}, Anchored(chip), kernel.by};
  program.arguments.insert(program.arguments.end(), kernel.arguments.begin(), kernel.arguments.end());
  return program;
}

}  // namespace

Program PrepareProgram(const TargetRequest& request) {
  const std::string& first = request.targets.at(0);
  Program program = fs::is_regular_file(first) && IsProgram(first) ? Prebuilt(request) : Compiled(request);
  program.arguments.insert(program.arguments.end(), request.arguments.begin(), request.arguments.end());
  return program;
}

}  // namespace ascsim
