// The results of a sweep in order, and as text for the terminal.
#pragma once

#include <array>

#include "tools/sweep/journal.h"
#include "traces/text/style.h"

namespace ascsim::sweep {

struct Row {
  Point point;
  std::string key;
  Result result;
  size_t rank = 0;  // From 1, among the clean points.
};

struct Standings {
  // `rows` are the points that have a result, in the order of the grid.
  Standings(const Request& request, std::vector<Row> rows, size_t missing);
  Standings(const Standings&) = delete;

  size_t Count(Outcome outcome) const;

  const Request& request;
  std::vector<Row> rows;
  size_t missing;
  std::vector<const Row*> ranking;   // The fastest first.
  std::vector<const Row*> failures;  // The smallest first.
};

// A command for a shell that runs the point again.
std::string CommandOf(const Request& request, const Row& row);
std::string RenderStandings(const Standings& standings, const Style& style);

}  // namespace ascsim::sweep
