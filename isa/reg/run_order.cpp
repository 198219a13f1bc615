#include "isa/reg/run_order.h"

#include <algorithm>
#include <tuple>

#include "isa/footprint.h"

namespace ascsim::reg {
namespace {

// The loads, or the stores, of a batch so far.
class PlacedAccesses {
 public:
  // The lowest level above all that overlap these bytes.
  uint32_t LevelAfter(Interval bytes) const {
    uint32_t level = 0;
    for (size_t i = hull_.Overlaps(bytes) ? 0 : count_; i < count_; ++i) {
      if (accesses_[i].first.Overlaps(bytes)) level = std::max(level, accesses_[i].second + 1);
    }
    return level;
  }
  void Add(Interval bytes, uint32_t level) {
    accesses_[count_++] = {bytes, level};
    hull_ = hull_.Unite(bytes);
  }
  void Clear() {
    count_ = 0;
    hull_ = {};
  }

 private:
  std::array<std::pair<Interval, uint32_t>, kLargestBatch> accesses_;
  size_t count_ = 0;
  Interval hull_;
};

// A round of a loop is likely to end with a store.
size_t BatchLength(Operations operations, std::span<const Turn> turns) {
  if (turns.size() <= kLargestBatch) return turns.size();
  for (size_t length = kLargestBatch; length > kLargestBatch / 2; --length) {
    if (IsStore(operations[turns[length - 1].position].form.code)) return length;
  }
  return kLargestBatch;
}

}  // namespace

std::vector<Turn> RunOrder(Operations operations, const Dataflow& dataflow) {
  std::vector<Turn> turns;
  turns.reserve(operations.size());
  for (uint32_t i = 0; i < operations.size(); ++i) {
    if (dataflow.MustRun(i)) turns.push_back({i});
  }
  std::vector<uint32_t> readyAt(dataflow.ValueCount());
  PlacedAccesses loads, stores;
  uint32_t floor = 0;
  for (std::span<Turn> rest = turns; !rest.empty();) {
    const std::span<Turn> batch = rest.first(BatchLength(operations, rest));
    uint32_t ceiling = floor;
    loads.Clear();
    stores.Clear();
    for (Turn& turn : batch) {
      const Operation& operation = operations[turn.position];
      const Code code = operation.form.code;
      const auto [a, b, old, mask] = dataflow.SourcesOf(turn.position);
      turn.batch = static_cast<uint32_t>(batch.data() - turns.data());
      turn.level = std::max({floor, readyAt[Index(a)], readyAt[Index(b)], readyAt[Index(old)], readyAt[Index(mask)]});
      if (code >= Code::Load) {
        // Any other access keeps its place among all of them.
        const bool isPlain = (code == Code::Load || code == Code::Store) && dataflow.IsConstant(mask);
        const Interval bytes = isPlain ? Interval{operation.offset, Address{operation.offset} + operation.form.amount}
                                       : Interval{0, ~Address{0}};
        const bool onlyLoads = isPlain && code == Code::Load;
        turn.level = std::max({turn.level, stores.LevelAfter(bytes), onlyLoads ? 0 : loads.LevelAfter(bytes)});
        (onlyLoads ? loads : stores).Add(bytes, turn.level);
      }
      readyAt[Index(ResultOf(turn.position))] = turn.level + 1;
      ceiling = std::max(ceiling, turn.level + 1);
    }
    std::ranges::sort(batch, {}, [&](const Turn& turn) {
      return std::tuple(turn.level, operations[turn.position].place, turn.position);
    });
    floor = ceiling;
    rest = rest.subspan(batch.size());
  }
  return turns;
}

}  // namespace ascsim::reg
