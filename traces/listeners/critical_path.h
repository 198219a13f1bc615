// The chain of instructions, across pipes and cores, that decides when a launch ends.
//
// Each piece of work becomes a node that points at whatever it had to wait for last, so the nodes form a tree and the
// path is the way from the latest node to the root. A node accounts for the cycles between its predecessor's end and
// its own, and so a path always adds up to its length. Only each pipe's latest nodes can gain successors: now and then
// the rest is dropped or folded into sums, which bounds memory.
#pragma once

#include <array>
#include <vector>

#include "isa/events.h"

namespace ascsim {

class CriticalPath {
 public:
  struct Span {
    Cycle begin;
    Cycle end;
    PlaceId place;
    CoreId core;
    Pipe pipe;
  };
  struct Result {
    std::vector<std::pair<PlaceId, Cycle>> byPlace;
    std::array<Cycle, kPipeCount> byPipe = {};
    // In order. In a long launch a span stands for many instructions, and is named after the longest of them.
    std::vector<Span> spans;
  };

  // `nodesBetweenFolds` trades memory for time, and does not change the sums.
  explicit CriticalPath(uint32_t nodesBetweenFolds = 1 << 17) : nodesBetweenFolds_(nodesBetweenFolds) {}

  void Begin(const LaunchInfo& launch);

  void Add(const InstructionEvent& event) {
    if (count_ >= foldAt_) [[unlikely]]
      Fold();
    Core& core = cores_[event.core];
    Lane& scalar = core.lanes[Index(Pipe::S)];
    NodeId before = 0;
    if (event.serial > scalar.Latest().serial && event.queueStall == 0 && scalar.Size() > 0) [[likely]] {
      before = NewNode(scalar.Latest().node, event.dispatched, event.place, event.core, Pipe::S);
      scalar.Push({event.serial, before});
    } else {
      before = AddUnusualDispatch(event);
    }

    Lane& lane = core.lanes[Index(event.pipe)];
    if (event.ready > event.dispatched) before = lane.Latest().node;
    NodeId node = before;
    if (event.start > event.ready && event.cause.serial != 0) {
      node = AddWait(event, before);
    } else if (event.end > event.ready) {
      node = Extend(before, event.end, event.place, event.core, event.pipe);
    }
    if (event.pipe != Pipe::S || node != before) lane.Push({event.serial, node});
    if (event.crossCore && event.category == Category::SetFlag) core.signals.Push({event.serial, node});
  }

  // The path is stretched to `end`, as the last instruction's effect completes.
  Result Finish(Cycle end);

 private:
  using NodeId = uint32_t;  // 0 is the start of the launch.
  struct Node {
    Cycle end;
    NodeId before;
    PlaceId place;
    CoreId core;
    Pipe pipe;
    uint8_t successors;  // While folding: 0, 1 or more.
    uint32_t folded;     // If it stands for a chain of nodes, their sum's position in `folded_`, which is never 0.
  };

  // The latest nodes of one pipe, by rising serial. Waits never reach back further than a queue is deep.
  class Lane {
   public:
    struct Entry {
      uint64_t serial;
      NodeId node;
    };
    static constexpr uint32_t kLength = 128;

    void Push(Entry entry) { entries_[++pushed_ % kLength] = entry; }
    void Insert(uint32_t age, Entry entry);
    Entry& Latest() { return Back(0); }
    Entry& Back(uint64_t age) { return entries_[(pushed_ - age) % kLength]; }
    uint32_t Size() const { return static_cast<uint32_t>(std::min<uint64_t>(pushed_, kLength)); }
    void Clear() {
      pushed_ = 0;
      entries_[0] = {};
    }

    uint32_t lastFound = 0;  // An age. A full queue is always as deep, so the next search ends near it.

   private:
    uint64_t pushed_ = 0;
    std::array<Entry, kLength> entries_ = {};
  };
  struct Core {
    std::array<Lane, kPipeCount> lanes;
    Lane signals;  // Cross-core sets, in no order: another core may consume them much later.
  };

  NodeId NewNode(NodeId before, Cycle end, PlaceId place, CoreId core, Pipe pipe) {
    nodes_[count_] = {end, before, place, core, pipe, 0, 0};
    return count_++;
  }
  NodeId Extend(NodeId before, Cycle end, PlaceId place, CoreId core, Pipe pipe) {
    return end > nodes_[before].end ? NewNode(before, end, place, core, pipe) : before;
  }
  NodeId AddUnusualDispatch(const InstructionEvent& event);
  NodeId AddWait(const InstructionEvent& event, NodeId otherwise);
  NodeId LatestBy(Lane& lane, Cycle time);
  void Fold();
  void MakeRoom();
  Result Sum(const std::vector<NodeId>& chain, Cycle grain);
  std::vector<NodeId> MarkJunctions();
  template <class Visit>
  void ForEachRoot(Visit visit);

  uint32_t nodesBetweenFolds_;
  std::vector<Core> cores_;
  std::vector<Node> nodes_;
  NodeId count_ = 0;
  NodeId foldAt_ = 0;
  std::vector<Result> folded_;
  std::vector<Cycle> scratch_;  // By place, and all zero between uses.
};

}  // namespace ascsim
