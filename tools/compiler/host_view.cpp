#include "tools/compiler/host_view.h"

#include <algorithm>
#include <optional>

#include "tools/compiler/tokens.h"

namespace ascsim::compiler {
namespace {

using Tokens = std::vector<Token>;

// Constants and deduced types come out of the body.
bool KeepsBody(const Token& token) {
  return token == "constexpr" || token == "consteval" || token == "auto" || token == "decltype" || token == "__host__";
}

std::optional<size_t> StartOfBody(const Tokens& tokens, size_t marker) {
  for (size_t index = marker; index > 0; --index) {
    const Token& token = tokens[index - 1];
    if (KeepsBody(token) && token.directive == 0) return std::nullopt;
    if (token.kind != Token::Kind::Name && token != "::") break;
  }
  int depth = 0;
  bool hasParameters = false;
  for (size_t index = marker; index < tokens.size() && tokens[index].directive == 0; ++index) {
    const Token& token = tokens[index];
    depth += int{token == "("} - int{token == ")"};
    hasParameters |= depth > 0;
    if (depth > 0) continue;
    if (depth < 0 || token == ";" || token == ":" || KeepsBody(token)) break;
    if (token == "{") return hasParameters ? std::optional(index) : std::nullopt;
  }
  return std::nullopt;
}

// Sure only if every branch of every #if inside closes the braces that it opens.
std::optional<size_t> EndOfBody(const Tokens& tokens, size_t open) {
  int depth = 0;
  std::vector<int> depthsAtIf;
  for (size_t index = open; index < tokens.size(); ++index) {
    const Token& token = tokens[index];
    if (token.directive == 0) {
      depth += int{token == "{"} - int{token == "}"};
      if (depth == 0) return depthsAtIf.empty() ? std::optional(index) : std::nullopt;
    } else if (tokens[index - 1] == "#" && tokens[index - 2].directive != token.directive) {
      if (token == "include") break;
      if (token.text.starts_with("if")) depthsAtIf.push_back(depth);
      if (!token.text.starts_with("el") && token != "endif") continue;
      if (depthsAtIf.empty() || depthsAtIf.back() != depth) break;
      if (token == "endif") depthsAtIf.pop_back();
    }
  }
  return std::nullopt;
}

bool DeclaresKernelType(const Tokens& tokens, size_t index, size_t end) {
  return index + 4 < end && tokens[index] == "KERNEL_TASK_TYPE_DEFAULT" &&
         tokens[index + 2].text.starts_with("KERNEL_TYPE_") && tokens[index + 4] == ";";
}

// Part of `#pragma unroll` or its kin, which cannot stand without their loop.
bool IsInLoopPragma(const Tokens& tokens, size_t index) {
  size_t first = index;
  while (tokens[first - 1].directive == tokens[index].directive) --first;
  if (first + 3 >= tokens.size() || tokens[first + 1] != "pragma") return false;
  return tokens[first + 2].text.ends_with("unroll") || (tokens[first + 2] == "clang" && tokens[first + 3] == "loop");
}

}  // namespace

std::string WithoutDeviceBodies(std::string_view source, const Markers& markers) {
  const Tokens tokens = Tokenize(source);
  std::string result;
  size_t copied = 0;
  const auto copyUpTo = [&](const Token& token) {
    const size_t offset = token.text.data() - source.data();
    result += source.substr(copied, offset - copied);
    copied = offset;
  };

  for (size_t index = 0; index < tokens.size(); ++index) {
    const bool isKernel = markers.kernels.contains(tokens[index].text);
    if (!isKernel && !markers.deviceFunctions.contains(tokens[index].text)) continue;
    const std::optional<size_t> open = StartOfBody(tokens, index);
    const std::optional<size_t> close = open ? EndOfBody(tokens, *open) : std::nullopt;
    if (!close) continue;

    for (index = *open + 1; index < *close; ++index) {
      if (DeclaresKernelType(tokens, index, *close)) {
        index += 4;
      } else if (tokens[index].directive == 0 || IsInLoopPragma(tokens, index)) {
        copyUpTo(tokens[index]);
        for (const char letter : tokens[index].text) result += letter == '\n' ? '\n' : ' ';
        copied += tokens[index].text.size();
      }
    }
    copyUpTo(tokens[*close]);
    if (!isKernel) result += "::ascsim::DeviceOnly();";
  }
  return result.append(source.substr(copied));
}

}  // namespace ascsim::compiler
