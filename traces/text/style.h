// The small pieces that terminal output is made of.
#pragma once

#include <cstdint>
#include <cstdio>
#include <string>
#include <string_view>
#include <vector>

namespace ascsim {

enum class Ink : uint8_t { Bold, Faint, Red, Green, Yellow, Blue, Cyan };

struct Style {
  bool colour = false;

  // Colour on a terminal, unless NO_COLOR is set.
  static Style Of(std::FILE* stream);
  std::string operator()(Ink ink, std::string_view text) const;
};

// Without control characters, so that a name or source line cannot steer the terminal. Tabs become spaces.
std::string Printable(std::string_view text);
// The same for several lines, with all but the first indented.
std::string Hanging(std::string_view text, std::string_view indent);
// Cut between characters, with "..." in place of the rest.
std::string Shortened(std::string_view text, size_t maxBytes);
// In terminal columns, not counting colour codes.
size_t Width(std::string_view text);

std::string Grouped(uint64_t number);                  // "1,234,567"
std::string Plural(uint64_t count, const char* noun);  // "2 errors"
std::string Percentage(double part, double whole);     // "12.3%"
std::string Microseconds(double microseconds);         // "1.23 ms"
std::string ByteSize(uint64_t bytes);                  // "1.50 MiB"

class Table {
 public:
  // A heading that starts with '<' marks a column of text, which is set flush left.
  explicit Table(std::vector<std::string> headings) : headings_(std::move(headings)) {}

  void Add(std::vector<std::string> cells) { rows_.push_back(std::move(cells)); }
  // Leaves out the columns in which every cell is empty or zero.
  std::string Render(const Style& style) const;

 private:
  std::vector<std::string> headings_;
  std::vector<std::vector<std::string>> rows_;
};

}  // namespace ascsim
