// A chip is data: this is the content of one file of models/chips.
#pragma once

#include <array>
#include <bitset>
#include <filesystem>
#include <map>
#include <optional>
#include <string>

#include "isa/machine.h"

namespace ascsim {

struct PathSpec {
  Pipe pipe;
  CoreKind core;
  double bytesPerCycle;
  double startup;   // Cycles of the pipe for each instruction,
  double perBurst;  // and at least this many for each burst.
  double latency;
};

struct CoreSpec {
  std::bitset<kPipeCount> pipes;
  std::array<std::bitset<kPipeCount>, kPipeCount> flagPairs;  // [from][to]
  std::bitset<kPipeCount> selfOrdered;                        // Pipes that need no barrier between their instructions.
};

struct MemorySpec {
  uint64_t gmBytes;
  uint64_t l2Bytes;
  uint32_t requestBytes;
  double hbmBytesPerCycle;
};

struct ScalarSpec {
  double cyclesPerOp;
  uint32_t dispatch;
  uint32_t ubAccess;
  uint32_t cacheHit;
  uint32_t cacheMiss;
  uint32_t cacheBytes;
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
  double launchOverheadUs;
  uint32_t queueDepth;
  uint32_t reorderWindow;  // Instructions of one pipe that are further apart than this cannot overlap.
  std::array<uint32_t, kLocalSpaceCount> capacity = {};
  uint32_t reservedUbBytes = 0;  // The end of UB, which the vendor's compiler and library keep for themselves.
  std::map<CoreKind, CoreSpec> cores;
  std::array<std::array<std::optional<PathSpec>, kSpaceCount>, kSpaceCount> paths;  // [from][to]
  std::map<std::string, Cost> costs;
  MemorySpec memory;
  ScalarSpec scalar;
  SyncSpec sync;

  uint32_t UsableBytes(Space space) const {
    return capacity[Index(space)] - (space == Space::Ub ? reservedUbBytes : 0);
  }
  bool IsCoupled() const { return vectorsPerGroup == 0; }
  uint32_t VectorCores() const { return IsCoupled() ? groups : groups * vectorsPerGroup; }
};

// Loads a file, or a chip of `builtinFolder` by name. Throws std::runtime_error naming the file, key and cause.
ChipSpec LoadChip(const std::string& nameOrFile, const std::filesystem::path& builtinFolder);

}  // namespace ascsim
