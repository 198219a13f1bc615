// How a new access meets the earlier ones on its bytes, and what becomes of a pair that nothing orders.
#include "sim/check/checker_steps.h"

namespace ascsim {

// Returns whether the earlier access is ordered before the new one.
[[gnu::always_inline]] inline bool Checker::Meet(const Core& core, const Record& earlier, Accessor& accessor,
                                                 Space space, Interval offsets) {
  Record& record = accessor.record;
  if (!accessor.ComesAfter(earlier)) [[unlikely]] {
    MeetUnordered(core, earlier, accessor, space, offsets);
    return false;
  }
  // The write of an instruction that works in place replaces its own read, and must stand for both.
  if (earlier.epoch == record.epoch && record.mode == AccessMode::Write && !earlier.Writes() &&
      earlier.SameAgent(record)) [[unlikely]]
    record.mode = AccessMode::Update;
  if (rules_.handsOver && earlier.Writes()) record.afterWrite = true;
  return true;
}

[[gnu::noinline]] void Checker::AddToHistory(const Core& core, LocalShadow& shadow, Space space, Interval offsets,
                                             Accessor& accessor) {
  shadow.history.Add(offsets, accessor.record,
                     [&](const Record& earlier, Interval bytes)
                         __attribute__((always_inline)) { return Meet(core, earlier, accessor, space, bytes); });
}

// An instruction that works in place records its read over its pipe's earlier one, which its write must meet first.
[[gnu::noinline]] void Checker::MeetOwnReads(const Execution& execution) {
  const Plan& plan = execution.plan;
  if (plan.work.category == Category::Dma && plan.work.from != plan.work.to) return;
  for (const Access& write : plan.accesses) {
    if (!write.Writes() || write.Where() >= Space::Mailbox) continue;
    const Interval hull = write.footprint.Hull();
    const auto feeds = [&](const Access& read) { return !read.Writes() && read.footprint.Hull().Overlaps(hull); };
    if (std::ranges::none_of(plan.accesses, feeds)) continue;
    Accessor accessor = AccessorFor(execution, write);
    write.footprint.ForEachRun([&](Interval run) {
      shadows_.Of(execution.core, write.Where())
          .history.ForEach(OffsetsOf(run), [&](const Record& earlier, Interval bytes) {
            if (!earlier.Writes() && earlier.SameAgent(accessor.record))
              Meet(execution.core, earlier, accessor, write.Where(), bytes);
          });
    });
  }
}

void Checker::TrackForInstruction(const Access& access) {
  Accessor accessor = AccessorFor(*execution_, access);
  if (access.Where() == Space::L0C || access.Where() == Space::Gm) return TrackShared(access, accessor);
  if (access.Where() == Space::Registers || !access.footprint.shape.IsOneRun())
    return Track(execution_->core, access, accessor);
  TrackRun(execution_->core, shadows_.Of(execution_->core, access.Where()), access.Where(),
           OffsetsOf(access.footprint.FirstRun()), accessor);
}

// L0C and GM are also ordered by means other than flags.
void Checker::TrackShared(const Access& access, Accessor& accessor) {
  const Execution& execution = *execution_;
  if (access.Where() == Space::L0C) {
    accessor.record.accumulatesInOrder = execution.plan.accumulatesInOrder;
    Clock handedOver = execution.clock;
    handedOver[Pipe::M] = std::max(handedOver[Pipe::M], execution.mmadsHandedOver);
    handedOver[Pipe::Fix] = std::max(handedOver[Pipe::Fix], execution.fixpipesHandedOver);
    Accessor withHandover = accessor;
    withHandover.clock = &handedOver;
    return Track(execution.core, access, withHandover);
  }
  const bool polls = !access.Writes() && Polls(accessor.record.place);
  coherence_.CheckDirtyLines(accessor, access.footprint, polls);
  if (polls) return execution.clock.Import(execution.core.Id(), AcquireSignals(access.footprint).clock);
  if (rules_.polls && access.Writes()) signals_.Publish(accessor, access, execution.start);
  TrackInGm(execution.core, access, accessor);
}

[[gnu::noinline]] void Checker::MeetUnordered(const Core& core, const Record& earlier, Accessor& accessor, Space space,
                                              Interval offsets) {
  if (AutoSyncCovers(core, earlier, accessor)) {
    autoSynced_ |= Bit(earlier.pipe);
  } else if (!earlier.polled) {
    const Address base = space == Space::Gm ? 0 : LocalAddress(space, 0);
    Suspect(core, earlier, accessor, {base + offsets.begin, base + offsets.end});
  }
}

void Checker::TrackInGm(const Core& core, const Access& access, Accessor& accessor) {
  if (!rules_.polls) accessor.blockBegan = core.BlockBegan();
  AddToGmHistory(core, access, accessor);
}

void Checker::AddToGmHistory(const Core& core, const Access& access, Accessor& accessor) {
  gmHistory_.Add(access.footprint, accessor.record, [&](const Record& earlier, Interval bytes) {
    // Within a group, instructions take effect in order anyway.
    if (!backlog_.IsEmpty() && (accessor.record.pipe == Pipe::S || !backlog_.AreInOneGroup(earlier.core, core.Id())))
      backlog_.Finish(earlier.core);
    return Meet(core, earlier, accessor, Space::Gm, bytes);
  });
}

void Checker::Track(const Core& core, const Access& access, Accessor& accessor) {
  const Space space = access.Where();
  if (space == Space::Gm) return TrackInGm(core, access, accessor);
  if (space == Space::Registers) return;
  LocalShadow& shadow = shadows_.Of(core, space);
  if (space == Space::L0C || access.footprint.shape.IsOneRun()) {
    return access.footprint.ForEachOfManyRuns(
        [&](Interval run) { AddToHistory(core, shadow, space, OffsetsOf(run), accessor); });
  }
  access.footprint.ForEachOfManyRuns([&](Interval run) { TrackRun(core, shadow, space, OffsetsOf(run), accessor); });
}

// The compiler orders V after V, and the scalar unit against V, MTE2 and MTE3, on the vector side only and
// never for a call of the C API.
bool Checker::AutoSyncCovers(const Core& core, const Record& earlier, const Accessor& accessor) const {
  const Record& later = accessor.record;
  if (!rules_.autoSync || core.Kind() == CoreKind::Cube || earlier.core != later.core) return false;
  if (earlier.order < accessor.blockBegan) return false;
  if (environment_.places.InCApi(earlier.place) || environment_.places.InCApi(later.place)) return false;
  if (earlier.pipe == Pipe::V && later.pipe == Pipe::V) return true;
  const Record& scalar = earlier.pipe == Pipe::S ? earlier : later;
  const Record& other = earlier.pipe == Pipe::S ? later : earlier;
  return scalar.pipe == Pipe::S && scalar.mode != AccessMode::Atomic && (Bit(other.pipe) & kAutoSyncedPipes) != 0;
}

void Checker::Suspect(const Core& core, const Record& earlier, Accessor& accessor, Interval bytes) {
  FinishBacklog(core);
  const bool knowsCore = SlotOf(accessor.clock->others, earlier.core, Index(earlier.pipe)) != 0;
  accessor.record.afterWrite = accessor.record.afterWrite || (knowsCore && earlier.Writes());
  suspects_.Add({earlier, accessor.record, bytes, knowsCore}, HostMemory(core, bytes.begin));
}

Signals::Acquired Checker::AcquireSignals(const Footprint& footprint) {
  footprint.ForEachRun([&](Interval run) { gmHistory_.MarkPolled(run); });
  return signals_.Acquire(footprint);
}

}  // namespace ascsim
