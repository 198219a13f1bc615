// The command lines for clang and lld.
#pragma once

#include "tools/compiler/dependencies.h"
#include "tools/compiler/options.h"

namespace ascsim::compiler {

enum class Pass : uint8_t { Plain, Host, Cube, Vector };  // A plain source has no Ascend C in it.

std::string NameOf(Pass pass);
std::string Tool(const std::string& name);
// The programs whose change makes every product stale.
Dependencies ToolchainFiles();

// The values of the environment variables that add to clang's and lld's search paths.
Words SearchEnvironment();
std::vector<fs::path> SearchedBeforeSystem(const Options& options);

// The compiler with the flags that decide how it reads any header, and how it generates code.
Words LanguageCommand(const Options& options, Pass pass);
// ascsim's headers, prelude and macros.
Words AscendFlags(const Options& options, Pass pass);
Words PluginFlags(const Options& options, Pass pass, const std::string& unit);

// Both throw CompileError.
void MergeObjects(const Words& objects, const fs::path& output);
// `inputs` are objects, libraries and the linker's flags.
void Link(const Options& options, const Words& inputs, const fs::path& output);

}  // namespace ascsim::compiler
