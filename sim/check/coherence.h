// Each core's scalar cache is write-back and coherent with nothing, not even with the core's own DMA.
#pragma once

#include "sim/check/dirty_lines.h"
#include "sim/check/gm_history.h"
#include "sim/check/shadow.h"

namespace ascsim {

class CoherenceCheck {
 public:
  CoherenceCheck(Environment& environment, Shadows& shadows, GmHistory& history)
      : environment_(environment), shadows_(shadows), history_(history) {}

  void BeginLaunch(const std::vector<Core*>& cores, bool autoSync);

  // Any access to GM, against lines that scalar stores left in some cache.
  void CheckDirtyLines(const Accessor& accessor, const Footprint& footprint, bool polls) {
    if (dirty_.Hull().Overlaps(footprint.Hull())) [[unlikely]]
      MeetDirtyLines(accessor, footprint, polls);
  }
  // A scalar access through the cache, against writes that its line does not reflect. Before it enters the history.
  void CheckCachedAccess(const Accessor& accessor, Interval bytes, const DataCache::Line& line, bool polls);

  void Clean(const Record& cleaning, Address address) { dirty_.Clean(cleaning, address); }
  void CleanAll(const Record& cleaning) { dirty_.CleanAll(cleaning); }
  // At the end of a kernel that invalidates its caches without writing them back.
  void ReportDiscardedStores();

 private:
  void MeetDirtyLines(const Accessor& accessor, const Footprint& footprint, bool polls);
  void ReportSharedLine(const Record& store, const Record& write, Address line);
  void ReportStaleLoad(const Record& load, const Record& write, const DataCache::Line& line, Interval bytes);
  void ReportUnpublished(const Record& read, const DirtyLine& dirty, Interval bytes);
  std::string Agent(const Record& record) const;

  Environment& environment_;
  Shadows& shadows_;
  GmHistory& history_;
  std::vector<Core*> cores_;
  bool autoSync_ = true;
  DirtyLines dirty_;
};

}  // namespace ascsim
