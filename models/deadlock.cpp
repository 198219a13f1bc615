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
        return entry.kind == EntryKind::Release && entry.label.flagId == blocked.label.flagId &&
               entry.ticket < blocked.ticket;
      case EntryKind::Work:
        return entry.kind == EntryKind::Work && entry.label.pipe != blocked.label.pipe &&
               entry.task->plan.unitFlag == UnitFlag::Flip;
      default: return false;
    }
  };
  for (unsigned pipe = 0; pipe < kPipeCount; ++pipe) {
    if (const QueueEntry* entry = FindQueued(core, static_cast<Pipe>(pipe), releases)) return entry;
  }
  return nullptr;
}

std::string Awaited(const QueueEntry& entry) {
  const Label& label = entry.label;
  switch (entry.kind) {
    case EntryKind::Wait:
      if (label.flagId == kAutoSyncId) return fmt::format("{} to drain (auto-sync)", NameOf(label.peer));
      return fmt::format("{} id {}", EventName(label.peer, label.pipe), label.flagId);
    case EntryKind::CrossCoreWait: return fmt::format("cross-core flag {}", label.flagId);
    case EntryKind::Acquire: return fmt::format("mutex {}", label.flagId);
    default: return fmt::format("unitFlag to mark its L0C blocks {}", label.pipe == Pipe::M ? "empty" : "full");
  }
}

void ExplainMissingSet(const QueueEntry& entry, Finding& finding) {
  const Label& label = entry.label;
  finding.message +=
      fmt::format(", which is never set ({} sets, {} waits so far)", entry.flag->sets, entry.flag->waits);
  if (entry.flag->sets > 0)
    finding.locations.push_back({entry.flag->lastSet, "its last set, which an earlier wait took"});
  finding.fix =
      fmt::format("add {} before this wait; if it is the first wait of a loop, prime the flag before the loop",
                  FlagCall("SetFlag", label.peer, label.pipe, label.flagId));
}

void Explain(const Core& core, const QueueEntry& entry, const std::vector<const QueueEntry*>& blocked,
             const CrossCoreUnit& crossCore, Finding& finding) {
  const auto describe = [](const QueueEntry& waiting) {
    return fmt::format("{} waits for {}", NameOf(waiting.label.pipe), Awaited(waiting));
  };
  finding.message = fmt::format("on {}, {}", core.Name(), describe(entry));
  finding.locations = {{entry.label.place, describe(entry)}};
  if (const QueueEntry* release = QueuedRelease(core, entry)) {
    finding.message +=
        fmt::format(", but what would release it is queued behind a wait on {}", NameOf(release->label.pipe));
    finding.locations.push_back({release->label.place, "this would release it, but is never reached"});
    finding.fix = "the pipes wait for each other: move one of the sets ahead of the wait on its pipe";
  } else if (entry.kind == EntryKind::Wait) {
    ExplainMissingSet(entry, finding);
  } else if (entry.kind == EntryKind::CrossCoreWait) {
    crossCore.ExplainBlockedWait(core, entry.mode, entry.label.flagId, finding);
  } else {
    finding.fix = "use unitFlag 3 on the last Mmad and on the last Fixpipe of every L0C block, and copy out all of it";
  }
  for (const QueueEntry* other : blocked) {
    if (other != &entry) finding.locations.push_back({other->label.place, "meanwhile " + describe(*other)});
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
      return std::pair(QueuedRelease(*core, *entry) != nullptr, entry->serial);
    });
    environment.findings.Add({FindingKind::Deadlock, Severity::Error, cause.label.place},
                             [&](Finding& finding) { Explain(*core, cause, blocked, crossCore, finding); });
  }
}

}  // namespace ascsim
