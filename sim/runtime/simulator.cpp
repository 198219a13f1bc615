#include "sim/runtime/simulator.h"

#include <mutex>

#include "sim/runtime/kernel_runner.h"

namespace ascsim {

struct Simulator::Parts {
  explicit Parts(const SimulatorOptions& options) : memory(options.chip.memory.gmBytes), runner(options, memory) {}

  GlobalMemory memory;
  KernelRunner runner;
};

Simulator::Simulator(const SimulatorOptions& options) {
  setenv("SYSTEMC_DISABLE_COPYRIGHT_MESSAGE", "1", 1);
  // SystemC's processes outlive their modules, and host destructors may still free GM, so the parts stay until exit.
  static Parts* const parts = new Parts(options);
  parts_ = parts;
}

void Simulator::AddListener(Listener& listener) { parts_->runner.environment.listeners.push_back(&listener); }

LaunchOutcome Simulator::Launch(const Kernel& kernel, const LaunchConfig& config, const void* arguments) {
  return parts_->runner.Launch(kernel, config, arguments);
}

void Simulator::StopIfFaulty(size_t most) {
  const Environment& environment = parts_->runner.environment;
  if (environment.findings.HasError() || environment.findings.Size() > most) environment.program->Abort();
}

void Simulator::NoteHostWrite(const void* memory, uint64_t bytes) {
  const auto begin = reinterpret_cast<Address>(memory);
  if (begin >= kGmBase && begin < kWindowBase + kWindowBytes) parts_->runner.L2().Forget({begin, begin + bytes});
}

const ChipSpec& Simulator::Chip() const { return parts_->runner.environment.spec; }
GlobalMemory& Simulator::Memory() { return parts_->memory; }
const Places& Simulator::AllPlaces() const { return parts_->runner.environment.places; }
double Simulator::ElapsedUs() const { return parts_->runner.ElapsedUs(); }
std::vector<SourceLine> Simulator::UnmatchedDrops() const { return parts_->runner.UnmatchedDrops(); }

}  // namespace ascsim

namespace {

thread_local ascsim::LaunchConfig nextLaunch = {};

}  // namespace

void ascsimConfigureLaunch(const ascsim::LaunchConfig* config) { nextLaunch = *config; }

void ascsimLaunch(const ascsim::Kernel* kernel, const void* arguments) {
  static std::mutex oneAtATime;
  const std::lock_guard lock(oneAtATime);
  const ascsim::LaunchOutcome outcome =
      ascsim::CurrentSimulator().Launch(*kernel, std::exchange(nextLaunch, {}), arguments);
  if (outcome.status != ascsim::LaunchOutcome::Status::Completed) ascsim::EndProgram(outcome);
}
