// The SIMT side of a vector core. It runs one block of threads at a time, as work on the V pipe.
#pragma once

#include <map>
#include <queue>

#include "sim/check/checker.h"
#include "sim/simt/findings.h"
#include "sim/simt/timing.h"

namespace ascsim::simt {

struct Block {
  BlockCall call;
  CoreState* state;
  PlaceId caller;
  bool isWholeKernel;
  uint32_t cacheBytes;
};

struct Totals {
  uint64_t ofWarps = 0;  // Instructions.
  uint64_t ofLanes = 0;
  Work::ThreadTraffic traffic = {};
};

class Unit {
 public:
  Unit(Environment& environment, Checker& checker, L2Cache& l2, AtomicQueues& atomics, const Core& core);

  void BeginLaunch() { timing_.BeginLaunch(); }
  // The block must live until RunSlice gives nothing.
  void Begin(const Block& block, Cycle now);
  std::optional<Slice> RunSlice(const Execution& execution);
  const Totals& Counts() const { return counts_; }

  uint32_t queuedBlocks = 0;  // Dispatched, and not yet over.

  // For the thread that is running, at an address that the point has not seen to be valid.
  static Resolved Resolve(Point& point, void* pointer);
  static void DropWait(Site& site) { running_->findings_.ReportDroppedWait(site); }

 private:
  struct Ready {
    double time;
    uint32_t warp;
    bool operator<(const Ready& other) const { return std::tie(other.time, other.warp) < std::tie(time, warp); }
  };
  struct WarpRun {
    Warp warp;
    uint32_t storingLanes;  // Since the last barrier.
    std::vector<std::pair<const Point*, uint32_t>> barriers;
  };

  void Advance(Ready ready);
  void Access(uint32_t index, const Step& step);
  void Acquire();
  void CheckAlignment(uint32_t index, const Step& step);
  void Account(const Step& step);
  void Stop(uint32_t index, const Step& step, double time);
  void PassBarrier();
  void HandOverFootprints();
  Resolved ResolveInWindow(Point& point, Address address);

  static inline Unit* running_ = nullptr;
  Environment& environment_;
  Checker& checker_;
  const Core& core_;
  BlockTiming timing_;
  BlockFindings findings_;
  ThreadHistory history_;
  std::vector<std::unique_ptr<WarpRun>> warps_;
  std::vector<Request> requests_;
  std::vector<Point*> primed_;  // The points that have been told a range in this slice.
  std::vector<std::max_align_t> scratch_;

  // Of the block.
  const Block* block_ = nullptr;
  const Execution* execution_ = nullptr;
  const Point* latest_ = nullptr;
  double latestAt_ = 0;
  uint32_t warpCount_ = 0;
  std::priority_queue<Ready> ready_;
  double arrivedAt_ = 0;  // When the last warp came to the barrier, or ended.
  double beganAt_ = 0;
  double time_ = 0;
  bool talks_ = false;
  Cycle sliceEnd_ = 0;
  Totals counts_;
  Checker::ThreadOrder order_;
};

// All of a chip's.
class Units {
 public:
  Units(Environment& environment, Checker& checker, L2Cache& l2)
      : environment_(environment), checker_(checker), l2_(l2) {}

  void BeginLaunch();
  Unit& Of(const Core& core);
  bool AreAtWork(const Core& core) const { return units_.contains(&core) && units_.at(&core).queuedBlocks != 0; }

 private:
  Environment& environment_;
  Checker& checker_;
  L2Cache& l2_;
  AtomicQueues atomics_;
  std::map<const Core*, Unit> units_;
};

}  // namespace ascsim::simt
