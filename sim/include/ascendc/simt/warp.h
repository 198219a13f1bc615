// Barriers, fences, and what the lanes of a warp do together.
#pragma once

#include "ascendc/simt/builtins.h"
#include "ascendc/simt/values.h"
#include "ascsim/runtime.h"

namespace ascsim::simt {

template <Action kAction>
Meeting& Stop(uint64_t value = 0) {
#ifdef ASCSIM_HAS_VECTOR
  return *ascsimSimtStop(kAction, value);
#else
  rt::Unsupported("SIMT code runs on vector cores only");
#endif
}

inline uint32_t Lane() { return rank % kLanes; }
inline uint32_t Ballot(bool predicate) { return Stop<Action::Exchange>(predicate).nonzero; }

// A lane that is not active gives a value that stands out, where the chip gives whatever its register holds.
template <class T>
T ReadLane(T value, uint32_t lane) {
  const Meeting& meeting = Stop<Action::Exchange>(ToBits(value));
  return FromBits<T>((meeting.active >> lane & 1) != 0 ? meeting.values[lane] : 0x7FFF'7FFF'7FFF'7FFF);
}

// The lane's place in its group of `width`.
inline uint32_t LaneWithin(int32_t width) {
  if (width <= 0 || width > warpSize || (width & (width - 1)) != 0) {
    rt::Abort(FindingKind::BadParameter, "use 1, 2, 4, 8, 16 or 32", "the width of a shuffle is %d", width);
  }
  return Lane() & (width - 1);
}

// Neighbours are combined first, as in a tree.
template <class T, class Combine>
[[gnu::noinline]] uint64_t CombineLanes(uint32_t active, const uint64_t* values, Combine combine) {
  T lanes[kLanes];
  for (uint32_t lane = 0; lane < kLanes; ++lane) lanes[lane] = FromBits<T>(values[lane]);
  for (uint32_t step = 1; step < kLanes; step *= 2) {
    for (uint32_t lane = 0; lane < kLanes; lane += 2 * step) {
      if ((active >> (lane + step) & 1) == 0) continue;
      lanes[lane] = (active >> lane & 1) != 0 ? combine(lanes[lane], lanes[lane + step]) : lanes[lane + step];
      active |= 1U << lane;
    }
  }
  return ToBits(lanes[0]);
}

template <class T, class Combine>
T Reduce(T value, Combine combine) {
  static_assert(sizeof(T) <= sizeof(uint32_t), "a warp reduces int32_t, uint32_t, float or half");
  Meeting& meeting = Stop<Action::Exchange>(ToBits(value));
  Charge<Operation::Special>();
  if (!meeting.hasResult) meeting.result = CombineLanes<T>(meeting.active, meeting.values, combine);
  meeting.hasResult = true;
  return FromBits<T>(meeting.result);
}

}  // namespace ascsim::simt

inline void asc_syncthreads() { ascsim::simt::Stop<ascsim::simt::Action::Barrier>(); }
inline void asc_threadfence() { ascsim::simt::Stop<ascsim::simt::Action::DeviceFence>(); }
inline void asc_threadfence_block() { ascsim::simt::Stop<ascsim::simt::Action::BlockFence>(); }

inline int32_t laneid() { return static_cast<int32_t>(ascsim::simt::Lane()); }
inline int32_t lanemask_eq() { return static_cast<int32_t>(1U << ascsim::simt::Lane()); }
inline int32_t lanemask_lt() { return static_cast<int32_t>((1U << ascsim::simt::Lane()) - 1); }
inline int32_t lanemask_le() { return lanemask_lt() | lanemask_eq(); }
inline int32_t lanemask_ge() { return ~lanemask_lt(); }
inline int32_t lanemask_gt() { return ~lanemask_le(); }

inline uint32_t asc_ballot(int32_t predicate) { return ascsim::simt::Ballot(predicate != 0); }
inline uint32_t asc_activemask() { return ascsim::simt::Ballot(true); }
inline int32_t asc_any(int32_t predicate) { return ascsim::simt::Ballot(predicate != 0) != 0; }
inline int32_t asc_all(int32_t predicate) { return ascsim::simt::Ballot(predicate == 0) == 0; }

template <class T>
T asc_shfl(T value, int32_t sourceLane, int32_t width = warpSize) {
  const uint32_t first = ascsim::simt::Lane() - ascsim::simt::LaneWithin(width);
  return ascsim::simt::ReadLane(value, first + (sourceLane & (width - 1)));
}

template <class T>
T asc_shfl_up(T value, uint32_t delta, int32_t width = warpSize) {
  return ascsim::simt::ReadLane(value, ascsim::simt::Lane() - (delta <= ascsim::simt::LaneWithin(width) ? delta : 0));
}

template <class T>
T asc_shfl_down(T value, uint32_t delta, int32_t width = warpSize) {
  const uint32_t room = width - ascsim::simt::LaneWithin(width);
  return ascsim::simt::ReadLane(value, ascsim::simt::Lane() + (delta < room ? delta : 0));
}

template <class T>
T asc_shfl_xor(T value, int32_t laneMask, int32_t width = warpSize) {
  const uint32_t lane = ascsim::simt::Lane();
  const uint32_t source = lane ^ static_cast<uint32_t>(laneMask);
  return ascsim::simt::ReadLane(value, source < lane - ascsim::simt::LaneWithin(width) + width ? source : lane);
}

template <class T>
T asc_reduce_add(T value) {
  return ascsim::simt::Reduce(value, [](T a, T b) { return ascsim::simt::Sum(a, b); });
}

template <class T>
T asc_reduce_max(T value) {
  return ascsim::simt::Reduce(value, [](T a, T b) { return ascsim::simt::Larger(a, b); });
}

template <class T>
T asc_reduce_min(T value) {
  return ascsim::simt::Reduce(value, [](T a, T b) { return ascsim::simt::Smaller(a, b); });
}
