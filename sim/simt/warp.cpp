#include "sim/simt/warp.h"

#include <algorithm>
#include <bit>
#include <cstring>

#include "models/mapping.h"

extern "C" {
ascsim::simt::Log ascsimSimtLog;
ascsim::simt::Size ascsimSimtThreadIdx, ascsimSimtBlockIdx, ascsimSimtBlockDim, ascsimSimtGridDim;
uint32_t ascsimSimtRank;
}

namespace ascsim::simt {
namespace {

using boost::context::detail::jump_fcontext;
using boost::context::detail::make_fcontext;

constexpr size_t kThreadStackBytes = 1 << 20;

Warp* runningWarp = nullptr;
boost::context::detail::fcontext_t schedulerContext = nullptr;
uint32_t turns = 0;

std::byte* StackTop() {
  static std::byte* const top = [] {
    constexpr size_t kGuardBytes = 64 << 10;
    static const Mapping<std::byte> stack(kGuardBytes + kThreadStackBytes);
    mprotect(stack.Data(), kGuardBytes, PROT_NONE);
    return stack.Data() + kGuardBytes + kThreadStackBytes;
  }();
  return top;
}

}  // namespace

void BlockCall::Enter() const {
  ascsimSimtBlockIdx = IndexIn(grid, block);
  ascsimSimtBlockDim = threads;
  ascsimSimtGridDim = grid;
}

void Warp::Begin(const BlockCall& call, uint32_t index) {
  call_ = &call;
  firstRank_ = index * kLanes;
  const uint32_t count = std::min(kLanes, call.ThreadCount() - firstRank_);
  all_ = live_ = fresh_ = drained_ = ~0U >> (kLanes - count);
  returned_ = held_ = row_ = sharedRows_ = 0;
  tags_.fill(kNoTag);
  Size position = IndexIn(call.threads, firstRank_);
  for (Thread& thread : threads_) {
    thread.index = position;
    for (size_t axis = 0; axis < position.size() && ++position[axis] == call.threads[axis]; ++axis) position[axis] = 0;
  }
}

inline void Warp::Enter(uint32_t lane) {
  lane_ = lane;
  ascsimSimtRank = firstRank_ + lane;
  ascsimSimtThreadIdx = threads_[lane].index;
  ascsimSimtLog = {&rows_[0][lane], &rows_[kRowsPerTurn][0]};
}

inline void Warp::Leave() { written_[lane_] = (ascsimSimtLog.next - &rows_[0][0]) / kLanes; }

// Threads that never stop follow each other here without a switch of stacks.
void Warp::RunFreshThreads(Transfer scheduler) {
  schedulerContext = scheduler.fctx;
  Warp& warp = *runningWarp;
  while (warp.fresh_ != 0) {
    warp.Enter(std::countr_zero(warp.fresh_));
    warp.fresh_ &= warp.fresh_ - 1;
    warp.call_->entry(warp.call_->arguments);
    warp.returned_ |= 1U << warp.lane_;
    warp.Leave();
  }
  jump_fcontext(schedulerContext, nullptr);
}

inline Meeting& Warp::StopRunningThread(uint64_t value) {
  Warp& warp = *runningWarp;
  warp.given_[warp.lane_] = value;
  warp.Leave();
  schedulerContext = jump_fcontext(schedulerContext, &warp).fctx;
  return warp.meeting_;
}

[[gnu::always_inline]] inline void Warp::Switch(Context to) {
  const Transfer back = jump_fcontext(to, nullptr);
  if (back.data == nullptr) return;
  Thread& thread = threads_[lane_];
  thread.context = back.fctx;
  thread.stack.assign(static_cast<std::byte*>(back.fctx), StackTop());
}

// Lets each lane whose log is used up run until it has written another.
void Warp::Refill() {
  const uint32_t lanes = drained_ & ~held_;
  runningWarp = this;
  turn_ = ++turns;
  const uint32_t ended = lanes & returned_;
  ForEachLane(lanes & ~fresh_ & ~ended, [&](uint32_t lane) __attribute__((always_inline)) {
    const Thread& thread = threads_[lane];
    std::memcpy(thread.context, thread.stack.data(), thread.stack.size());
    Enter(lane);
    Switch(thread.context);
  });
  while (fresh_ != 0) Switch(make_fcontext(StackTop(), kThreadStackBytes, RunFreshThreads));

  drained_ &= ~lanes;
  live_ &= ~ended;
  uint32_t fewest = ~0U;
  ForEachLane(lanes & ~ended, [&](uint32_t lane) {
    if (written_[lane] == 0) {
      live_ &= ~(1U << lane);
    } else {
      fewest = std::min(fewest, written_[lane]);
    }
  });
  if ((live_ & ~held_ & ~lanes) == 0) {
    row_ = 0;
    sharedRows_ = (live_ & ~held_) != 0 ? fewest : 0;
    return;
  }
  ForEachLane(lanes & live_, [&](uint32_t lane) {
    read_[lane] = 0;
    LookAtHead(lane);
  });
}

inline bool Warp::RowIsUniform(uint32_t lanes) const {
  const uint64_t* row = rows_[row_];
  const uint64_t first = row[std::countr_zero(lanes)];
  uint64_t differences = 0;
  if (lanes == ~0U) {
    for (uint32_t lane = 0; lane < kLanes; ++lane) differences |= row[lane] ^ first;
  } else {
    ForEachLane(lanes, [&](uint32_t lane) { differences |= row[lane] ^ first; });
  }
  return differences >> kTagShift == 0;
}

inline void Warp::LookAtHead(uint32_t lane) {
  const bool isDrained = read_[lane] == written_[lane];
  drained_ |= uint32_t{isDrained} << lane;
  tags_[lane] = isDrained ? kNoTag : rows_[read_[lane]][lane] >> kTagShift;
}

void Warp::Separate() {
  if (sharedRows_ == 0) return;
  sharedRows_ = 0;
  ForEachLane(live_ & ~held_, [&](uint32_t lane) {
    read_[lane] = row_;
    LookAtHead(lane);
  });
}

Step Warp::NextApart() {
  uint32_t lowest = kNoTag;
  for (const uint32_t tag : tags_) lowest = std::min(lowest, tag);
  uint32_t lanes = 0;
  for (uint32_t lane = 0; lane < kLanes; ++lane) lanes |= uint32_t{tags_[lane] == lowest} << lane;
  ForEachLane(lanes, [&](uint32_t lane) {
    heads_[lane] = rows_[read_[lane]++][lane];
    LookAtHead(lane);
  });
  return {&Points::All().Of(uint64_t{lowest} << kTagShift), lanes, heads_.data()};
}

Step Warp::Next() {
  for (;;) {
    const uint32_t lanes = live_ & ~held_;
    if (lanes == 0) return {};
    if (row_ < sharedRows_ && RowIsUniform(lanes)) {
      const uint64_t* row = rows_[row_++];
      // Every other warp will have a turn before the next row is needed.
      for (uint32_t lane = 0; lane < kLanes; lane += 8) __builtin_prefetch(row + kLanes + lane);
      return {&Points::All().Of(row[std::countr_zero(lanes)]), lanes, row};
    }
    Separate();
    if ((drained_ & ~held_) == 0) return NextApart();
    Refill();
  }
}

Meeting& Warp::Meet(uint32_t lanes) {
  uint32_t nonzero = 0;
  for (uint32_t lane = 0; lane < kLanes; ++lane) nonzero |= uint32_t{given_[lane] != 0} << lane;
  std::ranges::copy(given_, meeting_.values);
  meeting_.active = lanes;
  meeting_.nonzero = nonzero & lanes;
  meeting_.hasResult = false;
  return meeting_;
}

}  // namespace ascsim::simt

ascsim::simt::Meeting* ascsimSimtStop(ascsim::simt::Action /*action*/, uint64_t value) noexcept {
  return &ascsim::simt::Warp::StopRunningThread(value);
}

void ascsimSimtLogIsFull() { ascsim::simt::Warp::StopRunningThread(0); }
