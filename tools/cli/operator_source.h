// What can be learnt of an operator from its text, without a preprocessor.
#pragma once

#include <deque>
#include <filesystem>
#include <optional>
#include <set>
#include <span>
#include <string>

#include "tools/compiler/tokens.h"

namespace ascsim {

using TokenSpan = std::span<const compiler::Token>;

// The source text from the first token to the last.
std::string TextOf(TokenSpan tokens);
TokenSpan UpTo(TokenSpan tokens, std::string_view end);
// The bracket that `tokens` starts with, up to the one that closes it.
TokenSpan Bracketed(TokenSpan tokens);
// The items between those brackets.
std::vector<TokenSpan> ItemsOf(TokenSpan tokens);

// Of a whole number or a truth value, perhaps in parentheses.
std::optional<uint64_t> LiteralValue(TokenSpan tokens);

bool IsNumberType(std::string_view name);

struct EntryParameter {
  std::string name;
  std::string type;  // Its last word.
  bool isPointer = false;

  bool IsNumber() const { return !isPointer && IsNumberType(type); }
};

struct EntryDeclaration {
  std::string name;
  std::string scopes;         // Its namespaces, each followed by ::.
  std::string coreQualifier;  // __vector__, __cube__, __mix__(...) or "".
  std::vector<TokenSpan> templateParameters;
  std::vector<EntryParameter> parameters;
};

struct StructMember {
  std::string name;
  std::string type;  // Its last word.
  bool isArray = false;
};

// Some files, and the user's headers that they include.
class OperatorSource {
 public:
  OperatorSource(const std::vector<std::filesystem::path>& files,
                 const std::vector<std::filesystem::path>& includeDirs);
  explicit OperatorSource(std::string text) { Read(std::move(text)); }
  // Tokens point into the texts.
  OperatorSource(OperatorSource&&) = default;

  bool Mentions(std::string_view name) const { return names_.contains(name); }
  const std::set<std::string_view>& Names() const { return names_; }
  // For each use of the name, the tokens from there to the end of its file.
  std::vector<TokenSpan> UsesOf(std::string_view name) const;
  bool DeclaresEnum(std::string_view name) const;
  // With its braces. Empty if there is no struct or class of that name.
  TokenSpan BodyOfStruct(std::string_view name) const;
  // With the namespaces in which the struct is defined. Any other name comes back as it is.
  std::string Qualified(const std::string& name) const;
  // The data members of a plain struct, or of one that BEGIN_TILING_DATA_DEF declares.
  std::vector<StructMember> MembersOf(std::string_view name) const;
  std::vector<EntryDeclaration> Entries() const;
  // Those that TILING_KEY_IS and TILING_KEY_LIST test for. One that is no plain number or constant is empty.
  std::vector<std::optional<uint64_t>> TilingKeys() const;
  // The block that the first test for that key guards, with its braces. Empty if there is none.
  TokenSpan BranchOfKey(uint64_t key) const;
  // The structs between BEGIN_TILING_DATA_DEF and its end, with the constants that they need, as C++ of their own.
  // Those that `kernel` defines itself are left out.
  std::string TilingDefinitions(const OperatorSource& kernel) const;

 private:
  struct KeyTest {
    std::optional<uint64_t> key;
    TokenSpan use;
  };

  void Read(std::string text);
  std::string NamespacesAround(const compiler::Token& token) const;
  std::vector<KeyTest> KeyTests() const;
  void DefineOnce(std::string_view name, std::set<std::string_view>& defined, std::string& text) const;
  TokenSpan ValueOfConstant(std::string_view name) const;

  std::deque<std::string> texts_;
  std::vector<std::vector<compiler::Token>> files_;
  std::set<std::string_view> names_;
};

}  // namespace ascsim
