#include "models/bandwidth.h"

#include <cmath>

#include "isa/numbers/simd_targets.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "models/bandwidth.cpp"
#include <hwy/foreach_target.h>

#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace ascsim::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;
using enum Bandwidth::Column;

constexpr hn::CappedTag<double, 8> kTag;
constexpr size_t kWidth = hn::MaxLanes(kTag);
using Doubles = hn::Vec<decltype(kTag)>;

HWY_INLINE Doubles All(double value) { return hn::Set(kTag, value); }
HWY_INLINE double Total(Doubles values) { return hn::GetLane(hn::SumOfLanes(kTag, values)); }
// Multiples of 2^-20 add up exactly, and so to the same sum for every width of vector.
HWY_INLINE Doubles Summable(Doubles values) { return hn::Sub(hn::Add(values, All(0x1p32)), All(0x1p32)); }

class Flows {
 public:
  HWY_INLINE Flows(Bandwidth::Columns& columns, size_t size) : size_(size) {
    for (unsigned column = 0; column < kColumns; ++column) columns_[column] = columns[column].data();
  }

  HWY_INLINE Bandwidth::Outlook Share(const MemorySpec& spec) {
    Doubles read = All(0), write = All(0), hbm = All(0);
    auto follows = hn::FirstN(kTag, 0);
    for (size_t i = 0; i < size_; i += kWidth) {
      Store(All(1), kSpeed, i);
      read = hn::Add(read, Summable(Load(kRead, i)));
      write = hn::Add(write, Summable(Load(kWrite, i)));
      hbm = hn::Add(hbm, Summable(Load(kHbm, i)));
      follows = hn::Or(follows, hn::Gt(Load(kFollowed, i), Load(kHbm, i)));
    }
    const double hbmDemand = Total(hbm);
    if (hbmDemand > spec.hbmBytesPerCycle) {
      // Followers go first, so that the others get the bandwidth that they leave.
      if (!hn::AllFalse(kTag, follows)) LimitFollowers(FairShare(kHbm, spec.hbmBytesPerCycle));
      Limit(kHbm, spec.hbmBytesPerCycle);
    }
    if (Total(read) > spec.l2ReadBytesPerCycle) Limit(kRead, spec.l2ReadBytesPerCycle);
    if (Total(write) > spec.l2WriteBytesPerCycle) Limit(kWrite, spec.l2WriteBytesPerCycle);

    Doubles next = All(HUGE_VAL);
    for (size_t i = 0; i < size_; i += kWidth) next = hn::Min(next, hn::Div(Load(kRemaining, i), Load(kSpeed, i)));
    return {std::min(hbmDemand / spec.hbmBytesPerCycle, 1.0), hn::GetLane(hn::MinOfLanes(kTag, next))};
  }

  HWY_INLINE void Advance(double cycles, std::vector<size_t>& ended) {
    for (size_t i = 0; i < size_; i += kWidth) {
      const Doubles remaining = hn::Sub(Load(kRemaining, i), hn::Mul(Load(kSpeed, i), All(cycles)));
      Store(remaining, kRemaining, i);
      if (hn::AllFalse(kTag, hn::Le(remaining, All(Bandwidth::kRoundingError)))) continue;
      for (size_t flow = i; flow < i + kWidth; ++flow) {
        if (columns_[kRemaining][flow] <= Bandwidth::kRoundingError) ended.push_back(flow);
      }
    }
  }

 private:
  HWY_INLINE Doubles Load(Bandwidth::Column column, size_t first) const {
    return hn::LoadU(kTag, columns_[column] + first);
  }
  HWY_INLINE void Store(Doubles values, Bandwidth::Column column, size_t first) {
    hn::StoreU(values, kTag, columns_[column] + first);
  }

  // The most that one flow gets, when those that ask for less than that get all that they ask for.
  HWY_INLINE double FairShare(Bandwidth::Column demand, double bandwidth) const {
    double share = bandwidth / static_cast<double>(size_);
    for (size_t limitedBefore = size_;;) {
      Doubles granted = All(0);
      size_t limited = 0;
      for (size_t i = 0; i < size_; i += kWidth) {
        const Doubles asked = hn::Mul(Load(demand, i), Load(kSpeed, i));
        const auto isLimited = hn::Gt(asked, All(share));
        limited += hn::CountTrue(kTag, isLimited);
        granted = hn::Add(granted, hn::IfThenZeroElse(isLimited, Summable(asked)));
      }
      if (limited == 0) return HUGE_VAL;
      if (limited >= limitedBefore) return share;
      share = (bandwidth - Total(granted)) / static_cast<double>(limited);
      limitedBefore = limited;
    }
  }

  HWY_INLINE void Limit(Bandwidth::Column demand, double bandwidth) {
    const double share = FairShare(demand, bandwidth);
    if (share == HUGE_VAL) return;
    for (size_t i = 0; i < size_; i += kWidth)
      Store(hn::Min(Load(kSpeed, i), hn::Div(All(share), Load(demand, i))), kSpeed, i);
  }

  HWY_INLINE void LimitFollowers(double share) {
    for (size_t i = 0; i < size_; i += kWidth) {
      const Doubles followed = Load(kFollowed, i);
      const auto isLimited = hn::Gt(followed, hn::Max(Load(kHbm, i), All(share)));
      Store(hn::IfThenElse(isLimited, hn::Div(All(share), followed), All(1)), kSpeed, i);
    }
  }

  double* columns_[kColumns];
  size_t size_;
};

Bandwidth::Outlook ShareAmong(Bandwidth::Columns& columns, size_t size, const MemorySpec& spec) {
  return Flows(columns, size).Share(spec);
}

void AdvanceAll(Bandwidth::Columns& columns, size_t size, double cycles, std::vector<size_t>& ended) {
  Flows(columns, size).Advance(cycles, ended);
}

bool AnyEquals(const double* values, size_t size, double wanted) {
  auto found = hn::FirstN(kTag, 0);
  for (size_t i = 0; i < size; i += kWidth) found = hn::Or(found, hn::Eq(hn::LoadU(kTag, values + i), All(wanted)));
  return !hn::AllFalse(kTag, found);
}

}  // namespace
}  // namespace ascsim::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace ascsim {
namespace {

HWY_EXPORT(ShareAmong);
HWY_EXPORT(AdvanceAll);
HWY_EXPORT(AnyEquals);

constexpr size_t kWidestVector = 8;
constexpr std::array<double, Bandwidth::kColumns> kPadding = {HUGE_VAL, 1, -1};

}  // namespace

void Bandwidth::Add(double cycles, uint64_t firstLine, const Demand& demand) {
  const std::array<double, kColumns> flow = {
      cycles, 1, static_cast<double>(firstLine), demand.read, demand.write, demand.hbm, demand.followed};
  if (size_ == columns_[0].size()) {
    for (unsigned column = 0; column < kColumns; ++column)
      columns_[column].resize(size_ + kWidestVector, kPadding[column]);
  }
  for (unsigned column = 0; column < kColumns; ++column) columns_[column][size_] = flow[column];
  ++size_;
}

void Bandwidth::Remove(size_t flow) {
  --size_;
  for (unsigned column = 0; column < kColumns; ++column) {
    columns_[column][flow] = columns_[column][size_];
    columns_[column][size_] = kPadding[column];
  }
}

bool Bandwidth::AnyStartsOn(uint64_t line) const {
  return HWY_DYNAMIC_DISPATCH(AnyEquals)(columns_[kLine].data(), size_, static_cast<double>(line));
}

void Bandwidth::Advance(double cycles, std::vector<size_t>& ended) {
  ended.clear();
  HWY_DYNAMIC_DISPATCH(AdvanceAll)(columns_, size_, cycles, ended);
}

Bandwidth::Outlook Bandwidth::Share(const MemorySpec& spec) {
  return HWY_DYNAMIC_DISPATCH(ShareAmong)(columns_, size_, spec);
}

}  // namespace ascsim
#endif
