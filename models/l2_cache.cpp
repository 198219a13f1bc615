#include "models/l2_cache.h"

#include <algorithm>
#include <bit>
#include <utility>

namespace ascsim {
namespace {

constexpr uint64_t kGenerationsPerCapacity = 1024;

}  // namespace

L2Cache::L2Cache(const MemorySpec& spec)
    : lineShift_(std::countr_zero(spec.lineBytes)),
      sectorShift_(std::countr_zero(spec.sectorBytes)),
      generationSectors_(CeilDiv(spec.l2Bytes >> sectorShift_, kGenerationsPerCapacity)),
      lines_((kWindowBase + kWindowBytes - kGmBase) >> lineShift_),
      room_(static_cast<int64_t>(static_cast<double>(spec.l2Bytes >> sectorShift_) * spec.l2UsableShare)) {}

// Removes the lines from their generation, and returns what each held.
inline L2Cache::Line L2Cache::Take(Line line, uint32_t count) {
  if (line.generation < oldest_) return {};
  Generation& generation = generations_[line.generation - oldest_];
  generation.held -= count * std::popcount(line.valid);
  generation.dirty -= count * std::popcount(line.dirty);
  return line;
}

inline L2Cache::Line L2Cache::Put(Sectors valid, Sectors dirty, uint32_t count) {
  if (generations_.back().held >= generationSectors_) generations_.emplace_back();
  generations_.back().held += count * std::popcount(valid);
  generations_.back().dirty += count * std::popcount(dirty);
  return {static_cast<uint32_t>(oldest_ + generations_.size() - 1), valid, dirty};
}

// How many whole lines can be used as one: they equal the first, and no generation begins or goes among them.
inline uint32_t L2Cache::CountAlike(const Line* lines, uint64_t most, uint32_t absent) const {
  const uint32_t unfilled = generationSectors_ - std::min(generations_.back().held, generationSectors_);
  most = std::min<uint64_t>(most, unfilled >> (lineShift_ - sectorShift_));
  if (absent != 0 && room_ < static_cast<int64_t>(most * absent)) most = std::max<int64_t>(room_, 0) / absent;
  uint32_t count = 1;
  while (count < most && std::bit_cast<uint64_t>(lines[count]) == std::bit_cast<uint64_t>(lines[0])) ++count;
  return count;
}

// Returns how many sectors have to be written back for it.
inline double L2Cache::MakeRoom(uint32_t sectors) {
  for (room_ -= sectors; room_ < 0 && generations_.size() > 1; generations_.pop_front(), ++oldest_) {
    const Generation evicted = generations_.front();
    room_ += evicted.held;
    if (evicted.held != 0) dirtyShare_ = static_cast<double>(evicted.dirty) / evicted.held;
  }
  return sectors * dirtyShare_;
}

void L2Cache::Use(Interval bytes, AccessMode mode, bool bypasses, L2Traffic& traffic) {
  const unsigned sectorsShift = lineShift_ - sectorShift_;
  const uint64_t end = ((bytes.end - 1 - kGmBase) >> sectorShift_) + 1;
  for (uint64_t sector = (bytes.begin - kGmBase) >> sectorShift_; sector < end;) {
    const uint64_t index = sector >> sectorsShift;
    const uint64_t count = std::min(end, (index + 1) << sectorsShift) - sector;
    const auto used = static_cast<Sectors>(((1U << count) - 1) << (sector - (index << sectorsShift)));

    Line* const line = &lines_[index];
    const Sectors valid = line->generation < oldest_ ? 0 : line->valid;
    const uint32_t absentInEach = std::popcount(static_cast<Sectors>(used & ~valid));
    const uint64_t wholeLines = count >> sectorsShift == 0 ? 0 : (end - sector) >> sectorsShift;
    const uint32_t alike = wholeLines > 1 ? CountAlike(line, wholeLines, absentInEach) : 1;
    const uint64_t bytesUsed = alike * count << sectorShift_;
    const uint32_t absent = alike * absentInEach;
    sector += alike * count;

    traffic.served += bytesUsed;
    if (mode != AccessMode::Write) {
      traffic.fetched += absent << sectorShift_;
      if (valid != 0) traffic.readAhead += absent << sectorShift_;
    }
    if (bypasses) {
      if (mode != AccessMode::Read) traffic.writtenBack += static_cast<double>(bytesUsed);
      continue;
    }
    const Sectors dirty = Take(*line, alike).dirty;
    std::fill_n(line, alike, Put(valid | used, mode == AccessMode::Read ? dirty : dirty | used, alike));
    if (absent != 0) traffic.writtenBack += MakeRoom(absent) * (1U << sectorShift_);
  }
}

void L2Cache::Forget(Interval bytes) {
  if (generations_.size() == 1 && generations_.front().held == 0) return;
  for (uint64_t index = (bytes.begin - kGmBase) >> lineShift_; index << lineShift_ < bytes.end - kGmBase; ++index) {
    Line& line = lines_[index];
    if (line.generation >= oldest_) room_ += std::popcount(Take(std::exchange(line, {}), 1).valid);
  }
  dirtyShare_ = 0;
}

}  // namespace ascsim
