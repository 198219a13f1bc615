#include "sim/check/checker.h"

#include <fmt/core.h>

#include <bit>

#include "sim/check/checker_steps.h"

namespace ascsim {

Checker::Checker(Environment& environment, const GlobalMemory& gm, uint64_t threads)
    : environment_(environment),
      shadows_(environment.spec, gm),
      gmHistory_(gm),
      bounds_(environment, gm, shadows_),
      raceReporter_(environment, shadows_),
      neverWritten_(environment, shadows_),
      coherence_(environment, shadows_, gmHistory_),
      backlog_(environment.spec, threads) {
  machine_.arch = environment.spec.arch;
  scalarPlan_.accesses.push_back({.limit = Operand::kUnbounded, .role = "the element"});
}

void Checker::BeginLaunch(const std::vector<Core*>& cores, Rules rules) {
  rules_ = rules;
  skippedWork_ = false;
  backlog_.BeginLaunch(cores);
  bounds_.BeginLaunch(rules.usableUbBytes);
  raceReporter_.BeginLaunch(cores, rules.polls);
  neverWritten_.BeginLaunch();
  coherence_.BeginLaunch(cores, rules.autoSync);
}

std::vector<Finding> Checker::EndLaunch(bool completed) {
  SettleScalarStore();
  if (completed && !rules_.flushesAtEnd) coherence_.ReportDiscardedStores();
  gmHistory_.Clear();
  signals_.clear();
  releasedByThreads_ = nullptr;
  std::vector<Finding> findings = environment_.findings.Take();
  raceReporter_.Finish(findings);
  // Data that is missing because of a fault which is reported already would only distract from it.
  std::erase_if(findings, [&](const Finding& finding) {
    const auto overtook = [&](const Finding::Location& at) {
      return raceReporter_.OvertakingReads().contains(at.place);
    };
    return finding.kind == FindingKind::Uninitialized &&
           (skippedWork_ || std::ranges::any_of(finding.locations, overtook));
  });
  return findings;
}

bool Checker::ReportProblems(const Core& core, const Diagnosis& diagnosis, PlaceId place) {
  bool failed = false;
  for (const Problem& problem : diagnosis.problems) {
    const PlaceId at = problem.place != 0 ? problem.place : place;
    if (problem.unsupported)
      environment_.program->Refuse(at, problem.message + (problem.fix.empty() ? "" : "; " + problem.fix));
    // An instruction cannot tell whether never-written data will do harm.
    const Severity severity =
        problem.kind == FindingKind::Uninitialized ? Severity::Warning : DefaultSeverity(problem.kind);
    failed = failed || severity == Severity::Error;
    environment_.findings.Add({problem.kind, severity, at, problem.earlier}, [&](Finding& finding) {
      finding.message = problem.message;
      finding.fix = problem.fix;
      finding.locations = {{at, ""}};
      if (problem.earlier != 0)
        finding.locations.push_back({problem.earlier, problem.kind == FindingKind::OutOfBounds
                                                          ? "counter mode is turned on here"
                                                          : "the earlier access"});
      shadows_.PointAtBuffer(core, problem.address, finding);
    });
  }
  skippedWork_ = skippedWork_ || failed;
  return !failed;
}

[[gnu::noinline]] Executed Checker::Execute(const Execution& execution) { return ExecuteAs<false>(execution); }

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

[[gnu::noinline]] void Checker::MoveFocus(const Core& core) {
  focus_ = &core;
  ub_ = core.memories[Index(Space::Ub)] != nullptr ? &shadows_.Of(core, Space::Ub) : nullptr;
  MapMemories(core, machine_);
}

// If this returns false, memory is ready for the instruction to take effect at once.
[[gnu::noinline]] bool Checker::Postpone(const Execution& execution) {
  // A polling read meets no write, and a race is judged by the bytes that it leaves.
  if (!rules_.polls && races_.empty() && backlog_.TryAdd(execution)) return true;
  FinishBacklog(execution.core);
  return false;
}

[[gnu::noinline]] void Checker::ReportOutcome(const Execution& execution) {
  if (autoSynced_ != 0) {
    if ((autoSynced_ & Bit(Pipe::S)) != 0) execution.clock[Pipe::S] = execution.scalarEpoch;
    if ((autoSynced_ & Bit(Pipe::V)) != 0) execution.clock[Pipe::V] = execution.epoch - 1;
    for (PipeSet pipes = autoSynced_; pipes != 0; pipes &= pipes - 1) {
      raceReporter_.NoteAutoSync(static_cast<Pipe>(std::countr_zero(pipes)), execution.pipe, execution.place);
    }
  }
  if (!races_.empty()) ReportRaces();
  if (!machine_.problems.empty()) {
    ReportProblems(execution.core, machine_, execution.place);
    machine_.problems.clear();
  }
}

bool Checker::CoreMachine::Touch(const Access& access) {
  const Execution& execution = *checker_.execution_;
  if (access.footprint.shape.IsEmpty()) return true;
  if (!checker_.bounds_.Admits(execution.core, access, execution.place)) {
    checker_.skippedWork_ = true;
    return false;
  }
  checker_.neverWritten_.Observe(access);
  checker_.TrackForInstruction(access);
  return true;
}

const Cost& Checker::CoreMachine::CostOf(const Opcode& opcode, DataType type) {
  return checker_.environment_.CostOf(opcode, type, place_);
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

[[gnu::always_inline]] inline void Checker::TrackForInstruction(const Access& access) {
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
  if (rules_.polls && access.Writes()) PublishSignal(accessor, access, execution.start);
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
  const Record& later = accessor.record;
  const bool bothWrite = earlier.Writes() && later.Writes();
  const std::byte* memory = HostMemory(core, bytes.begin);
  if (!races_.empty()) {
    SuspectedRace& last = races_.back();
    const Record& known = last.race.earlier;
    if (known.place == earlier.place && known.SameAgent(earlier) && known.mode == earlier.mode &&
        last.race.later.mode == later.mode && last.race.bytes.end == bytes.begin) {
      last.race.bytes.end = bytes.end;
      last.race.earlier.epoch = std::max(known.epoch, earlier.epoch);
      if (bothWrite) last.before.insert(last.before.end(), memory, memory + bytes.Size());
      return;
    }
  }
  races_.push_back({{earlier, later, bytes, knowsCore}, memory, {memory, memory + (bothWrite ? bytes.Size() : 0)}});
}

void Checker::ReportRaces() {
  // One instruction counts once against each line that it races with, however many runs they share.
  std::map<std::tuple<PlaceId, PlaceId, AccessMode, AccessMode>, std::pair<Race, bool>> folded;
  for (const SuspectedRace& suspect : races_) {
    const Race& race = suspect.race;
    auto& [all, unchanged] =
        folded.try_emplace({race.earlier.place, race.later.place, race.earlier.mode, race.later.mode}, race, true)
            .first->second;
    if (SpaceOf(all.bytes.begin) == SpaceOf(race.bytes.begin)) all.bytes = all.bytes.Unite(race.bytes);
    unchanged =
        unchanged && !suspect.changed && std::equal(suspect.before.begin(), suspect.before.end(), suspect.memory);
  }
  races_.clear();
  for (const auto& [places, race] : folded) raceReporter_.Report(race.first, race.second);
}

void Checker::PublishSignal(const Accessor& accessor, const Access& access, Cycle time) {
  // Nobody polls a whole tile.
  constexpr uint64_t kLargestSignal = 4096;
  const Interval hull = access.footprint.Hull();
  if (hull.Size() > kLargestSignal) return;
  Clock clock = *accessor.clock;
  if (accessor.record.pipe == Pipe::S) clock[Pipe::S] = accessor.record.epoch;
  Signal& signal = signals_[hull.begin];
  const ChipClock exported = clock.Export(accessor.record.core);
  // A counter's value vouches for everyone who has added to it.
  signal = {hull.end, access.mode == AccessMode::Atomic ? Join(signal.clock, exported) : exported, time};
}

Checker::Signal Checker::AcquireSignals(const Footprint& footprint) {
  Signal all{};
  footprint.ForEachRun([&](Interval run) {
    gmHistory_.MarkPolled(run);
    auto next = signals_.lower_bound(run.begin);
    if (next != signals_.begin() && std::prev(next)->second.end > run.begin) --next;
    for (; next != signals_.end() && next->first < run.end; ++next) {
      all.clock = Join(all.clock, next->second.clock);
      all.time = std::max(all.time, next->second.time);
    }
  });
  return all;
}

void Checker::DeclareBuffer(const Core& core, const char* label, Interval bytes, PlaceId place) {
  const Space space = SpaceOf(bytes.begin);
  if (space == Space::Gm || core.memories[Index(space)] == nullptr) return;
  // A cube core's view of a UB must not hide the buffers of its owner.
  if (space <= Space::SecondUb && core.Kind() == CoreKind::Cube) return;
  shadows_.Of(core, space).buffers[OffsetOf(bytes.begin)] = {label, OffsetsOf(bytes), place};
}

const void* Checker::Peek(const Core& core, Interval bytes) {
  FinishBacklog();
  return bounds_.Exists(core, bytes) ? HostMemory(core, bytes.begin) : nullptr;
}

}  // namespace ascsim
