#include "tools/compiler/standard_headers.h"

#include <algorithm>

#include "tools/compiler/build.h"

namespace ascsim::compiler {
namespace {

constexpr const char* kHeaders[] = {"algorithm", "cmath",  "fstream", "functional",    "iomanip", "iostream",
                                    "iterator",  "map",    "memory",  "numeric",       "random",  "sstream",
                                    "stdexcept", "string", "tuple",   "unordered_map", "vector"};

bool ConfiguresLibrary(std::string_view macro) {
  macro = macro.substr(0, macro.find('='));
  return macro.starts_with("_GLIBCXX") || macro.starts_with("__STDC") ||
         (macro.starts_with('_') && (macro.ends_with("_SOURCE") || macro.ends_with("_BITS")));
}

Dependencies Precompile(Words command, const fs::path& output) {
  // The text is on the command line, so the result names no file that could go away.
  for (const char* header : kHeaders) Append(command, {"-include", header});
  const std::string rule = output.string() + ".d";
  Append(command, {"-fpch-instantiate-templates", "-Xclang", "-fno-pch-timestamp", "-MD", "-MT", "header", "-MF", rule,
                   "-x", "c++-header", "/dev/null", "-o", output});
  if (!Process(command, output.string() + ".log").Succeeds()) throw CompileError("cannot precompile");
  Dependencies dependencies{{command.front()}};
  dependencies.AddMakeRule(rule);
  return dependencies;
}

}  // namespace

std::optional<Product> PrecompiledStandardHeaders(const Options& options, Pass pass, const SourceTree& sources) {
  const auto isIncluded = [&](const char* header) { return sources.OutsideHeaders().contains(header); };
  if (std::ranges::none_of(kHeaders, isIncluded) || std::ranges::any_of(sources.DefinedMacros(), ConfiguresLibrary)) {
    return std::nullopt;
  }

  Words command = LanguageCommand(options, pass);
  std::erase_if(command, [](const std::string& flag) { return flag.starts_with("-W") && !flag.starts_with("-Wp,"); });
  for (size_t index = 0; index < options.macroFlags.size(); index += 2) {
    const std::string& macro = options.macroFlags[index + 1];
    if (ConfiguresLibrary(macro)) Append(command, {options.macroFlags[index], macro});
  }
  Words key = command;
  key.insert(key.end(), std::begin(kHeaders), std::end(kHeaders));
  Append(key, SearchEnvironment());

  Product product;
  try {
    product = Cached(key, ".pch", [&](const fs::path& output) { return Precompile(command, output); });
  } catch (const CompileError&) {
    return std::nullopt;  // The pass itself will say what is wrong with its flags.
  }
  Dependencies places = product.dependencies;
  places.AddShadows(SearchedBeforeSystem(options));
  const auto hides = [](const std::string& place) { return fs::is_regular_file(place); };
  return std::ranges::any_of(places.searched, hides) ? std::nullopt : std::optional(product);
}

}  // namespace ascsim::compiler
