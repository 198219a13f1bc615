#include "tests/traces/toy_launch.h"

#include "isa/meter.h"

namespace ascsim::test {
namespace {

constexpr size_t kQueueDepth = 4;
constexpr Cycle kFlagLatency = 3;
constexpr std::array<Pipe, 4> kToyPipes = {Pipe::V, Pipe::Mte2, Pipe::Mte3, Pipe::S};

}  // namespace

ToyLaunch::ToyLaunch(uint64_t seed, uint32_t steps, uint32_t slowLine)
    : info{"toy",
           1,
           1850,
           {{"AIC 0", CoreKind::Cube, 0}, {"AIV 0", CoreKind::Vector, 0}, {"AIV 1", CoreKind::Vector, 0}}},
      random_(seed) {
  for (uint32_t line = 1; line <= steps; ++line) {
    const auto core = static_cast<CoreId>(Below(kCores));
    const size_t choice = Below(kToyPipes.size());
    const Pipe pipe = kToyPipes[choice];
    const uint64_t action = Below(20);
    if (action < 14) {
      const Category category = pipe == Pipe::S   ? Category::ScalarUbRead
                                : pipe == Pipe::V ? Category::Vector
                                                  : Category::Dma;
      Issue(core, pipe, category, line, 1 + Below(pipe == Pipe::S ? 5 : 90) + (line == slowLine ? 1 : 0));
    } else if (action < 18) {
      const bool crossCore = action == 17;
      const InstructionEvent set = Issue(core, pipe, Category::SetFlag, line, 0, nullptr, crossCore);
      const Pipe to = kToyPipes[(choice + 1 + Below(kToyPipes.size() - 1)) % kToyPipes.size()];
      Issue(static_cast<CoreId>((core + (crossCore ? 1 : 0)) % kCores), to, Category::WaitFlag, line, 0, &set,
            crossCore);
    } else if (action == 18) {
      ReportUpTo(core, pipe, UINT64_MAX);
    } else {
      ToggleRegion(core);
    }
  }
  for (CoreId core = 0; core < kCores; ++core) {
    if (cores_[core].isInRegion) ToggleRegion(core);
    for (const Pipe pipe : kToyPipes) ReportUpTo(core, pipe, UINT64_MAX);
  }
}

PlaceId ToyLaunch::PlaceOf(CoreId core, uint32_t line) {
  const Frame& frame = frames_.emplace_back(Frame{"toy.asc", line % 2 == 0 ? "Even" : "Odd", line, 1});
  Site& site = sites_.emplace_back(Site{.frames = &frame, .depth = 1, .cachedContext = ~PlaceId{0}});
  return places.Enter(cores_[core].isInRegion ? places.EnterRegion(0, kRegion) : 0, site);
}

InstructionEvent ToyLaunch::Issue(CoreId id, Pipe pipe, Category category, uint32_t line, Cycle busy,
                                  const InstructionEvent* set, bool crossCore) {
  Core& core = cores_[id];
  Lane& lane = core.lanes[Index(pipe)];
  if (lane.unreported.size() == kQueueDepth) ReportUpTo(id, pipe, lane.unreported.front().serial);
  core.serial = std::ranges::max(cores_, {}, &Core::serial).serial + 1;
  ++core.issued[Index(category)];

  InstructionEvent event{.name = KeyOf(category),
                         .serial = core.serial,
                         .place = PlaceOf(id, line),
                         .core = id,
                         .pipe = pipe,
                         .category = category,
                         .peer = pipe,
                         .crossCore = crossCore,
                         .instructions = 1,
                         .scalarBusy = 1 + Below(8)};
  const Cycle roomAt = lane.ends.size() < kQueueDepth ? 0 : lane.ends[lane.ends.size() - kQueueDepth];
  event.dispatched = std::max(core.time + event.scalarBusy, roomAt);
  event.queueStall = event.dispatched - core.time - event.scalarBusy;
  event.start = event.ready = std::max(event.dispatched, lane.ends.empty() ? 0 : lane.ends.back());
  if (set != nullptr) {
    event.cause = {set->start, set->serial, set->place, set->core, set->pipe};
    event.start = std::max(event.ready, set->end + kFlagLatency);
    if (event.start > event.ready) event.stall = crossCore ? Stall::OtherCore : Stall::Flag;
  }
  event.done = event.end = event.start + busy;

  core.time = pipe == Pipe::S ? event.end : event.dispatched;
  cycles = std::max(cycles, event.end);
  lane.ends.push_back(event.end);
  lane.unreported.push_back(event);
  if (pipe == Pipe::S) ReportUpTo(id, pipe, event.serial);
  return event;
}

void ToyLaunch::ReportUpTo(CoreId core, Pipe pipe, uint64_t serial) {
  std::deque<InstructionEvent>& unreported = cores_[core].lanes[Index(pipe)].unreported;
  while (!unreported.empty() && unreported.front().serial <= serial) {
    const InstructionEvent event = unreported.front();
    if (event.cause.serial != 0) ReportUpTo(event.cause.core, event.cause.pipe, event.cause.serial);
    instructions.push_back(event);
    unreported.pop_front();
  }
}

void ToyLaunch::ToggleRegion(CoreId id) {
  Core& core = cores_[id];
  if (core.isInRegion) ++entries[core.issued];
  core.issued = {};
  core.isInRegion = !core.isInRegion;
  uint32_t queued = 0;
  for (const Lane& lane : core.lanes) queued += lane.unreported.size();
  regions_.emplace(instructions.size(), RegionEvent{kRegion, 0, id, core.isInRegion, core.time, core.serial, queued});
}

void ToyLaunch::Play(const std::vector<Listener*>& listeners) {
  for (Listener* listener : listeners) {
    Meter meter;
    meter.Begin(info.cores);
    info.meter = &meter;
    listener->OnLaunchBegin(info);
    for (size_t i = 0; i <= instructions.size(); ++i) {
      for (auto [region, end] = regions_.equal_range(i); region != end; ++region) listener->OnRegion(region->second);
      if (i == instructions.size()) break;
      meter.Add(instructions[i], meter.cores[instructions[i].core]);
      listener->OnInstruction(instructions[i]);
    }
    listener->OnLaunchEnd({cycles, static_cast<double>(cycles) / info.megahertz});
  }
}

Recording ToyLaunch::Record(const std::vector<Listener*>& others) {
  Recording result;
  Recorder recorder(locator, {true, true, true, true},
                    {.onRecorded = [&](Recording& recording) { result = recording; }});
  Play(others);
  Play({&recorder});
  return result;
}

}  // namespace ascsim::test
