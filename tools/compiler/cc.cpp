// `ascsim cc`: a stand-in for the vendor's compiler driver.
#include <algorithm>
#include <cstdio>

#include "tools/compiler/build.h"
#include "tools/compiler/cache.h"
#include "tools/compiler/compile.h"
#include "tools/compiler/launch_headers.h"
#include "tools/compiler/toolchain.h"

namespace ascsim {
namespace {

using namespace compiler;

constexpr const char* kUsage = R"(Compiles and links Ascend C for the simulator, with the vendor compiler's flags.
Usage: ascsim cc [options] FILE...

  --npu-arch=dav-2201|dav-3510|dav-2002   The architecture (default dav-2201)
  --npu-soc=NAME                          The same by part, such as Ascend910B1
  --cce-auto-sync=on|off                  As with the vendor's compiler (default on)
  -o FILE                                 The output
  -c, -dc                                 Make an object; with -dc, device functions link across files
  -shared, -lib                           Make a shared or a static library
  --launch-headers FOLDER                 Only write aclrtlaunch_NAME.h there, for each extern "C" kernel
  -x asc                                  Take the files that follow as Ascend C
  -g                                      Add debug information, for gdb
  -Xhost-start ... -Xhost-end             Flags for host code only
  -Xaicore-start ... -Xaicore-end         Flags for device code only

The usual -D, -U, -I, -include, -std, -O, -W, -f, -E, -MD, -MF, -MT, -L, -l and -Wl flags work too.
)";

void WriteDependencyFile(const DependencyFile& file, const fs::path& object, const Dependencies& dependencies) {
  std::string rule = (file.targets.empty() ? MakeEscaped(object) : file.targets) + ":";
  std::string phonyRules;
  for (const std::string& path : dependencies.read) {
    if (path.starts_with(CacheFolder().string())) continue;
    // Make and Ninja shorten `..` without regard to symbolic links.
    const std::string name = MakeEscaped(fs::weakly_canonical(path));
    rule += " \\\n  " + name;
    if (file.phonyTargets) phonyRules += "\n" + name + ":\n";
  }
  WriteFile(file.path.empty() ? fs::path(object).replace_extension(".d") : file.path, rule + "\n" + phonyRules);
}

void CompileObjects(const Options& options, const std::vector<Input>& sources) {
  if (sources.size() > 1 && !options.output.empty()) throw std::runtime_error("-o cannot name several objects");
  for (const Input& source : sources) {
    const fs::path object =
        options.output.empty() ? fs::path(source.word).filename().replace_extension(".o") : options.output;
    const Dependencies dependencies = CompileSource(options, source, object);
    if (options.dependencyFile.wanted) WriteDependencyFile(options.dependencyFile, object, dependencies);
  }
}

void Archive(Words inputs, const fs::path& output) {
  std::erase_if(inputs, [](const std::string& word) { return word.starts_with('-'); });
  const Scratch scratch;
  Words command = {"ar", "qcs", scratch.Path() / "library.a"};
  Append(command, inputs);
  if (!Process(command).Succeeds()) throw CompileError("archiving failed");
  WriteFile(output, ReadFile(command[2]));
}

void CompileAndLink(const Options& options) {
  const Scratch scratch;
  const fs::path output = options.output.empty() ? "a.out" : options.output;
  Words inputs;
  Dependencies dependencies;
  for (const Input& input : options.inputs) {
    inputs.push_back(input.word);
    if (!input.language) continue;
    inputs.back() =
        scratch.Path() / (std::to_string(inputs.size()) + "-" + fs::path(input.word).stem().string() + ".o");
    dependencies.Add(CompileSource(options, input, inputs.back()));
  }
  if (options.action == Action::StaticLibrary) {
    Archive(inputs, output);
  } else {
    Link(options, inputs, output);
  }
  if (options.dependencyFile.wanted) WriteDependencyFile(options.dependencyFile, output, dependencies);
}

int Run(Options options) {
  if (options.action == Action::Help) {
    WriteToStdout(kUsage);
    return 0;
  }
  if (options.action == Action::Query) {
    Words command = {Tool("clang++")};
    Append(command, options.driverFlags);
    return Process(command).Succeeds() ? 0 : 2;
  }

  std::vector<Input> sources = options.inputs;
  std::erase_if(sources, [](const Input& input) { return !input.language; });
  for (const Input& source : sources) {
    std::error_code missing;
    if (fs::equivalent(source.word, options.output, missing)) {
      throw std::runtime_error("the output would overwrite the source " + source.word);
    }
  }
  const bool links = options.action != Action::Object && options.action != Action::Preprocess &&
                     options.action != Action::LaunchHeaders;
  if (links ? options.inputs.empty() : sources.empty()) throw std::runtime_error("no input files");

  std::vector<fs::path> files;
  for (const Input& source : sources) files.emplace_back(source.word);
  if (options.action == Action::LaunchHeaders) {
    WriteLaunchHeaders(files, options.output);
    return 0;
  }
  if (const std::optional<fs::path> folder = CachedLaunchHeaders(files)) {
    options.includeDirs.push_back(*folder);
    Append(options.searchFlags, {"-I", *folder});
  }

  TrimCache();
  if (links) {
    CompileAndLink(options);
  } else if (options.action == Action::Object) {
    CompileObjects(options, sources);
  } else {
    for (const Input& source : sources) PreprocessSource(options, source);
  }
  return 0;
}

}  // namespace

int CompilerMain(const std::vector<std::string>& arguments) {
  try {
    return Run(ParseOptions(arguments));
  } catch (const std::exception& error) {
    std::fprintf(stderr, "ascsim cc: %s\n", error.what());
    return 2;
  }
}

}  // namespace ascsim
