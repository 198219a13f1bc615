// Splits C++ text into tokens, without preprocessing it. Comments and white space are left out.
#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

namespace ascsim::compiler {

struct Token {
  enum class Kind : uint8_t { Name, Literal, Punctuation };

  Kind kind;
  std::string_view text;  // Punctuation is one character, except for `::`, `->` and `##`.
  uint32_t directive;     // Tokens of one preprocessor line share a number. It is 0 in ordinary code.

  bool operator==(std::string_view other) const { return text == other; }
  bool Touches(const Token& next) const { return text.data() + text.size() == next.text.data(); }
};

std::vector<Token> Tokenize(std::string_view source);

}  // namespace ascsim::compiler
