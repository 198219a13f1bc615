#include "traces/perfetto/trace.h"

#include <cmath>
#include <utility>

#include "traces/operands.h"
#include "traces/sources.h"

namespace ascsim {
namespace {

constexpr size_t kMaxOperands = 8;
constexpr unsigned kFinestBandwidthLog2 = 5;
enum Rank : int { kLaunchRank, kCriticalRank, kBandwidthRank, kFirstCoreRank = 10 };

// Flows from a set are named by its serial, which is odd here, and those from a marker by an even number.
uint64_t FlowOfSet(uint64_t base, uint64_t serial) { return 2 * (base + serial) + 1; }

}  // namespace

Trace::Trace(Locator& locator, const std::string& title, Options options, TraceEncoder::Sink sink)
    : locator_(locator),
      options_(std::move(options)),
      encoder_(std::move(sink)),
      instructions_(options_.limit),
      regions_(options_.limit),
      root_(encoder_.Track(title, 0, 0)),
      launchTrack_(encoder_.Track("Launches", root_, kLaunchRank)),
      criticalTrack_(encoder_.Track("Critical path", root_, kCriticalRank)) {
  encoder_.Flush();
}

uint64_t Trace::Time(Cycle cycle) const {
  return origin_ + static_cast<uint64_t>(static_cast<double>(cycle) * ticksPerCycle_);
}

Trace::Id Trace::NameId(const char* name) {
  Id& id = names_[name];
  return id != 0 ? id : id = encoder_.Name(name);
}

Trace::Id Trace::KeyId(const char* key) {
  Id& id = keys_[key];
  return id != 0 ? id : id = encoder_.Key(key);
}

Trace::Id Trace::SourceId(PlaceId place) {
  if (place >= sources_.size()) sources_.resize(size_t{place} + 1);
  const Locator::Place& where = locator_[place];
  if (sources_[place] == 0 && where.position.line != 0) {
    sources_[place] = encoder_.Source(where.position.file, where.function, where.position.line);
  }
  return sources_[place];
}

Trace::Id Trace::TrackOf(Core& core, Pipe pipe) {
  Id& track = core.pipes[Index(pipe)].slices;
  return track != 0 ? track : track = encoder_.Track(NameOf(pipe), core.track, static_cast<int>(Index(pipe)));
}

void Trace::OnLaunchBegin(const LaunchInfo& launch) {
  launch_ = launch;
  ticksPerCycle_ = options_.inCycles ? 1 : 1000 / launch.megahertz;
  isChosen_ = options_.selection.launches.Has(launches_);
  instructions_.BeginLaunch(launch, options_.selection, launches_);
  regions_.BeginLaunch(launch, options_.selection, launches_);
  ++launches_;
  names_.clear();  // A name needs to live only as long as its launch.
  for (Bandwidth& bandwidth : bandwidth_) bandwidth.bytes = TimeBins<kBandwidthBins>(kFinestBandwidthLog2);

  cores_.clear();
  for (const CoreInfo& info : launch.cores) {
    Core& core = coresByName_[info.name];
    if (core.track == 0 && instructions_.IsChosen(static_cast<CoreId>(cores_.size()))) {
      const int rankInGroup = info.kind == CoreKind::Cube ? 0 : 1 + static_cast<int>(NumberOf(info) % 2);
      core.track = encoder_.Track(info.name, root_, kFirstCoreRank + 3 * info.group + rankInGroup);
    }
    core.latestSerial = 0;
    core.isCutOff = false;
    cores_.push_back(&core);
  }
}

void Trace::OnInstruction(const InstructionEvent& event) {
  if (event.movedBytes != 0) [[unlikely]] {
    bandwidth_[event.plan->work.from == Space::Gm ? 0 : 1].bytes.Spread(event.start, event.end, event.movedBytes);
  }
  if (!instructions_.IsChosen(event.core) || !options_.selection.Touches(DispatchBegin(event), event.end)) return;
  if (instructions_.Take(event.core)) {
    Draw(event);
  } else if (Core& core = *cores_[event.core]; !core.isCutOff) [[unlikely]] {
    core.isCutOff = true;
    encoder_.Instant(TrackOf(core, Pipe::S), Time(event.dispatched), {NameId("left out from here: see --trace-limit")});
  }
}

[[gnu::noinline]] void Trace::Draw(const InstructionEvent& event) {
  Core& core = *cores_[event.core];
  DrawDispatch(core, event);
  if (event.start > event.ready) DrawStall(core, event);
  DrawExecution(core, event);
  if (event.pipe != Pipe::S) DrawQueue(core, event);
  core.latestSerial = std::max(core.latestSerial, event.serial);
}

void Trace::DrawDispatch(Core& core, const InstructionEvent& event) {
  if (event.scalarBusy + event.queueStall == 0) return;
  const uint64_t begin = Time(DispatchBegin(event));
  uint64_t end = Time(event.dispatched);
  // What follows on S is in the file already. At equal times its begin would come first, and this end would close it.
  if (event.serial < core.latestSerial && end > begin) --end;
  const uint64_t stalled = std::min(Time(event.dispatched - event.queueStall), end);
  const Id track = TrackOf(core, Pipe::S);
  if (stalled > begin) encoder_.Slice(track, begin, stalled, {NameId("scalar"), SourceId(event.place)});
  if (end > stalled) encoder_.Slice(track, stalled, end, {NameId("stall: full queue"), SourceId(event.place)});
}

void Trace::DrawStall(Core& core, const InstructionEvent& event) {
  std::string name = std::string("stall: ") + NameOf(event.stall);
  annotations_ = {{KeyId("cycles"), event.start - event.ready}};
  std::string cause;
  if (event.cause.serial != 0) {
    if (event.cause.pipe != event.pipe && !event.crossCore) name += std::string(" from ") + NameOf(event.cause.pipe);
    cause = fmt::format("{} {} at {}", launch_.cores[event.cause.core].name, NameOf(event.cause.pipe),
                        BriefPosition(locator_[event.cause.place].position));
    annotations_.push_back({.key = KeyId("waits for"), .text = cause});
  }
  encoder_.Slice(TrackOf(core, event.pipe), Time(event.ready), Time(event.start),
                 {encoder_.Name(name), SourceId(event.place), annotations_});
}

// Returns the flow that ends at this instruction, or 0.
uint64_t Trace::StartArrow(const InstructionEvent& wait) {
  const Cause& cause = wait.cause;
  if (cause.serial == 0 || wait.category == Category::Barrier || !instructions_.IsChosen(cause.core)) return 0;
  if (!wait.crossCore && wait.category == Category::WaitFlag && cause.pipe != wait.pipe) {
    return cause.time >= options_.selection.cycles.first ? FlowOfSet(flowBase_, cause.serial) : 0;
  }
  // One cross-core set can release several waits, and a flow has one end, so each gets a marker to start from.
  const uint64_t flow = 2 * ++arrows_;
  const std::string name = fmt::format("to {} {}", launch_.cores[wait.core].name, NameOf(wait.pipe));
  encoder_.Instant(TrackOf(*cores_[cause.core], cause.pipe), Time(cause.time),
                   {.name = encoder_.Name(name), .source = SourceId(cause.place), .flowOut = flow});
  return flow;
}

void Trace::DrawExecution(Core& core, const InstructionEvent& event) {
  annotations_ = {{KeyId("cycle"), event.start}};
  const auto number = [&](const char* key, uint64_t value) {
    if (value != 0) annotations_.push_back({KeyId(key), value});
  };
  texts_.clear();
  texts_.reserve(kMaxOperands + 1);  // Annotations point into them.
  const auto text = [&](const char* key, std::string value) {
    if (!value.empty()) annotations_.push_back({.key = KeyId(key), .text = texts_.emplace_back(std::move(value))});
  };
  number("cycles", event.end - event.start);
  number(KeyOf(event.slowedBy), event.slowedCycles);
  number("moved bytes", event.movedBytes);
  number("instructions", event.instructions > 1 ? event.instructions : 0);
  number("auto-sync", event.automatic ? 1 : 0);
  text("flag", DescribeFlag(event));
  if (event.plan != nullptr) {
    const std::vector<Access>& accesses = event.plan->accesses;
    for (size_t i = 0; i < std::min(accesses.size(), kMaxOperands); ++i)
      text(accesses[i].role, DescribeAccess(accesses[i]));
    if (event.category <= Category::Cube) {
      annotations_.push_back({.key = KeyId("type"), .text = NameOf(event.plan->work.type)});
    }
  }

  const bool startsArrow = event.category == Category::SetFlag && !event.crossCore;
  const TraceEncoder::Label label{NameId(event.name), SourceId(event.place), annotations_,
                                  startsArrow ? FlowOfSet(flowBase_, event.serial) : 0, StartArrow(event)};
  if (event.end == event.start) {
    encoder_.Instant(TrackOf(core, event.pipe), Time(event.start), label);
  } else {
    encoder_.Slice(TrackOf(core, event.pipe), Time(event.start), Time(event.end), label);
  }
}

void Trace::DrainQueue(PipeTracks& pipe, Cycle until) {
  while (!pipe.queue.empty() && pipe.queue.front() <= until) {
    const Cycle end = pipe.queue.front();
    while (!pipe.queue.empty() && pipe.queue.front() == end) pipe.queue.pop_front();
    encoder_.Count(pipe.depth, Time(end), pipe.queue.size());
  }
}

void Trace::DrawQueue(Core& core, const InstructionEvent& event) {
  if (event.end == event.dispatched) return;
  PipeTracks& pipe = core.pipes[Index(event.pipe)];
  if (pipe.depth == 0) {
    pipe.depth = encoder_.Track(std::string(NameOf(event.pipe)) + " queue", core.track,
                                static_cast<int>(kPipeCount + Index(event.pipe)), "instructions");
  }
  DrainQueue(pipe, event.dispatched);
  pipe.queue.push_back(event.end);
  encoder_.Count(pipe.depth, Time(event.dispatched), pipe.queue.size());
}

void Trace::OnRegion(const RegionEvent& event) {
  if (!regions_.IsChosen(event.core)) return;
  if (event.entering) {
    cores_[event.core]->open.push_back({event, false});
  } else {
    LeaveRegion(event.core, event.time);
  }
}

// Only now is it known whether the region touches the window. Those around it then do too.
void Trace::LeaveRegion(CoreId id, Cycle time) {
  Core& core = *cores_[id];
  if (core.open.empty()) return;
  if (core.open.back().isDrawn ||
      (options_.selection.Touches(core.open.back().entry.time, time) && regions_.Take(id))) {
    if (core.regions == 0) core.regions = encoder_.Track("Regions", core.track, -1);
    for (OpenRegion& region : core.open) {
      if (std::exchange(region.isDrawn, true)) continue;
      encoder_.Begin(core.regions, Time(region.entry.time), {NameId(region.entry.name), SourceId(region.entry.place)});
    }
    encoder_.End(core.regions, Time(time));
  }
  core.open.pop_back();
}

void Trace::DrawBandwidth(Bandwidth& bandwidth, Cycle cycles) {
  bandwidth.bytes.Reach(cycles);
  const Cycle width = bandwidth.bytes.Width();
  uint64_t shown = 0;
  for (Cycle bin = 0; bin * width <= cycles + width; ++bin) {
    const uint64_t bytes = bin < kBandwidthBins ? bandwidth.bytes[bin] : 0;
    const auto rate = static_cast<uint64_t>(
        std::llround(static_cast<double>(bytes) / static_cast<double>(width) * launch_.megahertz / 1000));
    if (std::exchange(shown, rate) == rate) continue;
    if (bandwidth.track == 0) bandwidth.track = encoder_.Track(bandwidth.name, root_, kBandwidthRank, "GB/s");
    encoder_.Count(bandwidth.track, Time(std::min(bin * width, cycles)), rate);
    ++others_;
  }
}

void Trace::DrawLaunch(const Recording& recording) {
  const LaunchRecord& launch = recording.launch;
  annotations_ = {{KeyId("blocks"), launch.blocks},
                  {KeyId("cycles"), launch.cycles},
                  {KeyId("instructions"), launch.Total().Instructions()},
                  {KeyId("instructions left out so far"), LeftOut()}};
  encoder_.Slice(launchTrack_, Time(0), Time(launch.cycles), {encoder_.Name(launch.kernel), 0, annotations_});

  for (const CriticalPath::Span& span : recording.criticalSpans) {
    const std::string name = fmt::format("{} {}", NameOf(span.pipe), BriefPosition(locator_[span.place].position));
    annotations_ = {{.key = KeyId("core"), .text = launch_.cores[span.core].name},
                    {KeyId("cycles"), span.end - span.begin}};
    encoder_.Slice(criticalTrack_, Time(span.begin), Time(span.end),
                   {encoder_.Name(name), SourceId(span.place), annotations_});
  }
  others_ += 1 + recording.criticalSpans.size();
  for (Bandwidth& bandwidth : bandwidth_) DrawBandwidth(bandwidth, launch.cycles);
}

void Trace::Finish(const Recording& recording) {
  const LaunchRecord& launch = recording.launch;
  uint64_t latestSerial = 0;
  for (size_t id = 0; id < cores_.size(); ++id) {
    Core& core = *cores_[id];
    while (!core.open.empty())
      LeaveRegion(static_cast<CoreId>(id), std::max(launch.cycles, core.open.back().entry.time));
    for (PipeTracks& pipe : core.pipes) DrainQueue(pipe, launch.cycles);
    latestSerial = std::max(latestSerial, core.latestSerial);
  }
  if (isChosen_ && others_ < options_.limit) DrawLaunch(recording);
  encoder_.Flush();

  flowBase_ += latestSerial;
  origin_ = Time(std::max(launch.cycles + 2, static_cast<Cycle>(launch.timeUs * launch_.megahertz)));
}

}  // namespace ascsim
