// The history of GM during one launch.
//
// Most of GM is only read, often in small pieces and by every core. Such reads go to a compact log, and enter the
// segment history only if a write ever comes near them.
#pragma once

#include <map>
#include <vector>

#include "models/global_memory.h"
#include "sim/check/history.h"

namespace ascsim {

class GmHistory {
 public:
  explicit GmHistory(const GlobalMemory& gm) : gm_(gm) {}

  // As History::Add. Every run must lie in mapped memory.
  template <class Meet>
  void Add(const Footprint& footprint, const Record& access, Meet meet) {
    const Interval hull = footprint.Hull();
    Region& region = RegionAt(hull.begin);
    if (!region.bytes.Contains(hull)) [[unlikely]] {
      return footprint.ForEachRun([&](Interval run) { Add({run.begin, {run.Size()}}, access, meet); });
    }
    if (!access.Writes() && !region.inSegments.Overlaps(hull)) return Log(region, footprint, hull, access);
    if (access.Writes()) {
      if (region.logged.Overlaps(hull)) Replay(region);
      region.inSegments = region.inSegments.Unite(hull);
    }
    footprint.ForEachRun([&](Interval run) { segments_.Add(run, access, meet); });
  }

  template <class Visit>
  void ForEachWrite(Interval run, Visit visit) {
    if (!RegionAt(run.begin).inSegments.Overlaps(run)) return;
    segments_.ForEach(run, [&](Record& record, Interval bytes) {
      if (record.Writes()) visit(record, bytes);
    });
  }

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
    Interval inSegments;  // Reads that overlap this may have something to meet.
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
  History<TreeIndex> segments_;
  std::map<Address, Region> regions_;  // By end.
  Region* last_ = nullptr;
};

}  // namespace ascsim
