#include "sim/check/suspects.h"

#include <map>

namespace ascsim {

void Suspects::Add(const Race& race, const std::byte* memory) {
  const std::byte* const end = memory + (race.earlier.Writes() && race.later.Writes() ? race.bytes.Size() : 0);
  if (!suspects_.empty()) {
    Suspect& last = suspects_.back();
    Record& known = last.race.earlier;
    if (known.place == race.earlier.place && known.SameAgent(race.earlier) && known.mode == race.earlier.mode &&
        last.race.later.mode == race.later.mode && last.race.bytes.end == race.bytes.begin) {
      last.race.bytes.end = race.bytes.end;
      known.epoch = std::max(known.epoch, race.earlier.epoch);
      last.before.insert(last.before.end(), memory, end);
      return;
    }
  }
  suspects_.push_back({race, memory, {memory, end}});
}

void Suspects::MarkChangedFrom(size_t first) {
  for (size_t index = first; index < suspects_.size(); ++index) suspects_[index].changed = true;
}

void Suspects::DropOrdered(const Clock& clock, CoreId core) {
  std::erase_if(suspects_, [&](const Suspect& suspect) {
    return suspect.race.earlier.core != core && Knows(clock, core, suspect.race.earlier);
  });
}

void Suspects::Report(RaceReporter& reporter) {
  // One instruction counts once against each line that it races with, however many runs they share.
  std::map<std::tuple<PlaceId, PlaceId, AccessMode, AccessMode>, std::pair<Race, bool>> folded;
  for (const Suspect& suspect : suspects_) {
    const Race& race = suspect.race;
    auto& [all, unchanged] =
        folded.try_emplace({race.earlier.place, race.later.place, race.earlier.mode, race.later.mode}, race, true)
            .first->second;
    if (SpaceOf(all.bytes.begin) == SpaceOf(race.bytes.begin)) all.bytes = all.bytes.Unite(race.bytes);
    unchanged =
        unchanged && !suspect.changed && std::equal(suspect.before.begin(), suspect.before.end(), suspect.memory);
  }
  suspects_.clear();
  for (const auto& [places, race] : folded) reporter.Report(race.first, race.second);
}

}  // namespace ascsim
