#include <catch2/catch.hpp>

#include "tests/traces/toy_launch.h"
#include "traces/analysis.h"
#include "traces/run.h"
#include "traces/time_bins.h"

namespace ascsim::test {
namespace {

std::map<PlaceId, Cycle> CriticalPlaces(const ToyLaunch& toy, const std::vector<InstructionEvent>& events,
                                        uint32_t foldEvery) {
  CriticalPath path(foldEvery);
  path.Begin(toy.info);
  for (const InstructionEvent& event : events) path.Add(event);
  const CriticalPath::Result result = path.Finish(toy.cycles);

  Cycle reached = 0;
  for (const CriticalPath::Span& span : result.spans) REQUIRE(std::exchange(reached, span.end) == span.begin);
  REQUIRE(reached == toy.cycles);
  return {result.byPlace.begin(), result.byPlace.end()};
}

template <class Row>
Tally Sum(const std::vector<Row>& rows) {
  Tally sum;
  for (const Row& row : rows) sum += row.tally;
  return sum;
}

FindingRecord FindingAt(uint32_t line, const std::string& message, FindingKind kind = FindingKind::RaceRaw) {
  return {.kind = kind, .message = message, .locations = {{.frame = {{"/src/my kernel.asc", line}}}}};
}

TEST_CASE("Each pipe's busy and stalled cycles are those that a cycle-by-cycle count finds") {
  ToyLaunch toy(GENERATE(1, 2, 3), 600);
  const LaunchRecord launch = toy.Record().launch;

  for (CoreId core = 0; core < ToyLaunch::kCores; ++core) {
    std::array<std::string, kPipeCount> states;
    states.fill(std::string(toy.cycles, '.'));
    const auto mark = [&](Pipe pipe, Cycle begin, Cycle end, char state) {
      states[Index(pipe)].replace(begin, end - begin, end - begin, state);
    };
    for (const InstructionEvent& event : toy.instructions) {
      if (event.core != core) continue;
      const Cycle full = event.dispatched - event.queueStall;
      mark(Pipe::S, full - event.scalarBusy, full, 'b');
      mark(Pipe::S, full, event.dispatched, 'q');
      mark(event.pipe, event.ready, event.start, event.crossCore ? 'c' : 'f');
      mark(event.pipe, event.start, event.end, 'b');
    }
    for (const Pipe pipe : kPipes) {
      const auto cycles = [&](char state) {
        return static_cast<Cycle>(std::ranges::count(states[Index(pipe)], state));
      };
      const PipeTime& time = launch.cores[core].tally.On(pipe);
      CHECK(time.busy == cycles('b'));
      CHECK(time.stalled[Index(Stall::QueueFull)] == cycles('q'));
      CHECK(time.stalled[Index(Stall::Flag)] == cycles('f'));
      CHECK(time.stalled[Index(Stall::OtherCore)] == cycles('c'));
      CHECK(launch.cores[core].Idle(pipe) == cycles('.'));
    }
  }

  const Tally total = launch.Total();
  for (const Tally& sum : {Sum(launch.cores), Sum(launch.lines), Sum(launch.functions)}) {
    CHECK(sum.counts == total.counts);
    CHECK(sum.Busy() == total.Busy());
    CHECK(sum.AllPipes().stalled == total.AllPipes().stalled);
  }
  CHECK(Sum(launch.lines).critical == toy.cycles);
  Cycle waited = 0;
  for (const WaitRow& wait : launch.waits) waited += wait.cycles;
  CHECK(waited == total.Stalled() - total.On(Pipe::S).stalled[Index(Stall::QueueFull)]);
}

TEST_CASE("An instruction counts for the entry that issued it, however late its event comes") {
  ToyLaunch toy(GENERATE(1, 2, 3), 1200);
  const RegionRow region = toy.Record().launch.regions.at(0);

  std::map<Counts, uint64_t> entries;
  Counts total = {};
  for (const EntryGroup& group : region.groups) {
    entries[group.counts] = group.entries;
    for (unsigned i = 0; i < kCategoryCount; ++i) total[i] += group.counts[i] * group.entries;
  }
  CHECK(entries.size() > 10);
  CHECK(entries == toy.entries);
  CHECK(total == region.tally.counts);
}

TEST_CASE("Work is on the critical path only if making it longer makes the launch longer") {
  const uint64_t seed = GENERATE(1, 2, 3, 4);
  constexpr uint32_t kSteps = 150;
  ToyLaunch toy(seed, kSteps);
  const std::map<PlaceId, Cycle> critical = CriticalPlaces(toy, toy.instructions, 1 << 12);

  int checked = 0;
  for (const InstructionEvent& event : toy.instructions) {
    if (event.end == event.start) continue;
    const auto found = critical.find(event.place);
    if (found == critical.end() || found->second <= event.scalarBusy) continue;
    CHECK(ToyLaunch(seed, kSteps, toy.places.Line(event.place).line).cycles == toy.cycles + 1);
    ++checked;
  }
  CHECK(checked > 3);
}

TEST_CASE("The critical path depends neither on the order of events nor on how often it is folded") {
  ToyLaunch toy(GENERATE(1, 2, 3), 6000);
  std::vector<InstructionEvent> inOrder = toy.instructions;
  std::ranges::sort(inOrder, {}, &InstructionEvent::serial);

  const std::map<PlaceId, Cycle> expected = CriticalPlaces(toy, inOrder, 1 << 16);
  CHECK(CriticalPlaces(toy, toy.instructions, 1 << 16) == expected);
  CHECK(CriticalPlaces(toy, toy.instructions, 100) == expected);
}

TEST_CASE("Time bins lose nothing as they widen") {
  TimeBins<8> bins;
  bins.Cover(0, 3);
  bins.Spread(2, 5, 10);
  bins.Cover(20, 100);
  REQUIRE(bins.Width() == 16);
  CHECK(std::vector{bins[0], bins[1], bins[2], bins[6], bins[7]} == std::vector<uint64_t>{13, 12, 16, 4, 0});
}

TEST_CASE("A run folds findings that differ only in their numbers") {
  Run run;
  CHECK(run.Add(FindingAt(3, "MTE2 on AIV 0 writes UB+0x40, 1,024 B")) != nullptr);
  CHECK(run.Add(FindingAt(3, "MTE2 on AIV 17 writes UB+0xfa0, 32 B")) == nullptr);
  CHECK(run.Add(FindingAt(3, "MTE3 on AIV 0 writes UB+0x40, 32 B")) != nullptr);
  CHECK(run.Add(FindingAt(4, "MTE2 on AIV 0 writes UB+0x40, 32 B")) != nullptr);
  CHECK(run.Findings().at(0).count == 2);
  CHECK(run.Count(Severity::Error) == 3);
}

TEST_CASE("A suppression needs the kind, the line and whole path components to match") {
  const auto fails = [](const Suppression& rule, FindingKind kind) {
    Run run;
    run.suppressions = {rule};
    run.Add(FindingAt(3, "", kind));
    return run.Failed();
  };
  CHECK_FALSE(fails({FindingKind::RaceRaw, {"my kernel.asc", 3}}, FindingKind::RaceRaw));
  CHECK(fails({FindingKind::RaceRaw, {"kernel.asc", 3}}, FindingKind::RaceRaw));
  CHECK(fails({FindingKind::RaceRaw, {"my kernel.asc", 4}}, FindingKind::RaceRaw));
  CHECK(fails({FindingKind::RaceWar, {"my kernel.asc", 3}}, FindingKind::RaceRaw));
  CHECK(fails({FindingKind::Deadlock, {"my kernel.asc", 3}}, FindingKind::Deadlock));
}

TEST_CASE("The verdict and the profiler's figures follow from the pipes' times") {
  const ChipFacts chip{.megahertz = 1000, .vectorCores = 2};
  CoreRow side{.name = "AIV", .cores = 2, .available = 20'000, .running = 20'000, .longest = 10'000};
  side.tally.counts[Index(Category::Dma)] = 1;
  side.tally.pipes[Index(Pipe::Mte2)].busy = 9000;
  side.tally.pipes[Index(Pipe::Mte2)].inFlight = 18'000;
  side.tally.pipes[Index(Pipe::Mte2)].stalled[Index(Stall::Bandwidth)] = 9000;
  side.tally.pipes[Index(Pipe::V)].stalled[Index(Stall::Flag)] = 19'000;
  const LaunchRecord launch{.cycles = 10'000, .timeUs = 10, .sides = {side}};

  CHECK(Verdict(launch, chip) ==
        "Bound by copies in: MTE2 is at work 90% of the time, 50% of that in bandwidth stalls.");
  std::map<std::string, double> figures;
  for (const ProfilerFigure& figure : ProfilerFigures(launch, chip, CoreKind::Vector))
    figures[figure.name] = figure.value;
  CHECK(figures.at("aiv_time") == 10);
  CHECK(figures.at("aiv_total_cycles") == 20'000);
  CHECK(figures.at("aiv_mte2_time") == 9);
  CHECK(figures.at("aiv_mte2_ratio") == Approx(0.9));
  CHECK(figures.at("aiv_vec_time") == 0);
}

}  // namespace
}  // namespace ascsim::test
