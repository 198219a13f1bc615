#include "tools/sweep/grid.h"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <random>
#include <set>

namespace ascsim::sweep {
namespace {

template <class Number>
std::optional<Number> ParseWhole(std::string_view text) {
  Number value{};
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  return error == std::errc{} && end == text.data() + text.size() ? std::optional(value) : std::nullopt;
}

// Text that does not start with a number and two dots, such as ../chip.json, is one value.
void AppendRange(Words& values, const std::string& text) {
  const size_t dots = text.find("..");
  if (dots == std::string::npos || !AsNumber(text.substr(0, dots))) return values.push_back(text);

  const size_t mark = text.find_first_of("+x", dots);
  const bool multiplies = mark != std::string::npos && text[mark] == 'x';
  const auto first = ParseWhole<int64_t>(text.substr(0, dots));
  const auto last = ParseWhole<int64_t>(text.substr(0, mark).substr(dots + 2));
  const auto step = mark == std::string::npos ? 1 : ParseWhole<int64_t>(text.substr(mark + 1));
  if (!first || !last || !step || *first > *last || *step < (multiplies ? 2 : 1) || (multiplies && *first < 1)) {
    throw std::runtime_error(fmt::format(
        "expected a rising range of whole numbers, such as 1..8, 16..64+16 or 16..1024x2, not \"{}\"", text));
  }
  for (int64_t value = *first; value <= *last;) {
    if (values.size() >= kMostPoints) throw std::runtime_error(fmt::format("more than {} values", kMostPoints));
    values.push_back(std::to_string(value));
    if (multiplies ? __builtin_mul_overflow(value, *step, &value) : __builtin_add_overflow(value, *step, &value)) break;
  }
}

uint64_t GridSize(const std::vector<Axis>& axes) {
  uint64_t size = 1;
  std::set<std::string> names;
  for (const Axis& axis : axes) {
    if (!names.insert(axis.name).second) throw std::runtime_error(axis.name + " is varied twice");
    if (__builtin_mul_overflow(size, axis.values.size(), &size))
      throw std::runtime_error("the grid has over 2^64 points");
  }
  return size;
}

}  // namespace

Words SplitList(const std::string& text) {
  Words items(1);
  for (size_t i = 0; i < text.size(); ++i) {
    if (text[i] == ',') {
      items.emplace_back();
    } else {
      items.back() += text.compare(i, 2, "\\,") == 0 ? text[++i] : text[i];
    }
  }
  if (std::ranges::any_of(items, &std::string::empty)) throw std::runtime_error("\"" + text + "\" has an empty item");
  return items;
}

Words ParseValues(const std::string& text) {
  Words values;
  for (const std::string& item : SplitList(text)) AppendRange(values, item);
  std::set<std::string> seen;
  std::erase_if(values, [&](const std::string& value) { return !seen.insert(value).second; });
  return values;
}

Axis ParseAxis(Axis::Kind kind, const std::string& text) {
  const size_t equals = text.find('=');
  if (equals == 0 || equals == std::string::npos) throw std::runtime_error("expected NAME=VALUES, not \"" + text + '"');
  return {kind, text.substr(0, equals), ParseValues(text.substr(equals + 1))};
}

std::optional<double> AsNumber(const std::string& value) {
  const std::optional<double> number = ParseWhole<double>(value);
  return number && std::isfinite(*number) ? number : std::nullopt;
}

std::string Describe(const std::vector<Axis>& axes, const Point& point) {
  std::string text;
  for (size_t i = 0; i < axes.size(); ++i) text += fmt::format("{}{}={}", i == 0 ? "" : " ", axes[i].name, point[i]);
  return text;
}

std::vector<Point> ChoosePoints(const std::vector<Axis>& axes, std::optional<uint64_t> sample, uint64_t seed) {
  const uint64_t size = GridSize(axes);
  const uint64_t count = std::min(size, sample.value_or(size));
  if (count > kMostPoints) {
    throw std::runtime_error(
        fmt::format("{} points are over the limit of {}; take fewer with --sample", count, kMostPoints));
  }
  // Floyd's sampling, which takes every point if asked for all. The engine's numbers are the same everywhere.
  std::mt19937_64 random(seed);
  std::set<uint64_t> chosen;
  for (uint64_t top = size - count; top < size; ++top) {
    if (!chosen.insert(random() % (top + 1)).second) chosen.insert(top);
  }

  std::vector<Point> points;
  for (uint64_t index : chosen) {
    Point& point = points.emplace_back(axes.size());
    for (size_t i = axes.size(); i-- > 0; index /= axes[i].values.size()) {
      point[i] = axes[i].values[index % axes[i].values.size()];
    }
  }
  return points;
}

}  // namespace ascsim::sweep
