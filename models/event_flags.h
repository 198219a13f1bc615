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
  Ring<Token> raised;  // Sets that have fired and that no wait has consumed yet.
  uint64_t sets = 0;   // These two count at dispatch.
  uint64_t waits = 0;
  PlaceId lastSet = 0;
  bool wasSetTwice = false;
};

class EventFlags {
 public:
  EventFlag& Get(Pipe from, Pipe to, unsigned id) {
    std::unique_ptr<EventFlag>& flag = flags_[Index(from)][Index(to)][id];
    if (flag == nullptr) [[unlikely]]
      flag = Create(from, to, id);
    return *flag;
  }

  EventFlag& DispatchSet(Pipe from, Pipe to, unsigned id, PlaceId place, FindingLog& findings) {
    EventFlag& flag = Get(from, to, id);
    if (flag.sets > flag.waits) [[unlikely]]
      ReportDoubleSet(from, to, id, place, findings);
    ++flag.sets;
    flag.lastSet = place;
    return flag;
  }

  bool WasUsed(Pipe from, Pipe to, unsigned id) const { return flags_[Index(from)][Index(to)][id] != nullptr; }
  // Reports flags that are still set, and clears them.
  void EndBlock(FindingLog& findings);

 private:
  struct Name {
    Pipe from;
    Pipe to;
    unsigned id;
  };
  std::unique_ptr<EventFlag> Create(Pipe from, Pipe to, unsigned id);
  void ReportDoubleSet(Pipe from, Pipe to, unsigned id, PlaceId place, FindingLog& findings);

  std::unique_ptr<EventFlag> flags_[kPipeCount][kPipeCount][kEventIds + 1];
  std::vector<Name> created_;
};

// "MTE2_V"
std::string EventName(Pipe from, Pipe to);
// "SetFlag<HardEvent::MTE2_V>(EVENT_ID0)"
std::string FlagCall(const char* function, Pipe from, Pipe to, unsigned id);

}  // namespace ascsim
