#include "models/memory_system.h"

#include <cmath>

namespace ascsim {

MemorySystem::MemorySystem(const sc_core::sc_module_name& name, Environment& environment)
    : sc_module(name), environment_(environment) {
  SC_METHOD(Update);
  sensitive << changed_;
  dont_initialize();
}

uint64_t MemorySystem::RequestedBytes(const Plan& plan) const {
  const uint64_t request = environment_.spec.memory.requestBytes;
  uint64_t bytes = 0;
  for (const Access& access : plan.accesses) {
    if (access.Where() != Space::Gm) continue;
    access.footprint.ForEachRun(
        [&](Interval run) { bytes += RoundUp(run.end, request) - run.begin / request * request; });
  }
  return bytes;
}

void MemorySystem::Submit(Client& client, const Plan& plan, Cycle start, Cycle alone) {
  const uint64_t bytes = std::max<uint64_t>(RequestedBytes(plan), 1);
  const Cycle now = SystemcNow();
  start = std::max(environment_.origin + start, now);
  waiting_.push({.client = &client,
                 .start = start,
                 .order = submitted_++,
                 .bytes = bytes,
                 .remaining = static_cast<double>(bytes),
                 .demand = static_cast<double>(bytes) / static_cast<double>(alone)});
  if (!updating_) changed_.notify(ToTime(start - now));
}

void MemorySystem::Update() {
  constexpr double kRoundingError = 1e-6;
  const Cycle now = SystemcNow();
  const auto elapsed = static_cast<double>(now - updatedAt_);
  updatedAt_ = now;
  finished_.clear();
  for (Flow& flow : flowing_) {
    flow.remaining -= flow.rate * elapsed;
    if (flow.remaining <= kRoundingError) finished_.push_back(flow);
  }
  std::erase_if(flowing_, [](const Flow& flow) { return flow.remaining <= kRoundingError; });

  updating_ = true;
  for (const Flow& flow : finished_) flow.client->OnTransferred(now - flow.start, flow.bytes);
  updating_ = false;

  for (; !waiting_.empty() && waiting_.top().start <= now; waiting_.pop()) {
    flowing_.insert(std::ranges::upper_bound(flowing_, waiting_.top().demand, {}, &Flow::demand), waiting_.top());
  }
  ShareBandwidth();
  ScheduleUpdate();
}

void MemorySystem::ShareBandwidth() {
  double spare = environment_.spec.memory.hbmBytesPerCycle;
  auto unserved = static_cast<double>(flowing_.size());
  for (Flow& flow : flowing_) {
    flow.rate = std::min(flow.demand, spare / unserved--);
    spare -= flow.rate;
  }
}

void MemorySystem::ScheduleUpdate() {
  if (flowing_.empty() && waiting_.empty()) return;
  double next = waiting_.empty() ? HUGE_VAL : static_cast<double>(waiting_.top().start - updatedAt_);
  for (const Flow& flow : flowing_) next = std::min(next, flow.remaining / flow.rate);
  changed_.notify(ToTime(std::max<Cycle>(static_cast<Cycle>(std::ceil(next - 1e-9)), 1)));
}

}  // namespace ascsim
