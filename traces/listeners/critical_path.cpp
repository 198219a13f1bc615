#include "traces/listeners/critical_path.h"

#include <algorithm>
#include <utility>

#include "traces/selection.h"

namespace ascsim {
namespace {

constexpr uint32_t kNodesPerEvent = 5;  // At most.
constexpr size_t kExactSpans = 20'000;  // A longer path is drawn in about kCoarseSpans pieces.
constexpr size_t kCoarseSpans = 2048;

// Collects spans, joining each to the previous one while that is shorter than the grain.
class SpanList {
 public:
  SpanList(std::vector<CriticalPath::Span>& spans, Cycle grain) : spans_(spans), grain_(grain) {}

  void Add(const CriticalPath::Span& span) {
    const Cycle length = span.end - span.begin;
    if (length == 0) return;
    if (spans_.empty() || !Joins(spans_.back(), span)) {
      spans_.push_back(span);
      longest_ = length;
      return;
    }
    CriticalPath::Span& last = spans_.back();
    if (length > longest_) last = {last.begin, span.end, span.place, span.core, span.pipe};
    last.end = span.end;
    longest_ = std::max(longest_, length);
  }

 private:
  bool Joins(const CriticalPath::Span& last, const CriticalPath::Span& next) const {
    return next.end - last.begin < grain_ ||
           (last.place == next.place && last.core == next.core && last.pipe == next.pipe);
  }

  std::vector<CriticalPath::Span>& spans_;
  Cycle grain_;
  Cycle longest_ = 0;
};

}  // namespace

void CriticalPath::Lane::Insert(uint32_t age, Entry entry) {
  ++pushed_;
  for (uint32_t i = 0; i < age; ++i) Back(i) = Back(i + 1);
  Back(age) = entry;
}

void CriticalPath::Begin(const LaunchInfo& launch) {
  cores_.resize(launch.cores.size());
  for (Core& core : cores_) {
    for (Lane& lane : core.lanes) lane.Clear();
    core.signals.Clear();
  }
  folded_.assign(1, {});
  count_ = 1;
  MakeRoom();
  nodes_[0] = {};
}

void CriticalPath::MakeRoom() {
  // Folding costs time for each node that it keeps, so it must come much more rarely than that.
  foldAt_ = count_ + std::max(nodesBetweenFolds_, std::min(16 * count_, 8 * nodesBetweenFolds_));
  if (nodes_.size() < foldAt_ + kNodesPerEvent) nodes_.resize(foldAt_ + kNodesPerEvent);
}

CriticalPath::NodeId CriticalPath::LatestBy(Lane& lane, Cycle time) {
  if (lane.Size() == 0) return 0;
  const auto isInTime = [&](uint32_t age) { return nodes_[lane.Back(age).node].end <= time; };
  uint32_t age = std::min(lane.lastFound, lane.Size() - 1);
  while (age > 0 && isInTime(age - 1)) --age;
  while (age + 1 < lane.Size() && !isInTime(age)) ++age;
  lane.lastFound = age;

  NodeId node = lane.Back(age).node;
  while (nodes_[node].end > time) node = nodes_[node].before;
  return node;
}

// This is the core's first event, or S waited for room in a queue, or the instruction waited there while later ones had
// their events. Then its dispatch is spliced in before theirs.
CriticalPath::NodeId CriticalPath::AddUnusualDispatch(const InstructionEvent& event) {
  Core& core = cores_[event.core];
  Lane& scalar = core.lanes[Index(Pipe::S)];
  // No line is to blame for the time before a core starts.
  const Cycle begin = DispatchBegin(event);
  if (scalar.Size() == 0) scalar.Push({0, NewNode(0, begin, 0, event.core, Pipe::S)});

  uint32_t later = 0;
  while (later < scalar.Size() && scalar.Back(later).serial > event.serial) ++later;
  if (later + 2 > Lane::kLength || event.scalarBusy + event.queueStall == 0) return LatestBy(scalar, event.dispatched);

  const NodeId next = later > 0 ? scalar.Back(later - 1).node : 0;
  const NodeId previous = later > 0 ? nodes_[next].before : scalar.Latest().node;
  nodes_[previous].end = std::min(nodes_[previous].end, begin);  // It may show that the core started earlier.
  NodeId node = NewNode(previous, event.dispatched - event.queueStall, event.place, event.core, Pipe::S);
  scalar.Insert(later, {event.serial, node});
  if (event.queueStall > 0) {
    const NodeId madeRoom = LatestBy(core.lanes[Index(event.pipe)], event.dispatched);
    if (nodes_[madeRoom].end > nodes_[node].end) node = madeRoom;
    node = Extend(node, event.dispatched, event.place, event.core, Pipe::S);
    scalar.Insert(later, {event.serial, node});
  }
  if (later > 0 && nodes_[node].end <= nodes_[next].end) nodes_[next].before = node;
  return node;
}

CriticalPath::NodeId CriticalPath::AddWait(const InstructionEvent& event, NodeId otherwise) {
  const Cause& cause = event.cause;
  Core& other = cores_[cause.core];
  Lane& lane = event.crossCore ? other.signals : other.lanes[Index(cause.pipe)];
  for (uint32_t age = 0; age < lane.Size(); ++age) {
    if (lane.Back(age).serial != cause.serial) continue;
    // What is left of a sync's wait is the latency of the pipe that it waits for.
    const bool isSync = event.category == Category::WaitFlag || event.category == Category::Barrier;
    return Extend(lane.Back(age).node, event.end, event.place, isSync ? cause.core : event.core,
                  isSync ? cause.pipe : event.pipe);
  }
  return Extend(otherwise, event.end, event.place, event.core, event.pipe);
}

template <class Visit>
void CriticalPath::ForEachRoot(Visit visit) {
  const auto visitLane = [&](Lane& lane) {
    for (uint32_t age = 0; age < lane.Size(); ++age) visit(lane.Back(age).node);
  };
  for (Core& core : cores_) {
    std::ranges::for_each(core.lanes, visitLane);
    visitLane(core.signals);
  }
}

// The nodes that must stay: those that a lane names, and those at which paths from them meet.
std::vector<CriticalPath::NodeId> CriticalPath::MarkJunctions() {
  std::vector<NodeId> junctions = {0};
  nodes_[0].successors = 2;
  const auto keep = [&](NodeId id) {
    if (std::exchange(nodes_[id].successors, 2) < 2) junctions.push_back(id);
  };
  ForEachRoot([&](NodeId root) {
    NodeId id = root;
    for (; nodes_[id].successors == 0; id = nodes_[id].before) nodes_[id].successors = 1;
    keep(id);
    keep(root);
  });
  return junctions;
}

void CriticalPath::Fold() {
  const std::vector<NodeId> junctions = MarkJunctions();
  const Cycle grain = nodes_[count_ - 1].end / kCoarseSpans;

  std::vector<Node> kept;
  std::vector<Result> folded(1);
  for (const NodeId id : junctions) {
    Node& node = kept.emplace_back(nodes_[id]);
    node.successors = 0;
    if (node.folded == 0) continue;
    folded.push_back(std::move(folded_[node.folded]));
    node.folded = static_cast<uint32_t>(folded.size() - 1);
  }
  // The old copy of a junction is needed only for its end, so its `place` can hold its new id.
  for (size_t i = 0; i < junctions.size(); ++i) nodes_[junctions[i]].place = static_cast<PlaceId>(i);

  std::vector<NodeId> chain;
  for (size_t i = 1; i < junctions.size(); ++i) {
    chain.clear();
    NodeId id = kept[i].before;
    for (; nodes_[id].successors < 2; id = nodes_[id].before) chain.push_back(id);
    kept[i].before = nodes_[id].place;
    if (chain.empty()) continue;

    Node sum = nodes_[chain.front()];
    sum.successors = 0;
    sum.before = std::exchange(kept[i].before, static_cast<NodeId>(kept.size()));
    if (chain.size() > 1 || sum.folded != 0) {
      sum.folded = static_cast<uint32_t>(folded.size());
      folded.push_back(Sum(chain, grain));
    }
    kept.push_back(sum);
  }

  ForEachRoot([&](NodeId& root) { root = nodes_[root].place; });
  std::ranges::copy(kept, nodes_.begin());
  count_ = static_cast<NodeId>(kept.size());
  folded_ = std::move(folded);
  MakeRoom();
}

// `chain` runs backwards in time.
CriticalPath::Result CriticalPath::Sum(const std::vector<NodeId>& chain, Cycle grain) {
  Result sum;
  const auto charge = [&](PlaceId place, Cycle cycles) {
    if (place >= scratch_.size()) scratch_.resize(size_t{place} + 1);
    if (scratch_[place] == 0 && cycles > 0) sum.byPlace.emplace_back(place, 0);
    scratch_[place] += cycles;
  };
  SpanList spans(sum.spans, grain);
  Cycle begin = nodes_[nodes_[chain.back()].before].end;
  for (auto id = chain.rbegin(); id != chain.rend(); begin = nodes_[*id++].end) {
    const Node& node = nodes_[*id];
    if (node.folded == 0) {
      charge(node.place, node.end - begin);
      sum.byPipe[Index(node.pipe)] += node.end - begin;
      spans.Add({begin, node.end, node.place, node.core, node.pipe});
      continue;
    }
    Result& part = folded_[node.folded];
    for (const auto& [place, cycles] : part.byPlace) charge(place, cycles);
    for (unsigned i = 0; i < kPipeCount; ++i) sum.byPipe[i] += part.byPipe[i];
    if (sum.spans.empty() && part.spans.size() < 3 * kCoarseSpans) {
      sum.spans = std::move(part.spans);
    } else {
      for (const Span& span : part.spans) spans.Add(span);
    }
  }
  for (auto& [place, cycles] : sum.byPlace) cycles = std::exchange(scratch_[place], 0);
  return sum;
}

CriticalPath::Result CriticalPath::Finish(Cycle end) {
  NodeId last = 0;
  ForEachRoot([&](NodeId root) {
    if (nodes_[root].end > nodes_[last].end) last = root;
  });
  if (last == 0) return {};
  last = Extend(last, end, nodes_[last].place, nodes_[last].core, nodes_[last].pipe);

  std::vector<NodeId> chain;
  for (NodeId id = last; id != 0; id = nodes_[id].before) chain.push_back(id);
  return Sum(chain, chain.size() <= kExactSpans && folded_.size() == 1 ? 0 : end / kCoarseSpans);
}

}  // namespace ascsim
