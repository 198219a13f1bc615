// How a tensor compared with what an operator's manifest expects of it.
#pragma once

#include "traces/record.h"

namespace ascsim {

// What a wrong output is called where it stands among the findings.
inline constexpr const char* kMismatchKind = "mismatch";

struct OutputRecord {
  // Numbers are text, since JSON has neither NaN nor, for most readers, 64-bit integers.
  struct Element {
    std::string name;  // "y[0, 1]"
    std::vector<uint64_t> index;
    std::string value;
    std::string expected;
    std::string instruction;  // The last that wrote it, or "" if none did.
    std::string core;
    Cycle cycle = 0;
  };

  std::string name;
  uint64_t values = 0;
  uint64_t wrong = 0;
  std::string largestError;

  // Only if some are wrong.
  Element first;
  std::string where;
  std::string what;
  std::vector<FindingRecord::Location> locations;  // Of the first one's instruction.

  std::string Message() const {
    return fmt::format("{} has {} of {} values wrong, {}: {}. The first, {}, is {}, expected {}", name, wrong, values,
                       where, what, first.name, first.value, first.expected);
  }
};

}  // namespace ascsim
