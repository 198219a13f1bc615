// The "simt" section of a chip file. Times are in cycles. docs/simt.md says how they are used.
#pragma once

#include <array>
#include <cstdint>

namespace ascsim {

struct SimtSpec {
  struct Operation {
    double issue;    // It occupies its warp's scheduler for this long,
    double latency;  // and the warp for this long.
  };

  uint32_t schedulers;
  uint32_t fewestCacheBytes;  // The data cache is what the kernel leaves of UB, within these limits.
  uint32_t mostCacheBytes;
  std::array<Operation, 5> operations;  // By simt::Operation.

  double functionStart;  // Of a vector function, in a kernel that is not all SIMT.
  double perWarpStart;
  double barrier;
  double exchange;
  double fence;           // For the whole device, once the warp's stores have landed.
  double clockMegahertz;  // The rate at which a thread's clock() counts.

  double ubLatency;
  double ubPass;    // One round in which each subbank serves one word.
  double ubAtomic;  // For each lane that updates the same address.

  // The load-store unit.
  double widestAccess;  // In bytes a lane. A wider one is split, as is one that is not aligned to its size.
  double perAccess;     // For each instruction on GM,
  double perLine;       // or for each line that it touches, if that is more.
  double wideFactor;    // On the latter, for an access of the widest kind.
  double perFill;       // More for a load that misses.

  // The ways to L2.
  double hitLatency;
  double l2Latency;
  double hbmLatency;
  double perMiss;
  double perStore;
  double storeLatency;
  double storeBacklog;  // How far a warp may run ahead of its stores.

  // L2 updates a line for one lane at a time. Posted atomics, whose results nobody wants, go a round of lanes at a
  // time.
  struct Atomic {
    double service;   // The line is taken for this long,
    double interval;  // and one core's updates of it follow each other no sooner than this.
  };
  Atomic fetching, posted;
  double pairedService;  // A fetching one also takes this long of the line that shares its unit.
};

}  // namespace ascsim
