#include "tools/cli/advise.h"

#include <fmt/format.h>

#include <cstring>
#include <set>

#include "traces/text/status_line.h"

namespace ascsim {
namespace {

// Lines that can only go together, because the sets on one pair with the waits on another.
struct SyncGroup {
  std::map<Position, StackFrame> lines;
  std::set<std::string> names;
  SyncUse::Sort sort = SyncUse::Sort::PipeBarrier;
  bool keep = false;
  uint64_t count = 0;
  uint32_t order = 0;
};

std::vector<SyncGroup> GroupSyncs(const std::vector<SyncUse>& uses) {
  std::vector<SyncGroup> groups;
  for (const SyncUse& use : uses) {
    SyncGroup merged{{{use.first.position, use.first}, {use.second.position, use.second}},
                     {use.name},
                     use.sort,
                     use.keep,
                     use.count,
                     use.order};
    std::erase_if(groups, [&](const SyncGroup& group) {
      if (!group.lines.contains(use.first.position) && !group.lines.contains(use.second.position)) return false;
      merged.lines.insert(group.lines.begin(), group.lines.end());
      merged.names.insert(group.names.begin(), group.names.end());
      merged.sort = std::min(merged.sort, group.sort);
      merged.keep = merged.keep || group.keep;
      merged.count += group.count;
      merged.order = std::min(merged.order, group.order);
      return true;
    });
    groups.push_back(std::move(merged));
  }
  std::erase_if(groups, [](const SyncGroup& group) { return group.keep; });
  // Of two syncs that cover for each other, the first to be tried goes: the dearer, or else the later.
  std::ranges::sort(groups, {}, [](const SyncGroup& group) {
    return std::tuple(group.sort, ~group.order, group.lines.begin()->first);
  });
  return groups;
}

Cycle CyclesOf(const Run& run) {
  Cycle cycles = 0;
  for (const LaunchRecord& kernel : run.Kernels()) cycles += kernel.cycles;
  return cycles;
}

// Auto-sync's notes count too: a sync that the compiler would put back saves nothing.
uint64_t Complaints(const Run& run) {
  uint64_t count = 0;
  for (const FindingRecord& finding : run.Findings()) count += finding.count;
  for (const FindingRecord& finding : run.Suppressed()) count += finding.count;
  return count;
}

// The flag or one-pipe barrier that a finding asks for.
std::optional<SyncPair> PairAskedBy(const FindingRecord& finding) {
  for (const Pipe from : kPipes) {
    for (const Pipe to : kPipes) {
      const std::string name =
          from == to ? fmt::format("PIPE_{}>", NameOf(from)) : fmt::format("{}_{}", NameOf(from), NameOf(to));
      for (const char* before : {"Barrier<", "HardEvent::", "a "}) {
        const size_t at = finding.fix.find(before + name);
        if (at != std::string::npos &&
            (from == to || std::isalnum(finding.fix[at + std::strlen(before) + name.size()]) == 0)) {
          return SyncPair{from, to};
        }
      }
    }
  }
  return std::nullopt;
}

std::string Spell(const std::vector<SyncPair>& pairs) {
  std::vector<std::string> calls;
  for (const auto& [from, to] : pairs) {
    calls.push_back(from == to ? fmt::format("PipeBarrier<PIPE_{}>", NameOf(from))
                               : fmt::format("the flag pair {}_{}", NameOf(from), NameOf(to)));
  }
  return fmt::format("{}", fmt::join(calls, " and "));
}

// Each change is tried on top of those accepted before it, so that all of them hold together.
class Experiments {
 public:
  Experiments(const Program& program, const SessionOptions& options, const std::vector<Suppression>& suppressions)
      : program_(program),
        suppressions_(suppressions),
        accepted_{.droppedSyncs = options.droppedSyncs, .maxCycles = options.maxCycles, .silent = true} {}

  Advice Conduct() {
    SessionOptions surveyed = accepted_;
    surveyed.survey = true;
    const Simulation first = Simulate(program_, surveyed, suppressions_);
    if (first.run.Failed() || !first.couldNotRun.empty())
      return {.remark = "No advice: it needs a run without errors."};
    current_ = first.run;
    const Cycle original = CyclesOf(current_);
    accepted_.maxCycles = 2 * original + 1000;
    // A new finding settles an experiment, unless it may be one that the user has accepted.
    accepted_.stopsAtFault = current_.Suppressed().empty();
    accepted_.mostFindings = first.mostFindings;

    Advice advice;
    const std::vector<SyncGroup> groups = GroupSyncs(first.survey.syncs);
    StatusLine status;
    for (const SyncGroup& group : groups) {
      status.Show(fmt::format("Trying without sync {} of {}", &group - groups.data() + 1, groups.size()));
      if (!TryRemoving(group, advice) && group.sort == SyncUse::Sort::AllPipeBarrier && group.names.size() == 1) {
        TryNarrowing(group, advice);
      }
    }
    std::ranges::sort(advice.notes, {}, [](const FindingRecord& note) { return note.locations[0].frame.position; });
    advice.remark = advice.notes.empty()
                        ? "Every flag and barrier that could be tried is needed."
                        : fmt::format(
                              "The syncs in the notes can all be changed together: {} cycles become {}. That holds "
                              "for the shapes and data of this run; other inputs may need them.",
                              original, CyclesOf(current_));
    advice.notes.insert(advice.notes.end(), first.survey.advice.begin(), first.survey.advice.end());
    return advice;
  }

 private:
  // Returns the cycles saved if the change did no harm, and then keeps it.
  std::optional<int64_t> Try(const SessionOptions& changed, int64_t leastSaving = INT64_MIN) {
    const Simulation trial = Simulate(program_, changed, suppressions_);
    lastFindings_ = trial.run.Findings();
    const bool wasCutShort = changed.stopsAtFault && trial.mostFindings > changed.mostFindings;
    const bool harmless = !wasCutShort && trial.couldNotRun.empty() && !trial.run.Failed() &&
                          Complaints(trial.run) <= Complaints(current_) &&
                          trial.run.Count(Severity::Warning) <= current_.Count(Severity::Warning);
    const auto saved = static_cast<int64_t>(CyclesOf(current_) - CyclesOf(trial.run));
    if (!harmless || saved < leastSaving) return std::nullopt;
    accepted_ = changed;
    current_ = trial.run;
    return saved;
  }

  bool TryRemoving(const SyncGroup& group, Advice& advice) {
    SessionOptions changed = accepted_;
    for (const auto& [position, frame] : group.lines) changed.droppedSyncs.push_back(position);
    const std::optional<int64_t> saved = Try(changed);
    if (!saved) return false;
    const bool isBarrier = group.names.begin()->starts_with("PIPE_");
    for (const auto& [position, frame] : group.lines) {
      FindingRecord note{.kind = FindingKind::RedundantSync,
                         .severity = Severity::Note,
                         .message = fmt::format("this run did not need this {} {}; without it, it takes {} cycles {}",
                                                fmt::join(group.names, " and "), isBarrier ? "barrier" : "flag pair",
                                                std::abs(*saved), *saved < 0 ? "more" : "fewer"),
                         .fix = group.lines.size() == 1 ? "remove it" : "remove all of these lines together",
                         .count = group.count,
                         .locations = {{frame}}};
      for (const auto& [other, otherFrame] : group.lines) {
        if (other != position) note.locations.push_back({otherFrame, "goes with it"});
      }
      advice.notes.push_back(std::move(note));
    }
    return true;
  }

  // What went wrong without the barrier says which flags it stands for.
  void TryNarrowing(const SyncGroup& group, Advice& advice) {
    constexpr size_t kMostPairs = 2;
    const auto& [position, frame] = *group.lines.begin();
    SessionOptions changed = accepted_;
    changed.narrowedBarriers.push_back({position});
    for (std::vector<SyncPair>& pairs = changed.narrowedBarriers.back().pairs; pairs.size() < kMostPairs;) {
      const std::vector<FindingRecord> known = current_.Findings();
      const auto isNew = [&](const FindingRecord& finding) {
        return std::ranges::none_of(
            known, [&](const FindingRecord& old) { return old.fix == finding.fix && old.count >= finding.count; });
      };
      const auto worst = std::ranges::find_if(lastFindings_, isNew);
      const std::optional<SyncPair> pair = worst != lastFindings_.end() ? PairAskedBy(*worst) : std::nullopt;
      if (!pair) return;
      pairs.push_back(*pair);
      const std::optional<int64_t> saved = Try(changed, 0);
      if (!saved) continue;
      advice.notes.push_back(
          {.kind = FindingKind::Advice,
           .severity = Severity::Note,
           .message = fmt::format("this barrier stops every pipe, where {} would do; that takes {} cycles fewer",
                                  Spell(pairs), *saved),
           .fix = "replace it with " + Spell(pairs),
           .count = group.count,
           .locations = {{frame}}});
      return;
    }
  }

  const Program& program_;
  const std::vector<Suppression>& suppressions_;
  SessionOptions accepted_;
  Run current_;
  std::vector<FindingRecord> lastFindings_;
};

}  // namespace

Advice Advise(const Program& program, const SessionOptions& options, const std::vector<Suppression>& suppressions) {
  return Experiments(program, options, suppressions).Conduct();
}

}  // namespace ascsim
