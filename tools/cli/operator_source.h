// What can be learnt of an operator from its text, without a preprocessor.
#pragma once

#include <deque>
#include <filesystem>
#include <set>
#include <span>
#include <string>

#include "tools/compiler/tokens.h"

namespace ascsim {

using TokenSpan = std::span<const compiler::Token>;

// The source text from the first token to the last.
std::string TextOf(TokenSpan tokens);
// The bracket that `tokens` starts with, up to the one that closes it.
TokenSpan Bracketed(TokenSpan tokens);
// The items between those brackets.
std::vector<TokenSpan> ItemsOf(TokenSpan tokens);

struct EntryDeclaration {
  std::string name;
  std::string coreQualifier;  // __vector__, __cube__, __mix__(...) or "".
  std::vector<TokenSpan> templateParameters;
  std::vector<std::string> parameters;
};

// Some files, and the user's headers that they include.
class OperatorSource {
 public:
  OperatorSource(const std::vector<std::filesystem::path>& files,
                 const std::vector<std::filesystem::path>& includeDirs);

  bool Mentions(std::string_view name) const { return names_.contains(name); }
  const std::set<std::string_view>& Names() const { return names_; }
  // For each use of the name, the tokens from there to the end of its file.
  std::vector<TokenSpan> UsesOf(std::string_view name) const;
  std::vector<EntryDeclaration> Entries() const;
  // The structs between BEGIN_TILING_DATA_DEF and its end, with the constants that they need, as C++ of their own.
  std::string TilingDefinitions() const;

 private:
  void Read(const std::filesystem::path& file);
  void DefineOnce(std::string_view name, std::set<std::string_view>& defined, std::string& text) const;
  TokenSpan ValueOfConstant(std::string_view name) const;

  std::deque<std::string> texts_;
  std::vector<std::vector<compiler::Token>> files_;
  std::set<std::string_view> names_;
};

}  // namespace ascsim
