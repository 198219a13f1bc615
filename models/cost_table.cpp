#include "models/cost_table.h"

namespace ascsim {

const Cost* CostTable::Resolve(size_t index, const Opcode& opcode, DataType type) {
  resolved_.resize(std::max(resolved_.size(), index + 1));
  for (std::string key = opcode.cost;; key.erase(key.rfind('.'))) {
    for (const std::string& candidate : {key + "." + NameOf(type), key}) {
      const auto found = chip_.costs.find(candidate);
      if (found != chip_.costs.end()) return resolved_[index] = &found->second;
    }
    if (key.find('.') == std::string::npos) return nullptr;
  }
}

Duration CostTable::Price(const Work& work, const Cost& cost) {
  const auto units = static_cast<double>(static_cast<int64_t>(work.units));
  const double startup = cost.startup + (work.setsCount ? chip_.vector.countSetup : 0);
  const double running = cost.perUnit * units;
  if (work.category == Category::Dma) {
    const PathSpec& path = *chip_.paths[Index(work.from)][Index(work.to)];
    const double moving = static_cast<double>(work.bytes) / (path.bytesPerCycle * work.destinations) + running;
    return Duration::Of(startup + path.startup + std::max(moving, units * path.perBurst), cost.latency + path.latency);
  }
  if (!UbBanks::MayConflict(work)) return Duration::Of(startup + running, cost.latency);

  const UbBanks::Cycles access = banks_.Serve(work);
  Duration duration = Duration::Of(startup + std::max(running, access.atBest), cost.latency);
  duration.SlowTo(Duration::Nearest(startup + access.placed), Stall::BankConflict);
  return duration;
}

}  // namespace ascsim
