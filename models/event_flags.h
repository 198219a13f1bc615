// The SetFlag/WaitFlag flags of one core. The k-th wait of a flag pairs with its k-th set, in program order.
#pragma once

#include <string>

#include "isa/finding_log.h"
#include "models/clock.h"
#include "models/ring.h"

namespace ascsim {

inline constexpr unsigned kEventIds = 8;
// Auto-sync has a flag of its own, so that it never disturbs the kernel's.
inline constexpr unsigned kAutoSyncId = kEventIds;

struct EventFlag {
  const Pipe from;
  const Pipe to;
  const uint8_t id;
  bool wasSetTwice = false;
  PlaceId lastSet = 0;
  uint64_t sets = 0;  // These two count at dispatch.
  uint64_t waits = 0;
  Ring<Token> raised = {};  // Sets that have fired and that no wait has consumed yet.

  [[gnu::always_inline]] void CountSet(PlaceId place, FindingLog& findings) {
    if (sets > waits) [[unlikely]]
      ReportDoubleSet(place, findings);
    ++sets;
    lastSet = place;
  }
  [[gnu::cold, gnu::noinline]] void ReportDoubleSet(PlaceId place, FindingLog& findings);
};

class EventFlags {
 public:
  // Null until the flag is first asked for with Get.
  EventFlag* Find(Pipe from, Pipe to, unsigned id) const { return table_[id][Index(from)][Index(to)]; }
  EventFlag& Get(Pipe from, Pipe to, unsigned id);

  // Reports flags that are still set, and clears them.
  void EndBlock(FindingLog& findings);

 private:
  EventFlag* table_[kEventIds + 1][kSlotsPerCore][kSlotsPerCore] = {};
  std::vector<std::unique_ptr<EventFlag>> flags_;
};

// "MTE2_V"
std::string EventName(Pipe from, Pipe to);
// "SetFlag<HardEvent::MTE2_V>(EVENT_ID0)"
std::string FlagCall(const char* function, Pipe from, Pipe to, unsigned id);

}  // namespace ascsim
