#include "sim/library/registers.h"

#include <algorithm>
#include <deque>
#include <string>
#include <unordered_map>
#include <utility>

#include "ascendc/reg/recorder_calls.h"
#include "isa/numbers/float_format.h"
#include "isa/numbers/reduce.h"
#include "isa/reg/vector_function.h"
#include "sim/library/loop_nest.h"
#include "sim/runtime/recorder.h"

namespace ascsim::library {
namespace {

using reg::Code;
using reg::WidthOf;

// The chip has 32 registers. A longer row is loaded and computed again in each pass over it.
constexpr uint32_t kMostHeldVectors = 8;

constexpr uint8_t ModeOf(auto mode) { return static_cast<uint8_t>(mode); }

// The time of a vector function depends on its loops, which show in the lines of its operations. These lines have no
// frames, so findings name the call alone.
Site& LineNumbered(size_t number) {
  static std::deque<Site> lines;
  if (number >= lines.size()) lines.resize(number + 1, Site{.cachedContext = ~PlaceId{0}});
  return lines[number];
}

// Records a formula. Elements lie at the start of their register: on the chip, loads and stores spread and gather the
// narrow ones at no cost.
class Emitter {
 public:
  Emitter(const Graph& graph, const LoopNest& nest)
      : graph_(graph),
        nest_(nest),
        count_(static_cast<int>(graph.nodes.size())),
        steps_(StepsAlong(Across())),
        holds_(steps_ <= kMostHeldVectors),
        values_(count_ * (1 + (holds_ ? size_t{steps_} : 1))) {}

  void Run() {
    for (uint32_t outer = 0; outer < StepsAlong(nest_.kept); ++outer) {
      MoveTo(nest_.kept, outer);
      pass_ = 0;
      ForgetVarying();
      for (int i = 0; i < count_; ++i) {
        if (nest_.isLive[i] && nest_.ranks[i] == nest_.kept) values_[i] = Emit(i);
      }
      if (std::ranges::count(graph_.outputs, kFull, &Output::rank) != 0) Pass([&] { StoreOutputs(kFull); });
      StoreOutputs(nest_.kept);
    }
  }

 private:
  Rank Across() const { return OtherAxis(nest_.kept); }
  uint32_t StepsAlong(Rank axis) const {
    return axis == kPerRow ? graph_.extent.rows : static_cast<uint32_t>(CeilDiv(graph_.extent.columns, nest_.lanes));
  }
  void MoveTo(Rank axis, uint32_t step) { axis == kPerRow ? row_ = step : column_ = step * nest_.lanes; }
  uint32_t ActiveLanes() const { return std::min(nest_.lanes, graph_.extent.columns - column_); }
  void ForgetVarying() { std::fill(values_.begin() + count_, values_.end(), reg::Value::None); }

  template <class Body>
  void Pass(Body body) {
    ++pass_;
    for (step_ = 0; step_ < steps_; ++step_) {
      MoveTo(Across(), step_);
      if (!holds_) ForgetVarying();
      body();
    }
  }

  // Nodes and then outputs have a line in each pass.
  void GoTo(size_t item) const { ascsimLive.site = &LineNumbered(pass_ * (count_ + graph_.outputs.size()) + item); }

  reg::Value Get(int node) {
    if (node == kNoNode) return reg::Value::None;
    const bool varies = (nest_.ranks[node] & Across()) != 0;
    reg::Value& value = values_[node + (varies ? count_ * (1 + (holds_ ? step_ : 0)) : 0)];
    if (value == reg::Value::None) value = Emit(node);
    return value;
  }

  reg::Value Emit(int index) {
    const Node& node = graph_.nodes[index];
    if (node.kind == Node::Kind::Reduce) return Reduce(index);
    if (node.kind == Node::Kind::Copy) return Get(node.operands[0]);
    if (IsLoaded(node)) return Load(index);

    // The last source of an arithmetic instruction or a comparison can be a scalar.
    const bool isFused = node.kind == Node::Kind::Fused;
    const int last = node.operands[isFused ? 2 : 1];
    const bool takesScalar =
        node.kind != Node::Kind::Select && last != kNoNode && graph_.nodes[last].kind == Node::Kind::Constant;
    const uint64_t scalar = takesScalar ? graph_.nodes[last].storage.grid.scalar : 0;
    const uint8_t flags = takesScalar ? reg::kScalar : reg::kNoFlags;
    const reg::Value a = Get(node.operands[isFused ? 1 : 0]), b = takesScalar ? reg::Value::None : Get(last);
    const reg::Value third = Get(node.operands[isFused ? 0 : 2]);
    GoTo(index);
    switch (node.kind) {
      case Node::Kind::Constant: return Duplicate(node.type, node.storage.grid.scalar);
      case Node::Kind::Index: return Number(node);
      case Node::Kind::Apply:
        return rt::RecordOperation(ElementForm(ElementOpOf(VectorOp{node.op}), node.type, flags), {a, b}, scalar);
      case Node::Kind::Fused:
        return rt::RecordOperation(ElementForm(ElementOp::MulAdd, node.type, flags), {a, b, third}, scalar);
      case Node::Kind::Cast: return Cast(a, graph_.nodes[node.operands[0]].type, node.type, Rounding{node.op});
      case Node::Kind::Compare: return rt::RecordOperation({Code::Compare, node.type, node.op, flags}, {a, b}, scalar);
      default: {
        const reg::Value mask = Rescaled(third, WidthOf(graph_.nodes[node.operands[2]].type), WidthOf(node.type));
        return rt::RecordOperation({Code::Select, node.type}, {.a = a, .b = b, .mask = mask}, 0);
      }
    }
  }

  static reg::Form ElementForm(ElementOp op, DataType type, uint8_t flags = reg::kNoFlags) {
    constexpr uint8_t kKeepsSubnormals = 1;
    return {.code = Code::Element, .type = type, .mode = ModeOf(op), .flags = flags, .part = kKeepsSubnormals};
  }

  static reg::Value Duplicate(DataType type, uint64_t bits) {
    return rt::RecordOperation(ElementForm(ElementOp::Copy, type, reg::kScalar), {}, bits);
  }

  static reg::Value Broadcast(reg::Value first, DataType type, uint8_t flags) {
    return rt::RecordOperation(ShuffleForm(reg::Shuffle::Broadcast, WidthOf(type), 1).With(flags), {first}, 0);
  }

  static reg::Value Cast(reg::Value value, DataType from, DataType to, Rounding rounding = Rounding::NearestEven) {
    if (from == to) return rt::RecordOperation({Code::Truncate, to, ModeOf(rounding)}, {value}, 0);
    return rt::RecordOperation({Code::Convert, to, ModeOf(rounding), reg::kSaturates, from}, {value}, 0);
  }

  // The same lanes, for elements of another width.
  static reg::Value Rescaled(reg::Value mask, uint32_t from, uint32_t to) {
    if (from == to) return mask;
    const auto [narrow, wide] = std::minmax(from, to);
    const auto shuffle = from < to ? reg::Shuffle::Place : reg::Shuffle::Pick;
    return rt::RecordOperation(ShuffleForm(shuffle, narrow, wide / narrow, 0, Code::MaskShuffle).With(reg::kImplied),
                               {mask, reg::kZeros}, 0);
  }

  reg::Value Number(const Node& node) const {
    const uint32_t first = node.rank == kPerRow ? row_ : column_;
    const uint64_t bits = EncodeNumber(node.type, first);
    return node.rank == kPerRow ? Duplicate(node.type, bits) : rt::RecordOperation({Code::Arange, node.type}, {}, bits);
  }

  reg::Value Access(Code code, const Storage& storage, Rank rank, uint64_t bytes, reg::Value value = {}) const {
    const Grid here = storage.From(rank, row_, column_);
    return rt::RecordAccess({.code = code, .part = 1, .amount = static_cast<uint16_t>(bytes)}, {value},
                            here.at.address);
  }

  reg::Value Load(int index) const {
    const Node& node = graph_.nodes[index];
    GoTo(index);
    const DataType stored = node.storage.grid.type;
    if (node.storage.layout == Storage::Layout::Ragged && column_ == 0) rt::RecordOperation({Code::Prime}, {}, 0);
    const uint32_t elements = node.rank == kPerRow ? 1 : ActiveLanes();
    reg::Value value = Access(Code::Load, node.storage, node.rank, BytesOf(stored, elements));
    if (node.rank == kPerRow) value = Broadcast(value, stored, reg::kImplied);
    return stored == node.type ? value : Cast(value, stored, node.type);
  }

  reg::Value Reduce(int index) {
    const Node& node = graph_.nodes[index];
    const ElementOp op = ElementOpOf(VectorOp{node.op});
    const auto firstLanes = [&](uint32_t count) {
      return count < nest_.lanes ? reg::Pattern(WidthOf(node.type), count) : reg::kAllLanes;
    };
    GoTo(index);
    const uint64_t identity = op == ElementOp::Mul ? FromFloat(node.type, 1) : ReduceIdentity(op, node.type);
    reg::Value total = steps_ > 1 ? Duplicate(node.type, identity) : reg::Value::None;
    Pass([&] {
      const reg::Value next = Get(node.operands[0]);
      const reg::Value mask = node.rank == kPerRow ? firstLanes(ActiveLanes()) : reg::kAllLanes;
      const reg::Form form = ElementForm(op, node.type, mask == reg::kAllLanes ? reg::kNoFlags : reg::kMerging);
      GoTo(index);
      total = steps_ > 1 ? rt::RecordOperation(form, {total, next, total, mask}, 0) : next;
    });
    if (node.rank == kPerColumn) return total;
    const reg::Form form{Code::Reduce, node.type, ModeOf(op), reg::kNoFlags, node.type, 0, uint16_t(nest_.lanes)};
    const reg::Value first = rt::RecordOperation(form, {.a = total, .mask = firstLanes(graph_.extent.columns)}, 0);
    return Broadcast(first, node.type, reg::kNoFlags);
  }

  // All inputs are loaded before any output is stored.
  void StoreOutputs(Rank rank) {
    bool isFirst = true;
    for (const Output& output : graph_.outputs) {
      if (output.rank == rank) Get(output.node);
    }
    for (size_t i = 0; i < graph_.outputs.size(); ++i) {
      const Output& output = graph_.outputs[i];
      if (output.rank != rank) continue;
      GoTo(count_ + i);
      if (std::exchange(isFirst, false) && nest_.needsBarriers)
        rt::RecordOperation({.code = Code::Barrier, .mode = reg::kVectorLoads, .part = reg::kVectorStores}, {}, 0);
      const DataType type = graph_.nodes[output.node].type, stored = output.storage.grid.type;
      const reg::Value value = type == stored ? Get(output.node) : Cast(Get(output.node), type, stored);
      const uint64_t bytes = rank == kPerRow ? output.storage.grid.pitch : BytesOf(stored, ActiveLanes());
      Access(Code::Store, output.storage, rank, bytes, value);
    }
  }

  const Graph& graph_;
  const LoopNest& nest_;
  const int count_;
  const uint32_t steps_;            // Of an inner loop.
  const bool holds_;                // Its values stay in registers from one pass to the next.
  std::vector<reg::Value> values_;  // One for each node, and then one for each node and step that is held.
  uint32_t row_ = 0, column_ = 0, step_ = 0, pass_ = 0;
};

std::shared_ptr<reg::Call> RecordAndIssue(const Graph& graph, const LoopNest& nest, uint64_t ctrl) {
  const PlaceId place = rt::Here();
  const uint64_t outerCtrl = std::exchange(ThisCore().vector.ctrl, ctrl);
  Recorder::Begin();
  ThisCore().vector.ctrl = outerCtrl;
  Site* const site = ascsimLive.site;
  const PlaceId context = std::exchange(ascsimLive.context, place);
  Emitter(graph, nest).Run();
  ascsimLive.context = context;
  ascsimLive.site = site;
  return Recorder::End();
}

// Everything that a recording depends on.
void WriteKey(const Graph& graph, uint64_t ctrl, std::string& key) {
  const auto add = [&](const auto&... fields) {
    char bytes[(sizeof fields + ...)], *next = bytes;
    ((next = std::copy_n(reinterpret_cast<const char*>(&fields), sizeof fields, next)), ...);
    key.append(bytes, sizeof bytes);
  };
  const auto addStorage = [&](const Storage& storage) {
    add(storage.grid.at, storage.grid.type, storage.grid.pitch, storage.layout, storage.bytes);
  };
  key.clear();
  add(rt::Here(), ctrl, graph.extent, graph.nodes.size());
  for (const Node& node : graph.nodes) {
    add(node.kind, node.rank, node.type, node.op, node.operands, node.storage.grid.scalar);
    if (IsLoaded(node)) addStorage(node.storage);
  }
  for (const Output& output : graph.outputs) {
    add(output.node, output.rank);
    addStorage(output.storage);
  }
}

}  // namespace

// A kernel's tiles and cores make the same few calls again and again, so each is recorded once.
bool RunInRegisters(const Graph& graph, uint64_t ctrl) {
  constexpr size_t kMostKnownOperations = size_t{1} << 19;
  static std::unordered_map<std::string, std::shared_ptr<reg::Call>> known;
  static size_t knownOperations = 0;
  static std::string key;

  if (ThisCore().recorder != nullptr) rt::Unsupported("a high-level call cannot be made inside a vector function");
  WriteKey(graph, ctrl, key);
  if (const auto found = known.find(key); found != known.end()) {
    const std::shared_ptr<reg::Call> call = found->second;
    Issue(reg::VectorFunction{call.get()});
    return true;
  }
  const std::optional<LoopNest> nest = LoopNest::Of(graph);
  if (!nest) return false;

  // Other cores may run while this one issues.
  std::string ownKey = key;
  const std::shared_ptr<reg::Call> call = RecordAndIssue(graph, *nest, ctrl);
  if ((knownOperations += call->scalars.size() + graph.nodes.size()) > kMostKnownOperations) {
    known.clear();
    knownOperations = call->scalars.size();
  }
  known.emplace(std::move(ownKey), call);
  return true;
}

}  // namespace ascsim::library
