// The listener that every session attaches. It feeds the parts that the requested outputs need, without a virtual
// call for each, and hands over a record when a launch ends.
#pragma once

#include <functional>

#include "traces/listeners/buffer_accounting.h"

#include "traces/listeners/critical_path.h"
#include "traces/listeners/region_entries.h"
#include "traces/listeners/source_accounting.h"

namespace ascsim {

// What to record besides the pipes' times and the paths, from the cheapest to the dearest.
struct Detail {
  bool cores = false;
  bool source = false;  // Regions, functions, lines and waits.
  bool buffers = false;
  bool criticalPath = false;
};

struct Recording {
  LaunchRecord launch;
  std::vector<FindingRecord> findings;
  std::vector<CriticalPath::Span> criticalSpans;
};

class Recorder final : public Listener {
 public:
  struct Hooks {
    UnitCost unitCost;
    std::function<void(const LaunchInfo&)> onBegin;  // May be empty, as may the next.
    std::function<void(Cycle)> onProgress;
    std::function<void(Recording&)> onRecorded;
  };

  Recorder(Locator& locator, const Detail& detail, Hooks hooks);

  bool WantsInstructions() const override { return detail_.source || detail_.buffers || detail_.criticalPath; }
  void OnLaunchBegin(const LaunchInfo& launch) override;
  void OnInstruction(const InstructionEvent& event) override;
  void OnRegion(const RegionEvent& event) override;
  void OnBuffer(const BufferEvent& event) override;
  void OnProgress(Cycle now) override;
  void OnFinding(const Finding& finding) override;
  void OnLaunchEnd(const LaunchResult& result) override;

 private:
  Locator& locator_;
  Detail detail_;

  Hooks hooks_;
  Recording recording_;

  LaunchInfo info_;
  SourceAccounting source_;
  RegionEntries entries_;
  BufferAccounting buffers_;
  CriticalPath criticalPath_;
};

}  // namespace ascsim
