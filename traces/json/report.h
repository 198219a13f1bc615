// The files for other programs: the JSON report, SARIF, and the profiler's CSV.
#pragma once

#include <filesystem>
#include <ostream>

#include "traces/run.h"

namespace ascsim {

// Writes each launch as it comes, so that memory does not grow with their number.
class ReportWriter {
 public:
  ReportWriter(std::ostream& out, const ChipFacts& chip);

  void Add(const LaunchRecord& launch);
  void Finish(const Run& run);

 private:
  std::ostream& out_;
  ChipFacts chip_;
  uint64_t launches_ = 0;
};

// Throws std::runtime_error, naming the file, the place and the cause.
Run ReadReport(const std::filesystem::path& file);

void WriteSarif(std::ostream& out, const Run& run);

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
