#include "tools/compiler/launch_headers.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>
#include <span>

#include "tools/compiler/cache.h"
#include "tools/compiler/tokens.h"

namespace ascsim::compiler {
namespace {

constexpr std::string_view kLaunchHeader = R"(#pragma once
#include <cstddef>
#include <cstdint>

#include "acl/acl.h"
#include "ascsim/launch.h"

#ifndef ACLRT_LAUNCH_KERNEL
#define ACLRT_LAUNCH_KERNEL(kernel) aclrtlaunch_##kernel
#endif

extern "C" char ascsimStubOf_{name}[] __asm__("{name}");

template <class = void{structs}>
uint32_t aclrtlaunch_{name}(uint32_t blocks, aclrtStream stream{parameters}) {{
  const ascsim::LaunchConfig config{{blocks, 0, stream}};
  ascsimConfigureLaunch(&config);
  reinterpret_cast<void (*)({types})>(static_cast<void*>(ascsimStubOf_{name}))({arguments});
  return 0;
}}
)";

// How the launcher spells a kernel's parameter. Empty for a struct, which it takes by pointer.
std::string PlainTypeOf(std::span<const Token> parameter) {
  static const std::set<std::string_view> kScalarWords = {
      "bool",   "char",   "short",   "int",     "long",    "signed",  "unsigned", "float",    "double",
      "size_t", "int8_t", "int16_t", "int32_t", "int64_t", "uint8_t", "uint16_t", "uint32_t", "uint64_t"};
  std::string type;
  for (const Token& token : parameter) {
    if (token == "*" || token == "GM_ADDR") return "void*";
    if (token == "<") return "";
    if (kScalarWords.contains(token.text)) type += std::string(token.text) + ' ';
  }
  return type;
}

// `rest` starts just after the opening parenthesis.
std::string LaunchHeaderFor(std::string_view name, std::span<const Token> rest) {
  std::string structs;
  std::string parameters;
  Words types;
  Words arguments;
  for (size_t first = 0, at = 0, depth = 0; at < rest.size(); ++at) {
    const Token& token = rest[at];
    if (depth > 0 || (token != "," && token != ")")) {
      if (token == "(" || token == "<") ++depth;
      if (token == ")" || token == ">") --depth;
      continue;
    }
    const std::span parameter = rest.subspan(first, at - first);
    if (parameter.empty() || (parameter.size() == 1 && parameter[0] == "void")) break;
    const std::string plain = PlainTypeOf(parameter);
    const size_t number = types.size();
    types.push_back(plain.empty() ? fmt::format("Struct{}", number) : plain);
    arguments.push_back(fmt::format("{}argument{}", plain.empty() ? "*" : "", number));
    parameters += fmt::format(", {} {}", types.back(), arguments.back());
    if (plain.empty()) structs += ", class " + types.back();
    if (token == ")") break;
    first = at + 1;
  }
  return fmt::format(kLaunchHeader, fmt::arg("name", name), fmt::arg("structs", structs),
                     fmt::arg("parameters", parameters), fmt::arg("types", fmt::join(types, ", ")),
                     fmt::arg("arguments", fmt::join(arguments, ", ")));
}

void AddLaunchHeaders(const std::string& source, std::map<std::string, std::string>& headers) {
  const std::vector<Token> tokens = Tokenize(source);
  bool isExternC = false;
  bool isKernel = false;
  for (size_t at = 0; at + 2 < tokens.size(); ++at) {
    const Token& token = tokens[at];
    if (token.directive != 0) continue;
    if (token == ";" || token == "{" || token == "}") isExternC = isKernel = false;
    isExternC = isExternC || token == "\"C\"";
    isKernel = isKernel || token == "__global__";
    if (isExternC && isKernel && token == "void" && tokens[at + 2] == "(") {
      const std::string_view name = tokens[at + 1].text;
      headers[fmt::format("aclrtlaunch_{}.h", name)] = LaunchHeaderFor(name, std::span(tokens).subspan(at + 3));
    }
  }
}

std::map<std::string, std::string> LaunchHeadersOf(const std::vector<fs::path>& sources) {
  std::map<std::string, std::string> headers;
  for (const fs::path& source : sources) AddLaunchHeaders(ReadFile(source), headers);
  return headers;
}

}  // namespace

void WriteLaunchHeaders(const std::vector<fs::path>& sources, const fs::path& folder) {
  fs::create_directories(folder);
  for (const auto& [name, text] : LaunchHeadersOf(sources)) {
    if (!fs::exists(folder / name) || ReadFile(folder / name) != text) WriteFile(folder / name, text);
  }
}

std::optional<fs::path> CachedLaunchHeaders(const std::vector<fs::path>& sources) {
  const auto asks = [](const fs::path& source) {
    return fs::is_regular_file(source) && ReadFile(source).find("aclrtlaunch_") != std::string::npos;
  };
  if (std::ranges::none_of(sources, asks)) return std::nullopt;

  Words contents = {"launch headers"};
  for (const auto& [name, text] : LaunchHeadersOf(sources)) contents.push_back(text);
  const fs::path folder = CacheFolder() / HashOf(contents);
  WriteLaunchHeaders(sources, folder);
  return folder;
}

}  // namespace ascsim::compiler
