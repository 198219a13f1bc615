// What listeners keep of a launch. Records refer to nothing in the simulator, so they can be added up, saved as JSON
// and rendered by another process.
#pragma once

#include <string>
#include <vector>

#include "isa/tally.h"

namespace ascsim {

struct Position {
  std::string file;  // Empty if no line of the user's is known.
  uint32_t line = 0;

  auto operator<=>(const Position&) const = default;
};

struct StackFrame {
  Position position;
  uint32_t column = 0;
  std::string function;
};

struct FindingRecord {
  struct Location {
    StackFrame frame;
    std::string label;
    std::vector<StackFrame> callers;  // Innermost first.
  };
  FindingKind kind = FindingKind::Crash;
  Severity severity = Severity::Error;
  std::string message;
  std::string fix;
  uint64_t count = 1;
  std::vector<Location> locations;
  std::string kernel;  // The first in which it was seen.
};

// One core, or all the cores of one kind.
struct CoreRow {
  std::string name;
  CoreKind kind = CoreKind::Vector;
  uint32_t cores = 1;
  Cycle available = 0;  // The launch's cycles times `cores`: each pipe's busy, stalled and idle cycles add up to it.
  Cycle running = 0;    // Until each core ended, summed.
  Cycle longest = 0;    // Until the last of them ended.
  Cycle waitedForOtherKind = 0;  // Vector cores for cube cores or the reverse, on each core's worst pipe, summed.
  Tally tally;

  Cycle Idle(Pipe pipe) const { return available - tally.On(pipe).Total(); }
};

// A function, or a line with the function that it is in.
struct SourceRow {
  std::string name;
  Position position;
  Tally tally;
};

// The entries of a region that issued the same numbers of instructions.
struct EntryGroup {
  Counts counts = {};  // Of one entry.
  uint64_t entries = 0;
  Cycle cycles = 0;  // From entering to leaving on S, summed.
};

struct RegionRow {
  static constexpr size_t kMaxGroups = 64;

  std::string name;
  std::string parent;  // The region in which it was first entered, or "".
  uint64_t entries = 0;
  Cycle cycles = 0;
  Tally tally;
  std::vector<EntryGroup> groups;  // The first kMaxGroups that were seen.

  void AddGroup(const EntryGroup& group);
};

// The cycles for which one line waited for another.
struct WaitRow {
  Position position;
  Pipe pipe = Pipe::S;
  Stall reason = Stall::None;
  Position cause;
  Pipe causePipe = Pipe::S;
  Cycle cycles = 0;
};

struct PathRow {
  std::string from;
  std::string to;
  uint64_t transfers = 0;
  Traffic bytes;
};

struct BufferRow {
  std::string name;
  std::string space;
  Position position;
  uint32_t offset = 0;
  uint64_t size = 0;
  uint64_t read = 0;
  uint64_t written = 0;
  Traffic gm;  // Copied between it and GM.
};

// One launch, or the sum of several. The Recorder's Detail says which of the tables are filled.
struct LaunchRecord {
  std::string kernel;
  uint64_t launches = 1;
  uint32_t blocks = 0;  // In a sum, the most.
  Cycle cycles = 0;
  double timeUs = 0;
  Cycle setupCycles = 0;  // What each core spends before `cycles` begin.
  bool completed = true;

  std::vector<CoreRow> sides;  // One row for each kind of core.
  std::vector<PathRow> paths;
  std::vector<CoreRow> cores;
  std::vector<RegionRow> regions;
  std::vector<SourceRow> functions;
  std::vector<SourceRow> lines;
  std::vector<WaitRow> waits;
  std::vector<BufferRow> buffers;
  std::array<Cycle, kPipeCount> criticalByPipe = {};

  Tally Total() const;
  const CoreRow* Side(CoreKind kind) const;
  bool HasCriticalPath() const { return criticalByPipe != decltype(criticalByPipe){}; }
  LaunchRecord& operator+=(const LaunchRecord& other);
};

// What reports need to know of the chip.
struct ChipFacts {
  std::string name;
  std::string part;
  double megahertz = 1;
  double l2BytesPerCycle = 1;
  double hbmBytesPerCycle = 1;
  uint32_t cubeCores = 1;
  uint32_t vectorCores = 1;
  bool coupled = false;  // Each core has both units.
  bool timingValidated = true;
};

}  // namespace ascsim
