#include "sim/check/gm_history.h"

#include <tuple>

namespace ascsim {

void GmHistory::Clear() {
  pages_.Clear();
  regions_.clear();
  last_ = nullptr;
}

GmHistory::Region& GmHistory::FindRegion(Address address) {
  auto found = regions_.upper_bound(address);
  if (found == regions_.end() || found->second.bytes.begin > address) {
    const Interval bytes = gm_.MappedAround(address);
    found = regions_.emplace(bytes.end, Region{.bytes = bytes}).first;
  }
  return *(last_ = &found->second);
}

bool GmHistory::Extend(LoggedRead& read, const Footprint& footprint, const Record& access) {
  Shape& shape = read.footprint.shape;
  if (read.record.place != access.place || !read.record.SameAgent(access) || shape.bytes != footprint.shape.bytes)
    return false;
  if (read.record.afterWrite != access.afterWrite) return false;
  const auto distance = static_cast<int64_t>(footprint.address - read.footprint.address);
  const uint32_t epochs = access.epoch - read.record.epoch;
  if (shape.inner.count == 1 && distance == 0) {
    read.record = access;
    return true;
  }
  if (shape.inner.count == 1) {
    shape.inner.stride = distance;
    read.epochStep = epochs;
  }
  if (distance != shape.inner.stride * shape.inner.count || epochs != read.epochStep * shape.inner.count) return false;
  ++shape.inner.count;
  return true;
}

void GmHistory::Log(Region& region, const Footprint& footprint, Interval hull, const Record& access) {
  constexpr size_t kInterleavedLoops = 4;
  region.logged = region.logged.Unite(hull);
  if (access.pipe == Pipe::S) {
    const size_t size = region.log.size();
    for (size_t back = 1; back <= std::min(size, kInterleavedLoops); ++back) {
      if (Extend(region.log[size - back], footprint, access)) return;
    }
  }
  region.log.push_back({footprint, access});
  if (region.log.size() >= region.compactAt) Compact(region);
}

void GmHistory::SetLoneReadsAside(Region& region) {
  std::vector<LoneRead>& reads = region.loneReads;
  std::erase_if(region.log, [&](const LoggedRead& read) {
    // Any two scalar reads look like a pattern.
    if (read.footprint.shape.Runs() > (read.record.pipe == Pipe::S ? 3 : 1)) return false;
    Record record = read.record;
    read.footprint.ForEachRun([&](Interval run) {
      reads.push_back({run.begin, run.Size(), record});
      record.epoch += read.epochStep;
    });
    return true;
  });
  if (reads.size() <= 2 * region.distinctLoneReads) return;
  const auto pattern = [](const LoneRead& read) {
    return std::tie(read.address, read.record.core, read.record.pipe, read.bytes);
  };
  std::ranges::sort(reads, {}, [&](const LoneRead& read) { return std::tuple(pattern(read), ~read.record.epoch); });
  reads.erase(std::ranges::unique(reads, {}, pattern).begin(), reads.end());
  region.distinctLoneReads = reads.size();
}

// A pipe's later read of the same bytes stands for its earlier ones, so memory does not grow with a longer run.
void GmHistory::Compact(Region& region) {
  SetLoneReadsAside(region);
  const auto pattern = [](const LoggedRead& read) {
    const Shape& shape = read.footprint.shape;
    return std::tie(read.record.core, read.record.pipe, read.footprint.address, shape.bytes, shape.inner.count,
                    shape.inner.stride, shape.middle.count, shape.middle.stride, shape.outer.count, shape.outer.stride);
  };
  std::ranges::sort(region.log, [&](const LoggedRead& a, const LoggedRead& b) {
    const auto order = pattern(a) <=> pattern(b);
    return order != 0 ? order < 0 : a.record.epoch > b.record.epoch;
  });
  region.log.erase(std::ranges::unique(region.log, {}, pattern).begin(), region.log.end());
  region.compactAt = std::max(region.compactAt, region.log.size() * 2);

  // Reads of ever new shapes repeat no pattern, whereas pages are bounded by the size of the data and its readers.
  const uint64_t size = region.bytes.Size();
  if (region.log.size() > (1 << 18) + size / 16 / sizeof(LoggedRead) ||
      region.distinctLoneReads > (1 << 18) + 16 * size)
    Replay(region);
}

void GmHistory::Replay(Region& region) {
  const auto ignore = [](const Record&, Interval) {};
  for (const LoneRead& read : region.loneReads) pages_.Add({read.address, {read.bytes}}, read.record, ignore);
  region.loneReads.clear();
  region.distinctLoneReads = 0;
  for (LoggedRead& read : region.log) {
    read.footprint.ForEachRun([&](Interval run) {
      pages_.Add({run.begin, {run.Size()}}, read.record, ignore);
      read.record.epoch += read.epochStep;
    });
  }
  region.log.clear();
  region.logged = {};
}

}  // namespace ascsim
