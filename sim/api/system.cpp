#include "ascsim/core_state.h"
#include "ascsim/runtime.h"
#include "sim/runtime/simulator.h"

namespace ascsim::rt {

int64_t SystemCounter() {
  const Simulator& simulator = CurrentSimulator();
  const double counterMegahertz = simulator.Chip().arch == Arch::V3510 ? 1000 : 50;
  const double microseconds = simulator.ElapsedUs() + static_cast<double>(Cycles()) / simulator.Chip().megahertz;
  return static_cast<int64_t>(microseconds * counterMegahertz);
}

void PreloadCode(int64_t pieces) {
  uint64_t& fetched = ascsimLive.fetchedCode;
  for (; pieces > 0 && ~fetched != 0; --pieces) fetched |= fetched + 1;
}

}  // namespace ascsim::rt

// What clock() in a kernel calls.
extern "C" long ascsimDeviceClock() { return static_cast<long>(ascsim::rt::Cycles()); }

// What __kfc_workspace__ means: the parameter is the system workspace, and the kernel sees what follows that.
extern "C" void ascsimSplitWorkspace(uint8_t** parameter) {
  uint8_t*& system = ascsim::ThisCore().resources.systemWorkspace;
  if (system != nullptr || *parameter == nullptr) return;
  system = *parameter;
  *parameter += ascsim::SystemWorkspaceBytes(ascsim::CurrentChip().arch);
}
