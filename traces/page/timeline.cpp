#include "traces/page/timeline.h"

#include <span>

#include "traces/json/archive.h"
#include "traces/operands.h"

namespace ascsim {

void Timeline::OnLaunchBegin(const LaunchInfo& launch) {
  launch_ = launch;
  instructions_ = Budget(kMaxInstructions);
  regions_ = Budget(kMaxRegions);
  instructions_.BeginLaunch(launch, selection_, launches_);
  regions_.BeginLaunch(launch, selection_, launches_);
  ++launches_;
  cores_ = std::vector<Core>(launch.cores.size());
  texts_.clear();
  ub_ = {};
  buffers_.clear();
  const auto hasUb = [&](const CoreInfo& core) { return core.kind != CoreKind::Cube && selection_.Has(core); };
  mappedCore_ = static_cast<size_t>(std::ranges::find_if(launch.cores, hasUb) - launch.cores.begin());
  for (size_t id = 0; id < cores_.size(); ++id) {
    for (const Space space : {Space::SecondUb, Space::Ub}) {
      if (OwnerOfUb(launch.cores, static_cast<CoreId>(id), space) == mappedCore_) cores_[id].mappedUb = space;
    }
  }
}

void Timeline::OnInstruction(const InstructionEvent& event) {
  Core& core = cores_[event.core];
  if (core.mappedUb) ub_.Add(event, *core.mappedUb);
  if (!instructions_.IsChosen(event.core)) return;
  Lane& scalar = LaneOf(core, Pipe::S);
  Lane& lane = LaneOf(core, event.pipe);
  const Cycle begin = DispatchBegin(event);
  scalar.busy.Cover(begin, begin + event.scalarBusy);
  if (event.queueStall != 0) scalar.stalled.Cover(begin + event.scalarBusy, event.dispatched);
  const Cycle working = event.category == Category::Barrier ? event.end : event.start + event.slowedCycles;
  lane.stalled.Cover(event.ready, working);
  lane.busy.Cover(working, event.end);

  if (begin >= core.exactUntil || !selection_.Touches(begin, event.end)) return;
  if (instructions_.Take(event.core)) {
    Keep(event);
  } else {
    core.exactUntil = begin;
  }
}

[[gnu::noinline]] void Timeline::Keep(const InstructionEvent& event) {
  std::string operands = DescribeFlag(event);
  if (event.plan != nullptr) {
    for (const Access& access :
         std::span(event.plan->accesses).first(std::min<size_t>(event.plan->accesses.size(), 4))) {
      operands += fmt::format("{}{}: {}", operands.empty() ? "" : "\n", access.role, DescribeAccess(access));
    }
  }
  Core& core = cores_[event.core];
  const uint32_t none = TextId("");
  std::vector<Slice>& scalar = LaneOf(core, Pipe::S).slices;
  const Cycle begin = DispatchBegin(event);
  const Cycle stalled = begin + event.scalarBusy;
  if (event.scalarBusy > 0) scalar.push_back({begin, begin, stalled, event.place, TextId("scalar"), none, Stall::None});
  if (event.queueStall > 0) {
    scalar.push_back(
        {stalled, event.dispatched, event.dispatched, event.place, TextId("dispatch"), none, Stall::QueueFull});
  }
  const bool isBarrier = event.category == Category::Barrier;
  LaneOf(core, event.pipe)
      .slices.push_back({event.ready, isBarrier ? event.end : event.start, event.end, event.place, TextId(event.name),
                         TextId(operands), isBarrier ? Stall::Barrier : event.stall,
                         isBarrier ? Cause{} : event.cause});
}

void Timeline::OnRegion(const RegionEvent& event) {
  if (!regions_.IsChosen(event.core)) return;
  Core& core = cores_[event.core];
  if (event.entering) return core.open.push_back(event);
  if (core.open.empty()) return;
  const RegionEvent entry = core.open.back();
  core.open.pop_back();
  if (selection_.Touches(entry.time, event.time) && regions_.Take(event.core)) {
    core.regions.push_back({entry.time, event.time, static_cast<uint32_t>(core.open.size()), TextId(entry.name)});
  }
}

void Timeline::OnBuffer(const BufferEvent& event) {
  if (event.core != mappedCore_ || SpaceOf(event.bytes.begin) != Space::Ub || buffers_.size() == kMaxBuffers) return;
  const auto isSame = [&](const Buffer& buffer) { return buffer.bytes.begin == event.bytes.begin; };
  if (std::ranges::none_of(buffers_, isSame)) buffers_.push_back({TextId(locator_.NameOf(event)), event.bytes});
}

uint32_t Timeline::TextId(const std::string& text) {
  return texts_.try_emplace(text, static_cast<uint32_t>(texts_.size())).first->second;
}

// A launch must be clearly longer to take another's place, so that few of many launches are ever encoded.
bool Timeline::IsWorthShowing(const LaunchRecord& launch) {
  if (!selection_.launches.Has(launches_ - 1)) return false;
  const auto isRival = [&](const auto& other) { return other.second + other.second / 8 >= launch.cycles; };
  const auto own = longest_.find(launch.kernel);
  const bool isOutdone = (own != longest_.end() && isRival(*own)) ||
                         static_cast<size_t>(std::ranges::count_if(longest_, isRival)) >= kKernelsOnPage;
  if (isOutdone && launch.completed) return false;
  longest_[launch.kernel] = launch.cycles;
  return true;
}

// Long lists are flat arrays of numbers, with the fields of each item in the order in which they are appended here.
class Timeline::Encoder {
 public:
  Encoder(Timeline& timeline, Cycle cycles) : timeline_(timeline), cycles_(cycles) {}

  Json Encode(const std::vector<CriticalPath::Span>& critical) {
    Json json = {{"launch", timeline_.launches_ - 1}, {"exactFrom", timeline_.selection_.cycles.first}};
    json["cores"] = Json::array();
    for (size_t id = 0; id < timeline_.cores_.size(); ++id) {
      if (timeline_.instructions_.IsChosen(static_cast<CoreId>(id))) json["cores"].push_back(EncodeCore(id));
    }
    Numbers spans;
    for (const CriticalPath::Span& span : critical)
      Append(spans, {span.end, span.core, Index(span.pipe), LineId(span.place)});
    json["critical"] = spans;
    if (!timeline_.ub_.Rows().empty()) json["ub"] = EncodeUb();
    json["lines"] = lines_;
    std::vector<std::string> texts(timeline_.texts_.size());
    for (const auto& [text, id] : timeline_.texts_) texts[id] = text;
    json["texts"] = texts;
    for (const CoreInfo& core : timeline_.launch_.cores) json["coreNames"].push_back(core.name);
    for (unsigned i = 0; i < kStallCount; ++i) json["stalls"].push_back(NameOf(static_cast<Stall>(i)));
    return json;
  }

 private:
  using Numbers = std::vector<uint64_t>;

  static void Append(Numbers& list, std::initializer_list<uint64_t> item) { list.insert(list.end(), item); }

  uint64_t LineId(PlaceId place) {
    const auto [entry, isNew] = lineIds_.try_emplace(place, lineIds_.size());
    const Position& position = timeline_.locator_[place].position;
    if (isNew) Append(lines_, {timeline_.TextId(position.file), position.line});
    return entry->second;
  }

  // One letter for each bin, from 'A' for none of it to 'Z' for all.
  std::string Shares(TimeBins<kBins>& bins) const {
    bins.Reach(cycles_);
    std::string letters;
    for (Cycle bin = 0; bin * bins.Width() < cycles_; ++bin) {
      letters +=
          static_cast<char>('A' + std::min<uint64_t>(25, (bins[bin] * 25 + bins.Width() * 3 / 4) / bins.Width()));
    }
    return letters;
  }

  Json EncodeLane(Pipe pipe, Lane& lane) {
    std::ranges::sort(lane.slices, {}, [](const Slice& slice) { return std::pair(slice.ready, slice.end); });
    Numbers slices;
    Cycle previous = 0;
    for (const Slice& slice : lane.slices) {
      const Cause& cause = slice.cause;
      const bool hasCause = cause.serial != 0 && cause.time <= slice.start;
      Append(slices,
             {slice.ready - std::exchange(previous, slice.ready), slice.start - slice.ready, slice.end - slice.start,
              slice.name, slice.operands, LineId(slice.place), Index(slice.stall),
              hasCause ? 1 + cause.core * kPipeCount + Index(cause.pipe) : 0, hasCause ? slice.start - cause.time : 0});
    }
    return {{"pipe", NameOf(pipe)},
            {"busy", Shares(lane.busy)},
            {"stalled", Shares(lane.stalled)},
            {"binCycles", lane.busy.Width()},
            {"slices", slices}};
  }

  Json EncodeCore(size_t id) {
    Core& core = timeline_.cores_[id];
    Numbers regions;
    for (const Region& region : core.regions)
      Append(regions, {region.begin, region.end - region.begin, region.depth, region.name});
    Json lanes = Json::array();
    for (const Pipe pipe : kPipes) {
      if (core.lanes[Index(pipe)] != nullptr) lanes.push_back(EncodeLane(pipe, *core.lanes[Index(pipe)]));
    }
    return {{"id", id},
            {"group", timeline_.launch_.cores[id].group},
            {"exactUntil", std::min({core.exactUntil, timeline_.selection_.cycles.last, cycles_})},
            {"regions", regions},
            {"lanes", lanes}};
  }

  // Runs of equal columns. The owner is the innermost region, or else the function.
  Numbers EncodeRow(const UbMap::Row& row) {
    Numbers runs;
    for (uint64_t column = 0; column < row.size(); ++column) {
      const UbMap::Cell cell = row[column];
      if (cell.isUsed == 0) continue;
      const auto [entry, isNew] = owners_.try_emplace(cell.place);
      if (isNew) {
        const Locator::Place& place = timeline_.locator_[cell.place];
        entry->second = timeline_.TextId(place.regions.empty() ? place.function : place.regions.back());
      }
      const uint64_t use = 2 * entry->second + cell.isWritten;
      if (!runs.empty() && runs.back() == use && runs.end()[-2] == column) {
        ++runs.end()[-2];
      } else {
        Append(runs, {column, column + 1, use});
      }
    }
    return runs;
  }

  Json EncodeUb() {
    Json bands = Json::array();
    Numbers previous;
    for (const UbMap::Row& row : timeline_.ub_.Rows()) {
      Numbers runs = EncodeRow(row);
      if (bands.empty() || runs != previous) bands.push_back({{"bytes", 0}, {"runs", runs}});
      bands.back()["bytes"] = bands.back()["bytes"].get<uint64_t>() + UbMap::kRowBytes;
      previous = std::move(runs);
    }
    Numbers buffers;
    for (const Buffer& buffer : timeline_.buffers_)
      Append(buffers, {OffsetOf(buffer.bytes.begin), buffer.bytes.Size(), buffer.name});
    return {{"core", timeline_.mappedCore_},
            {"columnCycles", timeline_.ub_.ColumnCycles()},
            {"bands", bands},
            {"buffers", buffers}};
  }

  Timeline& timeline_;
  Cycle cycles_;
  std::map<PlaceId, uint64_t> lineIds_;
  std::map<PlaceId, uint64_t> owners_;
  Numbers lines_;
};

std::string Timeline::Finish(const Recording& recording) {
  if (!IsWorthShowing(recording.launch)) return "";
  return Dump(Encoder(*this, recording.launch.cycles).Encode(recording.criticalSpans));
}

}  // namespace ascsim
