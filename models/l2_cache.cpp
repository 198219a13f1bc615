#include "models/l2_cache.h"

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

// Removes the line from its generation, and returns what it held.
inline L2Cache::Line L2Cache::Take(Line& line) {
  if (line.generation < oldest_) return {};
  Generation& generation = generations_[line.generation - oldest_];
  generation.held -= std::popcount(line.valid);
  generation.dirty -= std::popcount(line.dirty);
  return std::exchange(line, {});
}

inline void L2Cache::Put(Line& line, Sectors valid, Sectors dirty) {
  if (generations_.back().held >= generationSectors_) generations_.emplace_back();
  generations_.back().held += std::popcount(valid);
  generations_.back().dirty += std::popcount(dirty);
  line = {static_cast<uint32_t>(oldest_ + generations_.size() - 1), valid, dirty};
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
    sector += count;

    Line& line = lines_[index];
    const Sectors valid = line.generation < oldest_ ? 0 : line.valid;
    const uint32_t absent = std::popcount(static_cast<Sectors>(used & ~valid));
    traffic.served += count << sectorShift_;
    if (mode != AccessMode::Write) {
      traffic.fetched += absent << sectorShift_;
      if (valid != 0) traffic.readAhead += absent << sectorShift_;
    }
    if (bypasses) {
      if (mode != AccessMode::Read) traffic.writtenBack += static_cast<double>(count << sectorShift_);
      continue;
    }
    const Sectors dirty = Take(line).dirty;
    Put(line, valid | used, mode == AccessMode::Read ? dirty : dirty | used);
    if (absent != 0) traffic.writtenBack += MakeRoom(absent) * (1U << sectorShift_);
  }
}

void L2Cache::Forget(Interval bytes) {
  if (generations_.size() == 1 && generations_.front().held == 0) return;
  for (uint64_t index = (bytes.begin - kGmBase) >> lineShift_; index << lineShift_ < bytes.end - kGmBase; ++index) {
    room_ += std::popcount(Take(lines_[index]).valid);
  }
  dirtyShare_ = 0;
}

}  // namespace ascsim
