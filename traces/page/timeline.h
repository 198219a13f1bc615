// What the page draws over time. Its size is bounded: the whole launch in bins, and a limited number of instructions.
#pragma once

#include <map>
#include <memory>

#include "traces/listeners/recorder.h"
#include "traces/page/ub_map.h"
#include "traces/selection.h"
#include "traces/time_bins.h"

namespace ascsim {

// The page shows the longest launch of each of this many kernels.
inline constexpr size_t kKernelsOnPage = 6;

class Timeline final : public Listener {
 public:
  Timeline(Locator& locator, Selection selection) : locator_(locator), selection_(std::move(selection)) {}

  void OnLaunchBegin(const LaunchInfo& launch) override;
  void OnInstruction(const InstructionEvent& event) override;
  void OnRegion(const RegionEvent& event) override;
  void OnBuffer(const BufferEvent& event) override;
  // As JSON for assets/timeline.js, or "" if the page would prefer an earlier launch.
  std::string Finish(const Recording& recording);

 private:
  static constexpr size_t kBins = 2048;
  static constexpr uint64_t kMaxInstructions = 60'000;
  static constexpr uint64_t kMaxRegions = 30'000;
  static constexpr size_t kMaxBuffers = 256;

  struct Slice {
    Cycle ready;
    Cycle start;
    Cycle end;
    PlaceId place;
    uint32_t name;  // In `texts_`, as is the next.
    uint32_t operands;
    Stall stall;
    Cause cause;
  };
  struct Lane {
    TimeBins<kBins> busy;
    TimeBins<kBins> stalled;
    std::vector<Slice> slices;
  };
  struct Region {
    Cycle begin;
    Cycle end;
    uint32_t depth;
    uint32_t name;
  };
  struct Core {
    std::array<std::unique_ptr<Lane>, kPipeCount> lanes;
    std::vector<Region> regions;
    std::vector<RegionEvent> open;
    std::optional<Space> mappedUb;  // What this core calls the UB on the map, if it can reach it.
    Cycle exactUntil = ~Cycle{0};   // No instruction in the window before this was left out.
  };
  struct Buffer {
    uint32_t name;
    Interval bytes;
  };
  class Encoder;

  Lane& LaneOf(Core& core, Pipe pipe) {
    std::unique_ptr<Lane>& lane = core.lanes[Index(pipe)];
    if (lane == nullptr) [[unlikely]]
      lane = std::make_unique<Lane>();
    return *lane;
  }
  void Keep(const InstructionEvent& event);
  uint32_t TextId(const std::string& text);
  bool IsWorthShowing(const LaunchRecord& launch);

  Locator& locator_;
  Selection selection_;
  uint64_t launches_ = 0;
  std::map<std::string, Cycle> longest_;

  LaunchInfo launch_;
  Budget instructions_{0};
  Budget regions_{0};
  std::vector<Core> cores_;
  std::map<std::string, uint32_t> texts_;
  size_t mappedCore_ = 0;
  UbMap ub_;
  std::vector<Buffer> buffers_;
};

}  // namespace ascsim
