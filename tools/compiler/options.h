// The vendor compiler's command line, sorted by the pass or step that each flag is for.
#pragma once

#include <optional>

#include "ascsim/launch.h"
#include "isa/hardware.h"
#include "tools/compiler/system.h"

namespace ascsim::compiler {

// The vendor's flags that each set one of KernelFlags.
struct KernelSwitch {
  std::string_view name;
  uint32_t flag;
  const char* help;
};
inline constexpr KernelSwitch kKernelSwitches[] = {
    {"--cce-disable-vf-stack-reserved-ubuf", KernelFlags::kNoStackReserve, "Use the UB kept for register spills"},
    {"--cce-disable-asc-reserved-ubuf", KernelFlags::kNoApiReserve, "Use the UB kept for API calls"},
    {"--cce-no-dcache-flush", KernelFlags::kNoFinalFlush, "Do not write the scalar cache back at a kernel's end"}};

enum class Action : uint8_t { Program, SharedLibrary, StaticLibrary, Object, Preprocess, LaunchHeaders, Query, Help };

enum class Language : uint8_t {
  AscendC,
  Cxx,  // Taken as Ascend C if it uses any.
  C,
};

// A source, or a word for the linker. The linker depends on their order.
struct Input {
  std::string word;
  std::optional<Language> language;
};

struct DependencyFile {
  bool wanted = false;
  bool phonyTargets = false;
  fs::path path;
  std::string targets;
};

struct Options {
  Action action = Action::Program;
  Arch arch = Arch::V2201;
  uint32_t kernelFlags = KernelFlags::kAutoSync;
  bool relocatable = false;
  bool simtKernels = false;
  bool debug = false;
  std::vector<Input> inputs;
  fs::path output;
  DependencyFile dependencyFile;

  std::vector<fs::path> includeDirs;  // In the order of search.
  std::vector<fs::path> forcedIncludes;
  Words searchFlags;  // The two above, as flags.
  Words macroFlags;   // -D and -U.
  Words commonFlags;
  Words hostFlags;
  Words deviceFlags;
  Words driverFlags;  // For compiling and linking.
};

// Throws std::runtime_error for a flag that is unknown or cannot be honoured.
Options ParseOptions(const Words& arguments);
// Throws std::runtime_error if clang would take the word for the name of a file of further options.
void RequirePlainWord(const std::string& word);
Language LanguageOf(const fs::path& source);

}  // namespace ascsim::compiler
