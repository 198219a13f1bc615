#include "models/deadlock.h"

#include <fmt/core.h>

#include "models/core.h"

namespace ascsim {
namespace {

using EntryKind = QueueEntry::Kind;

// The first queued entry of a pipe that satisfies `matches`.
template <class Predicate>
const QueueEntry* FindQueued(const Core& core, Pipe pipe, Predicate matches) {
  const PipeUnit* unit = core.FindPipe(pipe);
  for (size_t i = 0; unit != nullptr && i < unit->queue.Size(); ++i) {
    if (matches(unit->queue[i])) return &unit->queue[i];
  }
  return nullptr;
}

// What would release this entry, if that has been dispatched and is only stuck behind another wait.
const QueueEntry* QueuedRelease(const Core& core, const QueueEntry& blocked) {
  const auto releases = [&](const QueueEntry& entry) {
    switch (blocked.kind) {
      case EntryKind::Wait: return entry.kind == EntryKind::Set && entry.flag == blocked.flag;
      case EntryKind::Acquire:
        return entry.kind == EntryKind::Release && entry.event.flagId == blocked.event.flagId &&
               entry.ticket < blocked.ticket;
      case EntryKind::Work:
        return entry.kind == EntryKind::Work && entry.event.pipe != blocked.event.pipe &&
               entry.plan->unitFlag == UnitFlag::Flip;
      default: return false;
    }
  };
  for (unsigned pipe = 0; pipe < kPipeCount; ++pipe) {
    if (const QueueEntry* entry = FindQueued(core, static_cast<Pipe>(pipe), releases)) return entry;
  }
  return nullptr;
}

std::string Awaited(const QueueEntry& entry) {
  const InstructionEvent& event = entry.event;
  switch (entry.kind) {
    case EntryKind::Wait:
      if (event.automatic) return fmt::format("{} to drain (auto-sync)", NameOf(event.peer));
      return fmt::format("{} id {}", EventName(event.peer, event.pipe), event.flagId);
    case EntryKind::CrossCoreWait: return fmt::format("cross-core flag {}", event.flagId);
    case EntryKind::Acquire: return fmt::format("mutex {}", event.flagId);
    default: return fmt::format("unitFlag to mark its L0C blocks {}", event.pipe == Pipe::M ? "empty" : "full");
  }
}

void ExplainMissingSet(const QueueEntry& entry, Finding& finding) {
  const InstructionEvent& event = entry.event;
  finding.message +=
      fmt::format(", which is never set ({} sets, {} waits so far)", entry.flag->sets, entry.flag->waits);
  if (entry.flag->sets > 0)
    finding.locations.push_back({entry.flag->lastSet, "its last set, which an earlier wait took"});
  finding.fix =
      fmt::format("add {} before this wait; if it is the first wait of a loop, prime the flag before the loop",
                  FlagCall("SetFlag", event.peer, event.pipe, event.flagId));
}

void Explain(const Core& core, const QueueEntry& entry, const std::vector<const QueueEntry*>& blocked,
             const CrossCoreUnit& crossCore, Finding& finding) {
  const auto label = [](const QueueEntry& waiting) {
    return fmt::format("{} waits for {}", NameOf(waiting.event.pipe), Awaited(waiting));
  };
  finding.message = fmt::format("on {}, {}", core.Name(), label(entry));
  finding.locations = {{entry.event.place, label(entry)}};
  if (const QueueEntry* release = QueuedRelease(core, entry)) {
    finding.message +=
        fmt::format(", but what would release it is queued behind a wait on {}", NameOf(release->event.pipe));
    finding.locations.push_back({release->event.place, "this would release it, but is never reached"});
    finding.fix = "the pipes wait for each other: move one of the sets ahead of the wait on its pipe";
  } else if (entry.kind == EntryKind::Wait) {
    ExplainMissingSet(entry, finding);
  } else if (entry.kind == EntryKind::CrossCoreWait) {
    crossCore.ExplainBlockedWait(core, entry.mode, entry.event.flagId, finding);
  } else {
    finding.fix = "use unitFlag 3 on the last Mmad and on the last Fixpipe of every L0C block, and copy out all of it";
  }
  for (const QueueEntry* other : blocked) {
    if (other != &entry) finding.locations.push_back({other->event.place, "meanwhile " + label(*other)});
  }
}

}  // namespace

void ReportDeadlock(const std::vector<Core*>& cores, const CrossCoreUnit& crossCore, Environment& environment) {
  for (const Core* core : cores) {
    std::vector<const QueueEntry*> blocked;
    for (unsigned pipe = 0; pipe < kPipeCount; ++pipe) {
      const QueueEntry* head = FindQueued(*core, static_cast<Pipe>(pipe), [](const QueueEntry&) { return true; });
      if (head != nullptr) blocked.push_back(head);
    }
    if (blocked.empty()) continue;

    // The first in the program that nothing on this core would release is the cause. The others follow from it.
    const QueueEntry& cause = **std::ranges::min_element(blocked, {}, [&](const QueueEntry* entry) {
      return std::pair(QueuedRelease(*core, *entry) != nullptr, entry->event.serial);
    });
    environment.findings.Add({FindingKind::Deadlock, Severity::Error, cause.event.place},
                             [&](Finding& finding) { Explain(*core, cause, blocked, crossCore, finding); });
  }
}

}  // namespace ascsim
