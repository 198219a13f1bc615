#include "traces/text/findings.h"

#include <algorithm>

namespace ascsim {
namespace {

constexpr size_t kMaxLocations = 8;
constexpr size_t kMaxCallers = 6;
constexpr size_t kMaxExcerptBytes = 200;
constexpr size_t kMaxUnderlinedWidth = 72;  // Of a line whose label still fits beside it.
constexpr std::string_view kGutter = "       | ";

Ink InkOf(Severity severity) {
  constexpr Ink kInks[] = {Ink::Red, Ink::Yellow, Ink::Cyan};
  return kInks[Index(severity)];
}

std::string FullPosition(const StackFrame& frame) {
  const std::string position = fmt::format("{}:{}", Printable(ShortPath(frame.position.file)), frame.position.line);
  return frame.column == 0 ? position : fmt::format("{}:{}", position, frame.column);
}

// The statement on the line, without its indentation, and how wide it is without a trailing comment.
std::pair<std::string, size_t> Excerpt(std::string_view line) {
  line.remove_prefix(std::min(line.find_first_not_of(" \t"), line.size()));
  const std::string shown = Printable(Shortened(line, kMaxExcerptBytes));
  const std::string code = shown.substr(0, shown.find(" //"));
  return {shown, std::max<size_t>(Width(code.substr(0, code.find_last_not_of(' ') + 1)), 1)};
}

std::string RenderLocation(const FindingRecord::Location& location, bool isFirst, Ink ink, Sources& sources,
                           const Style& style) {
  const std::string gutter = style(Ink::Faint, kGutter);
  const std::string label = Printable(location.label);
  std::string text = fmt::format("   {} {} in {}\n", style(Ink::Faint, "-->"), FullPosition(location.frame),
                                 Printable(location.frame.function));
  if (const std::string* line = sources.Line(location.frame.position)) {
    const auto [excerpt, width] = Excerpt(*line);
    const std::string underline = isFirst ? '^' + std::string(width - 1, '~') : std::string(width, '-');
    text += style(Ink::Faint, fmt::format("{:>6} | ", location.frame.position.line)) + excerpt + '\n';
    text += gutter + style(ink, underline);
    if (!label.empty()) text += (width <= kMaxUnderlinedWidth ? " " : '\n' + gutter) + style(ink, label);
    text += '\n';
  } else if (!label.empty()) {
    text += gutter + style(ink, label) + '\n';
  }
  for (size_t i = 0; i < std::min(location.callers.size(), kMaxCallers); ++i) {
    const StackFrame& caller = location.callers[i];
    text += style(Ink::Faint, fmt::format("{}called from {} at {}:{}", kGutter, Printable(caller.function),
                                          Printable(ShortPath(caller.position.file)), caller.position.line)) +
            '\n';
  }
  if (location.callers.size() > kMaxCallers) {
    text += gutter + style(Ink::Faint, "and " + Plural(location.callers.size() - kMaxCallers, "more caller")) + '\n';
  }
  return text;
}

}  // namespace

std::string RenderFinding(const FindingRecord& finding, Sources& sources, const Style& style) {
  const Ink ink = InkOf(finding.severity);
  std::string text = style(ink, fmt::format("{}[{}]:", NameOf(finding.severity), NameOf(finding.kind))) + ' ' +
                     style(Ink::Bold, Hanging(finding.message, "  "));
  if (finding.count > 1) text += style(Ink::Faint, fmt::format(" ({} times)", Grouped(finding.count)));
  text += '\n';
  for (size_t i = 0; i < std::min(finding.locations.size(), kMaxLocations); ++i) {
    text += RenderLocation(finding.locations[i], i == 0, i == 0 ? ink : Ink::Blue, sources, style);
  }
  if (finding.locations.size() > kMaxLocations) {
    text += fmt::format("   and {} in the report\n", Plural(finding.locations.size() - kMaxLocations, "more location"));
  }
  if (!finding.fix.empty())
    text += fmt::format("   {} {}\n", style(Ink::Green, "fix:"), Hanging(finding.fix, "        "));
  return text;
}

}  // namespace ascsim
