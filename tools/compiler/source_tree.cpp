#include "tools/compiler/source_tree.h"

#include <algorithm>
#include "tools/compiler/tensor_api.h"

namespace ascsim::compiler {
namespace {

constexpr uintmax_t kLargestSource = 64 << 20;

// Only in double quotes does clang take bytes that are not UTF-8, as in a folder that is named in GBK.
std::string YamlString(const std::string& text) {
  std::string quoted = "\"";
  for (const char letter : text) {
    if (letter == '"' || letter == '\\' || letter == '\n') quoted += '\\';
    quoted += letter == '\n' ? 'n' : letter;
  }
  return quoted + '"';
}

}  // namespace

std::string NormalPath(const fs::path& path) { return fs::absolute(path).lexically_normal(); }

void SourceTree::Add(const fs::path& path) {
  const std::string name = NormalPath(path);
  if (texts_.contains(name)) return;
  if (!fs::is_regular_file(path)) throw std::runtime_error(path.string() + ": no such file");
  if (fs::file_size(path) > kLargestSource) throw std::runtime_error(path.string() + " is larger than 64 MiB");

  std::string text = ReadFile(path);
  // To clang, a carriage return by itself ends a line too.
  for (size_t index = text.find('\r'); index != std::string::npos; index = text.find('\r', index + 1)) {
    if (text[index + 1] != '\n') text[index] = '\n';
  }
  const std::vector<Token> tokens = Tokenize(text);
  for (const Token& token : tokens) {
    const bool isOfNote = token.text.starts_with("__") || token.text.starts_with("KERNEL_TYPE_") || token == "GM_ADDR";
    if (isOfNote && !Mentions(token.text)) names_.emplace(token.text);
  }
  std::optional<Rewritten> rewritten = Rewrite(text, tokens);
  texts_[name] = rewritten ? rewritten->text : text;
  if (rewritten) rewritten_[name] = {text, std::move(*rewritten)};
  ReadDirectives(tokens, fs::absolute(path).parent_path());
}

void SourceTree::ReadMacro(const std::vector<Token>& tokens, size_t name) {
  macros_.emplace(tokens[name].text);
  const auto body = tokens.begin() + name + 1;
  const auto end =
      std::find_if(body, tokens.end(), [&](const Token& token) { return token.directive != tokens[name].directive; });
  // Only a macro that is nothing but qualifiers for the device marks what follows it.
  const auto isQualifier = [](const Token& token) {
    return token.kind == Token::Kind::Name && token != "__host__" && token != "constexpr" && token != "auto";
  };
  if (!std::all_of(body, end, isQualifier)) return;
  for (Names* names : {&markers_.kernels, &markers_.deviceFunctions}) {
    if (std::any_of(body, end, [&](const Token& token) { return names->contains(token.text); }))
      names->emplace(tokens[name].text);
  }
}

void SourceTree::ReadDirectives(const std::vector<Token>& tokens, const fs::path& folder) {
  for (size_t index = 1; index + 1 < tokens.size(); ++index) {
    const Token& operand = tokens[index + 1];
    if (operand.directive == 0) continue;
    const auto isDirective = [&](std::string_view name) { return tokens[index - 1] == "#" && tokens[index] == name; };
    if (isDirective("define") || isDirective("undef")) ReadMacro(tokens, index + 1);
    if (!isDirective("include") && tokens[index - 1] != "__has_include") continue;

    if (operand.text.size() > 2 && operand.text.starts_with('"')) {
      AddInclude(std::string(operand.text.substr(1, operand.text.size() - 2)), folder);
    } else if (operand == "<") {
      size_t close = index + 1;
      while (close < tokens.size() && tokens[close].directive == operand.directive && tokens[close] != ">") ++close;
      if (close < tokens.size() && tokens[close] == ">")
        AddInclude({operand.text.data() + 1, tokens[close].text.data()}, {});
    }
  }
}

void SourceTree::AddInclude(const std::string& name, const fs::path& folder) {
  const auto addFrom = [&](const fs::path& candidate) {
    const fs::path path = fs::absolute(candidate / name);
    searched_.insert(path);
    std::error_code unreadable;
    if (!fs::is_regular_file(path, unreadable)) return false;
    Add(path);
    return true;
  };
  if (!folder.empty() && addFrom(folder)) return;
  for (const fs::path& candidate : includeDirs_) {
    if (!IsOursInstead(candidate, name) && addFrom(candidate)) return;
  }
  outsideHeaders_.insert(name);
}

fs::path SourceTree::WriteOverlay(const fs::path& folder, HiddenBodies hidden) const {
  Markers markers;
  if (hidden != HiddenBodies::None) markers.kernels = markers_.kernels;
  if (hidden == HiddenBodies::AllDeviceCode) markers.deviceFunctions = markers_.deviceFunctions;

  fs::create_directory(folder);
  std::string roots;
  size_t count = 0;
  for (const auto& [name, text] : texts_) {
    const auto isInText = [&](const std::string& marker) { return text.find(marker) != std::string::npos; };
    const bool hides =
        std::ranges::any_of(markers.kernels, isInText) || std::ranges::any_of(markers.deviceFunctions, isInText);
    if (!hides && !rewritten_.contains(name)) continue;
    const fs::path copy = folder / std::to_string(count++);
    WriteFile(copy, hides ? WithoutDeviceBodies(text, markers) : text);
    roots += "  {type: file, name: " + YamlString(name) + ", external-contents: " + YamlString(copy) + "},\n";
  }
  const fs::path overlay = folder / "overlay.yaml";
  WriteFile(overlay, "{version: 0, use-external-names: false, roots: [\n" + roots + "]}\n");
  return overlay;
}

}  // namespace ascsim::compiler
