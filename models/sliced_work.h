// Work on a pipe that uses GM as it goes, and whose length shows only as it runs. It runs a slice at a time, so that
// it shares bandwidth and data with the other cores in the order of their time.
#pragma once

#include <optional>

#include "models/environment.h"

namespace ascsim {

struct Slice {
  Cycle cycles = 1;  // With the memory to itself.
  uint64_t readBytes = 0;
  uint64_t writtenBytes = 0;
  double hbmBytes = 0;
};

class SlicedWork {
 public:
  virtual ~SlicedWork() = default;
  // The execution starts when the last slice ended. Gives nothing once the work is over.
  virtual std::optional<Slice> RunSlice(const Execution& execution) = 0;
};

}  // namespace ascsim
