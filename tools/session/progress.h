// A line on the terminal that shows a long launch advancing.
#pragma once

#include <chrono>
#include <string>

#include "isa/events.h"

namespace ascsim {

class Progress {
 public:
  Progress();

  void Begin(const LaunchInfo& launch);
  void Show(Cycle now);
  // Before anything else is printed.
  void Clear();

 private:
  using Clock = std::chrono::steady_clock;

  bool isTerminal_;
  bool isShown_ = false;
  std::string kernel_;
  Clock::time_point began_;
  Clock::time_point next_;
};

}  // namespace ascsim
