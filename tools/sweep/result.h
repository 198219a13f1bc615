// What became of one point.
#pragma once

#include <cstdint>
#include <string>

#include "traces/run.h"

namespace ascsim::sweep {

enum class Outcome : uint8_t {
  Clean,  // No error was found, and the program exited with 0.
  Error,  // An error was found.
  Wrong,  // None was, but the program failed after a launch.
  Crashed,
  Hung,     // A deadlock, a runaway, or the timeout.
  Refused,  // It did not compile, could not run, or launched nothing.
};
inline constexpr unsigned kOutcomeCount = 6;

const char* OutcomeName(Outcome outcome);
constexpr bool IsFailure(Outcome outcome) { return outcome != Outcome::Clean && outcome != Outcome::Refused; }

// Figures are sums over the launches.
struct Result {
  Outcome outcome = Outcome::Refused;
  std::string detail;
  double timeUs = 0;
  uint64_t cycles = 0;
  uint64_t instructions = 0;
  uint64_t gmBytesRead = 0;
  uint64_t gmBytesWritten = 0;
  uint64_t warnings = 0;
  uint64_t timedOutAfter = 0;  // Seconds.
};

// `output` is what the run printed.
Result Judge(const Run& run, const std::string& output);
// The line of a run's output that best says why it failed.
std::string Complaint(const std::string& output);

}  // namespace ascsim::sweep
