#include "models/global_memory.h"

#include <sys/mman.h>

namespace ascsim {
namespace {

constexpr uint64_t kPage = 4096;
constexpr uint64_t kHugePage = 2 << 20;
// A hole after each allocation keeps most overruns from landing in the next one unnoticed.
constexpr uint64_t kHole = 64 << 20;

// Spare pages let SIMD code load whole vectors at the very end, and let a read that overruns go ahead.
constexpr uint64_t kSpare = 256 << 10;

uint64_t MappedBytes(const GlobalMemory::Allocation& allocation) {
  return RoundUp(allocation.paddedEnd - allocation.bytes.begin, kPage) + kSpare;
}

Address NextStart(const GlobalMemory::Allocation& allocation, uint64_t hole) {
  return RoundUp(allocation.bytes.begin + MappedBytes(allocation) + hole, kHugePage);
}

}  // namespace

GlobalMemory::~GlobalMemory() {
  while (!allocations_.empty()) Free(allocations_.begin()->first);
}

Address GlobalMemory::Allocate(uint64_t bytes) {
  if (bytes > capacity_ - used_) return 0;
  const uint64_t hole = allocations_.size() < 4096 ? kHole : 0;
  const auto fitsBefore = [&](Address start, Address end) { return start + bytes + kHugePage + hole <= end; };

  // Addresses are reused only when the window runs out, so that a pointer to freed memory stays invalid.
  Address start = next_;
  if (!fitsBefore(start, kWindowBase + kWindowBytes)) {
    start = kGmBase;
    for (const auto& [begin, other] : allocations_) {
      if (fitsBefore(start, begin)) break;
      start = NextStart(other, hole);
    }
    if (!fitsBefore(start, kWindowBase + kWindowBytes)) return 0;
  }

  const Allocation allocation{
      {start, start + bytes}, start + RoundUp(bytes, kBlockBytes) + kBlockBytes, allocated_ + 1};
  void* mapped = mmap(reinterpret_cast<void*>(start), MappedBytes(allocation), PROT_READ | PROT_WRITE,
                      MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE | MAP_FIXED_NOREPLACE, -1, 0);
  if (mapped == MAP_FAILED) return 0;
  if (bytes >= kHugePage) madvise(mapped, MappedBytes(allocation), MADV_HUGEPAGE);
  allocations_.emplace(start, allocation);
  next_ = std::max(next_, NextStart(allocation, hole));
  used_ += bytes;
  ++allocated_;
  return start;
}

bool GlobalMemory::Free(Address address) {
  const auto found = allocations_.find(address);
  if (found == allocations_.end()) return false;
  munmap(reinterpret_cast<void*>(address), MappedBytes(found->second));
  used_ -= found->second.bytes.Size();
  allocations_.erase(found);
  return true;
}

Interval GlobalMemory::MappedAround(Address address) const {
  const Allocation* home = FindBelow(address);
  return home == nullptr ? Interval{} : Interval{home->bytes.begin, home->bytes.begin + MappedBytes(*home)};
}

const GlobalMemory::Allocation* GlobalMemory::FindBelow(Address address) const {
  const auto above = allocations_.upper_bound(address);
  return above == allocations_.begin() ? nullptr : &std::prev(above)->second;
}

const GlobalMemory::Allocation* GlobalMemory::Find(Address address) const {
  const Allocation* below = FindBelow(address);
  return below != nullptr && address < below->paddedEnd ? below : nullptr;
}

}  // namespace ascsim
