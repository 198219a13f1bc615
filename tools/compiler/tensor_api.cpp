#include "tools/compiler/tensor_api.h"

#include <algorithm>
#include <optional>
#include <span>

namespace ascsim::compiler {
namespace {

using TokenSpan = std::span<const Token>;
// The name of a memory in Te::Location.
using TeLocation = std::optional<std::string_view>;

constexpr std::pair<std::string_view, std::string_view> kTeLocations[] = {
    {"__gm__", "GM"},  {"GM_ADDR", "GM"}, {"__ubuf__", "UB"},     {"__local_mem__", "UB"}, {"__cbuf__", "L1"},
    {"__ca__", "L0A"}, {"__cb__", "L0B"}, {"__fbuf__", "FIXBUF"}, {"__biasbuf__", "BIAS"}, {"__cc__", "L0C"}};

// How far a pointer is followed through variables that are declared `auto`.
constexpr int kMostAliases = 8;

TeLocation FirstQualifierIn(TokenSpan tokens) {
  for (const Token& token : tokens) {
    for (const auto& [qualifier, location] : kTeLocations) {
      if (token == qualifier) return location;
    }
  }
  return std::nullopt;
}

// From `first` up to the semicolon or the bracket that closes what it stands in.
TokenSpan ExpressionAt(TokenSpan tokens, size_t first) {
  size_t end = first;
  for (int depth = 0; end < tokens.size() && tokens[end] != ";"; ++end) {
    depth += int{tokens[end] == "("} - int{tokens[end] == ")"};
    if (depth < 0) break;
  }
  return tokens.subspan(first, end - first);
}

// The type before a name, if the name is declared there.
TokenSpan TypeBefore(TokenSpan tokens, size_t name) {
  size_t first = name;
  for (int angles = 0; first > 0 && tokens[first - 1].directive == tokens[name].directive; --first) {
    const Token& token = tokens[first - 1];
    angles += int{token == ">"} - int{token == "<"};
    const bool belongs =
        token.kind == Token::Kind::Name || token == "*" || token == "&" || token == "::" || token == "<";
    if (angles < 0 || token == ";" || (angles == 0 && !belongs)) break;
  }
  return tokens.subspan(first, name - first);
}

TeLocation LocationOfExpression(TokenSpan tokens, size_t first, int aliases);

TeLocation LocationDeclaredAt(TokenSpan tokens, size_t name, int aliases) {
  const TokenSpan type = TypeBefore(tokens, name);
  const bool isAlias = std::ranges::find(type, "auto", &Token::text) != type.end() && name + 1 < tokens.size() &&
                       tokens[name + 1] == "=" && aliases < kMostAliases;
  return isAlias ? LocationOfExpression(tokens, name + 2, aliases + 1) : FirstQualifierIn(type);
}

// The nearest declaration before the use counts. A member may also be declared after it.
TeLocation LocationOfName(TokenSpan tokens, size_t use, int aliases) {
  for (size_t step = 1; step < tokens.size(); ++step) {
    const size_t other = step <= use ? use - step : step;
    if (tokens[other].text != tokens[use].text) continue;
    if (const TeLocation location = LocationDeclaredAt(tokens, other, aliases)) return location;
  }
  return std::nullopt;
}

// A cast says it, and failing that the first name that is declared with a qualifier.
TeLocation LocationOfExpression(TokenSpan tokens, size_t first, int aliases) {
  const TokenSpan expression = ExpressionAt(tokens, first);
  if (const TeLocation location = FirstQualifierIn(expression)) return location;
  for (size_t index = first; index < first + expression.size() && tokens[index] != "["; ++index) {
    if (tokens[index].kind != Token::Kind::Name) continue;
    if (const TeLocation location = LocationOfName(tokens, index, aliases)) return location;
    const bool goesOn = index + 1 < tokens.size() && (tokens[index + 1] == "." || tokens[index + 1] == "->");
    if (!goesOn) break;
  }
  return std::nullopt;
}

}  // namespace

std::vector<std::filesystem::path> VendorFolders(const std::filesystem::path& folder) {
  std::error_code missing;
  for (const std::filesystem::path& root : {folder, (folder / "..").lexically_normal()}) {
    const bool isVendors = std::filesystem::exists(root / "include/tensor_api/tensor.h", missing) ||
                           std::filesystem::exists(root / "include/c_api/asc_simd.h", missing);
    if (isVendors && (root == folder || std::filesystem::equivalent(root / "include", folder, missing)))
      return {root / "include", root};
  }
  return {};
}

bool IsOursInstead(const std::filesystem::path& folder, const std::string& name) {
  return name.find("tensor_api/") == name.npos && !VendorFolders(folder).empty();
}

std::string ImpliedArgument(const std::vector<Token>& tokens, size_t index) {
  if (index == 0 || index + 4 >= tokens.size() || tokens[index + 1] != "(") return "";
  const Token& before = tokens[index - 1];
  if (tokens[index] == "asc_get_phy_buf_addr") {
    const bool startsExpression = before == "(" || before == "," || before == "=" || before == "return";
    return startsExpression && tokens[index + 3] == ")" && tokens[index + 4] == "+" ? "<::ascsim::BaseOfSum>" : "";
  }
  if (tokens[index] != "MakeMemPtr" || before == "auto") return "";
  // Te takes a pointer without a qualifier for one into GM.
  const std::string_view location = LocationOfExpression(tokens, index + 2, 0).value_or("GM");
  return location == "GM" ? "" : "<::AscendC::Te::Location::" + std::string(location) + ">";
}

}  // namespace ascsim::compiler
