// A line on the terminal that shows a long launch advancing.
#pragma once

#include <chrono>
#include <string>

#include "isa/events.h"
#include "traces/text/status_line.h"

namespace ascsim {

class Progress {
 public:
  void Begin(const LaunchInfo& launch);
  void Show(Cycle now);
  // Before anything else is printed.
  void Clear() { line_.Clear(); }

 private:
  using Clock = std::chrono::steady_clock;

  StatusLine line_;
  std::string kernel_;
  Clock::time_point began_;
  Clock::time_point next_;
};

}  // namespace ascsim
