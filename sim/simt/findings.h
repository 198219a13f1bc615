// Words what is wrong between the threads of a block.
#pragma once

#include "models/environment.h"
#include "sim/check/shadow.h"
#include "sim/simt/history.h"

namespace ascsim::simt {

// Some threads of a block that are at one barrier, or have ended.
struct Party {
  const Point* barrier = nullptr;
  uint32_t threads = 0;
  uint32_t firstRank = 0;
};

class BlockFindings {
 public:
  BlockFindings(Environment& environment, Shadows& shadows, const Core& core)
      : environment_(environment), shadows_(shadows), core_(core) {}

  void Begin(const BlockCall& call, PlaceId caller) {
    call_ = &call;
    caller_ = caller;
  }
  PlaceId PlaceOf(const Point& point) const { return environment_.places.Enter(caller_, *point.site); }

  void ReportRace(const ThreadRace& race);
  void ReportDifferentBarriers(const Party& one, const Party& other);
  // Threads that did nothing before they ended have most likely met a guard for the end of the data.
  void ReportAbsent(const Party& waiting, const Party& ended, bool didWork);
  void ReportBeyondUb(const Point& point, uint32_t rank, Interval bytes, uint32_t arrayBytes, uint32_t dynamicBytes);
  void ReportMisaligned(const Point& point, uint32_t rank, Address address);
  void ReportRunaway(const Point& point);
  void ReportDroppedWait(Site& site);
  void NoteScattered(const Point& point, size_t lines);
  void NoteBankConflict(const Point& point, uint32_t passes);

  // "thread (3, 1) of block 7", with as many coordinates as are in use.
  std::string Thread(uint32_t rank) const;

 private:
  Environment& environment_;
  Shadows& shadows_;
  const Core& core_;
  const BlockCall* call_ = nullptr;
  PlaceId caller_ = 0;
};

}  // namespace ascsim::simt
