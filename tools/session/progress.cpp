#include "tools/session/progress.h"

#include <fmt/core.h>

#include "traces/text/style.h"

namespace ascsim {

using namespace std::chrono_literals;

void Progress::Begin(const LaunchInfo& launch) {
  if (!line_.IsVisible()) return;
  kernel_ = Printable(Shortened(launch.kernel, 40));
  began_ = Clock::now();
  next_ = began_ + 1s;
}

void Progress::Show(Cycle now) {
  if (!line_.IsVisible() || Clock::now() < next_) return;
  next_ = Clock::now() + 200ms;
  line_.Show(fmt::format("{}: cycle {} after {} s", kernel_, Grouped(now), (Clock::now() - began_) / 1s));
}

}  // namespace ascsim
