#include "sim/check/access_chains.h"

#include <algorithm>
#include <new>
#include <utility>

namespace ascsim {

// A link may come to stand for more bytes, as long as it says the same about those that have it already.
bool AccessChains::Link::TakesIn(const Record& access, Interval hull) {
  const uint64_t distance = hull.begin - origin;
  if (IsLoop()) return hull.begin >= origin && distance % span + hull.Size() <= span && RecordAt(hull.begin) == access;
  if (access == record) {
    const Interval both = hull.Unite({origin, origin + span});
    if (both.Size() >= UINT32_MAX) return false;
    origin = both.begin;
    span = static_cast<uint32_t>(both.Size());
    return true;
  }
  const Pace step = Pace::Between(record, access);
  if (distance < std::max<uint64_t>(span, hull.Size()) || distance >= UINT32_MAX) return false;
  if (step.epochs == 0 || step.Advance(record, 1) != access) return false;
  span = static_cast<uint32_t>(distance);
  pace = step;
  return true;
}

AccessChains::Id& AccessChains::Recent(const Record& record, Id older) {
  const uint64_t agent = uint64_t{record.core} * kPipeCount + Index(record.pipe);
  const uint64_t line = uint64_t{record.place} * 4 + Index(record.mode);
  return recent_[((agent << 32 | line) * kMixer + older) * kMixer >> (64 - kRecentBits)];
}

AccessChains::Id AccessChains::Allocate(const Link& link) {
  ++allocated_;
  if (free_.empty()) {
    if (links_.size() >> kIdBits != 0) throw std::bad_alloc();
    links_.push_back(link);
    return static_cast<Id>(links_.size() - 1);
  }
  const Id id = free_.back();
  free_.pop_back();
  links_[id] = link;
  return id;
}

AccessChains::Id AccessChains::Push(const Record& access, Interval hull, Id older) {
  Id& recent = Recent(access, older);
  if (recent == kEmpty || links_[recent].older != older || !links_[recent].TakesIn(access, hull)) {
    recent =
        Allocate({access, hull.begin, static_cast<uint32_t>(std::min<uint64_t>(hull.Size(), UINT32_MAX)), {}, older});
  }
  return recent;
}

// `edit` may change a copy of each link, and returns whether it stays.
template <class Edit>
AccessChains::Id AccessChains::Edited(Id chain, Edit edit) {
  if (chain == kEmpty) return kEmpty;
  Link link = links_[chain];
  link.older = Edited(link.older, edit);
  if (!edit(link)) return link.older;
  if (link == links_[chain]) return chain;
  Id& recent = Recent(link.record, link.older);
  if (recent == kEmpty || links_[recent] != link) recent = Allocate(link);
  return recent;
}

AccessChains::Id AccessChains::Add(Id chain, Interval bytes, const Record& access, Interval hull) {
  const bool replacesAll = access.mode == AccessMode::Write || access.mode == AccessMode::Update;
  if (replacesAll) chain = kEmpty;
  if (chain == last_.from && access == last_.access && last_.hull.Contains(hull)) return last_.to;

  // Of a pipe's reads, and of its atomics, the latest stands for all. Logged reads arrive in any order.
  const auto isOwn = [&](const Link& link) { return link.record.mode == access.mode && link.record.SameAgent(access); };
  const auto laterEnds = [&](const Link& link) {
    return (link.RecordAt(bytes.begin).epoch > access.epoch ? 1 : 0) +
           (link.RecordAt(bytes.end - 1).epoch > access.epoch ? 1 : 0);
  };
  bool hasOwn = false, dependsOnBytes = false;
  for (Id id = chain; id != kEmpty; id = links_[id].older) {
    if (!isOwn(links_[id])) continue;
    if (laterEnds(links_[id]) == 2) return chain;
    hasOwn = true;
    dependsOnBytes = dependsOnBytes || links_[id].IsLoop();
  }
  const Id older =
      hasOwn ? Edited(chain, [&](const Link& link) { return !isOwn(link) || laterEnds(link) != 0; }) : chain;
  const Id result = Push(access, hull, older);
  if (!dependsOnBytes) last_ = {chain, result, access, hull};
  return result;
}

AccessChains::Id AccessChains::WithWritesPolled(Id chain) {
  return Edited(chain, [](Link& link) {
    if (link.record.Writes()) link.record.polled = true;
    return true;
  });
}

Interval AccessChains::AlikeAround(Id chain, Interval bytes, Interval stretch) const {
  for (; chain != kEmpty; chain = links_[chain].older) stretch = stretch.Intersect(links_[chain].AlikeAround(bytes));
  return stretch;
}

void AccessChains::Keep(Id chain) {
  if (uses_++ == 0) kept_.assign(links_.size(), false);
  for (; chain != kEmpty && !kept_[chain]; chain = links_[chain].older) kept_[chain] = true;
}

void AccessChains::Collect() {
  free_.clear();
  for (Id id = 1; id < links_.size(); ++id) {
    if (!kept_[id]) free_.push_back(id);
  }
  // Garbage stays small beside what is in use, and collecting it costs little for each link.
  allowance_ =
      std::max(free_.size(), kLeastAllowance + (links_.size() - free_.size()) / 2 + std::exchange(uses_, 0) / 128);
  ForgetRecent();
}

void AccessChains::Clear() {
  if (links_.size() == 1) return;
  links_.resize(1);
  free_.clear();
  allowance_ = kLeastAllowance;
  ForgetRecent();
}

void AccessChains::ForgetRecent() {
  std::ranges::fill(recent_, kEmpty);
  last_ = {};
  allocated_ = 0;
}

}  // namespace ascsim
