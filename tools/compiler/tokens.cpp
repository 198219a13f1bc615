#include "tools/compiler/tokens.h"

#include <string>

namespace ascsim::compiler {
namespace {

bool IsDigit(char letter) { return letter >= '0' && letter <= '9'; }

bool IsNameLetter(char letter) {
  return (letter >= 'a' && letter <= 'z') || (letter >= 'A' && letter <= 'Z') || IsDigit(letter) || letter == '_' ||
         letter == '$' || static_cast<unsigned char>(letter) >= 0x80;
}

class Scanner {
 public:
  explicit Scanner(std::string_view source) : source_(source) { Skip("\xEF\xBB\xBF"); }

  std::vector<Token> Run() {
    std::vector<Token> tokens;
    uint32_t directives = 0;
    uint32_t directive = 0;
    bool atLineStart = true;
    while (!AtEnd()) {
      if (Skip("\n")) {
        directive = 0;
        atLineStart = true;
      } else if (!SkipBlank()) {
        if (atLineStart && Peek() == '#') directive = ++directives;
        atLineStart = false;
        const size_t start = next_;
        const Token::Kind kind = SkipToken();
        tokens.push_back({kind, source_.substr(start, next_ - start), directive});
      }
    }
    return tokens;
  }

 private:
  bool AtEnd() const { return next_ >= source_.size(); }
  char Peek(size_t ahead = 0) const { return next_ + ahead < source_.size() ? source_[next_ + ahead] : '\0'; }

  bool Skip(std::string_view text) {
    if (Peek() != text.front() || !source_.substr(next_).starts_with(text)) return false;
    next_ += text.size();
    return true;
  }

  void SkipPast(std::string_view text) {
    const size_t found = source_.find(text, next_);
    next_ = found == std::string_view::npos ? source_.size() : found + text.size();
  }

  // Like clang, this allows blanks between the backslash and the end of its line.
  bool SkipLineSplice() {
    if (Peek() != '\\') return false;
    const size_t end = source_.find_first_not_of(" \t\r", next_ + 1);
    if (end == std::string_view::npos || source_[end] != '\n') return false;
    next_ = end + 1;
    return true;
  }

  bool SkipBlank() {
    if (static_cast<unsigned char>(Peek()) <= ' ') {
      ++next_;
    } else if (Skip("/*")) {
      SkipPast("*/");
    } else if (Skip("//")) {
      while (!AtEnd() && Peek() != '\n') next_ += SkipLineSplice() ? 0 : 1;
    } else {
      return SkipLineSplice();
    }
    return true;
  }

  // An unclosed quote, as in `#error don't`, ends with its line.
  void SkipQuoted() {
    const char quote = source_[next_++];
    while (!AtEnd() && Peek() != '\n') {
      if (SkipLineSplice()) continue;
      const char letter = source_[next_++];
      if (letter == quote) return;
      if (letter == '\\' && !AtEnd()) ++next_;
    }
  }

  bool SkipRawString(std::string_view prefix) {
    constexpr size_t kLongestDelimiter = 16;
    const bool isRaw = prefix == "R" || prefix == "LR" || prefix == "uR" || prefix == "UR" || prefix == "u8R";
    if (!isRaw || Peek() != '"') return false;
    const std::string_view rest = source_.substr(next_ + 1, kLongestDelimiter + 1);
    const size_t length = rest.find('(');
    if (length == std::string_view::npos) return false;
    next_ += length + 2;
    SkipPast(")" + std::string(rest.substr(0, length)) + "\"");
    return true;
  }

  Token::Kind SkipToken() {
    const size_t start = next_;
    if (IsDigit(Peek())) {
      while (IsNameLetter(Peek()) || Peek() == '.' || (Peek() == '\'' && IsNameLetter(Peek(1)))) ++next_;
      return Token::Kind::Literal;
    }
    if (IsNameLetter(Peek())) {
      while (IsNameLetter(Peek())) ++next_;
      return SkipRawString(source_.substr(start, next_ - start)) ? Token::Kind::Literal : Token::Kind::Name;
    }
    if (Peek() == '"' || Peek() == '\'') {
      SkipQuoted();
      return Token::Kind::Literal;
    }
    if (!Skip("::") && !Skip("->") && !Skip("##")) ++next_;
    return Token::Kind::Punctuation;
  }

  std::string_view source_;
  size_t next_ = 0;
};

}  // namespace

std::vector<Token> Tokenize(std::string_view source) { return Scanner(source).Run(); }

}  // namespace ascsim::compiler
