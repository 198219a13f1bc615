#include "models/cost_table.h"

namespace ascsim {
namespace {

Cycle Nearest(double cycles) { return static_cast<Cycle>(static_cast<int64_t>(cycles * 2 + 1) / 2); }

}  // namespace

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

Duration CostTable::Price(const Work& work, const Cost& cost) const {
  const auto units = static_cast<double>(static_cast<int64_t>(work.units));
  double busy = cost.startup + cost.perUnit * units;
  double latency = cost.latency;
  if (work.category == Category::Dma) {
    const PathSpec& path = *chip_.paths[Index(work.from)][Index(work.to)];
    busy += path.startup + std::max(static_cast<double>(work.bytes) / path.bytesPerCycle, units * path.perBurst);
    latency += path.latency;
  }
  return {.busy = std::max<Cycle>(Nearest(busy), 1), .latency = Nearest(latency)};
}

}  // namespace ascsim
