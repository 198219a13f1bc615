#include "tools/compiler/rewriter.h"

#include <algorithm>
#include <map>

#include "tools/compiler/tensor_api.h"

namespace ascsim::compiler {
namespace {

using Position = std::optional<size_t>;

struct Memory {
  std::string_view qualifier;
  std::string_view space;
};

constexpr Memory kMemories[] = {
    {"__ubuf__", "Ub"},      {"__local_mem__", "Ub"}, {"__cbuf__", "L1"},        {"__ca__", "L0A"},
    {"__cb__", "L0B"},       {"__cc__", "L0C"},       {"__fbuf__", "FixBuffer"}, {"__biasbuf__", "BiasTable"},
    {"__ssbuf__", "Mailbox"}};

bool Opens(const Token& token) { return token == "(" || token == "[" || token == "{"; }
bool Closes(const Token& token) { return token == ")" || token == "]" || token == "}"; }

bool IsKeyword(const Token& token) {
  for (const char* word : {"return", "else", "do", "if", "for", "while", "switch", "constexpr", "operator", "void",
                           "ASCEND_IS_AIC", "ASCEND_IS_AIV"}) {
    if (token == word) return true;
  }
  return false;
}

class Rewriter {
 public:
  Rewriter(std::string_view source, const std::vector<Token>& tokens) : source_(source), tokens_(tokens) {
    for (size_t index = 0; index < tokens_.size(); ++index) {
      if (tokens_[index].directive == macroBodies_.size()) macroBodies_.push_back(StartOfMacroBody(index));
    }
  }

  std::optional<Rewritten> Run() {
    int braces = 0;
    for (size_t index = 0; index < tokens_.size(); ++index) {
      braces += int{tokens_[index] == "{"} - int{tokens_[index] == "}"};
      if (braces == 0 && tokens_[index] == "using") KeepNarrowFloat(index);
      if (tokens_[index] == "[") DropExecutionSpaces(index);
      if (tokens_[index] == "[" || tokens_[index] == "__attribute__") RespellKernelType(index);
      if (IsTriple(index, "<")) RewriteLaunch(index);
      if (tokens_[index].text.starts_with("__")) MarkLocalArray(index);
      if (const std::string argument = ImpliedArgument(tokens_, index); !argument.empty())
        Insert(index + 1, argument, index);
    }
    if (edits_.empty()) return std::nullopt;

    Rewritten result;
    size_t copied = 0;
    for (const auto& [index, edit] : edits_) {
      Copy(source_.substr(copied, OffsetOf(index) - copied), result);
      result.text += edit.inserted.text;
      result.origins.insert(result.origins.end(), edit.inserted.origins.begin(), edit.inserted.origins.end());
      copied = OffsetOf(index) + (edit.erased ? tokens_[index].text.size() : 0);
    }
    Copy(source_.substr(copied), result);
    return result;
  }

 private:
  struct Edit {
    Rewritten inserted;  // Before the token.
    bool erased = false;
  };

  size_t OffsetOf(size_t index) const { return tokens_[index].text.data() - source_.data(); }
  bool Is(size_t index, std::string_view text) const { return index < tokens_.size() && tokens_[index] == text; }

  bool IsTriple(size_t index, std::string_view bracket) const {
    return Is(index, bracket) && Is(index + 1, bracket) && Is(index + 2, bracket) &&
           tokens_[index].Touches(tokens_[index + 1]) && tokens_[index + 1].Touches(tokens_[index + 2]);
  }

  // Whether the token before `index` belongs to the same expression as far as the preprocessor goes.
  bool HasPrevious(size_t index) const {
    if (index == 0 || tokens_[index - 1].directive != tokens_[index].directive) return false;
    return tokens_[index].directive == 0 || index > macroBodies_[tokens_[index].directive];
  }

  // For the directive that starts at `hash`. One that defines no macro gets a body after every token.
  size_t StartOfMacroBody(size_t hash) const {
    if (!Is(hash + 1, "define")) return tokens_.size();
    size_t body = hash + 3;  // After `#define NAME`.
    if (Is(body, "(") && tokens_[body - 1].Touches(tokens_[body])) {
      while (body < tokens_.size() && !Is(body - 1, ")")) ++body;
    }
    return body;
  }

  bool Follows(size_t index, std::string_view text) const { return HasPrevious(index) && Is(index - 1, text); }

  void Copy(std::string_view part, Rewritten& out) const {
    out.text += part;
    for (const char& letter : part) out.origins.push_back(&letter - source_.data());
  }

  void Insert(size_t index, std::string_view text, size_t standsFor) {
    Rewritten& inserted = edits_[index].inserted;
    inserted.text += text;
    inserted.origins.insert(inserted.origins.end(), text.size(), OffsetOf(standsFor));
  }

  void Erase(size_t first, size_t end) {
    for (size_t index = first; index < end; ++index) edits_[index].erased = true;
  }

  void DropExecutionSpaces(size_t open) {
    const auto isSpace = [&](size_t index) { return Is(index, "host") || Is(index, "aicore"); };
    if (!isSpace(open + 1)) return;
    const bool isPair = Is(open + 2, ",") && isSpace(open + 3);
    const size_t close = open + (isPair ? 4 : 2);
    // A lambda's captures and a subscript look the same.
    const bool afterInline = Follows(open, "inline") || Follows(open, "__inline__") || Follows(open, "__forceinline__");
    const bool beforeBody = Is(close + 1, "(") || Is(close + 1, "{") || Is(close + 1, "=") || Is(close + 1, ":");
    const bool qualifiesFunction = afterInline || (isPair && !beforeBody);
    // Some operators define the qualifier anew, which must not change what it means.
    const bool isRedefinition = open > 1 && Spells(open - 2, {"define", "__aicore__"});
    if (!Is(close, "]") || !(qualifiesFunction || isRedefinition)) return;
    Insert(open, isRedefinition ? " ASCSIM_DEVICE" : " ", open);
    Erase(open, close + 1);
  }

  bool Spells(size_t index, std::initializer_list<std::string_view> words) const {
    return std::ranges::all_of(words, [&](std::string_view word) { return Is(index++, word); });
  }

  // clang would ignore the vendor's attributes, so they become the qualifiers that mean the same.
  void RespellKernelType(size_t start) {
    for (const auto& [name, qualifier] : {std::pair{"aic", "__cube__ "}, {"aiv", "__vector__ "}}) {
      if (!Spells(start, {"__attribute__", "(", "(", name, ")", ")"})) continue;
      Insert(start, qualifier, start);
      Erase(start, start + 6);
    }
    if (!Spells(start, {"[", "[", "bisheng", "::", "core_ratio", "("})) return;
    size_t close = start + 6;
    while (close < tokens_.size() && !Is(close, "]")) ++close;
    if (!Spells(close - 1, {")", "]", "]"})) return;
    Insert(start, "__mix__", start);
    Erase(start, start + 5);
    Insert(close, " ", close);
    Erase(close, close + 2);
  }

  // Libraries make these bytes in passes where older toolkits lack them. Here every pass has them, and must agree.
  void KeepNarrowFloat(size_t start) {
    for (const std::string_view name : {"fp8_e4m3fn_t", "fp8_e5m2_t", "fp8_e8m0_t", "fp4x2_e2m1_t", "fp4x2_e1m2_t"}) {
      if (!Spells(start, {"using", name, "=", "uint8_t", ";"})) continue;
      Insert(start + 3, name, start + 3);
      Erase(start + 3, start + 4);
    }
  }

  // In any other declaration the qualifier only says what a pointer points to.
  void MarkLocalArray(size_t qualifier) {
    const auto* memory = std::ranges::find(kMemories, tokens_[qualifier].text, &Memory::qualifier);
    if (memory == std::end(kMemories)) return;
    size_t index = qualifier + 1;
    for (int angles = 0; index < tokens_.size() && !Is(index, ";"); ++index) {
      const Token& token = tokens_[index];
      if (token.directive != tokens_[qualifier].directive) return;
      if (token == "__align__" || token == "alignas" || token == "__attribute__") {
        for (int depth = 0; index + 1 < tokens_.size();) {
          depth += int{Opens(tokens_[index + 1])} - int{Closes(tokens_[index + 1])};
          ++index;
          if (depth <= 0) break;
        }
        continue;
      }
      if (angles == 0 && token.kind != Token::Kind::Name && token != "::" && token != "<") break;
      angles += int{token == "<"} - int{token == ">"};
    }
    const bool isOneVariable = memory->space == "Ub" && index > qualifier + 2 && StartsDeclaration(qualifier) &&
                               (Is(index, ";") || Is(index, ","));
    if (!(Is(index, "[") || isOneVariable) || index == qualifier + 1 || !FollowsName(index)) return;
    const bool isDynamic = memory->space == "Ub" && Is(index + 1, "]") && !Is(index + 2, ",") && !Is(index + 2, ")");
    Insert(qualifier, isDynamic ? "ASCSIM_DYNAMIC_UB " : "ASCSIM_LOCAL_ARRAY(" + std::string(memory->space) + ") ",
           qualifier);
  }

  bool StartsDeclaration(size_t index) const {
    if (!HasPrevious(index)) return true;
    const Token& before = tokens_[index - 1];
    return before == ";" || before == "{" || before == "}" ||
           ((before == "static" || before == "volatile") && StartsDeclaration(index - 1));
  }

  // The bracket that opens the one at `close`.
  Position Opening(size_t close) const {
    const bool isAngle = tokens_[close] == ">";
    int depth = 0;
    int angles = 0;
    for (size_t index = close;; --index) {
      const Token& token = tokens_[index];
      depth += int{Closes(token)} - int{Opens(token)};
      if (isAngle && depth == 0 && !IsOperatorHalf(index)) angles += int{token == ">"} - int{token == "<"};
      if (depth == 0 && angles == 0) return index;
      if (depth < 0 || token == ";" || !HasPrevious(index)) return std::nullopt;
    }
  }

  // Part of `<<`, `<=` or `>=`.
  bool IsOperatorHalf(size_t index) const {
    const auto joins = [&](size_t left, std::string_view first, std::string_view second) {
      return Is(left, first) && Is(left + 1, second) && tokens_[left].Touches(tokens_[left + 1]);
    };
    return joins(index, "<", "<") || joins(index - 1, "<", "<") || joins(index, "<", "=") || joins(index, ">", "=");
  }

  bool FollowsName(size_t index) const {
    return HasPrevious(index) && tokens_[index - 1].kind == Token::Kind::Name && !IsKeyword(tokens_[index - 1]);
  }

  // Walks back over `ns::name<T>`, `table[i]`, `(*pointer)` or `MACRO(x)` from the token after it.
  Position StartOfKernel(size_t end) const {
    size_t start = end;
    while (HasPrevious(start)) {
      const Token& token = tokens_[start - 1];
      if (token == ">" || token == ")" || token == "]") {
        const Position open = Opening(start - 1);
        if (!open) return std::nullopt;
        start = *open;
        if (token == ")" && !FollowsName(start)) return start;
        continue;
      }
      if (!FollowsName(start)) return std::nullopt;
      start -= Follows(start - 1, "template") ? 2 : 1;
      if (!Follows(start, "::") && !Follows(start, ".") && !Follows(start, "->") && !Follows(start, "##")) return start;
      --start;
      if (Is(start, "::") && !FollowsName(start) && !Follows(start, ">")) return start;
    }
    return std::nullopt;
  }

  // The `>>>` of a launch: the last one in the statement, since nested templates end in the same way.
  Position EndOfConfiguration(size_t open) const {
    Position found;
    int depth = 0;
    const uint32_t directive = tokens_[open].directive;
    for (size_t index = open + 3; index < tokens_.size() && depth >= 0; ++index) {
      const Token& token = tokens_[index];
      if (token.directive != directive && (directive != 0 || found)) break;
      if (depth == 0 && (token == ";" || IsTriple(index, "<"))) break;
      depth += int{Opens(token)} - int{Closes(token)};
      if (depth == 0 && IsTriple(index, ">")) found = index;
    }
    return found;
  }

  // Only these can be a `void*`, and a literal zero or a braced list must reach its parameter as it is.
  bool MayBeVoidPointer(size_t index) const {
    const Token& token = tokens_[index];
    if (token.kind != Token::Kind::Name) return token == "(" || token == "*" || token == "&" || token == "::";
    const bool looksLikeMacro =
        token.text.size() > 3 && token.text.find_first_of("abcdefghijklmnopqrstuvwxyz") == std::string_view::npos;
    return token != "nullptr" && !looksLikeMacro;
  }

  void WrapArguments(size_t open) {
    int depth = 1;
    int angles = 0;
    bool atStart = true;
    for (size_t index = open + 1; index < tokens_.size() && depth > 0; ++index) {
      const Token& token = tokens_[index];
      if (token.directive != tokens_[open].directive || token == ";") return;
      if (atStart && MayBeVoidPointer(index)) Insert(index, "::ascsim::LaunchArgument() = ", index);
      depth += int{Opens(token)} - int{Closes(token)};
      if (depth == 1 && !IsOperatorHalf(index)) angles = std::max(0, angles + int{token == "<"} - int{token == ">"});
      atStart = depth == 1 && angles == 0 && token == ",";
    }
  }

  void RewriteLaunch(size_t open) {
    const Position start = StartOfKernel(open);
    const Position close = start ? EndOfConfiguration(open) : std::nullopt;
    if (!close) return;
    const auto spansLines = [](const Token& token) { return token.text.find('\n') != std::string_view::npos; };
    if (std::any_of(&tokens_[*start], &tokens_[open], spansLines)) return;

    Erase(*start, open + 3);
    Insert(open, " ::ascsim::ConfigureLaunch(", open);
    Erase(*close, *close + 3);
    Insert(*close, ") ? void() :", open);
    for (size_t index = *start; index < open; ++index) {
      if (index == *start || !tokens_[index - 1].Touches(tokens_[index])) Insert(*close, " ", index);
      Copy(tokens_[index].text, edits_[*close].inserted);
    }
    if (Is(*close + 3, "(")) WrapArguments(*close + 3);
  }

  std::string_view source_;
  const std::vector<Token>& tokens_;
  std::vector<size_t> macroBodies_ = {0};  // By directive, and those count from 1.
  std::map<size_t, Edit> edits_;           // By token.
};

}  // namespace

std::optional<Rewritten> Rewrite(std::string_view source, const std::vector<Token>& tokens) {
  return Rewriter(source, tokens).Run();
}

}  // namespace ascsim::compiler
