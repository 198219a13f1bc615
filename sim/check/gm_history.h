// The history of GM during one launch.
//
// Most of GM is only read, often in small pieces and by every core. Such reads go to a compact log, and enter the
// paged history only if a later write comes near them.
#pragma once

#include <map>
#include <vector>

#include "models/global_memory.h"
#include "sim/check/paged_history.h"

namespace ascsim {

class GmHistory {
 public:
  explicit GmHistory(const GlobalMemory& gm) : gm_(gm) {}

  // As PagedHistory::Add. Every run must lie in mapped memory.
  template <class Meet>
  void Add(const Footprint& footprint, const Record& access, Meet meet) {
    const Interval hull = footprint.Hull();
    Region& region = RegionAt(hull.begin);
    if (!region.bytes.Contains(hull)) [[unlikely]] {
      return footprint.ForEachRun([&](Interval run) { Add({run.begin, {run.Size()}}, access, meet); });
    }
    if (access.Writes()) {
      if (region.logged.Overlaps(hull)) Replay(region);
      region.written = region.written.Unite(hull);
      region.readsSinceWrite = 0;
    } else if (!region.written.Overlaps(hull)) {
      return Log(region, footprint, hull, access);
    } else if (++region.readsSinceWrite > kReadsOfFinishedData) {
      const auto writes = [](const Record& earlier) { return earlier.Writes(); };
      footprint.ForEachRun([&](Interval run) { pages_.ForEach(run, writes, meet); });
      return Log(region, footprint, hull, access);
    }
    pages_.Add(footprint, access, meet);
  }

  // As PagedHistory::ForEach, for writes only.
  template <class Wanted, class Visit>
  void ForEachWrite(Interval run, Wanted wanted, Visit visit) {
    if (!RegionAt(run.begin).written.Overlaps(run)) return;
    pages_.ForEach(run, [&](const Record& record) { return record.Writes() && wanted(record); }, visit);
  }

  void MarkPolled(Interval run) { pages_.MarkPolled(run); }
  void Clear();

 private:
  // After so many reads in a row, a write is unlikely to come soon.
  static constexpr uint64_t kReadsOfFinishedData = 64;

  // One read, or scalar reads that step evenly through both addresses (the inner repeat) and epochs.
  struct LoggedRead {
    Footprint footprint;
    Record record;
    uint32_t epochStep = 0;
  };
  // A third of that size, for reads that follow no pattern.
  struct LoneRead {
    Address address;
    uint64_t bytes;
    Record record;
  };
  struct Region {
    Interval bytes;
    Interval written;  // Reads that overlap this may have something to meet.
    Interval logged;
    std::vector<LoggedRead> log;
    size_t compactAt = 1024;
    std::vector<LoneRead> loneReads;
    size_t distinctLoneReads = 0;
    uint64_t readsSinceWrite = 0;
  };

  Region& RegionAt(Address address) {
    return last_ != nullptr && last_->bytes.Contains({address, address + 1}) ? *last_ : FindRegion(address);
  }
  Region& FindRegion(Address address);
  void Log(Region& region, const Footprint& footprint, Interval hull, const Record& access);
  static bool Extend(LoggedRead& read, const Footprint& footprint, const Record& access);
  static void SetLoneReadsAside(Region& region);
  void Compact(Region& region);
  void Replay(Region& region);

  const GlobalMemory& gm_;
  PagedHistory pages_;
  std::map<Address, Region> regions_;  // By end.
  Region* last_ = nullptr;
};

}  // namespace ascsim
