#include "tools/cli/values.h"

#include <fmt/format.h>

#include <charconv>
#include <cmath>
#include <filesystem>
#include <optional>

namespace ascsim {
namespace {

[[noreturn]] void Expected(const std::string& what, const std::string& text) {
  throw std::runtime_error(fmt::format("expected {}, not \"{}\"", what, text));
}

std::optional<uint64_t> Whole(std::string_view text) {
  uint64_t value = 0;
  const char* const end = text.data() + text.size();
  auto [next, error] = std::from_chars(text.data(), end, value);
  if (error != std::errc{}) return std::nullopt;
  if (next == end) return value;

  unsigned exponent = 0;
  if (*next != 'e' || next + 1 == end || end - next > 3 || std::from_chars(next + 1, end, exponent).ptr != end)
    return std::nullopt;
  for (; exponent > 0; --exponent) {
    if (__builtin_mul_overflow(value, 10, &value)) return std::nullopt;
  }
  return value;
}

}  // namespace

uint64_t ParsePositive(const std::string& text) {
  const uint64_t value = Whole(text).value_or(0);
  if (value == 0 || value > 1'000'000'000'000'000) Expected("a whole number from 1 to 1e15", text);
  return value;
}

double ParsePercentage(const std::string& text) {
  double value = -1;
  const char* const end = text.data() + text.size() - (text.ends_with('%') ? 1 : 0);
  const bool isNumber = std::from_chars(text.data(), end, value).ptr == end;
  if (!isNumber || !std::isfinite(value) || value < 0) Expected("a percentage, such as 2.5", text);
  return value;
}

Schedule ParseSchedule(const std::string& text) {
  constexpr std::string_view kRandom = "random:";
  if (text == "eager") return {Schedule::Policy::Eager};
  if (text == "lazy") return {Schedule::Policy::Lazy};
  if (text == "random") return {Schedule::Policy::Random};
  const std::optional<uint64_t> seed = text.starts_with(kRandom) ? Whole(text.substr(kRandom.size())) : std::nullopt;
  if (!seed) Expected("eager, lazy or random:SEED", text);
  return {Schedule::Policy::Random, *seed};
}

Position ParsePosition(const std::string& text) {
  const size_t colon = text.rfind(':');
  const uint64_t line = colon == std::string::npos ? 0 : Whole(text.substr(colon + 1)).value_or(0);
  if (colon == 0 || line == 0 || line > UINT32_MAX) Expected("FILE:LINE", text);
  // What is left is matched against the ends of paths.
  std::string file = std::filesystem::path(text.substr(0, colon)).lexically_normal();
  while (file.starts_with("../")) file.erase(0, 3);
  return {file, static_cast<uint32_t>(line)};
}

Suppression ParseSuppression(const std::string& text) {
  std::vector<const char*> names;
  for (unsigned i = 0; i < kFindingKindCount; ++i) {
    const auto kind = static_cast<FindingKind>(i);
    if (!CanBeSuppressed(kind)) continue;
    const std::string prefix = fmt::format("{}:", NameOf(kind));
    if (text.starts_with(prefix)) return {kind, ParsePosition(text.substr(prefix.size()))};
    names.push_back(NameOf(kind));
  }
  Expected(fmt::format("KIND:FILE:LINE, where KIND is one of {}", fmt::join(names, ", ")), text);
}

Grouping ParseGrouping(const std::string& text) {
  const auto* const found = std::ranges::find(kGroupingNames, text);
  if (found == kGroupingNames.end()) Expected(fmt::format("one of {}", fmt::join(kGroupingNames, ", ")), text);
  return static_cast<Grouping>(found - kGroupingNames.begin());
}

bool ParseSwitch(const std::string& text) {
  if (text != "on" && text != "off") Expected("on or off", text);
  return text == "on";
}

Selection::Range ParseRange(const std::string& text) {
  const size_t dash = text.find_first_of("-:");
  const std::string first = text.substr(0, dash);
  const std::string last = dash == std::string::npos ? first : text.substr(dash + 1);
  const std::optional<uint64_t> from = first.empty() ? Selection::Range{}.first : Whole(first);
  const std::optional<uint64_t> to = last.empty() ? Selection::Range{}.last : Whole(last);
  if (text.empty() || !from || !to || *from > *to) Expected("a number or a range FIRST-LAST", text);
  return {*from, *to};
}

std::vector<Selection::Cores> ParseCores(const std::string& text) {
  using Sort = Selection::Cores::Sort;
  std::vector<Selection::Cores> cores;
  for (size_t begin = 0; begin <= text.size();) {
    const size_t end = std::min(text.find(',', begin), text.size());
    const std::string item = text.substr(begin, end - begin);
    const Sort sort = item.starts_with("aic") ? Sort::Cube : item.starts_with("aiv") ? Sort::Vector : Sort::Groups;
    cores.push_back({sort, ParseRange(item.substr(sort == Sort::Groups ? 0 : 3))});
    begin = end + 1;
  }
  return cores;
}

}  // namespace ascsim
