// The JSON report, which docs/reports.md describes.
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

}  // namespace ascsim
