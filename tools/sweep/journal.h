// Results are appended to a journal as they come, one line each, so a sweep can stop at any moment. Each shard has a
// journal of its own, and reading all those in a folder merges them.
#pragma once

#include <fstream>
#include <map>

#include "tools/sweep/request.h"
#include "tools/sweep/result.h"
#include "tools/system/file_lock.h"

namespace ascsim::sweep {

// By the points' keys.
using Results = std::map<std::string, Result>;

void Fields(auto& io, Result& result) {
  io.Named("outcome", result.outcome, kOutcomeCount, OutcomeName);
  io("detail", result.detail);
  io("time_us", result.timeUs);
  io("cycles", result.cycles);
  io("instructions", result.instructions);
  io("gm_bytes_read", result.gmBytesRead);
  io("gm_bytes_written", result.gmBytesWritten);
  io("warnings", result.warnings);
  io.Optional("timed_out_after", result.timedOutAfter);
}

// Skips lines that were cut short.
Results ReadJournals(const std::filesystem::path& folder);

// Both methods throw std::runtime_error.
class Journal {
 public:
  // Refuses a journal that another sweep is writing.
  explicit Journal(const Request& request);
  void Add(const std::string& key, const Result& result);

 private:
  std::filesystem::path path_;
  FileLock lock_;
  std::ofstream out_;
};

}  // namespace ascsim::sweep
