// The one stream of events that every report is made from. Times are cycles since the launch began.
// Events of one pipe come in order; those of different pipes and cores do not, but a cause precedes its effect.
#pragma once

#include <string>
#include <vector>

#include "isa/finding_kind.h"
#include "isa/footprint.h"
#include "isa/opcode.h"
#include "isa/site.h"

namespace ascsim {

class Meter;
class Plan;

using Cycle = uint64_t;
using CoreId = uint16_t;  // The position in LaunchInfo::cores.

// Each instruction leaves room below its serial for the syncs that auto-sync may put before it.
inline constexpr uint64_t kSerialsPerInstruction = 4;

// A flag from one pipe to another, or a barrier if they are the same.
struct SyncPair {
  Pipe from = Pipe::S;
  Pipe to = Pipe::S;
};

struct CoreInfo {
  std::string name;  // "AIV 3"
  CoreKind kind;
  uint16_t group;  // A cube core and its vector cores share this.
};

struct LaunchInfo {
  std::string kernel;
  uint32_t blocks = 0;
  double megahertz = 0;
  std::vector<CoreInfo> cores;   // The cores that the launch uses.
  const Meter* meter = nullptr;  // Has counted each instruction before any listener hears of it.
};

struct LaunchResult {
  Cycle cycles = 0;       // Until the last core ended.
  double durationUs = 0;  // With launch overhead: the vendor profiler's task duration.
  bool completed = true;
  Cycle setupCycles = 0;  // The part of the overhead that each core spends before the kernel's first statement.
};

enum class Stall : uint8_t {
  None,
  Flag,
  Barrier,
  Mutex,
  UnitFlag,
  OtherCore,
  CacheMiss,
  QueueFull,
  Bandwidth,
  BankConflict
};
inline constexpr unsigned kStallCount = Index(Stall::BankConflict) + 1;

// The instruction that let a waiting one go on.
struct Cause {
  Cycle time = 0;       // Its `start`.
  uint64_t serial = 0;  // 0 if there is none.
  PlaceId place = 0;
  CoreId core = 0;
  Pipe pipe = Pipe::S;
};

//  S:     |-- scalarBusy --|-- queueStall --| dispatched
//  pipe:                          ready |-- stall --| start |-- busy --| end ... done
struct InstructionEvent {
  const char* name;
  const Plan* plan;  // Work and accesses; null for syncs.
  uint64_t serial;   // Unique in the launch, and rising in program order within a core.
  PlaceId place;
  CoreId core;
  Pipe pipe;  // Scalar accesses, waits that block dispatch and PIPE_ALL run on S.
  Category category;
  bool automatic;  // Added by auto-sync.

  Pipe peer;       // For flags, the pipe at the other end.
  bool crossCore;  // A flag between cores.
  uint8_t flagId;

  Stall stall;            // Why `start` is after `ready`.
  Stall slowedBy;         // Why it was busy `slowedCycles` longer than it needs alone.
  uint32_t instructions;  // How many it counts as: more than 1 for a vector function.
  Cycle slowedCycles;
  Cause cause;  // For every wait, the set that it consumed, even if that came early.

  Cycle scalarBusy;  // What S spent since the previous instruction, computing and dispatching this one.
  Cycle queueStall;  // How long S then waited for room in the pipe's queue.
  Cycle dispatched;
  Cycle ready;
  Cycle start;
  Cycle end;       // The pipe can start its next instruction.
  Cycle done;      // The effect is complete. For a set: the flag is up, after all earlier instructions are done.
  Cycle inFlight;  // What it adds to the time in which its pipe has work in flight, which is what the profiler shows.
  uint64_t movedBytes;  // For GM transfers, after rounding to whole requests.
  uint64_t hbmBytes;    // The load that they put on HBM, by missing L2 or evicting from it, in bytes read.
};

struct RegionEvent {
  const char* name;
  PlaceId place;
  CoreId core;
  bool entering;
  Cycle time;       // On S.
  uint64_t serial;  // That of the core's latest dispatched instruction, or 0.
  uint32_t queued;  // How many dispatched instructions of the core have not had their event yet.
};

// A named piece of local memory: a queue's buffer, a TBuf or a static tensor.
struct BufferEvent {
  const char* label;
  Interval bytes;
  PlaceId place;
  CoreId core;
};

// Bytes of GM that SIMT threads have written. They are in no plan, since they show only as the threads run.
struct ThreadStoreEvent {
  Interval bytes;
  PlaceId place;
  CoreId core;
  Cycle time;  // Shortly after the stores.
};

struct Finding {
  struct Location {
    PlaceId place;
    std::string label;            // What happens there: "MTE2 writes UB+0x0..0x100".
    bool declaresBuffer = false;  // Then the label says what kind it is and where it lies.
  };
  FindingKind kind;
  Severity severity;
  std::string message;
  std::string fix;
  std::vector<Location> locations;  // The first is the one to look at.
  uint64_t count = 1;
};

class Listener {
 public:
  virtual ~Listener() = default;
  // A launch is quicker if no listener does.
  virtual bool WantsInstructions() const { return true; }
  virtual void OnLaunchBegin(const LaunchInfo& /*launch*/) {}
  virtual void OnInstruction(const InstructionEvent& /*event*/) {}
  virtual void OnRegion(const RegionEvent& /*event*/) {}
  virtual void OnBuffer(const BufferEvent& /*event*/) {}
  virtual void OnThreadStore(const ThreadStoreEvent& /*event*/) {}
  // Now and then during a launch, with the time that every core has reached.
  virtual void OnProgress(Cycle /*now*/) {}
  // Just before the launch ends, with repeats folded.
  virtual void OnFinding(const Finding& /*finding*/) {}
  virtual void OnLaunchEnd(const LaunchResult& /*result*/) {}
};

}  // namespace ascsim
