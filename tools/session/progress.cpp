#include "tools/session/progress.h"

#include <fmt/core.h>
#include <unistd.h>

#include <utility>

#include "traces/text/style.h"

namespace ascsim {

using namespace std::chrono_literals;

Progress::Progress() : isTerminal_(isatty(STDERR_FILENO) == 1) {}

void Progress::Begin(const LaunchInfo& launch) {
  if (!isTerminal_) return;
  kernel_ = Printable(Shortened(launch.kernel, 40));
  began_ = Clock::now();
  next_ = began_ + 1s;
}

void Progress::Show(Cycle now) {
  if (!isTerminal_ || Clock::now() < next_) return;
  next_ = Clock::now() + 200ms;
  isShown_ = true;
  std::fputs(
      fmt::format("\r\x1b[K{}: cycle {} after {} s\r", kernel_, Grouped(now), (Clock::now() - began_) / 1s).c_str(),
      stderr);
}

void Progress::Clear() {
  if (std::exchange(isShown_, false)) std::fputs("\r\x1b[K", stderr);
}

}  // namespace ascsim
