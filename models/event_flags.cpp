#include "models/event_flags.h"

#include <fmt/core.h>

namespace ascsim {

std::string EventName(Pipe from, Pipe to) { return fmt::format("{}_{}", NameOf(from), NameOf(to)); }

std::string FlagCall(const char* function, Pipe from, Pipe to, unsigned id) {
  return fmt::format("{}<HardEvent::{}>(EVENT_ID{})", function, EventName(from, to), id);
}

std::unique_ptr<EventFlag> EventFlags::Create(Pipe from, Pipe to, unsigned id) {
  created_.push_back({from, to, id});
  return std::make_unique<EventFlag>();
}

void EventFlags::ReportDoubleSet(Pipe from, Pipe to, unsigned id, PlaceId place, FindingLog& findings) {
  EventFlag& flag = Get(from, to, id);
  flag.wasSetTwice = true;
  findings.Add({FindingKind::FlagDoubleSet, Severity::Error, place, flag.lastSet}, [&](Finding& finding) {
    finding.message = fmt::format("{} id {} is set again before anything has waited for it; a flag holds one set only",
                                  EventName(from, to), id);
    finding.fix =
        fmt::format("add {} between the two sets, or give one of them another id", FlagCall("WaitFlag", from, to, id));
    finding.locations = {{place, "set again here"}, {flag.lastSet, "still set from here"}};
  });
}

void EventFlags::EndBlock(FindingLog& findings) {
  for (const auto& [from, to, id] : created_) {
    EventFlag& flag = Get(from, to, id);
    // After a double set the surplus is a consequence.
    if (flag.sets > flag.waits && !flag.wasSetTwice) {
      const auto variant = static_cast<uint16_t>(Index(from) * kPipeCount + Index(to));
      findings.Add({FindingKind::FlagLeak, Severity::Error, flag.lastSet, 0, variant}, [&](Finding& finding) {
        finding.message =
            fmt::format("{} id {} is still set when the kernel ends ({} sets, {} waits); the next kernel inherits it",
                        EventName(from, to), id, flag.sets, flag.waits);
        finding.fix = fmt::format("add {} before the kernel returns", FlagCall("WaitFlag", from, to, id));
        finding.locations = {{flag.lastSet, "nothing waits for this set"}};
      });
    }
    flag.raised.Clear();
    flag.sets = flag.waits = 0;
    flag.wasSetTwice = false;
  }
}

}  // namespace ascsim
