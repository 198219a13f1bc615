#pragma once

#include <fmt/core.h>

#include <string>
#include <vector>

#include "isa/finding_kind.h"
#include "isa/site.h"

namespace ascsim {

struct Problem {
  FindingKind kind;
  std::string message;
  std::string fix = {};
  bool unsupported = false;  // The simulator or the chip lacks this call or mode: the run cannot go on.
  PlaceId place = 0;         // The line inside a vector function; 0 stands for the instruction's own.
  PlaceId earlier = 0;       // For a race inside one: the first of the two accesses.
  Address address = 0;       // The finding points at the buffer that holds this.
};

// Collects what is wrong with one instruction. The core adds the source line.
class Diagnosis {
 public:
  // The instruction has no effect after an error, and goes ahead after a warning.
  template <class... Args>
  void Report(FindingKind kind, fmt::format_string<Args...> format, Args&&... args) {
    Add(kind, false, format, fmt::make_format_args(args...));
  }

  template <class... Args>
  void Unsupported(fmt::format_string<Args...> format, Args&&... args) {
    Add(FindingKind::BadParameter, true, format, fmt::make_format_args(args...));
  }

  // Tells the user how to mend the problem that was reported last.
  void Suggest(std::string fix) { problems.back().fix = std::move(fix); }

  bool RequireRange(const char* parameter, int64_t value, int64_t lowest, int64_t highest) {
    if (value >= lowest && value <= highest) [[likely]]
      return true;
    Report(FindingKind::BadParameter, "{} is {}, outside [{}, {}]", parameter, value, lowest, highest);
    return false;
  }

  bool RequireAligned(const char* role, Operand operand, uint32_t alignment) {
    if (operand.address % alignment == 0) [[likely]]
      return true;
    ReportMisaligned(role, operand, alignment);
    return false;
  }

  bool RequireSpace(const char* role, Operand operand, Space space) {
    if (SpaceOf(operand.address) == space) [[likely]]
      return true;
    Report(FindingKind::BadParameter, "{} is in {}, but must be in {}", role, NameOf(SpaceOf(operand.address)),
           NameOf(space));
    return false;
  }

  bool HasError() const;

  std::vector<Problem> problems;

 private:
  void Add(FindingKind kind, bool unsupported, fmt::string_view format, fmt::format_args args);
  void ReportMisaligned(const char* role, Operand operand, uint32_t alignment);
};

// "UB+0x40", or a GM address in full.
std::string FormatAddress(Address address);

}  // namespace ascsim
