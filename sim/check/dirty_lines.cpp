#include "sim/check/dirty_lines.h"

#include <utility>

namespace ascsim {

void DirtyLines::Reset(size_t cores) {
  stretches_.clear();
  latest_ = stretches_.end();
  hull_ = {};
  uncleaned_.assign(cores, {});
}

DirtyLines::Stretches::iterator DirtyLines::Find(Address line) {
  const auto found = FirstFrom(line);
  return found != stretches_.end() && found->second.begin <= line ? found : stretches_.end();
}

// Gives one line of a stretch an entry of its own.
DirtyLine& DirtyLines::Isolate(Stretches::iterator stretch, Address line) {
  if (stretch == latest_) return stretch->second.first;
  const auto cutOffBelow = [&](Address at) {
    Stretch& upper = stretch->second;
    const auto lower = stretches_.emplace_hint(stretch, at, upper);
    upper.first = upper.At(at);
    upper.begin = at;
    return lower;
  };
  if (stretch->second.begin < line) cutOffBelow(line);
  if (LineAt(line).end < stretch->first) stretch = cutOffBelow(LineAt(line).end);
  JoinBelow(latest_ = stretch);
  return stretch->second.first;
}

// A loop that has come to this line has finished the one before, which may continue the stretch before that.
void DirtyLines::JoinBelow(Stretches::iterator stretch) {
  if (stretch == stretches_.begin() || --stretch == stretches_.begin()) return;
  const auto lower = std::prev(stretch);
  const Stretch& finished = stretch->second;
  if (lower->first != finished.begin || LineAt(finished.begin).end != stretch->first) return;
  Stretch joined = lower->second;
  if ((joined.first.cleanedAt == 0) != (finished.first.cleanedAt == 0)) return;
  if (LineAt(joined.begin).end == lower->first) {
    joined.pace = Pace::Between(joined.first.store, finished.first.store);
    joined.cleaningStep = finished.first.cleanedAt - joined.first.cleanedAt;
  }
  if (joined.At(finished.begin) != finished.first) return;
  stretch->second = joined;
  stretches_.erase(lower);
}

void DirtyLines::Store(const Record& store, Interval bytes) {
  const Interval whole = LineAt(bytes.begin);
  auto stretch = Find(whole.begin);
  const bool isNew = stretch == stretches_.end();
  if (isNew) {
    stretch = stretches_.emplace(whole.end, Stretch{whole.begin, {store}}).first;
    hull_ = hull_.Unite(whole);
  }
  DirtyLine& line = Isolate(stretch, whole.begin);
  if (isNew || line.cleanedAt != 0 || line.store.core != store.core) {
    line = {store};
    std::vector<Interval>& uncleaned = uncleaned_[store.core];
    if (uncleaned.empty() || uncleaned.back().end != whole.begin) uncleaned.push_back(whole);
    uncleaned.back().end = whole.end;
  }
  line.store = store;
  line.bytes |= MaskOf(bytes, whole.begin);
}

void DirtyLines::MarkPolled(Interval bytes) {
  std::vector<Address> changed;
  ForEach(bytes, [&](Address address, const DirtyLine& line) {
    if (line.store.polled != ((line.bytes & MaskOf(bytes, address)) != 0)) changed.push_back(address);
  });
  for (const Address address : changed) {
    Record& store = Isolate(Find(address), address).store;
    store.polled = !store.polled;
  }
}

void DirtyLines::Clean(const Record& cleaning, Address address) {
  const Interval line = LineAt(address);
  const auto stretch = Find(line.begin);
  if (stretch == stretches_.end()) return;
  const DirtyLine& first = stretch->second.first;
  if (first.store.core != cleaning.core || first.cleanedAt != 0) return;
  Isolate(stretch, line.begin).cleanedAt = cleaning.epoch;
  std::vector<Interval>& uncleaned = uncleaned_[cleaning.core];
  if (uncleaned.empty() || uncleaned.back().end != line.end) return;
  uncleaned.back().end = line.begin;
  if (uncleaned.back().IsEmpty()) uncleaned.pop_back();
}

void DirtyLines::CleanAll(const Record& cleaning) {
  for (const Interval& lines : std::exchange(uncleaned_[cleaning.core], {})) {
    for (auto next = stretches_.upper_bound(lines.begin); next != stretches_.end() && next->second.begin < lines.end;
         ++next) {
      Stretch& stretch = next->second;
      if (stretch.first.store.core != cleaning.core || stretch.first.cleanedAt != 0) continue;
      stretch.first.cleanedAt = cleaning.epoch;
      stretch.cleaningStep = 0;
    }
  }
}

}  // namespace ascsim
