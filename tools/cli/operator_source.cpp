#include "tools/cli/operator_source.h"

#include <fmt/format.h>

#include <algorithm>

#include "tools/compiler/source_tree.h"
#include "tools/operator/type_spellings.h"

namespace ascsim {

using compiler::Token;

namespace {

constexpr size_t kLongestStructHead = 32;  // Tokens, with the base classes.

EntryParameter ParameterOf(TokenSpan declaration) {
  TokenSpan tokens = UpTo(declaration, "=");
  if (tokens.empty()) return {};
  EntryParameter parameter{std::string(tokens.back().text)};
  for (const Token& token : tokens.first(tokens.size() - 1)) {
    parameter.isPointer |= token == "*" || token == "GM_ADDR";
    if (token.kind == Token::Kind::Name && token != "const") parameter.type = token.text;
  }
  parameter.isPointer |= tokens.back() == "*";
  return parameter;
}

// The arguments of each TILING_DATA_FIELD_DEF and its kin: the type, perhaps a count, and the name.
std::vector<std::vector<TokenSpan>> TilingFieldsIn(TokenSpan definition) {
  std::vector<std::vector<TokenSpan>> fields;
  for (size_t index = 0; index < definition.size(); ++index) {
    if (!definition[index].text.starts_with("TILING_DATA_FIELD_DEF")) continue;
    if (std::vector<TokenSpan> items = ItemsOf(definition.subspan(index + 1)); items.size() > 1)
      fields.push_back(std::move(items));
  }
  return fields;
}

std::vector<StructMember> PlainMembersIn(TokenSpan body) {
  std::vector<StructMember> members;
  for (size_t index = 1; index + 1 < body.size(); ++index) {
    const Token& token = body[index];
    const Token& next = body[index + 1];
    if (token == "{" || token == "(") {
      index += std::max<size_t>(Bracketed(body.subspan(index)).size(), 1) - 1;
    } else if (token == "static" || token == "using" || token == "typedef" || token == "enum" || token == "struct") {
      index += UpTo(body.subspan(index), ";").size();
    } else if (token.kind == Token::Kind::Name && body[index - 1].kind == token.kind &&
               (next == ";" || next == "=" || next == "[" || next == "{")) {
      members.push_back({std::string(token.text), std::string(body[index - 1].text), next == "["});
    }
  }
  return members;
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
    for (const TokenSpan parameter : ItemsOf(rest.subspan(1))) {
      if (parameter.size() > 1 || parameter[0] != "void") entry.parameters.push_back(ParameterOf(parameter));
    }
  }
  return entry;
}

}  // namespace

std::string TextOf(TokenSpan tokens) {
  if (tokens.empty()) return "";
  return {tokens.front().text.data(), tokens.back().text.data() + tokens.back().text.size()};
}

TokenSpan UpTo(TokenSpan tokens, std::string_view end) {
  return {tokens.begin(), std::ranges::find(tokens, end, &Token::text)};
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
    if (list[index] == "(" || list[index] == "<")
      index += std::max<size_t>(Bracketed(list.subspan(index)).size(), 1) - 1;
    if (list[index] != "," && index + 1 != list.size()) continue;
    if (index > start) items.push_back(list.subspan(start, index - start));
    start = index + 1;
  }
  return items;
}

std::optional<uint64_t> LiteralValue(TokenSpan tokens) {
  while (tokens.size() > 2 && tokens.front() == "(" && tokens.back() == ")")
    tokens = tokens.subspan(1, tokens.size() - 2);
  if (tokens.size() != 1) return {};
  if (tokens[0] == "true" || tokens[0] == "false") return tokens[0] == "true";
  const std::string text(tokens[0].text);
  char* suffix = nullptr;
  const uint64_t value = std::strtoull(text.c_str(), &suffix, 0);
  if (suffix == text.c_str() || std::string_view(suffix).find_first_not_of("uUlL") != text.npos) return {};
  return value;
}

bool IsNumberType(std::string_view name) {
  static const std::set<std::string_view> kOthers = {"char", "short", "int", "long", "unsigned", "size_t"};
  return kOthers.contains(name) || std::ranges::count(kTypeSpellings, name, &TypeSpelling::kernel) > 0;
}

OperatorSource::OperatorSource(const std::vector<std::filesystem::path>& files,
                               const std::vector<std::filesystem::path>& includeDirs) {
  compiler::SourceTree tree(includeDirs);
  std::set<std::filesystem::path> seen;
  for (const std::filesystem::path& file : files) {
    tree.Add(file);
    if (seen.insert(std::filesystem::canonical(file)).second) Read(compiler::ReadFile(file));
  }
  for (const std::string& header : tree.Searched()) {
    std::error_code unreadable;
    if (!std::filesystem::is_regular_file(header, unreadable)) continue;
    if (seen.insert(std::filesystem::canonical(header)).second) Read(compiler::ReadFile(header));
  }
}

void OperatorSource::Read(std::string text) {
  for (const Token& token : files_.emplace_back(compiler::Tokenize(texts_.emplace_back(std::move(text))))) {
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

bool OperatorSource::DeclaresEnum(std::string_view name) const {
  return std::ranges::any_of(UsesOf("enum"), [&](TokenSpan use) { return use[1] == name || use[2] == name; });
}

TokenSpan OperatorSource::BodyOfStruct(std::string_view name) const {
  if (!Mentions(name)) return {};
  for (const char* keyword : {"struct", "class"}) {
    for (const TokenSpan use : UsesOf(keyword)) {
      const TokenSpan head = UpTo(UpTo(use.first(std::min<size_t>(use.size(), kLongestStructHead)), "{"), ";");
      const size_t at = use[1] == "alignas" ? 2 + Bracketed(use.subspan(2)).size() : 1;
      const bool isNamed = at < head.size() && head[at] == name && (at + 1 == head.size() || head[at + 1] == ":");
      if (isNamed && head.size() < use.size() && use[head.size()] == "{") return Bracketed(use.subspan(head.size()));
    }
  }
  return {};
}

std::string OperatorSource::NamespacesAround(const Token& token) const {
  std::string scopes;
  for (const TokenSpan use : UsesOf("namespace")) {
    const TokenSpan head = UpTo(UpTo(use, ";"), "{");
    const TokenSpan inside = Bracketed(use.subspan(head.size()));
    const bool encloses = std::ranges::any_of(inside, [&](const Token& other) { return &other == &token; });
    if (encloses && head.size() > 1) scopes += TextOf(head.subspan(1)) + "::";
  }
  return scopes;
}

std::string OperatorSource::Qualified(const std::string& name) const {
  const TokenSpan body = BodyOfStruct(name);
  return body.empty() ? name : NamespacesAround(body[0]) + name;
}

std::vector<StructMember> OperatorSource::MembersOf(std::string_view name) const {
  for (const TokenSpan use : UsesOf("BEGIN_TILING_DATA_DEF")) {
    if (use[2] != name) continue;
    std::vector<StructMember> members;
    for (const std::vector<TokenSpan>& field : TilingFieldsIn(UpTo(use, "END_TILING_DATA_DEF"))) {
      members.push_back({TextOf(field.back()), std::string(field[0].back().text), field.size() > 2});
    }
    return members;
  }
  return PlainMembersIn(BodyOfStruct(name));
}

std::vector<EntryDeclaration> OperatorSource::Entries() const {
  std::vector<EntryDeclaration> entries;
  for (const TokenSpan tokens : files_) {
    for (size_t index = 0; index < tokens.size(); ++index) {
      if (tokens[index] != "__global__" || tokens[index].directive != 0) continue;
      EntryDeclaration entry = EntryAt(tokens, index);
      entry.scopes = NamespacesAround(tokens[index]);
      if (!entry.name.empty()) entries.push_back(std::move(entry));
    }
  }
  return entries;
}

std::vector<OperatorSource::KeyTest> OperatorSource::KeyTests() const {
  std::vector<KeyTest> tests;
  for (const char* macro : {"TILING_KEY_IS", "TILING_KEY_LIST"}) {
    for (const TokenSpan use : UsesOf(macro)) {
      for (const TokenSpan key : ItemsOf(use.subspan(1))) {
        const bool isNamed = key.size() == 1 && key[0].kind == Token::Kind::Name;
        tests.push_back({LiteralValue(isNamed ? ValueOfConstant(key[0].text) : key), use});
      }
    }
  }
  return tests;
}

std::vector<std::optional<uint64_t>> OperatorSource::TilingKeys() const {
  std::vector<std::optional<uint64_t>> keys;
  for (const KeyTest& test : KeyTests()) {
    if (std::ranges::count(keys, test.key) == 0) keys.push_back(test.key);
  }
  return keys;
}

TokenSpan OperatorSource::BranchOfKey(uint64_t key) const {
  for (const KeyTest& test : KeyTests()) {
    if (test.key != key) continue;
    const TokenSpan branch = Bracketed(test.use.subspan(UpTo(UpTo(test.use, ";"), "{").size()));
    if (!branch.empty()) return branch;
  }
  return {};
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
    for (const std::vector<TokenSpan>& field : TilingFieldsIn(definition)) {
      std::for_each(field.begin(), field.end() - 1, defineAll);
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

std::string OperatorSource::TilingDefinitions(const OperatorSource& kernel) const {
  std::set<std::string_view> defined;
  std::string text;
  for (const TokenSpan use : UsesOf("BEGIN_TILING_DATA_DEF")) {
    if (use[0].directive == 0 && kernel.BodyOfStruct(use[2].text).empty()) DefineOnce(use[2].text, defined, text);
  }
  return text;
}

}  // namespace ascsim
