// TopK and Sort: float keys are sorted with their positions, from which the results are gathered.
#include <algorithm>
#include <limits>

#include "ascsim/runtime.h"
#include "isa/numbers/float_format.h"
#include "isa/vector/sort.h"
#include "sim/library/formula.h"
#include "sim/library/scratch.h"

namespace ascsim::library {
namespace {

using enum DataType;

constexpr uint32_t kMaxRepeats = 255;

// Ranks one row, or all rows of a small request.
class Ranker {
 public:
  Ranker(Sequence& sequence, const Ranking& request)
      : sequence_(sequence),
        request_(request),
        rows_(request.isSmall ? request.shape.rows : 1),
        length_(RoundUp(request.shape.columns, kPairsPerRepeat)),
        count_(rows_ * length_) {
    Room& room = sequence.RoomFor(uint64_t{count_} * kSortBytesPerElement);
    for (Operand& list : lists_) list = room.Take(count_ * kPairBytes);
  }

  void Run(uint32_t row) {
    const Argument keys(lists_[1], F32, count_), positions = keys.From(count_).As(I32);
    MakeKeys(keys, request_.src.From(uint64_t{row} * request_.shape.pitch));
    sequence_.Ramp(Grid::Of(positions), 0, count_);
    for (uint32_t first = 0; first < count_; first += kMaxRepeats * kPairsPerRepeat) {
      const auto repeats = static_cast<int32_t>(std::min(kMaxRepeats, (count_ - first) / kPairsPerRepeat));
      sequence_.Issue(GroupSort{F32, false, repeats, lists_[0] + int64_t{first} * kPairBytes, keys.From(first).at,
                                positions.From(first).at});
    }
    sequence_.Barrier();
    for (uint32_t run = kPairsPerRepeat; run < length_; run *= SortedMerge::kLists) Merge(run);
    StoreResults(row);
  }

 private:
  // Padding comes last, since sorts are stable.
  void MakeKeys(const Argument& keys, const Argument& src) {
    const uint32_t columns = request_.shape.columns;
    if (columns != length_) {
      sequence_.Copy({1, count_}, Grid::Of(keys),
                     Grid::Scalar(F32, FromFloat(F32, -std::numeric_limits<float>::infinity())));
    }
    Formula f(sequence_, {rows_, columns, request_.shape.pitch});
    f.Store(keys, Oriented(f.Load(src)), length_);
    f.Run();
  }

  Value Oriented(Value key) const { return request_.isDescending ? key : -key; }

  // Only the first `kept` of a run can be among the results.
  void Merge(uint32_t run) {
    for (uint32_t first = 0; first < length_; first += SortedMerge::kLists * run) {
      SortedMerge merge{F32, false, false, 0b1111, 1, {}, lists_[1] + int64_t{first} * kPairBytes};
      for (uint32_t i = 0; i < SortedMerge::kLists; ++i) {
        const uint32_t start = std::min(first + i * run, length_);
        merge.lengths[i] = static_cast<uint16_t>(std::min({run, length_ - start, request_.kept}));
        merge.src[i] = lists_[0] + int64_t{start} * kPairBytes;
      }
      sequence_.Issue(merge);
    }
    sequence_.Barrier();
    std::swap(lists_[0], lists_[1]);
  }

  void StoreResults(uint32_t row) {
    const uint32_t kept = request_.kept;
    const auto rowOf = [&](const Argument& dst) { return dst.From(row * RoundUp(kept, LanesInBlock(dst.type))); };
    const Argument pairs(lists_[0], F32, 2 * count_);
    Formula f(sequence_, rows_ * kept);
    Value rank = f.ColumnIndex();
    if (rows_ > 1) rank = Fused(Quotient(rank, kept), length_ - kept, rank);
    f.Store(rowOf(request_.values), Oriented(f.Gather(pairs, rank * 2)));

    Value index = f.Gather(pairs.As(I32), rank * 2 + 1);
    if (request_.srcIndices.IsPresent()) {
      index = f.Gather(request_.srcIndices, ToFloat(index));
    } else if (rows_ > 1) {
      index = Convert(Remainder(ToFloat(index), length_), I32);
    }
    if (request_.finished.IsPresent())
      index = Where(Equal(ToFloat(f.Gather(request_.finished, row)), 0), index, request_.shape.columns);
    if (request_.indices.IsPresent()) f.Store(rowOf(request_.indices).As(index.Type()), index);
    f.Run();
  }

  Sequence& sequence_;
  const Ranking& request_;
  const uint32_t rows_, length_, count_;
  Operand lists_[2];
};

}  // namespace
}  // namespace ascsim::library

namespace ascsim::rt {

using namespace library;

void IssueOnVector(const Call& call, const Ranking& request) {
  Sequence sequence(call);
  const auto [rows, columns, pitch] = request.shape;
  if (BitsOf(request.src.type) >= 32 && request.src.type != F32)
    Unsupported("%s of %s", call.name, NameOf(request.src.type));
  if (request.isSmall && request.finished.IsPresent()) Unsupported("TopK takes no finishLocal in TOPK_NSMALL");
  if (request.kept > columns || columns > pitch || (request.isSmall && pitch != kPairsPerRepeat)) {
    return Report(FindingKind::BadParameter, "keep k <= n <= inner, with inner = 32 in TOPK_NSMALL",
                  "%s has k = %u, n = %u and inner = %u", call.name, request.kept, columns, pitch);
  }
  if (rows == 0 || request.kept == 0) return;
  Ranker ranker(sequence, request);
  for (uint32_t row = 0; row < (request.isSmall ? 1 : rows); ++row) ranker.Run(row);
}

}  // namespace ascsim::rt
