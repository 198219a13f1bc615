#include "models/memory_system.h"

#include <bit>
#include <cmath>
#include <utility>

namespace ascsim {
namespace {

constexpr double kRoundingError = 1e-6;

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
  const Cycle now = SystemcNow();
  start = std::max(environment_.origin + start, now);
  waiting_.push({start, submitted_++, &client, &plan, &cost});
  if (!updating_) changed_.notify(ToTime(start - now));
}

void MemorySystem::Update() {
  const Cycle now = SystemcNow();
  const auto elapsed = static_cast<double>(now - updatedAt_);
  updatedAt_ = now;
  finished_.clear();
  for (size_t i = flowing_.size(); i-- > 0;) {
    Flow& flow = flowing_[i];
    flow.remaining -= flow.speed * elapsed;
    if (flow.remaining > kRoundingError) continue;
    finished_.push_back(std::exchange(flow, flowing_.back()));
    flowing_.pop_back();
  }

  updating_ = true;
  for (const Flow& flow : finished_) {
    Duration duration = flow.alone;
    duration.SlowTo(now - flow.start, Stall::Bandwidth);
    flow.client->OnTransferred(duration, flow.movedBytes, static_cast<uint64_t>(flow.hbmDemand * flow.length));
  }
  updating_ = false;

  for (; !waiting_.empty() && waiting_.top().start <= now; waiting_.pop()) flowing_.push_back(Admit(waiting_.top()));
  if (flowing_.empty() && waiting_.empty()) return;
  ShareBandwidth();

  double next = waiting_.empty() ? HUGE_VAL : static_cast<double>(waiting_.top().start - now);
  for (const Flow& flow : flowing_) {
    if (flow.remaining < next * flow.speed) next = flow.remaining / flow.speed;
  }
  changed_.notify(ToTime(std::max<Cycle>(static_cast<Cycle>(std::ceil(next - kRoundingError)), 1)));
}

MemorySystem::Requests MemorySystem::LookUp(const Plan& plan) {
  Requests requests;
  for (const Access& access : plan.accesses) {
    if (access.Where() != Space::Gm) continue;
    if (requests.first == 0) requests.first = access.footprint.address;
    const unsigned shift = RequestShift(access.footprint, spec_);
    access.footprint.ForEachRun([&](Interval run) {
      requests.count += ((run.end - 1) >> shift) - (run.begin >> shift) + 1;
      requests.unalignedBursts += run.begin % kBlockBytes != 0 ? 1 : 0;
      l2_.Use(run, access.mode, plan.work.bypassesL2, requests.traffic);
    });
  }
  return requests;
}

MemorySystem::Flow MemorySystem::Admit(const Submission& submission) {
  const Work& work = submission.plan->work;
  const Cost& cost = *submission.cost;
  const PathSpec& path = *environment_.spec.paths[Index(work.from)][Index(work.to)];
  const Requests requests = LookUp(*submission.plan);
  const auto count = static_cast<double>(requests.count);
  const auto served = static_cast<double>(requests.traffic.served);
  const auto fetched = static_cast<double>(requests.traffic.fetched);

  // Data that another transfer is still fetching is in the table already, but arrives no sooner for this one.
  double missedShare = fetched / std::max(served, 1.0);
  double awaitedDemand = 0;
  double sharers = 0;
  for (const Flow& other : flowing_) {
    if ((other.first ^ requests.first) >= spec_.lineBytes) continue;
    ++sharers;
    if (other.first != requests.first || work.from != Space::Gm) continue;
    const double ahead = other.remaining / other.length;
    missedShare = std::max(missedShare, other.missedShare * ahead);
    awaitedDemand = std::max(awaitedDemand, other.hbmDemand * ahead);
  }

  // A core has a fixed number of requests in flight, so it issues them more slowly when they take longer.
  const double slowdown = 1 + missedShare * ((work.bypassesL2 ? spec_.bypassSlowdown : spec_.missSlowdown) - 1);
  const double moving = served / path.bytesPerCycle + static_cast<double>(work.units) * cost.perUnit;
  const double issuing =
      std::max(moving, count * path.perBurst) + static_cast<double>(requests.unalignedBursts) * path.perUnalignedBurst;
  const Duration alone = Duration::Of(path.startup + cost.startup + issuing * slowdown,
                                      path.latency + cost.latency + (missedShare > 0 ? spec_.missLatency : 0));

  const double length = static_cast<double>(alone.busy) + sharers * count * path.perSharer;
  const double hbmDemand = (fetched + requests.traffic.writtenBack * spec_.writeBackCost) / length;
  return {.remaining = length,
          .l2Demand = served / length,
          .hbmDemand = hbmDemand,
          .awaitedDemand = std::max(hbmDemand, awaitedDemand),
          .missedShare = missedShare,
          .length = length,
          .first = requests.first,
          .client = submission.client,
          .start = submission.start,
          .alone = alone,
          .movedBytes = requests.traffic.served};
}

// The most that one transfer gets, when those that ask for less than that get all that they ask for.
double MemorySystem::FairShare(double Flow::* demand, double bandwidth) const {
  double share = bandwidth / static_cast<double>(flowing_.size());
  for (size_t limitedBefore = flowing_.size();;) {
    double spare = bandwidth;
    size_t limited = 0;
    for (const Flow& flow : flowing_) {
      const double asked = flow.*demand * flow.speed;
      limited += asked > share ? 1 : 0;
      spare -= asked > share ? 0 : asked;
    }
    if (limited == 0 || limited >= limitedBefore) return share;
    share = spare / static_cast<double>(limited);
    limitedBefore = limited;
  }
}

void MemorySystem::ShareBandwidth() {
  double l2Demand = 0;
  double hbmDemand = 0;
  for (Flow& flow : flowing_) {
    flow.speed = 1;
    l2Demand += flow.l2Demand;
    hbmDemand += flow.hbmDemand;
  }
  if (hbmDemand > spec_.hbmBytesPerCycle) {
    const double share = FairShare(&Flow::hbmDemand, spec_.hbmBytesPerCycle);
    for (Flow& flow : flowing_) flow.speed = share / std::max(flow.awaitedDemand, share);
  }
  if (l2Demand > spec_.l2BytesPerCycle) {
    const double share = FairShare(&Flow::l2Demand, spec_.l2BytesPerCycle);
    for (Flow& flow : flowing_) flow.speed = std::min(flow.speed, share / std::max(flow.l2Demand, share));
  }
}

}  // namespace ascsim
