#include "traces/text/style.h"

#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <cstdlib>

#include "isa/hardware.h"

namespace ascsim {

Style Style::Of(std::FILE* stream) {
  const char* noColour = std::getenv("NO_COLOR");
  return {isatty(fileno(stream)) == 1 && (noColour == nullptr || *noColour == '\0')};
}

std::string Style::operator()(Ink ink, std::string_view text) const {
  constexpr const char* kCodes[] = {"1", "2", "1;31", "32", "33", "34", "36"};
  return colour && !text.empty() ? fmt::format("\x1b[{}m{}\x1b[0m", kCodes[Index(ink)], text) : std::string(text);
}

std::string Printable(std::string_view text) {
  std::string printable;
  for (const char c : text) {
    if (c == '\t') {
      printable += "    ";
    } else {
      printable += static_cast<unsigned char>(c) < ' ' || c == '\x7f' ? '?' : c;
    }
  }
  return printable;
}

std::string Hanging(std::string_view text, std::string_view indent) {
  std::string lines;
  for (size_t end = text.find('\n'); end != std::string_view::npos; end = text.find('\n')) {
    lines += fmt::format("{}\n{}", Printable(text.substr(0, end)), indent);
    text.remove_prefix(end + 1);
  }
  return lines + Printable(text);
}

std::string Shortened(std::string_view text, size_t maxBytes) {
  if (text.size() <= maxBytes) return std::string(text);
  while (maxBytes > 0 && (text[maxBytes] & 0xC0) == 0x80) --maxBytes;
  return fmt::format("{}...", text.substr(0, maxBytes));
}

size_t Width(std::string_view text) {
  size_t width = 0;
  bool inColourCode = false;
  for (const char c : text) {
    const auto byte = static_cast<unsigned char>(c);
    if (inColourCode || c == '\x1b') {
      inColourCode = c != 'm';
    } else if (byte < 0x80 || byte >= 0xC0) {
      width += byte >= 0xE3 ? 2 : 1;  // In UTF-8, the wide East Asian characters start there.
    }
  }
  return width;
}

std::string Grouped(uint64_t number) {
  std::string digits = std::to_string(number);
  for (size_t end = digits.size(); end > 3; end -= 3) digits.insert(end - 3, 1, ',');
  return digits;
}

std::string Plural(uint64_t count, const char* noun) {
  const char* ending = std::string_view(noun).ends_with("ch") ? "es" : "s";
  return fmt::format("{} {}{}", Grouped(count), noun, count == 1 ? "" : ending);
}

std::string Percentage(double part, double whole) {
  return fmt::format("{:.1f}%", whole == 0 ? 0 : 100 * part / whole);
}

std::string Microseconds(double microseconds) {
  if (microseconds >= 1e7) return fmt::format("{:.2f} s", microseconds / 1e6);
  if (microseconds >= 1e4) return fmt::format("{:.2f} ms", microseconds / 1e3);
  return fmt::format("{:.2f} us", microseconds);
}

std::string ByteSize(uint64_t bytes) {
  if (bytes < 10'000) return Grouped(bytes) + " B";
  constexpr const char* kUnits[] = {"KiB", "MiB", "GiB", "TiB"};
  double scaled = static_cast<double>(bytes) / 1024;
  size_t unit = 0;
  for (; scaled >= 1024 && unit + 1 < std::size(kUnits); ++unit) scaled /= 1024;
  return fmt::format("{:.1f} {}", scaled, kUnits[unit]);
}

std::string Table::Render(const Style& style) const {
  std::vector<std::string> lines(rows_.size() + 1);
  for (size_t column = 0; column < headings_.size(); ++column) {
    const bool isText = headings_[column].starts_with('<');
    std::vector<std::string> cells = {style(Ink::Faint, headings_[column].substr(isText ? 1 : 0))};
    for (const std::vector<std::string>& row : rows_) cells.push_back(column < row.size() ? row[column] : "");
    const auto isBlank = [](const std::string& cell) { return cell.empty() || cell == "0" || cell == "0.0%"; };
    if (std::all_of(cells.begin() + 1, cells.end(), isBlank)) continue;

    size_t width = 0;
    for (const std::string& cell : cells) width = std::max(width, Width(cell));
    for (size_t i = 0; i < cells.size(); ++i) {
      const std::string padding(width - Width(cells[i]), ' ');
      lines[i] += "  " + (isText ? cells[i] + padding : padding + cells[i]);
    }
  }
  std::string text;
  for (const std::string& line : lines) text += line.substr(0, line.find_last_not_of(' ') + 1) + '\n';
  return text;
}

}  // namespace ascsim
