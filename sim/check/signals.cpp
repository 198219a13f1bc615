#include "sim/check/signals.h"

namespace ascsim {

void Signals::Publish(const Accessor& writer, const Access& access, Cycle time) {
  // Nobody polls a whole tile.
  constexpr uint64_t kLargestSignal = 4096;
  const Interval hull = access.footprint.Hull();
  if (hull.Size() > kLargestSignal) return;
  Clock clock = *writer.clock;
  if (writer.record.pipe == Pipe::S) clock[Pipe::S] = writer.record.epoch;
  Signal& signal = signals_[hull.begin];
  const ChipClock exported = clock.Export(writer.record.core);
  // A counter's value vouches for everyone who has added to it.
  signal = {{access.mode == AccessMode::Atomic ? Join(signal.clock, exported) : exported, time}, hull.end};
}

Signals::Acquired Signals::Acquire(const Footprint& footprint) const {
  Acquired all;
  footprint.ForEachRun([&](Interval run) {
    auto next = signals_.lower_bound(run.begin);
    if (next != signals_.begin() && std::prev(next)->second.end > run.begin) --next;
    for (; next != signals_.end() && next->first < run.end; ++next) {
      all.clock = Join(all.clock, next->second.clock);
      all.time = std::max(all.time, next->second.time);
    }
  });
  return all;
}

}  // namespace ascsim
