#include "models/clock.h"

namespace ascsim {
namespace {

bool Covers(const std::vector<Epoch>& a, const std::vector<Epoch>& b) {
  if (a.size() < b.size()) return false;
  unsigned behind = 0;
  for (size_t i = 0; i < b.size(); ++i) behind |= a[i] < b[i] ? 1 : 0;
  return behind == 0;
}

}  // namespace

ChipClock Join(const ChipClock& a, const ChipClock& b) {
  if (a == nullptr || a == b) return b;
  if (b == nullptr || Covers(*a, *b)) return a;
  if (Covers(*b, *a)) return b;
  auto joined = std::make_shared<std::vector<Epoch>>(*a);
  joined->resize(std::max(a->size(), b->size()));
  std::transform(b->begin(), b->end(), joined->begin(), joined->begin(),
                 [](Epoch x, Epoch y) { return std::max(x, y); });
  return joined;
}

[[gnu::noinline]] void Clock::JoinOthers(const ChipClock& clock) { others = ascsim::Join(others, clock); }

ChipClock Clock::Export(CoreId self) const {
  auto all = others != nullptr ? std::make_shared<std::vector<Epoch>>(*others) : std::make_shared<std::vector<Epoch>>();
  const size_t first = size_t{self} * kSlotsPerCore;
  all->resize(std::max(all->size(), first + kSlotsPerCore));
  std::ranges::copy(own, all->data() + first);
  return all;
}

void Clock::Import(CoreId self, const ChipClock& clock) {
  for (unsigned slot = 0; slot < kSlotsPerCore; ++slot) own[slot] = std::max(own[slot], SlotOf(clock, self, slot));
  JoinOthers(clock);
}

}  // namespace ascsim
