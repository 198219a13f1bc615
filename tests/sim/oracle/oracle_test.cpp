// The checker against the oracle: every pair that it reports must race, and every byte that has a race must be in one.
#include "tests/sim/oracle/oracle.h"

#include <fmt/core.h>
#include <sys/wait.h>
#include <unistd.h>

#include <catch2/catch.hpp>

#include "ascsim/runtime.h"
#include "isa/plan.h"
#include "sim/runtime/simulator.h"
#include "tests/support/run.h"

namespace ascsim::test {
namespace {

using Kind = Step::Kind;

struct Arguments {
  const RandomProgram* program;
  Address gm;
  Site* sites;
};

Operand OperandOf(const Step::Touch& touch, Address gm) {
  return {touch.space == Space::Gm ? gm + touch.offset : LocalAddress(touch.space, touch.offset)};
}

// Has footprints and no effect.
struct Probe {
  ASCSIM_INSTRUCTION();
  const Step* step;
  Address gm;
};

void Probe::Describe(Plan& plan) const {
  static const Opcode kOpcode("Probe", "dma");
  if (step->pipe == Pipe::M) {
    plan.OnCube(kOpcode, DataType::U8, 1);
  } else {
    plan.Transfer(kOpcode, DataType::U8, step->touches[0].space, step->touches[1].space, 64, 1);
  }
  for (const Step::Touch& touch : step->touches) plan.Add("operand", OperandOf(touch, gm), touch.shape, touch.mode);
}
void Probe::Execute(Machine& /*machine*/) const {}
const Family Probe::kFamily = FamilyOf<Probe>();

void Perform(const Step& step, Address gm) {
  switch (step.kind) {
    case Kind::Set: return rt::SetFlag(step.pipe, step.peer, step.id);
    case Kind::Wait: return rt::WaitFlag(step.peer, step.pipe, step.id);
    case Kind::Barrier: return rt::Barrier(step.pipe);
    case Kind::BarrierAll: return rt::BarrierAll();
    case Kind::CrossSet: return rt::CrossCoreSet(step.mode, step.pipe, step.id);
    case Kind::CrossWait: return rt::CrossCoreWait(step.mode, step.pipe, step.id);
    case Kind::Lock: return rt::AcquireMutex(step.pipe, step.id, step.mode != 0);
    case Kind::Unlock: return rt::ReleaseMutex(step.pipe, step.id, step.mode != 0);
    case Kind::Access: break;
  }
  if (step.pipe != Pipe::S) return Issue(Probe{&step, gm});
  const Step::Touch& touch = step.touches[0];
  rt::ScalarAccess(OperandOf(touch, gm), touch.shape.bytes,
                   touch.mode == AccessMode::Read ? ScalarMode::Load : ScalarMode::Store);
}

template <bool kCube>
void Interpret(const void* packed) {
  const auto& [program, gm, sites] = *static_cast<const Arguments*>(packed);
  const unsigned core = ThisCore().block * 3 + (kCube ? 0 : 1 + ThisCore().subBlock);
  for (size_t i = 0; i < program->steps.size(); ++i) {
    ascsimLive.site = &sites[i];
    if (program->steps[i].core == core) Perform(program->steps[i], gm);
  }
}

// Runs programs whose step i is on line i + 1.
class Bench final : private Listener {
 public:
  explicit Bench(const SimulatorOptions& options)
      : simulator_(options), gm_(simulator_.Memory().Allocate(kRegionBytes)) {
    simulator_.AddListener(*this);
    for (uint32_t i = 0; i < frames_.size(); ++i) {
      frames_[i] = {"random", "Kernel", i + 1, 1};
      sites_[i] = {.frames = &frames_[i], .depth = 1, .cachedContext = ~PlaceId{0}};
    }
  }

  std::set<StepPair> ReportedRaces(const RandomProgram& program) {
    const KernelCode cube{.entry = Interpret<true>, .type = KernelType::Mix1To2};
    const KernelCode vector{.entry = Interpret<false>, .type = KernelType::Mix1To2};
    const Arguments arguments{&program, gm_, sites_.data()};
    races_.clear();
    const auto outcome =
        simulator_.Launch({"random", &cube, &vector, Index(simulator_.Chip().arch)}, {program.groups}, &arguments);
    if (outcome.status != LaunchOutcome::Status::Completed)
      throw std::runtime_error("did not complete: " + outcome.message);
    return races_;
  }

 private:
  void OnFinding(const Finding& finding) override {
    if (finding.kind > FindingKind::RaceWaw) return;
    const auto step = [&](size_t i) -> size_t {
      return simulator_.AllPlaces().Line(finding.locations[i].place).line - 1;
    };
    races_.emplace(std::min(step(0), step(1)), std::max(step(0), step(1)));
  }

  Simulator simulator_;
  Address gm_;
  std::array<Frame, 2048> frames_;
  std::array<Site, 2048> sites_;
  std::set<StepPair> races_;
};

void Compare(const SimulatorOptions& options, uint64_t firstSeed, uint64_t programs) {
  Bench bench(options);
  uint64_t racy = 0;
  for (uint64_t seed = firstSeed; seed < firstSeed + programs; ++seed) {
    const RandomProgram program = MakeRandomProgram(options.chip, seed);
    const std::set<StepPair> reported = bench.ReportedRaces(program);
    std::set<StepPair> unconfirmed = reported;
    for (const auto& [byte, pairs] : FindRaces(options.chip, program)) {
      if (std::ranges::none_of(pairs, [&](StepPair pair) { return reported.contains(pair); })) {
        throw std::runtime_error(
            fmt::format("seed {}: missed steps {} and {}", seed, pairs.begin()->first, pairs.begin()->second));
      }
      for (const StepPair& pair : pairs) unconfirmed.erase(pair);
    }
    for (const auto& [first, second] : unconfirmed) {
      throw std::runtime_error(fmt::format("seed {}: false alarm on steps {} and {}", seed, first, second));
    }
    racy += reported.empty() ? 0 : 1;
  }
  fmt::print("{}: {} programs agree, {} of them racy\n", options.chip.name, programs, racy);
  if (racy < programs / 10 || racy > programs - programs / 10) throw std::runtime_error("the programs are one-sided");
}

// A process holds one chip, so each setting gets its own.
void CompareOnEverySetting(uint64_t programsEach) {
  uint64_t firstSeed = 0;
  for (const char* chip : {"910b", "950"}) {
    for (const auto policy : {Schedule::Policy::Eager, Schedule::Policy::Lazy, Schedule::Policy::Random}) {
      std::fflush(stdout);
      if (fork() == 0) {
        int status = 0;
        try {
          Compare({.chip = LoadChip(chip, SourcePath("models/chips")), .schedule = {policy, 1}}, firstSeed,
                  programsEach);
        } catch (const std::exception& failure) {
          fmt::print("{}: {}\n", chip, failure.what());
          status = 1;
        }
        std::fflush(stdout);
        _exit(status);
      }
      int status = -1;
      wait(&status);
      CAPTURE(chip, policy);
      CHECK(status == 0);
      firstSeed += programsEach;
    }
  }
}

}  // namespace

TEST_CASE("The checker agrees with the oracle on 3,000 random programs") { CompareOnEverySetting(500); }
TEST_CASE("The checker agrees with the oracle on 102,000 random programs", "[.full]") { CompareOnEverySetting(17'000); }

}  // namespace ascsim::test
