#include "models/event_flags.h"

#include <fmt/core.h>

namespace ascsim {

std::string EventName(Pipe from, Pipe to) { return fmt::format("{}_{}", NameOf(from), NameOf(to)); }

std::string FlagCall(const char* function, Pipe from, Pipe to, unsigned id) {
  return fmt::format("{}<HardEvent::{}>(EVENT_ID{})", function, EventName(from, to), id);
}

[[gnu::noinline]] EventFlag& EventFlags::Get(Pipe from, Pipe to, unsigned id) {
  EventFlag*& flag = table_[id][Index(from)][Index(to)];
  if (flag == nullptr) flag = flags_.emplace_back(std::make_unique<EventFlag>(from, to, id)).get();
  return *flag;
}

void EventFlag::ReportDoubleSet(PlaceId place, FindingLog& findings) {
  wasSetTwice = true;
  findings.Add({FindingKind::FlagDoubleSet, Severity::Error, place, lastSet}, [&](Finding& finding) {
    finding.message = fmt::format("{} id {} is set again before anything has waited for it; a flag holds one set only",
                                  EventName(from, to), id);
    finding.fix =
        fmt::format("add {} between the two sets, or give one of them another id", FlagCall("WaitFlag", from, to, id));
    finding.locations = {{place, "set again here"}, {lastSet, "still set from here"}};
  });
}

void EventFlags::EndBlock(FindingLog& findings) {
  for (const std::unique_ptr<EventFlag>& used : flags_) {
    EventFlag& flag = *used;
    // After a double set the surplus is a consequence.
    if (flag.sets > flag.waits && !flag.wasSetTwice) {
      const auto variant = static_cast<uint16_t>(Index(flag.from) * kPipeCount + Index(flag.to));
      findings.Add({FindingKind::FlagLeak, Severity::Error, flag.lastSet, 0, variant}, [&](Finding& finding) {
        finding.message =
            fmt::format("{} id {} is still set when the kernel ends ({} sets, {} waits); the next kernel inherits it",
                        EventName(flag.from, flag.to), flag.id, flag.sets, flag.waits);
        finding.fix =
            fmt::format("add {} before the kernel returns", FlagCall("WaitFlag", flag.from, flag.to, flag.id));
        finding.locations = {{flag.lastSet, "nothing waits for this set"}};
      });
    }
    flag.raised.Clear();
    flag.sets = flag.waits = 0;
    flag.wasSetTwice = false;
  }
}

}  // namespace ascsim
