#include "models/cross_core.h"

#include <fmt/core.h>

#include "models/core.h"
#include "models/message_flags.h"

namespace ascsim {
namespace {

constexpr uint64_t kCounterLimit = 15;
constexpr unsigned kIdsPerVectorCore = 16;

}  // namespace

void CrossCoreUnit::BeginLaunch(std::vector<Core*> cores, bool oversubscribed) {
  cores_ = std::move(cores);
  oversubscribed_ = oversubscribed;
  counters_.clear();
  rendezvous_.clear();
}

CrossCoreUnit::RendezvousKey CrossCoreUnit::KeyOf(const Core& source, unsigned mode, unsigned id) {
  const int scope = mode == 0 ? -1 : mode == 4 ? source.Id() : source.Group();
  return {mode, id, source.Kind(), scope};
}

CrossCoreUnit::Rendezvous CrossCoreUnit::Route(const Core& source, unsigned mode, unsigned id) const {
  const bool fromCube = source.Kind() == CoreKind::Cube;
  Rendezvous route{.targetId = id};
  const bool isMessage = id >= kFirstMessageFlag;
  if (mode == 4 && !isMessage)
    route.targetId = fromCube ? id % kIdsPerVectorCore : id + source.SubBlock() * kIdsPerVectorCore;
  for (Core* core : cores_) {
    if (mode != 0 && core->Group() != source.Group()) continue;
    const bool sameKind = core->Kind() == source.Kind();
    if (mode == 4 ? core == &source : sameKind) route.sources.push_back(core);
    const bool addressed = mode != 4 || !fromCube || core->SubBlock() == (isMessage ? id % 2 : id / kIdsPerVectorCore);
    if (mode <= 1 ? sameKind : !sameKind && addressed) route.targets.push_back(core);
  }
  return route;
}

void CrossCoreUnit::Set(Core& core, unsigned mode, unsigned id, const Signal& signal) {
  const auto [entry, isNew] = rendezvous_.try_emplace(KeyOf(core, mode, id));
  Rendezvous& meeting = entry->second;
  if (isNew) meeting = Route(core, mode, id);
  meeting.arrived[core.Id()].push_back(signal);
  if (meeting.arrived.size() < meeting.sources.size() || (mode == 0 && oversubscribed_)) return;

  Signal all;
  for (auto& [source, signals] : meeting.arrived) {
    all.clock = Join(all.clock, signals.front().clock);
    if (signals.front().time >= all.time) all = {all.clock, signals.front().time, signals.front().cause};
    signals.pop_front();
  }
  std::erase_if(meeting.arrived, [](const auto& source) { return source.second.empty(); });
  all.time += environment_.spec.sync.crossCoreLatency;
  for (Core* target : meeting.targets) Increment(*target, mode == 4, meeting.targetId, all);
}

void CrossCoreUnit::Increment(Core& target, bool isMode4, unsigned id, const Signal& signal) {
  Counter& counter = counters_[{target.Id(), isMode4, id}];
  // Judged by ordering, not by this run's timing: wait k must happen before increment k + 15.
  if (++counter.increments > kCounterLimit && id < kFirstMessageFlag) {
    const uint64_t needed = counter.increments - kCounterLimit;
    while (!counter.waits.empty() && counter.decrements - counter.waits.size() + 1 < needed) counter.waits.pop_front();
    if (counter.decrements < needed ||
        SlotOf(signal.clock, target.Id(), counter.waits.front().slot) < counter.waits.front().epoch) {
      environment_.findings.Add(
          FindingKind::FlagOverflow, signal.cause.place,
          fmt::format("cross-core flag {} of {} can hold more than {} sets: nothing makes set {} come after wait {}",
                      id, target.Name(), kCounterLimit, counter.increments, needed),
          fmt::format("have the receiver answer with a flag of its own at least every {} sets, and wait for that "
                      "answer before setting again",
                      kCounterLimit));
    }
  }
  counter.signals.push_back(signal);
  target.WakeForCrossCore();
}

std::optional<CrossCoreUnit::Signal> CrossCoreUnit::TryWait(Core& core, unsigned mode, unsigned id, unsigned slot,
                                                            Epoch epoch) {
  Counter& counter = counters_[{core.Id(), mode == 4, id}];
  if (counter.signals.empty()) return std::nullopt;
  Signal signal = std::move(counter.signals.front());
  counter.signals.pop_front();
  if (id < kFirstMessageFlag) counter.waits.push_back({slot, epoch});
  ++counter.decrements;
  return signal;
}

void CrossCoreUnit::ReportLeak(const Signal& signal, unsigned id, const std::string& detail) {
  environment_.findings.Add(
      FindingKind::FlagLeak, signal.cause.place,
      fmt::format("cross-core flag {} is still set when the kernel ends: {}", id, detail),
      "give every CrossCoreSetFlag one CrossCoreWaitFlag with the same id; drain primed flags after the loop");
}

void CrossCoreUnit::EndLaunch() {
  for (const auto& [key, counter] : counters_) {
    if (counter.signals.empty()) continue;
    ReportLeak(counter.signals.back(), std::get<2>(key),
               fmt::format("{} received {} sets and waited {} times", cores_[std::get<0>(key)]->Name(),
                           counter.increments, counter.decrements));
  }
  for (const auto& [key, meeting] : rendezvous_) {
    if (meeting.arrived.empty()) continue;
    const auto& [source, signals] = *meeting.arrived.begin();
    ReportLeak(signals.back(), std::get<1>(key),
               fmt::format("{} made {} more sets than another core that must set it too", cores_[source]->Name(),
                           signals.size()));
  }
}

void CrossCoreUnit::ExplainBlockedWait(const Core& core, unsigned mode, unsigned id, Finding& finding) const {
  const Counter& counter = counters_.at({core.Id(), mode == 4, id});
  finding.message += fmt::format(" (wait {}, after {} sets)", counter.decrements + 1, counter.increments);

  // A partly met rendezvous shows the real mode, which the wait's own argument need not match.
  std::vector<const Core*> missing;
  for (const auto& [key, meeting] : rendezvous_) {
    if (meeting.targetId != id || (std::get<0>(key) == 4) != (mode == 4)) continue;
    if (std::ranges::find(meeting.targets, &core) == meeting.targets.end()) continue;
    if (std::get<0>(key) == 0 && oversubscribed_) {
      finding.message += "; it needs every block at once, but there are more blocks than cores";
      finding.fix = "launch no more blocks than the chip has cores";
      return;
    }
    std::ranges::copy_if(meeting.sources, std::back_inserter(missing),
                         [&](const Core* source) { return !meeting.arrived.contains(source->Id()); });
  }
  if (missing.empty()) {
    std::ranges::copy_if(cores_, std::back_inserter(missing), [&](const Core* other) {
      return other->Group() == core.Group() && other->Kind() != core.Kind();
    });
  }
  if (missing.empty()) {
    const bool isCube = core.Kind() == CoreKind::Cube;
    finding.message += fmt::format("; no core sets it, and this kernel type starts no {}", isCube ? "AIV" : "AIC");
    finding.fix = "if the kernel uses both kinds of core, declare it __mix__(1, 2)";
    return;
  }
  missing.resize(std::min<size_t>(missing.size(), 2));
  for (const Core* source : missing) {
    const char* state = source->IsIdle() ? "finished without setting it" : "is blocked itself";
    finding.message += fmt::format("; {} {}", source->Name(), state);
    finding.locations.push_back(
        {source->LastPlace(), fmt::format("{} {}", source->Name(), source->IsIdle() ? "ended after this" : "is here")});
  }
  finding.fix = fmt::format(
      "make each side set flag {} as often as the other waits for it, on every path; prime "
      "reverse flags before the loop",
      id);
}

}  // namespace ascsim
