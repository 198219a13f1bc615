#include "sim/check/checker.h"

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
  signals_.Clear();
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
    const PlaceId at = PlaceOr(problem.place, place);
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

[[gnu::noinline]] void Checker::MoveFocus(const Core& core) {
  focus_ = &core;
  ub_ = core.memories[Index(Space::Ub)] != nullptr ? &shadows_.Of(core, Space::Ub) : nullptr;
  MapMemories(core, machine_);
}

// If this returns false, memory is ready for the instruction to take effect at once.
[[gnu::noinline]] bool Checker::Postpone(const Execution& execution) {
  // A polling read meets no write, and a race is judged by the bytes that it leaves.
  if (!rules_.polls && suspects_.IsEmpty() && backlog_.TryAdd(execution)) {
    if (execution.family.review != nullptr) execution.family.review(execution.instruction, machine_);
    return true;
  }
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
  if (!suspects_.IsEmpty()) suspects_.Report(raceReporter_);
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
