#include "tools/compiler/build.h"

#include <algorithm>
#include <sstream>

#include "tools/compiler/cache.h"
#include "tools/compiler/compile.h"
#include "tools/compiler/launch_headers.h"
#include "tools/compiler/toolchain.h"
#include "tools/session/installation.h"

namespace ascsim {
namespace {

using namespace compiler;

Words FlagsOf(const BuildRequest& request) {
  Words flags = {"--npu-arch=dav-" + std::to_string(Index(request.arch)),
                 request.autoSync ? "--cce-auto-sync=on" : "--cce-auto-sync=off"};
  for (const std::string& define : request.defines) Append(flags, {"-D", define});
  for (const fs::path& folder : request.includeDirs) Append(flags, {"-I", folder});
  Append(flags, request.extraFlags);
  if (const auto folder = CachedLaunchHeaders(request.sources)) Append(flags, {"-I", *folder});
  return flags;
}

// What a build depends on apart from its flags and files.
Words Surroundings(const BuildRequest& request) {
  Words words = {ThisInstallation().lib};
  const auto isRelative = [](const fs::path& path) { return path.is_relative(); };
  if (!request.extraFlags.empty() || std::ranges::any_of(request.sources, isRelative) ||
      std::ranges::any_of(request.includeDirs, isRelative)) {
    words.push_back(fs::current_path());
  }
  Append(words, SearchEnvironment());
  return words;
}

// The preprocessor starts each stretch with a line such as `# 12 "file" 1 3`, in which a last 3 marks a system header.
std::string WithoutSystemHeaders(const std::string& preprocessed) {
  std::istringstream lines(preprocessed);
  std::string kept;
  bool isSystem = false;
  for (std::string line; std::getline(lines, line);) {
    if (line.starts_with("# ")) isSystem = line.ends_with(" 3") || line.ends_with(" 3 4");
    if (!isSystem && !line.empty() && !line.starts_with('#')) kept += line + '\n';
  }
  return kept;
}

}  // namespace

std::string PreprocessedUserCode(const BuildRequest& request) {
  Words key = FlagsOf(request);
  Options options = ParseOptions(key);
  Append(key, Surroundings(request));
  const Input source{request.sources.at(0), Language::AscendC};
  Append(key, {"user code", source.word});
  const auto preprocess = [&](const fs::path& output) {
    options.output = output;
    Dependencies dependencies = PreprocessSource(options, source);
    WriteFile(output, WithoutSystemHeaders(ReadFile(output)));
    return dependencies;
  };
  return ReadFile(Cached(key, ".i", preprocess).path);
}

fs::path BuildProgram(const BuildRequest& request) {
  Words key = FlagsOf(request);
  Options options = ParseOptions(key);
  if (options.action != Action::Program || !options.output.empty()) {
    throw std::runtime_error("only `ascsim cc` can choose what to build and where to put it");
  }
  Append(key, Surroundings(request));
  options.relocatable = request.sources.size() > 1;
  key.push_back(options.relocatable ? "relocatable" : "whole");

  std::vector<Input> inputs;
  for (const fs::path& source : request.sources) {
    inputs.push_back({source.string().starts_with('-') ? "." / source : source, LanguageOf(source)});
  }
  inputs.insert(inputs.end(), options.inputs.begin(), options.inputs.end());

  Words linked;
  for (const Input& input : inputs) {
    Words objectKey = key;
    Append(objectKey, {"object", input.word});
    const auto compile = [&](const fs::path& object) { return CompileSource(options, input, object); };
    linked.push_back(input.language ? Cached(objectKey, ".o", compile).path.string() : input.word);
  }

  // An object's name is a hash of its contents.
  Append(key, linked);
  const auto link = [&](const fs::path& program) {
    const fs::path rule = program.string() + ".d";
    Append(linked, {"-Xlinker", "--dependency-file=" + rule.string()});
    Link(options, linked, program);
    Dependencies dependencies = ToolchainFiles();
    dependencies.AddMakeRule(rule);
    return dependencies;
  };
  return Cached(key, "", link).path;
}

}  // namespace ascsim
