#include "tools/cli/operator_source.h"

#include <fmt/format.h>

#include <algorithm>

#include "tools/compiler/source_tree.h"

namespace ascsim {

using compiler::Token;

namespace {

TokenSpan UpTo(TokenSpan tokens, std::string_view end) {
  return {tokens.begin(), std::ranges::find(tokens, end, &Token::text)};
}

// `tokens` is a whole file, and `marker` the position of a __global__ in it.
EntryDeclaration EntryAt(TokenSpan tokens, size_t marker) {
  size_t start = marker;
  const auto endsDeclaration = [](const Token& token) {
    return token == ";" || token == "{" || token == "}" || token.directive != 0;
  };
  while (start > 0 && !endsDeclaration(tokens[start - 1])) --start;

  EntryDeclaration entry;
  for (size_t index = start; index + 2 < tokens.size() && entry.name.empty(); ++index) {
    const TokenSpan rest = tokens.subspan(index + 1);
    if (tokens[index] == "template") entry.templateParameters = ItemsOf(rest);
    if (tokens[index] == "__vector__" || tokens[index] == "__cube__") entry.coreQualifier = tokens[index].text;
    if (tokens[index] == "__mix__") entry.coreQualifier = "__mix__" + TextOf(Bracketed(rest));
    if (index < marker || tokens[index] != "void" || rest[1] != "(") continue;
    entry.name = rest[0].text;
    for (const TokenSpan parameter : ItemsOf(rest.subspan(1))) entry.parameters.emplace_back(parameter.back().text);
  }
  return entry;
}

}  // namespace

std::string TextOf(TokenSpan tokens) {
  if (tokens.empty()) return "";
  return {tokens.front().text.data(), tokens.back().text.data() + tokens.back().text.size()};
}

TokenSpan Bracketed(TokenSpan tokens) {
  const size_t kind = tokens.empty() ? std::string_view::npos : std::string_view("(<{[").find(tokens[0].text);
  if (kind == std::string_view::npos) return {};
  int depth = 0;
  for (size_t index = 0; index < tokens.size(); ++index) {
    depth += int{tokens[index] == tokens[0].text} - int{tokens[index] == std::string_view(")>}]").substr(kind, 1)};
    if (depth == 0) return tokens.first(index + 1);
  }
  return {};
}

std::vector<TokenSpan> ItemsOf(TokenSpan tokens) {
  const TokenSpan list = Bracketed(tokens);
  std::vector<TokenSpan> items;
  for (size_t start = 1, index = 1; index < list.size(); ++index) {
    if (list[index] == "(") index += std::max<size_t>(Bracketed(list.subspan(index)).size(), 1) - 1;
    if (list[index] != "," && index + 1 != list.size()) continue;
    if (index > start) items.push_back(list.subspan(start, index - start));
    start = index + 1;
  }
  return items;
}

OperatorSource::OperatorSource(const std::vector<std::filesystem::path>& files,
                               const std::vector<std::filesystem::path>& includeDirs) {
  compiler::SourceTree tree(includeDirs);
  std::set<std::filesystem::path> seen;
  for (const std::filesystem::path& file : files) {
    tree.Add(file);
    if (seen.insert(std::filesystem::canonical(file)).second) Read(file);
  }
  for (const std::string& header : tree.Searched()) {
    std::error_code unreadable;
    if (!std::filesystem::is_regular_file(header, unreadable)) continue;
    if (seen.insert(std::filesystem::canonical(header)).second) Read(header);
  }
}

void OperatorSource::Read(const std::filesystem::path& file) {
  for (const Token& token : files_.emplace_back(compiler::Tokenize(texts_.emplace_back(compiler::ReadFile(file))))) {
    if (token.kind == Token::Kind::Name) names_.insert(token.text);
  }
}

std::vector<TokenSpan> OperatorSource::UsesOf(std::string_view name) const {
  std::vector<TokenSpan> uses;
  for (const TokenSpan tokens : files_) {
    for (size_t index = 0; index + 2 < tokens.size(); ++index) {
      if (tokens[index] == name) uses.push_back(tokens.subspan(index));
    }
  }
  return uses;
}

std::vector<EntryDeclaration> OperatorSource::Entries() const {
  std::vector<EntryDeclaration> entries;
  for (const TokenSpan tokens : files_) {
    for (size_t index = 0; index < tokens.size(); ++index) {
      if (tokens[index] != "__global__" || tokens[index].directive != 0) continue;
      if (EntryDeclaration entry = EntryAt(tokens, index); !entry.name.empty()) entries.push_back(std::move(entry));
    }
  }
  return entries;
}

TokenSpan OperatorSource::ValueOfConstant(std::string_view name) const {
  for (const TokenSpan use : UsesOf("define")) {
    const auto isInMacro = [&](const Token& token) { return token.directive == use[0].directive; };
    if (use[0].directive != 0 && use[1] == name)
      return {use.begin() + 2, std::find_if_not(use.begin() + 2, use.end(), isInMacro)};
  }
  for (const char* keyword : {"constexpr", "const"}) {
    for (const TokenSpan use : UsesOf(keyword)) {
      const TokenSpan declaration = UpTo(use, ";");
      const size_t equals = UpTo(declaration, "=").size();
      if (equals < declaration.size() && declaration[equals - 1] == name) return declaration.subspan(equals + 1);
    }
  }
  return {};
}

// What a definition names goes before it. A name that is neither such a struct nor a constant is left to the compiler.
void OperatorSource::DefineOnce(std::string_view name, std::set<std::string_view>& defined, std::string& text) const {
  if (!defined.insert(name).second) return;
  const auto defineAll = [&](TokenSpan tokens) {
    for (const Token& token : tokens) {
      if (token.kind == Token::Kind::Name) DefineOnce(token.text, defined, text);
    }
  };
  for (const TokenSpan use : UsesOf("BEGIN_TILING_DATA_DEF")) {
    if (use[2] != name) continue;
    const TokenSpan definition = UpTo(use, "END_TILING_DATA_DEF");
    for (size_t index = 0; index < definition.size(); ++index) {
      if (!definition[index].text.starts_with("TILING_DATA_FIELD_DEF")) continue;
      const std::vector<TokenSpan> items = ItemsOf(definition.subspan(index + 1));
      for (size_t item = 0; item + 1 < items.size(); ++item) defineAll(items[item]);
    }
    text += fmt::format("namespace ascsim_tiling {{\n{}\nEND_TILING_DATA_DEF\n}}\nusing ascsim_tiling::{};\n",
                        TextOf(definition), name);
    return;
  }
  const TokenSpan value = ValueOfConstant(name);
  defineAll(value);
  if (!value.empty())
    text += fmt::format("namespace ascsim_tiling {{ constexpr auto {} = {}; }}\n", name, TextOf(value));
}

std::string OperatorSource::TilingDefinitions() const {
  std::set<std::string_view> defined;
  std::string text;
  for (const TokenSpan use : UsesOf("BEGIN_TILING_DATA_DEF")) {
    if (use[0].directive == 0) DefineOnce(use[2].text, defined, text);
  }
  return text;
}

}  // namespace ascsim
