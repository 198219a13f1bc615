// A chip is data: this is the content of one file of models/chips.
#pragma once

#include <array>
#include <bitset>
#include <filesystem>
#include <map>
#include <optional>
#include <string>

#include "isa/machine.h"
#include "models/simt_spec.h"

namespace ascsim {

struct PathSpec {
  Pipe pipe;
  CoreKind core;
  double bytesPerCycle;
  double startup;   // Cycles of the pipe for each instruction,
  double perBurst;  // and at least this many for each burst, or to and from GM for each request.
  double latency;
  double perUnalignedBurst;  // More for a burst that starts inside a 32 B block and spans sectors,
  double perSharer;          // and for each request that bypasses L2, times the other transfers on the same lines.
};

struct CoreSpec {
  std::bitset<kPipeCount> pipes;
  std::array<std::bitset<kPipeCount>, kPipeCount> flagPairs;  // [from][to]
  std::bitset<kPipeCount> selfOrdered;                        // Pipes that need no barrier between their instructions.
};

struct MemorySpec {
  uint64_t gmBytes;
  uint64_t l2Bytes;
  double l2UsableShare;  // How full the L2 is when it begins to evict.
  uint32_t lineBytes;
  uint32_t sectorBytes;
  bool requestsFollowAlignment;
  double l2ReadBytesPerCycle;
  double l2WriteBytesPerCycle;
  double hbmBytesPerCycle;
  double requestOverhead;    // What HBM loses on each request, in bytes.
  double unalignedOverhead;  // And on each run that is not aligned to 32 B.
  double writeBackCost;      // Of a byte written to HBM, in bytes read.
  double missLatency;        // Beyond a hit's.
  double queueLatency;       // And beyond that when HBM is saturated.
  double missBytesPerCycle;  // What one core can fetch.
  double missSlowdown;       // Of one core's requests, against hits.
  double bypassSlowdown;
  double hitPerSharer;  // As PathSpec::perSharer, for requests that go through L2.
};

struct VectorSpec {
  static constexpr unsigned kMostBanks = 64;

  uint32_t countSetup;  // Cycles that a call with a count spends on the mask.
  uint32_t bankGroups;  // Consecutive blocks go to consecutive groups,
  uint32_t banksPerGroup;
  uint32_t bankInterleave;  // and after this many bytes to the next bank of each.
  uint32_t readsPerGroup;   // In one cycle.
  uint32_t accessesPerGroup;
  double readWriteConflict;  // Cycles of a repeat that reads and writes one bank.
};

struct LaunchSpec {
  double overheadUs;
  double perGroupUs;       // For each group with a core at work.
  uint32_t blockInterval;  // Cycles between the starts of two blocks, on the whole chip.
  uint32_t setup;          // Cycles of each core,
  uint32_t setupPerGroup;  // and more for each other group that fetches the same code and arguments.
  uint32_t laterSetup;     // Cycles before each further block of a core.
};

struct ScalarSpec {
  double cyclesPerOp;
  uint32_t floatOp;  // These count as so many simple operations.
  uint32_t division;
  uint32_t parameter;
  uint32_t queueCall;
  uint32_t matmulStep;
  uint32_t constantMatmulStep;
  uint32_t dispatch;
  uint32_t ubRead;
  uint32_t ubWrite;
  uint32_t cacheHit;
  uint32_t cacheMiss;
  uint32_t cacheBytes;
  uint32_t codeMiss;
  uint32_t coldCodeMiss;  // In a kernel's first launch.
};

struct SyncSpec {
  uint32_t flagLatency;
  uint32_t barrier;
  uint32_t crossCoreLatency;
  bool crossCoreFlags;
  bool crossCoreWaitBlocksDispatch;
  bool mutexes;
};

struct ChipSpec {
  std::string name;  // "910b"
  std::string part;  // "Ascend910B1"
  std::string description;
  Arch arch;
  double megahertz;
  uint32_t groups;           // Cube cores, or coupled cores.
  uint32_t vectorsPerGroup;  // 0 if the cores are coupled.
  bool timingValidated;
  uint32_t queueDepth;
  uint32_t reorderWindow;  // Instructions of one pipe that are further apart than this cannot overlap.
  std::array<uint32_t, kLocalSpaceCount> capacity = {};
  uint32_t reservedUbBytes = 0;  // The end of UB, which the vendor's compiler and library keep for themselves.
  std::map<CoreKind, CoreSpec> cores;
  std::array<std::array<std::optional<PathSpec>, kSpaceCount>, kSpaceCount> paths;  // [from][to]
  std::map<std::string, Cost> costs;
  LaunchSpec launch;
  MemorySpec memory;
  VectorSpec vector;
  ScalarSpec scalar;
  SyncSpec sync;
  std::optional<SimtSpec> simt;

  uint32_t UsableBytes(Space space) const {
    return capacity[Index(space)] - (space == Space::Ub ? reservedUbBytes : 0);
  }
  bool IsCoupled() const { return vectorsPerGroup == 0; }
  uint32_t VectorCores() const { return IsCoupled() ? groups : groups * vectorsPerGroup; }
};

// Loads a file, or a chip of `builtinFolder` by name. Throws std::runtime_error naming the file, key and cause.
ChipSpec LoadChip(const std::string& nameOrFile, const std::filesystem::path& builtinFolder);

}  // namespace ascsim
