// What a sweep varies, and the points that it visits.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace ascsim::sweep {

using Words = std::vector<std::string>;

inline constexpr uint64_t kMostPoints = 100'000;

struct Axis {
  enum class Kind : uint8_t { Macro, Argument, Switch, Field, ChipValue, Chip, Schedule };

  Kind kind;
  std::string name;
  Words values;
};

// One value of each axis.
using Point = Words;

// These throw std::runtime_error, saying what they expected.
Words SplitList(const std::string& text);                  // At commas, except \,
Words ParseValues(const std::string& text);                // a,b  1..8  16..64+16  16..1024x2
Axis ParseAxis(Axis::Kind kind, const std::string& text);  // NAME=VALUES

std::optional<double> AsNumber(const std::string& value);
// "m=64 n=128"
std::string Describe(const std::vector<Axis>& axes, const Point& point);

// The whole grid, or `sample` different points of it, with the last axis changing fastest.
std::vector<Point> ChoosePoints(const std::vector<Axis>& axes, std::optional<uint64_t> sample, uint64_t seed);

}  // namespace ascsim::sweep
