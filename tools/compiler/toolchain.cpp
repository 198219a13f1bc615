#include "tools/compiler/toolchain.h"

#include <algorithm>

#include "tools/compiler/build.h"
#include "tools/compiler/cache.h"
#include "tools/session/installation.h"

namespace ascsim::compiler {
namespace {

fs::path Plugin() { return ThisInstallation().lib / "libascsim_plugin.so"; }

// Scalar time is counted from the optimised code, so it must not depend on the user's flags or on x86 tricks.
const Words kDeviceFlags = {"-O2", "-fno-vectorize", "-fno-slp-vectorize", "-fno-unroll-loops", "-ffp-contract=off",
                            "-fno-strict-aliasing", "-fno-math-errno",
                            // A kernel's faults must reach the simulator instead of being optimised away.
                            "-fno-finite-loops", "-fno-delete-null-pointer-checks", "-fno-strict-return",
                            "-fstack-clash-protection", "-fignore-exceptions", "-fno-threadsafe-statics"};

// Through a mapping, lld would crash on a full disk instead of saying so.
constexpr const char* kWriteWithoutMapping = "--no-mmap-output-file";

// A linker removes the older file before it knows that it can write the new one.
void RunLinker(Words command, const fs::path& output) {
  const Scratch scratch;
  const fs::path draft = scratch.Path() / "linked";
  Append(command, {"-o", draft});
  if (!Process(command).Succeeds()) throw CompileError("linking failed");
  WriteFile(output, ReadFile(draft), fs::status(draft).permissions());
}

}  // namespace

std::string NameOf(Pass pass) {
  constexpr const char* kNames[] = {"plain", "host", "cube", "vector"};
  return kNames[Index(pass)];
}

std::string Tool(const std::string& name) { return ASCSIM_LLVM "/bin/" + name; }

Dependencies ToolchainFiles() { return {{Tool("clang++"), Plugin(), ThisInstallation().bin / "ascsim"}}; }

Words SearchEnvironment() {
  Words values;
  for (const char* name : {"CPATH", "C_INCLUDE_PATH", "CPLUS_INCLUDE_PATH", "LIBRARY_PATH"}) {
    values.emplace_back(std::getenv(name) != nullptr ? std::getenv(name) : "");
  }
  return values;
}

std::vector<fs::path> SearchedBeforeSystem(const Options& options) {
  std::vector<fs::path> folders = options.includeDirs;
  folders.push_back(ThisInstallation().Include());
  folders.push_back(ThisInstallation().share / "aliases");
  return folders;
}

Words LanguageCommand(const Options& options, Pass pass) {
  Words command = {Tool("clang++"),    "-std=gnu++17", "-fPIC", "-fno-plt", "-fno-semantic-interposition",
                   "-ffp-contract=off"};
  Append(command, options.driverFlags);
  Append(command, options.commonFlags);
  if (pass == Pass::Plain || pass == Pass::Host) {
    command.push_back(options.debug ? "-O0" : "-O2");
    Append(command, options.hostFlags);
  } else {
    Append(command, options.deviceFlags);
    Append(command, kDeviceFlags);
    command.push_back(options.debug ? "-g" : "-gline-tables-only");
  }
  return command;
}

Words AscendFlags(const Options& options, Pass pass) {
  const Installation& installation = ThisInstallation();
  Words flags = {"-isystem", installation.Include(),        "-isystem", installation.share,
                 "-isystem", installation.share / "aliases"};
  if (pass == Pass::Plain) return flags;
  Append(flags, {"-include", installation.Include() / "ascsim/prelude.h"});
  flags.push_back("-DASCSIM_ARCH=" + std::to_string(Index(options.arch)));
  if (pass == Pass::Cube || (pass == Pass::Vector && options.arch == Arch::V2002)) flags.push_back("-DASCSIM_HAS_CUBE");
  if (pass == Pass::Vector) flags.push_back("-DASCSIM_HAS_VECTOR");
  if (options.simtKernels) flags.push_back("-DASCSIM_SIMT_KERNELS");
  // Template libraries name far more of the API than they use, some of it for other chips.
  Append(flags, {"-fdelayed-template-parsing", "-Wno-delayed-template-parsing-in-cxx20"});
  Append(flags, {"-Wno-duplicate-decl-specifier", "-Wno-pass-failed",
                 "-Wno-missing-template-arg-list-after-template-kw", "-Wno-invalid-partial-specialization"});
  // Only device passes see all uses of a name.
  if (pass == Pass::Host)
    Append(flags, {"-Wno-unused", "-Wno-unused-parameter", "-Wno-unused-const-variable",
                   "-Wno-unneeded-internal-declaration"});
  return flags;
}

Words PluginFlags(const Options& options, Pass pass, const std::string& unit) {
  const Installation& installation = ThisInstallation();
  Words flags = {"-fno-crash-diagnostics", "-fplugin=" + Plugin().string(), "-fpass-plugin=" + Plugin().string()};
  const auto set = [&](const std::string& name, const std::string& value) {
    Append(flags, {"-mllvm", "-ascsim-" + name + "=" + value});
  };
  set("pass", NameOf(pass));
  set("unit", unit);
  set("arch", std::to_string(Index(options.arch)));
  set("kernel-flags", std::to_string(options.kernelFlags));
  set("relocatable", options.relocatable ? "1" : "0");
  set("simt-kernels", options.simtKernels ? "1" : "0");
  for (const fs::path& folder : {installation.Include(), installation.share / "isa", fs::path("/usr/include"),
                                 fs::path("/usr/lib/gcc"), fs::path(ASCSIM_LLVM)}) {
    set("library", (folder / "").lexically_normal());
  }
  return flags;
}

void MergeObjects(const Words& objects, const fs::path& output) {
  Words command = {Tool("ld.lld"), "-r", "--threads=1", kWriteWithoutMapping};
  Append(command, objects);
  RunLinker(command, output);
}

void Link(const Options& options, const Words& inputs, const fs::path& output) {
  const fs::path& lib = ThisInstallation().lib;
  Words command = {Tool("clang++"), "-fuse-ld=lld"};
  if (std::ranges::none_of(inputs, [](const std::string& word) { return word.starts_with("-fuse-ld="); })) {
    Append(command, {"-Xlinker", kWriteWithoutMapping});
  }
  if (options.action == Action::SharedLibrary) command.push_back("-shared");
  // A sanitized simulator needs the sanitizers' runtime to be loaded first.
  if (ASCSIM_SANITIZE) {
    Append(command, {"-fsanitize=address,undefined", "-shared-libsan", "-Wl,-rpath," ASCSIM_ASAN_FOLDER});
  }
  Append(command, options.driverFlags);
  Append(command, inputs);
  Append(command, {lib / "libascsim.so", "-Xlinker", "-rpath", "-Xlinker", lib});
  command.push_back("-Wl,--export-dynamic-symbol=ascsimProgramArch");
  RunLinker(command, output);
}

}  // namespace ascsim::compiler
