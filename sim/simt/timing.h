// When a warp can go on after each of its steps. Steps arrive in the order of time, and queue for what they share: the
// schedulers, the load-store unit, the core's two ways to L2, and L2's atomic units.
#pragma once

#include <span>

#include "models/l2_cache.h"
#include "models/sliced_work.h"
#include "sim/simt/line_cache.h"

namespace ascsim::simt {

// When each of the lines that were used last is free again.
class LineQueues {
 public:
  explicit LineQueues(size_t count) : count_(count) {}

  double& FreeAt(Address line);
  void Clear() { queues_.clear(); }

 private:
  struct Entry {
    Address line;
    double freeAt;
  };

  size_t count_;
  std::vector<Entry> queues_;
};

// In L2, where the atomics of all cores meet.
struct AtomicQueues {
  LineQueues lines{1 << 14};
  LineQueues pairs{1 << 14};
};

class BlockTiming {
 public:
  BlockTiming(const ChipSpec& chip, L2Cache& l2, AtomicQueues& atomics);

  void BeginLaunch();
  void BeginBlock(uint32_t cacheBytes);
  // Times here leave out what the core has lost to other cores' use of the bandwidth.
  void Delay(double cycles) { lost_ += cycles; }
  double Lost() const { return lost_; }

  double Pass(uint32_t warp, double now, const Step& step, std::span<const Request> requests);
  void Invalidate(Address address);
  // When everything that was begun is over.
  double DrainedAt() const { return drainedAt_; }
  // What has gone to and from L2 since the last call.
  Slice TakeTraffic();

  // The instructions that one point stands for.
  uint32_t InstructionsOf(const Point& point) const;
  // How often UB is used for one instruction.
  uint32_t PassesOf(std::span<const Request> requests) const;

 private:
  struct WarpTimes {
    double loadsArriveAt = 0;
    double storesLandAt = 0;
  };

  uint32_t PiecesOf(const Point& point) const;
  double CyclesFor(const Point& point, size_t lines, double perLine) const;
  double UseUb(double now, double issued, const Step& step, std::span<const Request> requests);
  double LoadFromGm(double now, double issued, const Point& point, std::span<const Request> requests);
  double StoreToGm(double now, double issued, const Point& point, std::span<const Request> requests);
  double UpdateGm(double issued, const Step& step, std::span<const Request> requests);
  double L2Latency(Address line, AccessMode mode);

  const ChipSpec& chip_;
  const SimtSpec& spec_;
  L2Cache& l2_;
  AtomicQueues& atomics_;
  LineQueues ownAtomics_{256};
  LineCache cache_;
  std::array<WarpTimes, kMostThreads / kLanes> warps_;
  std::vector<double> schedulersFreeAt_;
  double unitFreeAt_ = 0;
  double missesFreeAt_ = 0;
  double storesFreeAt_ = 0;
  double drainedAt_ = 0;
  double lost_ = 0;
  L2Traffic read_, written_;
};

}  // namespace ascsim::simt
