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
    if (flow.missedShare > 0) duration.latency += Duration::Nearest(hbmLoad_ * spec_.queueLatency);
    flow.client->fillingUntil_ = flow.missedShare > 0 ? now + Duration::Nearest(spec_.missLatency) : 0;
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

MemorySystem::Flow MemorySystem::Admit(const Submission& submission) {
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
  for (const Flow& other : flowing_) {
    if ((other.first ^ requests.first) >= spec_.lineBytes) continue;
    ++sharers;
    if (other.first != requests.first || writes) continue;
    const double ahead = other.remaining / other.length;
    missedShare = std::max(missedShare, other.missedShare * ahead);
    followedDemand = std::max(followedDemand, other.hbmDemand * ahead);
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
  return {.remaining = length,
          .readDemand = writes ? 0 : served / length,
          .writeDemand = writes ? served / length : 0,
          .hbmDemand = hbmDemand,
          .followedDemand = followedDemand,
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
    if (limited == 0) return HUGE_VAL;
    if (limited >= limitedBefore) return share;
    share = spare / static_cast<double>(limited);
    limitedBefore = limited;
  }
}

void MemorySystem::Limit(double Flow::* demand, double bandwidth) {
  const double share = FairShare(demand, bandwidth);
  for (Flow& flow : flowing_) {
    if (flow.*demand * flow.speed > share) flow.speed = share / flow.*demand;
  }
}

void MemorySystem::ShareBandwidth() {
  double readDemand = 0;
  double writeDemand = 0;
  double hbmDemand = 0;
  bool anyFollows = false;
  for (Flow& flow : flowing_) {
    flow.speed = 1;
    readDemand += flow.readDemand;
    writeDemand += flow.writeDemand;
    hbmDemand += flow.hbmDemand;
    anyFollows |= flow.followedDemand > flow.hbmDemand;
  }
  hbmLoad_ = std::min(hbmDemand / spec_.hbmBytesPerCycle, 1.0);
  if (hbmDemand > spec_.hbmBytesPerCycle) {
    // Followers go first, so that the others get the bandwidth that they leave.
    const double share = anyFollows ? FairShare(&Flow::hbmDemand, spec_.hbmBytesPerCycle) : HUGE_VAL;
    for (Flow& flow : flowing_) {
      if (flow.followedDemand > std::max(flow.hbmDemand, share)) flow.speed = share / flow.followedDemand;
    }
    Limit(&Flow::hbmDemand, spec_.hbmBytesPerCycle);
  }
  if (readDemand > spec_.l2ReadBytesPerCycle) Limit(&Flow::readDemand, spec_.l2ReadBytesPerCycle);
  if (writeDemand > spec_.l2WriteBytesPerCycle) Limit(&Flow::writeDemand, spec_.l2WriteBytesPerCycle);
}

}  // namespace ascsim
