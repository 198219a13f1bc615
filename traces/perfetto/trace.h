// Draws the events of a run as a Perfetto trace, with the launches one after another.
#pragma once

#include <deque>
#include <unordered_map>

#include "traces/listeners/recorder.h"
#include "traces/perfetto/encoder.h"
#include "traces/selection.h"
#include "traces/time_bins.h"

namespace ascsim {

class Trace final : public Listener {
 public:
  struct Options {
    Selection selection;
    uint64_t limit;         // On instructions. Regions, and the rest, each have a limit of the same size.
    bool inCycles = false;  // Draws a cycle as a nanosecond.
  };

  Trace(Locator& locator, const std::string& title, Options options, TraceEncoder::Sink sink);

  void OnLaunchBegin(const LaunchInfo& launch) override;
  void OnInstruction(const InstructionEvent& event) override;
  void OnRegion(const RegionEvent& event) override;
  // Ends the launch. Everything so far has then reached the sink.
  void Finish(const Recording& recording);

  uint64_t LeftOut() const { return instructions_.Refused(); }

 private:
  using Id = TraceEncoder::Id;
  static constexpr size_t kBandwidthBins = 1024;

  struct PipeTracks {
    Id slices = 0;
    Id depth = 0;
    std::deque<Cycle> queue;  // When the instructions in it will end.
  };
  struct OpenRegion {
    RegionEvent entry;
    bool isDrawn;
  };
  struct Core {
    Id track = 0;
    Id regions = 0;
    std::array<PipeTracks, kPipeCount> pipes;
    std::vector<OpenRegion> open;
    uint64_t latestSerial = 0;
    bool isCutOff = false;
  };
  struct Bandwidth {
    const char* name;
    Id track = 0;
    TimeBins<kBandwidthBins> bytes;
  };

  uint64_t Time(Cycle cycle) const;
  Id NameId(const char* name);
  Id KeyId(const char* key);
  Id SourceId(PlaceId place);
  Id TrackOf(Core& core, Pipe pipe);

  void Draw(const InstructionEvent& event);
  void DrawDispatch(Core& core, const InstructionEvent& event);
  void DrawStall(Core& core, const InstructionEvent& event);
  void DrawExecution(Core& core, const InstructionEvent& event);
  uint64_t StartArrow(const InstructionEvent& wait);
  void DrawQueue(Core& core, const InstructionEvent& event);
  void DrainQueue(PipeTracks& pipe, Cycle until);
  void LeaveRegion(CoreId id, Cycle time);
  void DrawLaunch(const Recording& recording);
  void DrawBandwidth(Bandwidth& bandwidth, Cycle cycles);

  Locator& locator_;
  Options options_;
  TraceEncoder encoder_;
  Budget instructions_;
  Budget regions_;
  uint64_t others_ = 0;
  Id root_;
  Id launchTrack_;
  Id criticalTrack_;
  std::array<Bandwidth, 2> bandwidth_ = {{{"GM read"}, {"GM written"}}};

  LaunchInfo launch_;
  uint64_t launches_ = 0;
  bool isChosen_ = false;
  uint64_t origin_ = 0;
  double ticksPerCycle_ = 1;
  uint64_t flowBase_ = 0;  // Serials start anew in each launch, and flow ids must not.
  uint64_t arrows_ = 0;

  std::map<std::string, Core> coresByName_;
  std::vector<Core*> cores_;
  std::unordered_map<const char*, Id> names_;
  std::unordered_map<const char*, Id> keys_;
  std::vector<Id> sources_;
  std::vector<TraceEncoder::Annotation> annotations_;
  std::vector<std::string> texts_;
};

}  // namespace ascsim
