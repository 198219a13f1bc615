#include "models/memory_system.h"

#include <bit>
#include <cmath>
#include <ranges>
#include <utility>

namespace ascsim {
namespace {

// A request lies within one line. Some chips also keep it to the alignment that all runs of the transfer share.
unsigned RequestShift(const Footprint& footprint, const MemorySpec& spec) {
  if (!spec.requestsFollowAlignment) return std::countr_zero(spec.lineBytes);
  uint64_t starts = footprint.address | spec.lineBytes;
  for (const Repeat& repeat : {footprint.shape.inner, footprint.shape.middle, footprint.shape.outer}) {
    if (repeat.count > 1) starts |= static_cast<uint64_t>(repeat.stride);
  }
  return std::max(std::countr_zero(starts), std::countr_zero(spec.sectorBytes));
}

}  // namespace

MemorySystem::MemorySystem(const sc_core::sc_module_name& name, Environment& environment)
    : sc_module(name), environment_(environment), spec_(environment.spec.memory), l2_(spec_) {
  SC_METHOD(Update);
  sensitive << changed_;
  dont_initialize();
}

void MemorySystem::Submit(Client& client, const Plan& plan, const Cost& cost, Cycle start) {
  Enqueue({start, submitted_++, &client, &plan, &cost});
}

void MemorySystem::Submit(Client& client, const Slice& slice, Cycle start) {
  Enqueue({start, submitted_++, &client, nullptr, nullptr, &slice});
}

void MemorySystem::Enqueue(Submission submission) {
  const Cycle now = SystemcNow();
  submission.start = std::max(environment_.origin + submission.start, now);
  waiting_.push(submission);
  if (!updating_) changed_.notify(ToTime(submission.start - now));
}

void MemorySystem::Update() {
  const Cycle now = SystemcNow();
  bandwidth_.Advance(static_cast<double>(now - std::exchange(updatedAt_, now)), ended_);
  finished_.clear();
  for (const size_t flow : std::views::reverse(ended_)) {
    finished_.push_back(std::exchange(flowing_[flow], flowing_.back()));
    flowing_.pop_back();
    bandwidth_.Remove(flow);
  }

  updating_ = true;
  for (const Flow& flow : finished_) {
    Duration duration = flow.alone;
    duration.SlowTo(now - flow.start, Stall::Bandwidth);
    if (flow.missedShare > 0) duration.latency += Duration::Nearest(hbmLoad_ * spec_.queueLatency);
    flow.client->fillingUntil_ = flow.missedShare > 0 ? now + Duration::Nearest(spec_.missLatency) : 0;
    flow.client->OnTransferred(duration, flow.movedBytes, static_cast<uint64_t>(flow.demand.hbm * flow.length));
  }
  updating_ = false;

  for (; !waiting_.empty() && waiting_.top().start <= now; waiting_.pop()) {
    const Flow& flow = flowing_.emplace_back(Admit(waiting_.top()));
    bandwidth_.Add(flow.length, flow.first / spec_.lineBytes, flow.demand);
  }
  if (flowing_.empty() && waiting_.empty()) return;
  const Bandwidth::Outlook outlook = bandwidth_.Share(spec_);
  hbmLoad_ = outlook.hbmLoad;
  const double nextStart = waiting_.empty() ? HUGE_VAL : static_cast<double>(waiting_.top().start - now);
  const double next = std::ceil(std::min(nextStart, outlook.nextEnd) - Bandwidth::kRoundingError);
  changed_.notify(ToTime(std::max<Cycle>(static_cast<Cycle>(next), 1)));
}

MemorySystem::Requests MemorySystem::LookUp(const Plan& plan) {
  Requests requests;
  for (const Access& access : plan.accesses) {
    if (access.Where() != Space::Gm) continue;
    if (requests.first == 0) requests.first = access.footprint.address;
    const unsigned shift = RequestShift(access.footprint, spec_);
    uint64_t latest = 0;
    access.footprint.ForEachRun([&](Interval run) {
      // Where requests are for whole lines, one serves all the short runs that lie in its line.
      const bool joinsLatest = !spec_.requestsFollowAlignment && run.begin >> shift == latest;
      latest = (run.end - 1) >> shift;
      requests.count += latest - (run.begin >> shift) + (joinsLatest ? 0 : 1);
      const bool spansSectors = (run.begin ^ (run.end - 1)) >= spec_.sectorBytes;
      requests.unalignedBursts += spansSectors && run.begin % kBlockBytes != 0 ? 1 : 0;
      l2_.Use(run, access.mode, plan.work.bypassesL2, requests.traffic);
    });
  }
  return requests;
}

MemorySystem::Flow MemorySystem::AdmitSlice(const Submission& submission) {
  const Slice& slice = *submission.slice;
  const auto length = static_cast<double>(slice.cycles);
  return {.demand = {static_cast<double>(slice.readBytes) / length, static_cast<double>(slice.writtenBytes) / length,
                     slice.hbmBytes / length},
          .length = length,
          .client = submission.client,
          .start = submission.start,
          .alone = {slice.cycles},
          .movedBytes = slice.readBytes + slice.writtenBytes};
}

MemorySystem::Flow MemorySystem::Admit(const Submission& submission) {
  if (submission.slice != nullptr) return AdmitSlice(submission);
  const Work& work = submission.plan->work;
  const Cost& cost = *submission.cost;
  const PathSpec& path = *environment_.spec.paths[Index(work.from)][Index(work.to)];
  const bool writes = work.to == Space::Gm;
  const Requests requests = LookUp(*submission.plan);
  const auto count = static_cast<double>(requests.count);
  const auto served = static_cast<double>(requests.traffic.served);
  const auto fetched = static_cast<double>(requests.traffic.fetched);
  const double fetchedShare = fetched / std::max(served, 1.0);

  // A miss brings in the rest of its line, which helps unless this transfer follows too closely.
  const bool isTooSoon = submission.start < submission.client->fillingUntil_;
  const double readAhead = isTooSoon ? 0 : static_cast<double>(requests.traffic.readAhead);
  double missedShare = (fetched - readAhead) / std::max(served, 1.0);

  // Data that another transfer is still fetching is in the table already, but arrives no sooner for this one.
  double followedDemand = 0;
  double sharers = 0;
  const bool isShared = bandwidth_.AnyStartsOn(requests.first / spec_.lineBytes);
  for (size_t i = 0; isShared && i < flowing_.size(); ++i) {
    const Flow& other = flowing_[i];
    if ((other.first ^ requests.first) >= spec_.lineBytes) continue;
    ++sharers;
    if (other.first != requests.first || writes) continue;
    const double ahead = bandwidth_.Remaining(i) / other.length;
    missedShare = std::max(missedShare, other.missedShare * ahead);
    followedDemand = std::max(followedDemand, other.demand.hbm * ahead);
  }

  // A core has a fixed number of requests in flight, so it issues them more slowly when they take longer.
  const double slowdown = 1 + missedShare * ((work.bypassesL2 ? spec_.bypassSlowdown : spec_.missSlowdown) - 1);
  const double moving = served / path.bytesPerCycle;
  const double requesting =
      std::max(slowdown * count * path.perBurst, std::lerp(moving, served / spec_.missBytesPerCycle, missedShare));
  const double converting = moving + static_cast<double>(work.units) * cost.perUnit;
  const double realigning = slowdown * static_cast<double>(requests.unalignedBursts) * path.perUnalignedBurst;
  const Duration alone = Duration::Of(path.startup + cost.startup + std::max(requesting, converting) + realigning,
                                      path.latency + cost.latency + (missedShare > 0 ? spec_.missLatency : 0));

  const double length =
      static_cast<double>(alone.busy) + sharers * count * (work.bypassesL2 ? path.perSharer : spec_.hitPerSharer);
  const double overhead =
      count * spec_.requestOverhead + static_cast<double>(requests.unalignedBursts) * spec_.unalignedOverhead;
  const double hbmDemand =
      (fetched + fetchedShare * overhead + requests.traffic.writtenBack * spec_.writeBackCost) / length;
  // While HBM is saturated, writes stand in the same queues as the reads that wait for it.
  if (writes) followedDemand = served / length;
  return {.demand = {writes ? 0 : served / length, writes ? served / length : 0, hbmDemand, followedDemand},
          .missedShare = missedShare,
          .length = length,
          .first = requests.first,
          .client = submission.client,
          .start = submission.start,
          .alone = alone,
          .movedBytes = requests.traffic.served};
}

}  // namespace ascsim
