#include "traces/buffer_names.h"

#include <cctype>

namespace ascsim {
namespace {

constexpr size_t kLongestName = 40;

bool IsWordLetter(char letter) { return std::isalnum(static_cast<unsigned char>(letter)) != 0 || letter == '_'; }

std::string_view Stripped(std::string_view text) {
  while (!text.empty() && std::isspace(static_cast<unsigned char>(text.front())) != 0) text.remove_prefix(1);
  while (!text.empty() && std::isspace(static_cast<unsigned char>(text.back())) != 0) text.remove_suffix(1);
  return text;
}

// The last word, without subscripts: "this->tiles[i]" gives "tiles".
std::string LastVariable(std::string_view text) {
  text = Stripped(text);
  while (text.ends_with(']') && text.find('[') != std::string_view::npos) text = text.substr(0, text.rfind('['));
  size_t start = text.size();
  while (start > 0 && IsWordLetter(text[start - 1])) --start;
  return text.size() - start > kLongestName ? "" : std::string(text.substr(start));
}

}  // namespace

std::string BufferVariable(std::string_view line, size_t column) {
  if (column == 0 || column > line.size()) return "";
  const std::string_view call = line.substr(column - 1);
  std::string_view before = line.substr(0, column - 1);
  before = Stripped(before.substr(before.find_last_of(";{") + 1));

  const size_t open = call.find_first_of("({");
  if (open == std::string_view::npos) return "";
  if (call.starts_with("InitBuf")) return LastVariable(call.substr(open + 1, call.find(',') - open - 1));
  if (const size_t equals = before.find('='); equals != std::string_view::npos) {
    const bool isWholeValue = before.find_first_of("(=", equals + 1) == std::string_view::npos;
    return isWholeValue ? LastVariable(before.substr(0, equals)) : "";
  }
  const bool followsType = !before.empty() && (IsWordLetter(before.back()) || before.back() == '>') &&
                           !before.ends_with("->") && !before.ends_with("return");
  const std::string name = LastVariable(call.substr(0, open));
  return followsType && call.starts_with(name) ? name : "";
}

}  // namespace ascsim
