// The user's source text, for excerpts.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "traces/record.h"

namespace ascsim {

class Sources {
 public:
  // Without byte-order mark and line endings. Empty if the file cannot be read.
  const std::vector<std::string>& Lines(const std::string& file);
  // Null if there is no such line.
  const std::string* Line(const Position& position);

 private:
  std::map<std::string, std::vector<std::string>> files_;
};

// Relative to the working directory if the file is inside it.
std::string ShortPath(const std::string& file);
// "kernel.asc:12", without folders.
std::string BriefPosition(const Position& position);
// Whether `path` is `suffix`, or ends in it after a slash.
bool PathEndsWith(const std::string& path, const std::string& suffix);

}  // namespace ascsim
