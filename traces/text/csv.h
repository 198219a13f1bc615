// Tables for spreadsheets.
#pragma once

#include <ostream>

#include "traces/record.h"

namespace ascsim {

// A row for each launch, under the names of the vendor's profiler.
class ProfileWriter {
 public:
  ProfileWriter(std::ostream& out, const ChipFacts& chip);

  void Add(const LaunchRecord& launch);

 private:
  std::ostream& out_;
  ChipFacts chip_;
  uint64_t launches_ = 0;
};

// One CSV cell that a spreadsheet shows as this text, and never takes for a formula.
std::string CsvText(const std::string& text);

}  // namespace ascsim
