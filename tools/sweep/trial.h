#pragma once

#include <chrono>

#include "tools/sweep/result.h"
#include "tools/sweep/variant.h"
#include "tools/system/child.h"

namespace ascsim::sweep {

// The files of one point.
struct PointFiles {
  std::filesystem::path chip;
  std::filesystem::path log;
  std::filesystem::path report;
};
PointFiles FilesOf(const Request& request, const std::string& key);

// One point under way: `ascsim run` in a process group of its own, so that nothing that it does can stop the sweep.
class Trial {
 public:
  Trial(const Request& request, const Point& point, const std::string& key);
  Trial(const Trial&) = delete;
  // Ends the run if it is still going.
  ~Trial();

  // Returns the result once there is one. It does not wait. Throws if the run has met a full disk.
  std::optional<Result> Poll();

 private:
  ProcessEnd Stop();
  Result Conclude(ProcessEnd end) const;

  const Request& request_;
  const PointFiles files_;
  const Variant variant_;
  const std::chrono::steady_clock::time_point began_ = std::chrono::steady_clock::now();
  Child run_;
};

}  // namespace ascsim::sweep
