#include "ascsim/runtime.h"
#include "sim/runtime/simulator.h"

namespace ascsim::rt {

int64_t SystemCounter() {
  const Simulator& simulator = CurrentSimulator();
  const double counterMegahertz = simulator.Chip().arch == Arch::V3510 ? 1000 : 50;
  const double microseconds = simulator.ElapsedUs() + static_cast<double>(Cycles()) / simulator.Chip().megahertz;
  return static_cast<int64_t>(microseconds * counterMegahertz);
}

}  // namespace ascsim::rt

// What clock() in a kernel calls.
extern "C" long ascsimDeviceClock() { return static_cast<long>(ascsim::rt::Cycles()); }
