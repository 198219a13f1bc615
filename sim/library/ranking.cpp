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

// Ranks one row, or all rows of a small request.
class Ranker {
 public:
  Ranker(Sequence& sequence, const Ranking& request)
      : sequence_(sequence),
        request_(request),
        rows_(request.isSmall ? request.shape.rows : 1),
        length_(RoundUp(request.shape.columns, kPairsPerRepeat)),
        count_(rows_ * length_),
        digits_(IsInteger(request.src.type) ? CeilDiv(BitsOf(request.src.type), 16) : 1) {
    Room& room = sequence.RoomFor(uint64_t{count_} * kSortBytesPerElement);
    for (Operand& list : lists_) list = room.Take(count_ * kPairBytes);
  }

  void Run(uint32_t row) {
    const Argument src = request_.src.From(uint64_t{row} * request_.shape.pitch);
    for (uint32_t digit = 0; digit < digits_; ++digit) {
      MakeKeys(src, digit);
      SortKeys(digit + 1 == digits_ ? request_.kept : length_);
    }
    StoreResults(src, row);
  }

 private:
  Argument Keys() const { return {lists_[1], F32, count_}; }
  Argument Positions() const { return Keys().From(count_).As(I32); }
  Argument Pairs() const { return {lists_[0], F32, 2 * count_}; }

  // Padding comes last, since sorts are stable.
  void MakeKeys(const Argument& src, uint32_t digit) {
    const uint32_t columns = request_.shape.columns;
    if (columns != length_) {
      sequence_.Copy({1, count_}, Grid::Of(Keys()),
                     Grid::Scalar(F32, FromFloat(F32, -std::numeric_limits<float>::infinity())));
    }
    sequence_.Ramp(Grid::Of(Positions()), 0, count_);
    Formula f(sequence_, {rows_, columns, request_.shape.pitch});
    if (digits_ == 1) {
      // A product clears the sign of a NaN, which then comes first.
      f.Store(Keys(), f.Load(src) * (request_.isDescending ? 1 : -1), length_);
      return f.Run();
    }
    Value position = f.RowIndex() * length_ + f.ColumnIndex();
    if (digit > 0) {
      position = f.Gather(Pairs().As(I32), position * 2 + 1);
      f.Store(Positions(), position, length_);
    }
    const DataType type = digit + 1 == digits_ && IsSignedInteger(src.type) ? I16 : U16;
    f.Store(Keys(), Oriented(ToFloat(f.Gather(src.As(type), ToFloat(position) * digits_ + digit))), length_);
    f.Run();
  }

  void SortKeys(uint32_t wanted) {
    for (uint32_t first = 0; first < count_; first += kMostRepeats * kPairsPerRepeat) {
      const auto repeats = static_cast<int32_t>(std::min(kMostRepeats, (count_ - first) / kPairsPerRepeat));
      sequence_.Issue(GroupSort{F32, false, repeats, lists_[0] + int64_t{first} * kPairBytes, Keys().From(first).at,
                                Positions().From(first).at});
    }
    sequence_.Barrier();
    for (uint32_t run = kPairsPerRepeat; run < length_; run *= SortedMerge::kLists) Merge(run, wanted);
  }

  Value Oriented(Value key) const { return request_.isDescending ? key : -key; }

  // Only the first `wanted` of a run can be among the results.
  void Merge(uint32_t run, uint32_t wanted) {
    for (uint32_t first = 0; first < length_; first += SortedMerge::kLists * run) {
      SortedMerge merge{F32, false, false, 0b1111, 1, {}, lists_[1] + int64_t{first} * kPairBytes};
      for (uint32_t i = 0; i < SortedMerge::kLists; ++i) {
        const uint32_t start = std::min(first + i * run, length_);
        merge.lengths[i] = static_cast<uint16_t>(std::min({run, length_ - start, wanted}));
        merge.src[i] = lists_[0] + int64_t{start} * kPairBytes;
      }
      sequence_.Issue(merge);
    }
    sequence_.Barrier();
    std::swap(lists_[0], lists_[1]);
  }

  void StoreResults(const Argument& src, uint32_t row) {
    const uint32_t kept = request_.kept;
    const auto rowOf = [&](const Argument& dst) { return dst.From(row * RoundUp(kept, LanesInBlock(dst.type))); };

    const Grid pairs = Grid::Of(Pairs(), 2 * length_);
    if (digits_ == 1) sequence_.Unzip({rows_, kept}, Keys().at, pairs, 0);
    sequence_.Unzip({rows_, kept}, Positions().at, pairs, 1);
    Formula f(sequence_, rows_ * kept);
    Value index = f.LoadAsIs(Positions());
    f.Store(rowOf(request_.values), digits_ == 1 ? Oriented(f.Load(Keys())) : f.Gather(src, ToFloat(index)));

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
  const uint32_t digits_;  // A float cannot hold a wide integer, so that is sorted 16 bits at a time, lowest first.
  Operand lists_[2];
};

}  // namespace
}  // namespace ascsim::library

namespace ascsim::rt {

using namespace library;

void IssueOnVector(const Call& call, const Ranking& request) {
  Sequence sequence(call);
  const auto [rows, columns, pitch] = request.shape;
  if (call.arch != Arch::V3510 || !IsInteger(request.src.type)) sequence.RequireFloats(request.src);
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
