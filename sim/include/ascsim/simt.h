// The contract between SIMT code, the compiler plugin and the runtime.
//
// Each thread runs natively and writes a log of the points that it passes. The runtime replays the logs of a warp's
// threads side by side, which yields the warp's instructions with their active lanes and addresses.
#pragma once

#include <cstdint>

#include "ascendc/simt/charge.h"
#include "isa/hardware.h"
#include "isa/site.h"

namespace ascsim::simt {

inline constexpr uint32_t kLanes = 32;
inline constexpr uint32_t kMostThreads = 2048;
inline constexpr uint32_t kDefaultThreadBound = 1024;

enum class Action : uint8_t {
  Compute,

  Load,
  LoadUncached,
  Poll,  // A volatile load, or one in a loop that waits for it to change.
  Store,
  StoreUncached,
  Signal,  // A volatile store.
  Atomic,
  FetchingAtomic,  // Its result is used.

  // At these the thread stops until the replay has come that far.
  Pause,
  Exchange,
  Clock,
  BlockFence,
  DeviceFence,
  InvalidateCache,  // The line at the address that it gives, or all lines for 0.
  Barrier,
};

constexpr bool Accesses(Action action) { return action != Action::Compute && action < Action::Pause; }
constexpr bool Stops(Action action) { return action >= Action::Pause; }

// Some operations of compiled code, and the action that follows them.
struct Point {
  // An access in [begin, begin + span) is known to be valid. It uses `address + toHost` and logs `address + toEntry`.
  Address begin;
  uint64_t span;
  uint64_t toHost;
  uint64_t toEntry;

  uint64_t tag;  // The point's number, as it stands in a log entry. Lanes that have diverged take the lowest first.
  Site* site;
  uint16_t operations[kOperationCount];
  uint32_t bytes;
  uint8_t alignment;
  Action action;
  bool isAwaited;  // The warp needs the loaded value before it issues another load.
};

// A log entry holds a tag, two flags and an offset into the device window.
inline constexpr unsigned kTagShift = 43;
inline constexpr unsigned kChangedShift = 42;  // A store that changed memory.
inline constexpr uint64_t kNoMemory = uint64_t{1} << 41;
static_assert(kWindowBytes == kNoMemory);

// A thread's entries lie a row of kLanes apart. It checks for room once in so many.
inline constexpr uint32_t kMostEntriesPerCheck = 16;
struct Log {
  uint64_t* next;
  uint64_t* limit;
};

struct Resolved {
  void* host;
  uint64_t entry;
};

// What the active lanes of a warp have given to one exchange.
struct Meeting {
  uint32_t active;
  uint32_t nonzero;
  uint64_t values[kLanes];
  bool hasResult;  // One lane may work it out for the others.
  uint64_t result;
};

using ThreadEntry = void (*)(const void* arguments);

}  // namespace ascsim::simt

namespace ascsim::rt {

// Each gives one block of threads to the V pipe. `bound` is from __launch_bounds__.
void RunSimtVectorFunction(simt::ThreadEntry entry, const void* arguments, uint32_t argumentBytes, uint32_t x,
                           uint32_t y, uint32_t z, uint32_t bound);
void RunSimtKernel(simt::ThreadEntry entry, const void* arguments, uint32_t bound);

}  // namespace ascsim::rt

extern "C" {

// Never defined: the plugin replaces these four.
bool ascsimSimtInThread() noexcept;
uint32_t ascsimSimtBoundOf(const void* function) noexcept;
// The host memory on which to make the access, at once. An atomic `rechecks` if a stale look beforehand does no harm.
void* ascsimSimtAccess(const volatile void* address, uint32_t bytes, ascsim::simt::Action action,
                       bool rechecks = false) noexcept;
// Passes on an atomic's result. The optimiser removes the call if that is not used.
[[gnu::const]] uint64_t ascsimSimtFetched(const void* host, uint64_t bits) noexcept;

// The plugin puts a point before each call.
ascsim::simt::Meeting* ascsimSimtStop(ascsim::simt::Action action, uint64_t value) noexcept;

// For generated code.
extern ascsim::simt::Log ascsimSimtLog;
void ascsimSimtRegister(ascsim::simt::Point* points, uint32_t count, uint32_t inCallees);
ascsim::simt::Resolved ascsimSimtResolve(ascsim::simt::Point* point, void* address);
void ascsimSimtLogIsFull();
// In place of the branch that would repeat a loop with no effect.
void ascsimSimtDropWait(ascsim::Site* site, uint32_t wouldRepeat);
// In place of ascsimLoad and ascsimStore for the scalar unit's volatile accesses, through which it can talk to threads.
void* ascsimSimtSharedLoad(const void* address, uint64_t bytes);
void* ascsimSimtSharedStore(void* address, uint64_t bytes);
}
