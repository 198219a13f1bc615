// The page of --html: one file that holds its data, style and scripts, and needs no network.
#pragma once

#include <filesystem>
#include <ostream>

#include "traces/run.h"

namespace ascsim {

class Page {
 public:
  // `timeline` is what Timeline::Finish returned for this launch.
  void Add(const LaunchRecord& launch, const std::string& timeline);
  // `assets` is the installed copy of traces/page/assets. Throws std::runtime_error if it cannot be read.
  void Write(std::ostream& out, const Run& run, const std::filesystem::path& assets) const;

 private:
  struct Shown {
    LaunchRecord launch;
    std::string timeline;
  };
  std::vector<Shown> shown_;
};

}  // namespace ascsim
