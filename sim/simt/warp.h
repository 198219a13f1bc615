// Runs the threads of a warp one after another, and replays their logs as the instructions of the whole warp.
//
// All threads use one stack. One that has to stop takes its part of the stack along, which is a few hundred bytes.
#pragma once

#include <array>
#include <boost/context/detail/fcontext.hpp>
#include <cstddef>
#include <vector>

#include "sim/simt/points.h"

namespace ascsim::simt {

using Size = std::array<uint32_t, 3>;

// The element at that position, where x counts fastest.
inline Size IndexIn(Size size, uint32_t position) {
  return {position % size[0], position / size[0] % size[1], position / size[0] / size[1]};
}

struct BlockCall {
  ThreadEntry entry;
  const void* arguments;
  Size threads;
  Size grid;
  uint32_t block;

  uint32_t ThreadCount() const { return threads[0] * threads[1] * threads[2]; }
  // Sets the indices that all its threads share.
  void Enter() const;
};

// One point, passed by some lanes together.
struct Step {
  const Point* point = nullptr;
  uint32_t lanes = 0;
  const uint64_t* entries = nullptr;  // By lane.
};

class Warp {
 public:
  void Begin(const BlockCall& call, uint32_t index);
  // Has no point once every lane has ended or is held.
  Step Next();

  void Hold(uint32_t lanes) {
    Separate();
    held_ |= lanes;
  }
  void ReleaseHeld() { held_ = 0; }
  uint32_t Held() const { return held_; }
  uint32_t AllLanes() const { return all_; }
  // Grows with every turn of any warp's threads, so it tells whose stores really came later.
  uint32_t Turn() const { return turn_; }

  // What the lanes of the latest step gave to their stop, and will find when they go on.
  Meeting& Meet(uint32_t lanes);

  // For the thread that is running.
  static Meeting& StopRunningThread(uint64_t value);

 private:
  using Context = boost::context::detail::fcontext_t;
  using Transfer = boost::context::detail::transfer_t;
  static constexpr uint32_t kRowsPerTurn = 48;
  static constexpr uint32_t kNoTag = ~0U;

  struct Thread {
    Size index;
    Context context;
    std::vector<std::byte> stack;
  };

  static void RunFreshThreads(Transfer scheduler);
  void Enter(uint32_t lane);
  void Leave();
  void Switch(Context to);
  void Refill();
  bool RowIsUniform(uint32_t lanes) const;
  void Separate();
  void LookAtHead(uint32_t lane);
  Step NextApart();

  const BlockCall* call_ = nullptr;
  uint32_t firstRank_ = 0;
  uint32_t turn_ = 0;
  uint32_t lane_ = 0;  // The one that is running.

  // Sets of lanes.
  uint32_t all_ = 0;
  uint32_t live_ = 0;      // Not yet replayed to their end.
  uint32_t fresh_ = 0;     // Not yet started.
  uint32_t returned_ = 0;  // Run to their end.
  uint32_t drained_ = 0;   // With nothing left in their log.
  uint32_t held_ = 0;

  // While the lanes keep together they share a row, and `read_` and `tags_` are not kept up.
  uint32_t row_ = 0;
  uint32_t sharedRows_ = 0;
  std::array<uint32_t, kLanes> read_, written_, tags_;
  std::array<uint64_t, kLanes> heads_, given_;
  Meeting meeting_;
  std::array<Thread, kLanes> threads_;
  alignas(64) uint64_t rows_[kRowsPerTurn + kMostEntriesPerCheck][kLanes];
};

}  // namespace ascsim::simt
