// The target as one point changes it.
#pragma once

#include "tools/sweep/request.h"
#include "tools/system/output_file.h"

namespace ascsim::sweep {

// The arguments of `ascsim run` for a point, with `chipFile` standing for a changed chip. Fields are not among them.
Words RunArguments(const Request& request, const Point& point, const std::filesystem::path& chipFile);

// Writes the files that the point needs. Throws std::runtime_error.
class Variant {
 public:
  Variant(const Request& request, const Point& point, const std::filesystem::path& chipFile);

  const TargetRequest& Target() const { return target_; }
  const Words& Arguments() const { return arguments_; }
  // The text with the name of the user's manifest in place of its copy's.
  std::string WithOwnNames(std::string text) const;

 private:
  TargetRequest target_;
  Words arguments_;
  std::filesystem::path original_;
  std::optional<TemporaryFile> manifest_;  // Beside the original, so that its relative paths hold.
};

}  // namespace ascsim::sweep
