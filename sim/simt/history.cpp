#include "sim/simt/history.h"

#include <algorithm>

namespace ascsim::simt {

AccessMode ThreadHistory::ModeOf(Class kind) {
  return kind == kReads ? AccessMode::Read : kind == kShared ? AccessMode::Atomic : AccessMode::Write;
}

void ThreadHistory::PassBarrier(uint64_t tag) {
  ++phase_;
  now_ = 0;
  uses_.resize(1);
  for (WarpOrder& order : warps_) {
    order.exchangedAt = order.acquiredAt = order.round = 0;
    order.latestTag = tag;
    order.fences.clear();
    ShareStores(order);
  }
}

void ThreadHistory::Fence(uint32_t warp, bool forOtherBlocks) {
  Exchange(warp);
  warps_[warp].fences.push_back(now_);
  warps_[warp].isReleasing = true;
  ShareStores(warps_[warp]);
  if (forOtherBlocks) MarkFenced();
}

void ThreadHistory::ShareStores(WarpOrder& order) {
  sharedStores_.insert(sharedStores_.end(), order.stores.begin(), order.stores.end());
  order.stores.clear();
}

void ThreadHistory::GiveUpOnStores() {
  for (WarpOrder& order : warps_) ShareStores(order);
  MarkFenced();
}

void ThreadHistory::Clear() {
  PassBarrier();
  for (const Line& line : lines_) slots_[line.slot] = 0;
  lines_.clear();
  sharedStores_.clear();
  storeCount_ = 0;
  for (WarpOrder& order : warps_) order.isReleasing = false;
}

inline ThreadHistory::Line& ThreadHistory::LineAt(Address address) {
  // Neighbouring lines get neighbouring slots, eight at a time.
  const uint64_t number = address / kLineBytes;
  uint32_t slot = (number / 8 * kMixer >> (64 - kSlotBits)) + number % 8;
  for (;; ++slot) {
    slot %= 1U << kSlotBits;
    if (slots_[slot] == 0) break;
    if (Line& line = lines_[slots_[slot] - 1]; line.address == address) return line;
  }
  slots_[slot] = lines_.size() + 1;
  return lines_.emplace_back(Line{.address = address, .slot = slot});
}

inline void ThreadHistory::MarkUsed(Line& line, Class kind, ByteMask bytes, const Point* point) {
  if (!std::exchange(line.isPending, true)) pending_.push_back(&line - lines_.data());
  if (line.used[kind] == 0) line.firstPoints[kind] = point;
  line.used[kind] |= bytes;
}

// Bytes that the checker has had already go to it once more.
void ThreadHistory::MarkFenced() {
  for (const Store& store : sharedStores_) {
    Line& line = LineAt(store.line);
    MarkUsed(line, kFenced, store.bytes, store.point);
    line.used[kWrites] &= ~store.bytes;
  }
  storeCount_ -= sharedStores_.size();
  sharedStores_.clear();
}

inline ThreadHistory::Class ThreadHistory::Classify(Action action, WarpOrder& order) {
  if (action <= Action::Poll) return kReads;
  return std::exchange(order.isReleasing, false) || action >= Action::Signal ? kShared : kWrites;
}

void ThreadHistory::Add(const Step& step, std::span<const Request> requests, uint32_t warp, uint32_t turn) {
  if (uses_.size() >= kMostUses) PassBarrier();
  const Action action = step.point->action;
  Use use{.point = step.point, .time = ++now_, .turn = turn, .warp = static_cast<uint16_t>(warp)};
  WarpOrder& order = warps_[warp];
  use.kind = Classify(action, order);
  if (std::exchange(order.latestTag, step.point->tag) > step.point->tag) order.round = 1;
  use.round = order.round;
  if (action == Action::Poll || action == Action::FetchingAtomic) order.acquiredAt = now_;
  for (uint32_t lane = 0; lane < kLanes; ++lane) use.addresses[lane] = static_cast<uint16_t>(step.entries[lane]);
  if (use.kind == kWrites) {
    for (uint32_t lane = 0; lane < kLanes; ++lane)
      use.changingLanes |= (step.entries[lane] >> kChangedShift & 1) << lane;
  }
  const bool awaitsFence = use.kind == kWrites && Points::All().HaveDeviceFence();

  for (const Request& request : requests) {
    // A poll expects to meet writes. Only in UB must it still come after what other pipes have done.
    if (action == Action::Poll && SpaceOf(request.line) == Space::Gm) continue;
    Line& line = LineAt(request.line);
    MarkUsed(line, use.kind, request.bytes, step.point);
    if (awaitsFence && SpaceOf(request.line) == Space::Gm) {
      order.stores.push_back({request.bytes, request.line, step.point});
      ++storeCount_;
    }
    line.changed |= (use.changingLanes & request.lanes) != 0;
    if (action == Action::Poll) continue;

    if (std::exchange(line.phase, phase_) != phase_) std::ranges::fill(line.latest, 0);
    use.bytes = request.bytes;
    use.lanes = request.lanes;
    use.previous = line.latest[use.kind];
    Compare(line, use);
    line.latest[use.kind] = uses_.size();
    uses_.push_back(use);
  }
}

// Whether two of its lanes may use the same byte.
inline bool ThreadHistory::SharesBytes(const Use& use) {
  return CountOf(use.bytes) < __builtin_popcount(use.lanes) * use.point->bytes;
}

inline void ThreadHistory::Compare(const Line& line, const Use& use) {
  if (use.kind == kWrites && SharesBytes(use)) CompareLanes(use, use, line.address);
  // What came before the latest write of a byte has been compared with that write.
  ByteMask unwritten = use.bytes;
  uint32_t horizon = 0;
  for (uint32_t index = line.latest[kWrites]; index != 0; index = uses_[index].previous) {
    const Use& earlier = uses_[index];
    if ((earlier.bytes & unwritten) == 0) continue;
    if (!IsOrdered(earlier, use)) CompareLanes(earlier, use, line.address);
    unwritten &= ~earlier.bytes;
    horizon = unwritten == 0 ? index : 0;
    if (unwritten == 0) break;
  }
  for (const Class other : {kShared, kReads}) {
    if (other == use.kind) continue;
    for (uint32_t index = line.latest[other]; index > horizon; index = uses_[index].previous) {
      const Use& earlier = uses_[index];
      if ((earlier.bytes & use.bytes) != 0 && !IsOrdered(earlier, use)) CompareLanes(earlier, use, line.address);
    }
  }
}

// A fence, and then a poll or an atomic's result in the other warp, count as a signal between the two.
inline bool ThreadHistory::IsOrdered(const Use& earlier, const Use& later) const {
  const WarpOrder& order = warps_[later.warp];
  if (earlier.warp == later.warp) {
    const bool sameThreads = earlier.lanes == later.lanes && earlier.point->bytes == later.point->bytes &&
                             earlier.addresses == later.addresses;
    return earlier.time < order.exchangedAt || (sameThreads && !SharesBytes(later));
  }
  if (earlier.kind != kWrites) return earlier.time < order.acquiredAt && order.acquiredAt != later.time;
  const std::vector<uint32_t>& fences = warps_[earlier.warp].fences;
  const auto fence = std::ranges::upper_bound(fences, earlier.time);
  return fence != fences.end() && *fence < order.acquiredAt;
}

ByteMask ThreadHistory::BytesOf(const Use& use, uint32_t lane, Address line) {
  const int64_t begin = static_cast<int16_t>(use.addresses[lane] - line);
  const int64_t end = std::min<int64_t>(begin + use.point->bytes, kLineBytes);
  return end > 0 && begin < end ? BytesBetween(std::max<int64_t>(begin, 0), end) : 0;
}

void ThreadHistory::CompareLanes(const Use& earlier, const Use& later, Address line) {
  const bool sameWarp = earlier.warp == later.warp;
  for (uint32_t lanes = later.lanes; lanes != 0; lanes &= lanes - 1) {
    const uint32_t lane = __builtin_ctz(lanes);
    const ByteMask bytes = BytesOf(later, lane, line) & earlier.bytes;
    if (bytes == 0) continue;
    const uint32_t others = earlier.lanes & (&earlier == &later ? (1U << lane) - 1 : sameWarp ? ~(1U << lane) : ~0U);
    for (uint32_t rest = others; rest != 0; rest &= rest - 1) {
      const uint32_t other = __builtin_ctz(rest);
      const ByteMask shared = BytesOf(earlier, other, line) & bytes;
      if (shared == 0) continue;
      const bool ranLater = std::pair(later.turn, lane) > std::pair(earlier.turn, other);
      const bool changed = ((ranLater ? later.changingLanes >> lane : earlier.changingLanes >> other) & 1) != 0;
      const Address first = line + FirstByte(shared);
      return report_({{earlier.point, earlier.warp * kLanes + other, earlier.round, ModeOf(earlier.kind)},
                      {later.point, later.warp * kLanes + lane, later.round, ModeOf(later.kind)},
                      {first, first + CountOf(shared)},
                      earlier.kind == kWrites && later.kind == kWrites && !changed,
                      !sameWarp && earlier.kind == kWrites && warps_[later.warp].acquiredAt > earlier.time});
    }
  }
}

inline void ThreadHistory::AddRuns(const Line& line, Class kind) {
  for (ByteMask rest = line.used[kind]; rest != 0;) {
    const uint32_t begin = FirstByte(rest);
    const ByteMask after = rest + (ByteMask{1} << begin);  // The carry stops at the first gap.
    const Interval bytes{line.address + begin, line.address + (after != 0 ? FirstByte(after) : kLineBytes)};
    rest &= after;
    ThreadRun* last = runs_.empty() ? nullptr : &runs_.back();
    if (last != nullptr && last->bytes.end == bytes.begin && last->point == line.firstPoints[kind] &&
        last->mode == ModeOf(kind) && last->unfenced == (kind == kWrites)) {
      last->bytes.end = bytes.end;
      last->changedMemory |= line.changed;
    } else {
      runs_.push_back({{bytes, ModeOf(kind), line.changed, kind == kWrites}, line.firstPoints[kind]});
    }
  }
}

const std::vector<ThreadRun>& ThreadHistory::TakeRuns() {
  runs_.clear();
  std::ranges::sort(pending_, {}, [&](uint32_t index) { return lines_[index].address; });
  for (const Class kind : {kFenced, kWrites, kShared, kReads}) {
    for (const uint32_t index : pending_) AddRuns(lines_[index], kind);
  }
  for (const uint32_t index : pending_) {
    std::ranges::fill(lines_[index].used, 0);
    lines_[index].changed = lines_[index].isPending = false;
  }
  pending_.clear();
  return runs_;
}

}  // namespace ascsim::simt
