#pragma once

#include <string>
#include <vector>

namespace ascsim::bench {

struct Outcome {
  std::string output;  // Both streams.
  double cpuSeconds = 0;
  double wallSeconds = 0;
  double peakMegabytes = 0;

  // The number that the program printed after this word.
  double Figure(const std::string& word) const {
    return std::stod(output.substr(output.find(word + " ") + word.size()));
  }
};

// Times and memory cover the program's children too. Throws, with the output, unless it succeeds.
Outcome Run(const std::vector<std::string>& command);

}  // namespace ascsim::bench
