// What the threads of one block have done to each line of memory. It finds the races among them, and gives the exact
// footprints with which the checker finds those against other pipes and blocks.
#pragma once

#include <functional>
#include <span>

#include "sim/check/checker.h"
#include "sim/simt/requests.h"

namespace ascsim::simt {

struct ThreadAccess {
  const Point* point;
  uint32_t rank;
  uint32_t round;  // 0 until its warp first goes back in the program after the last barrier, and then 1.
  AccessMode mode;
};

struct ThreadRace {
  ThreadAccess earlier, later;
  Interval bytes;
  bool storesEqualBytes;
  bool followsSignal;  // The later thread had polled since, so only the fence may be missing.
};

struct ThreadRun : Checker::ThreadRun {
  const Point* point;  // The first that used one of its lines in this way.
};

class ThreadHistory {
 public:
  explicit ThreadHistory(std::function<void(const ThreadRace&)> report) : report_(std::move(report)) {}

  void Add(const Step& step, std::span<const Request> requests, uint32_t warp, uint32_t turn);

  // The ways in which threads order their accesses.
  void PassBarrier(uint64_t tag = 0);
  void Exchange(uint32_t warp) { warps_[warp].exchangedAt = ++now_; }
  void Fence(uint32_t warp, bool forOtherBlocks);

  bool IsFull() const { return lines_.size() >= kMostLines || storeCount_ >= kMostLines; }
  // Before the history is cleared in mid-block: a fence may yet follow the stores, so they count as fenced.
  void GiveUpOnStores();
  // The bytes used since the last call, writes first.
  const std::vector<ThreadRun>& TakeRuns();
  void Clear();

 private:
  // Beyond these limits the oldest accesses are no longer compared with those of the same block.
  static constexpr uint32_t kMostLines = 1 << 14;
  static constexpr uint32_t kMostUses = 1 << 15;
  static constexpr unsigned kSlotBits = 16;

  // Atomics and signals are shared by design. A write to GM becomes fenced only afterwards, and has no chain as such.
  enum Class : uint8_t { kWrites, kShared, kReads, kFenced, kClasses };

  // One request. Those of a line and class form a chain, newest first.
  struct Use {
    ByteMask bytes;
    const Point* point;
    uint32_t previous;
    uint32_t time;
    uint32_t turn;
    uint32_t lanes;
    uint32_t changingLanes;
    uint32_t round;
    uint16_t warp;
    Class kind;
    std::array<uint16_t, kLanes> addresses;  // Their low bits.
  };
  struct Line {
    ByteMask used[kClasses];
    const Point* firstPoints[kClasses];
    Address address;
    uint32_t latest[kFenced];
    uint32_t phase;
    uint32_t slot;
    bool changed;
    bool isPending;
  };
  struct Store {
    ByteMask bytes;
    Address line;
    const Point* point;
  };
  struct WarpOrder {
    uint32_t exchangedAt = 0;
    uint32_t acquiredAt = 0;
    uint32_t round = 0;
    uint64_t latestTag = 0;
    bool isReleasing = false;  // Its next store may be the signal that its fence was for.
    std::vector<uint32_t> fences;
    std::vector<Store> stores;  // To GM, since its last barrier or fence.
  };

  static AccessMode ModeOf(Class kind);
  static ByteMask BytesOf(const Use& use, uint32_t lane, Address line);
  static bool SharesBytes(const Use& use);
  Class Classify(Action action, WarpOrder& order);
  Line& LineAt(Address address);
  void MarkUsed(Line& line, Class kind, ByteMask bytes, const Point* point);
  void ShareStores(WarpOrder& order);
  void MarkFenced();
  void Compare(const Line& line, const Use& use);
  bool IsOrdered(const Use& earlier, const Use& later) const;
  void CompareLanes(const Use& earlier, const Use& later, Address line);
  void AddRuns(const Line& line, Class kind);

  std::function<void(const ThreadRace&)> report_;
  std::vector<uint32_t> slots_ = std::vector<uint32_t>(1 << kSlotBits);  // Positions in `lines_`, plus one.
  std::vector<Line> lines_;
  std::vector<uint32_t> pending_;  // The lines with bytes that TakeRuns has not given out.
  std::vector<Use> uses_{1};       // 0 ends a chain.
  std::array<WarpOrder, kMostThreads / kLanes> warps_;
  std::vector<Store> sharedStores_;  // Those that any warp's fence makes visible to other blocks.
  uint32_t storeCount_ = 0;
  uint32_t now_ = 0;
  uint32_t phase_ = 1;
  std::vector<ThreadRun> runs_;
};

}  // namespace ascsim::simt
