#include "tools/compiler/diagnostics.h"

#include <algorithm>
#include <cstdio>

namespace ascsim::compiler {
namespace {

constexpr size_t kNone = std::string::npos;

Words Lines(const std::string& text) {
  Words lines;
  for (size_t start = 0; start < text.size();) {
    const size_t end = std::min(text.find('\n', start), text.size());
    lines.push_back(text.substr(start, end - start));
    start = end + 1;
  }
  return lines;
}

// The quoted source under a message: `   12 | text`, then `      | ^~~`.
bool IsQuote(const std::string& line) {
  const size_t bar = line.find_first_not_of(" 0123456789");
  return bar != kNone && bar > 0 && line[bar] == '|';
}

bool StartsMessage(const std::string& line) {
  return !IsQuote(line) && (line.find("error: ") != kNone || line.find("warning: ") != kNone);
}

std::string Quote(std::string_view source, size_t number, size_t offset) {
  const size_t start = offset == 0 ? 0 : source.rfind('\n', offset - 1) + 1;
  const std::string_view line = source.substr(start, source.find_first_of("\r\n", start) - start);
  std::string margin = std::to_string(number);
  margin.insert(0, margin.size() < 5 ? 5 - margin.size() : 0, ' ');
  std::string indent;
  for (const char letter : source.substr(start, offset - start)) indent += letter == '\t' ? '\t' : ' ';
  return margin + " | " + std::string(line) + "\n" + std::string(margin.size(), ' ') + " | " + indent + "^";
}

// For `file:line:column: text` in a rewritten file: the same at its place in the original, with a new quote.
std::optional<std::string> Restore(const std::string& message, const SourceTree& sources) {
  for (size_t colon = message.find(':', 1); colon != kNone; colon = message.find(':', colon + 1)) {
    size_t line = 0;
    size_t column = 0;
    int length = 0;
    if (std::sscanf(&message[colon], ":%zu:%zu:%n", &line, &column, &length) != 2 || length == 0) continue;
    const auto file = sources.RewrittenFiles().find(NormalPath(message.substr(0, colon)));
    if (file == sources.RewrittenFiles().end()) return std::nullopt;

    const auto& [original, rewritten] = file->second;
    size_t offset = 0;
    for (size_t passed = 1; passed < line; ++passed) {
      offset = rewritten.text.find('\n', offset) + 1;
      if (offset == 0) return std::nullopt;
    }
    if (offset + column - 1 >= rewritten.origins.size()) return std::nullopt;
    const size_t origin = rewritten.origins[offset + column - 1];
    const std::string_view before = std::string_view(original).substr(0, origin);
    line = std::ranges::count(before, '\n') + 1;
    column = origin - before.rfind('\n');
    return message.substr(0, colon + 1) + std::to_string(line) + ":" + std::to_string(column) + ":" +
           message.substr(colon + length) + "\n" + Quote(original, line, origin);
  }
  return std::nullopt;
}

}  // namespace

std::string MergeDiagnostics(const Words& logs, const SourceTree& sources) {
  std::string merged;
  std::set<std::string> earlier;
  for (const std::string& log : logs) {
    const Words lines = Lines(log);
    std::string includeStack;
    bool repeated = false;
    bool requoted = false;
    for (const std::string& line : lines) {
      if (line.ends_with(" generated.") || (IsQuote(line) && requoted)) continue;
      if (line.starts_with("In file included from")) {
        includeStack += line + "\n";
        continue;
      }
      if (StartsMessage(line)) repeated = earlier.contains(line);
      const std::optional<std::string> restored = IsQuote(line) ? std::nullopt : Restore(line, sources);
      requoted = restored.has_value();
      if (!repeated) merged += includeStack + restored.value_or(line) + "\n";
      includeStack.clear();
    }
    earlier.insert(lines.begin(), lines.end());
  }
  return merged;
}

}  // namespace ascsim::compiler
