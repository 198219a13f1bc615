// The history of GM during one launch.
//
// Most of GM is only read, often in small pieces and by every core. Such reads go to a compact log, and enter the
// paged history only if a write ever comes near them.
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
    if (!access.Writes() && !region.inPages.Overlaps(hull)) return Log(region, footprint, hull, access);
    if (access.Writes()) {
      if (region.logged.Overlaps(hull)) Replay(region);
      region.inPages = region.inPages.Unite(hull);
    }
    pages_.Add(footprint, access, meet);
  }

  // As PagedHistory::ForEach, for writes only.
  template <class Wanted, class Visit>
  void ForEachWrite(Interval run, Wanted wanted, Visit visit) {
    if (!RegionAt(run.begin).inPages.Overlaps(run)) return;
    pages_.ForEach(run, [&](const Record& record) { return record.Writes() && wanted(record); }, visit);
  }

  void MarkPolled(Interval run) { pages_.MarkPolled(run); }
  void Clear();

 private:
  // One read, or scalar reads that step evenly through both addresses (the inner repeat) and epochs.
  struct LoggedRead {
    Footprint footprint;
    Record record;
    uint32_t epochStep = 0;
  };
  struct Region {
    Interval bytes;
    Interval inPages;  // Reads that overlap this may have something to meet.
    Interval logged;
    std::vector<LoggedRead> log;
    size_t compactAt = 1024;
  };

  Region& RegionAt(Address address) {
    return last_ != nullptr && last_->bytes.Contains({address, address + 1}) ? *last_ : FindRegion(address);
  }
  Region& FindRegion(Address address);
  void Log(Region& region, const Footprint& footprint, Interval hull, const Record& access);
  static bool Extend(LoggedRead& read, const Footprint& footprint, const Record& access);
  void Compact(Region& region);
  void Replay(Region& region);

  const GlobalMemory& gm_;
  PagedHistory pages_;
  std::map<Address, Region> regions_;  // By end.
  Region* last_ = nullptr;
};

}  // namespace ascsim
