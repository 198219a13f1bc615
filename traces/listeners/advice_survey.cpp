#include "traces/listeners/advice_survey.h"

#include <fmt/core.h>

#include <utility>

namespace ascsim {
namespace {

constexpr uint64_t kShortestCopyRun = 4;
constexpr uint64_t kHotReads = 1000;
constexpr Cycle kHotShare = 100;  // A hundredth of the scalar units' time.

StackFrame ToStackFrame(const Frame& frame) { return {{frame.file, frame.line}, frame.column, frame.function}; }

}  // namespace

void AdviceSurvey::OnLaunchBegin(const LaunchInfo& launch) {
  facts_.clear();
  cores_.assign(launch.cores.size(), {});
  syncs_.clear();
  copies_.clear();
  scalarCycles_ = 0;
}

void AdviceSurvey::OnInstruction(const InstructionEvent& event) {
  scalarCycles_ += event.scalarBusy + event.queueStall + (event.pipe == Pipe::S ? event.end - event.ready : 0);
  if (event.automatic || event.category == Category::Other) return;
  if (event.place >= facts_.size()) facts_.resize(places_.Size());
  if (event.plan == nullptr) return AddSync(event);

  PlaceFacts& facts = facts_[event.place];
  facts.works = true;
  if (event.category == Category::Dma) AddCopy(event);
  if (event.category == Category::ScalarUbRead || event.category == Category::ScalarGmRead)
    cores_[event.core].hasLoaded = true;
  if (event.category == Category::ScalarGmRead) {
    ++facts.gmReads;
    facts.gmReadCycles += event.end - event.ready;
  }
}

void AdviceSurvey::AddSync(const InstructionEvent& event) {
  const bool isBarrier = event.category == Category::Barrier;
  // The vendor's guide wants S_V between a scalar load and an instruction that takes its value. Shipping kernels omit
  // it.
  const bool ordersScalar =
      event.pipe == Pipe::S && (isBarrier || (event.category == Category::SetFlag && event.peer == Pipe::V));
  if (ordersScalar && std::exchange(cores_[event.core].hasLoaded, false)) facts_[event.place].disputed = true;
  if (event.category == Category::SetFlag || (!isBarrier && event.cause.serial == 0)) return;

  SyncUse& use = syncs_[{isBarrier ? event.place : event.cause.place, event.place}];
  if (use.count++ > 0) return;
  use.order = static_cast<uint32_t>(event.serial);
  using enum SyncUse::Sort;
  if (isBarrier) {
    use.sort = event.pipe == Pipe::S ? AllPipeBarrier : PipeBarrier;
    use.name = fmt::format("PIPE_{}", event.pipe == Pipe::S ? "ALL" : NameOf(event.pipe));
  } else {
    use.sort = event.pipe == Pipe::S ? WaitOnScalar : Flag;
    use.name = event.crossCore ? "cross-core" : fmt::format("{}_{}", NameOf(event.peer), NameOf(event.pipe));
  }
}

void AdviceSurvey::AddCopy(const InstructionEvent& event) {
  const std::vector<Access>& accesses = event.plan->accesses;
  if (accesses.size() != 2 || event.plan->work.units != 1 || !accesses[0].footprint.shape.IsOneRun()) return;
  CopyRun& run = cores_[event.core].runs[Index(event.pipe)];
  CopyRun next{.place = event.place,
               .serial = event.serial,
               .length = 1,
               .bytes = event.plan->work.bytes,
               .source = accesses[0].footprint.address,
               .destination = accesses[1].footprint.address};
  next.sourcePitch = static_cast<int64_t>(next.source - run.source);
  next.destinationPitch = static_cast<int64_t>(next.destination - run.destination);
  const bool follows =
      run.place == next.place && run.bytes == next.bytes && next.serial == run.serial + kSerialsPerInstruction;
  const bool ascends = std::min(next.sourcePitch, next.destinationPitch) >= static_cast<int64_t>(next.bytes);
  const bool inStep =
      run.length == 1 || (run.sourcePitch == next.sourcePitch && run.destinationPitch == next.destinationPitch);
  if (follows && ascends && inStep) next.length = run.length + 1;
  run = next;
  if (run.length < kShortestCopyRun) return;

  CopyFacts& facts = copies_[event.place];
  facts.copies += run.length == kShortestCopyRun ? kShortestCopyRun : 1;
  if (run.length > facts.longest.length) facts.longest = run;
}

bool AdviceSurvey::IsSpelledOut(PlaceId place) const {
  static const std::set<std::string> kCalls = {"SetFlag",          "WaitFlag",          "PipeBarrier",
                                               "CrossCoreSetFlag", "CrossCoreWaitFlag", "SyncAll",
                                               "set_flag",         "wait_flag",         "pipe_barrier"};
  return kCalls.contains(places_.Api(place));
}

std::vector<SyncUse> AdviceSurvey::Syncs() const {
  std::set<std::string> working;
  for (PlaceId place = 0; place < facts_.size(); ++place) {
    if (!facts_[place].works) continue;
    for (const Frame& frame : places_.Stack(place)) working.insert(frame.function);
  }
  // A helper that only wraps syncs serves many callers, and the call of it is what can go.
  const auto lineOf = [&](PlaceId place) {
    const std::vector<Frame> stack = places_.Stack(place);
    const auto found =
        std::ranges::find_if(stack, [&](const Frame& frame) { return working.contains(frame.function); });
    return stack.empty() ? StackFrame{} : ToStackFrame(found != stack.end() ? *found : stack.back());
  };
  std::vector<SyncUse> syncs;
  for (const auto& [places, seen] : syncs_) {
    SyncUse& use = syncs.emplace_back(seen);
    use.first = lineOf(places.first);
    use.second = lineOf(places.second);
    use.keep = facts_[places.first].disputed || !IsSpelledOut(places.first) || !IsSpelledOut(places.second);
  }
  return syncs;
}

Survey AdviceSurvey::Finish() const {
  Survey survey{Syncs()};
  std::set<Position> advised;
  const auto advise = [&](PlaceId place, std::string message, std::string fix) {
    if (!advised.insert(locator_[place].position).second) return;
    survey.advice.push_back(
        locator_.Resolve({FindingKind::Advice, Severity::Note, std::move(message), std::move(fix), {{place, ""}}}));
  };
  for (const auto& [place, facts] : copies_) {
    const CopyRun& run = facts.longest;
    advise(place,
           fmt::format("runs of up to {} copies of {} B step evenly through both memories ({} copies in all)",
                       run.length, run.bytes, facts.copies),
           fmt::format(
               "issue one strided copy: {} blocks of {} B, with gaps of {} B in the source and {} B in the destination",
               run.length, run.bytes, run.sourcePitch - run.bytes, run.destinationPitch - run.bytes));
  }
  for (PlaceId place = 0; place < facts_.size(); ++place) {
    const PlaceFacts& facts = facts_[place];
    if (facts.gmReads < kHotReads || facts.gmReadCycles * kHotShare < scalarCycles_) continue;
    advise(place,
           fmt::format("{} scalar reads of GM take {} cycles here, {}% of the scalar units' time", facts.gmReads,
                       facts.gmReadCycles, facts.gmReadCycles * 100 / scalarCycles_),
           "copy the data to UB once, and use it there, as a vector operand if you can");
  }
  return survey;
}

}  // namespace ascsim
