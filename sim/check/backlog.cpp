#include "sim/check/backlog.h"

#include <cstring>
#include <ranges>
#include <utility>

namespace ascsim {
namespace {

// A weight is about the bytes that the host could copy in the same time.
constexpr uint64_t kLightestToStartWith = 8 << 10;
constexpr uint64_t kLightestEffect = 1 << 10;
constexpr uint64_t kBatchWeight = 1 << 20;
constexpr uint64_t kOperationsPerWeight = 4;
// Waking a thread costs as much as a small batch.
constexpr size_t kBatchesWorthWaking = 8;
// The simulation stops to help when it is this far ahead, which bounds memory.
constexpr size_t kMostSharedBatches = 256;

size_t WordsOf(const Family& family) { return CeilDiv(family.size, sizeof(uint64_t)); }

}  // namespace

void MapMemories(const Core& core, Machine& machine) {
  std::ranges::transform(core.memories, machine.bases.begin(),
                         [](const LocalMemory* memory) { return memory != nullptr ? memory->bytes.Data() : nullptr; });
}

// A self-contained instruction calls neither.
bool Backlog::Memories::Touch(const Access& /*access*/) { std::abort(); }
const Cost& Backlog::Memories::CostOf(const Opcode& /*opcode*/, DataType /*type*/) { std::abort(); }

void Backlog::Batch::Add(const Family& family, const void* instruction, Memories& memories) {
  constexpr size_t kHeader = sizeof(Effect) / sizeof(uint64_t);
  const size_t at = std::exchange(used, used + kHeader + WordsOf(family));
  if (used > words.size()) words.resize(2 * used);
  const Effect effect{&family, &memories};
  std::memcpy(&words[at], &effect, sizeof effect);
  std::memcpy(&words[at + kHeader], instruction, family.size);
  // The next lines were last read by another thread, and take a while to come back.
  for (size_t line = 1; line <= 4; ++line) __builtin_prefetch(words.data() + used + 8 * line, 1);
}

void Backlog::Batch::Apply() {
  for (size_t at = 0; at < used;) {
    Effect effect;
    std::memcpy(&effect, &words[at], sizeof effect);
    at += sizeof effect / sizeof(uint64_t);
    effect.family->execute(&words[at], *effect.memories);
    at += WordsOf(*effect.family);
  }
  used = weight = 0;
  attachments.clear();
}

void Backlog::BeginLaunch(const std::vector<Core*>& cores) {
  memories_.resize(cores.size());
  for (const Core* core : cores) {
    Memories& memories = memories_[core->Id()];
    memories.arch = arch_;
    memories.isLate = true;
    memories.group = &groups_[core->Group()];
    MapMemories(*core, memories);
  }
}

void Backlog::EndLaunch() {
  FinishAll();
  if (workers_.empty()) return;
  {
    const std::lock_guard lock(mutex_);
    isEnding_ = true;
  }
  hasWork_.notify_all();
  for (std::thread& worker : workers_) worker.join();
  workers_.clear();
  isEnding_ = false;
}

bool Backlog::TryAdd(const Execution& execution) {
  const Plan& plan = execution.plan;
  if (!execution.family.isSelfContained || plan.touchesMore) return false;
  uint64_t weight = plan.work.category == Category::Cube ? plan.work.operations / kOperationsPerWeight : 0;
  if (plan.attachment != nullptr) weight += plan.work.slots / kOperationsPerWeight;
  for (const Access& access : plan.accesses) {
    // Atomic updates of floats depend on their order, which no conflict keeps.
    if (access.mode == AccessMode::Atomic) return false;
    weight += access.footprint.shape.TotalBytes();
  }
  Memories& memories = memories_[execution.core.Id()];
  Group& group = *memories.group;
  if (!group.isBusy) {
    if (weight < kLightestToStartWith) return false;
    group.isBusy = true;
    ++busyGroups_;
  }

  Batch& batch = group.open;
  batch.Add(execution.family, execution.instruction, memories);
  if (plan.attachment != nullptr) batch.attachments.push_back(plan.attachment);
  batch.weight += std::max(weight, kLightestEffect);
  if (batch.weight >= kBatchWeight) Share(group);
  return true;
}

void Backlog::Share(Group& group) {
  group.hasShared = true;
  std::unique_lock lock(mutex_);
  if (spare_.empty()) spare_.emplace_back();
  group.shared.push_back(std::exchange(group.open, std::move(spare_.back())));
  spare_.pop_back();
  if (++sharedBatches_ >= kBatchesWorthWaking) CallWorkers();
  while (sharedBatches_ >= kMostSharedBatches) {
    if (!RunAny(lock)) hasRun_.wait(lock);
  }
}

[[gnu::noinline]] void Backlog::Finish(Group& group) {
  if (std::exchange(group.hasShared, false)) {
    std::unique_lock lock(mutex_);
    while (group.isRunning || !group.shared.empty()) {
      if (!group.isRunning) {
        Run(group, lock);
      } else if (!RunAny(lock)) {
        hasRun_.wait(lock);
      }
    }
  }
  group.open.Apply();
  group.isBusy = false;
  --busyGroups_;
}

[[gnu::noinline]] void Backlog::FinishAll() {
  if (IsEmpty()) return;
  for (Group& group : groups_) {
    if (threads_ > 1 && group.open.weight >= kBatchWeight / 4) Share(group);
  }
  if (const std::lock_guard lock(mutex_); sharedBatches_ > 1 && !workers_.empty()) hasWork_.notify_all();
  // From the far end, so as not to wait for the very groups that the workers take first.
  for (Group& group : std::views::reverse(groups_)) {
    if (group.isBusy) Finish(group);
  }
}

bool Backlog::RunAny(std::unique_lock<std::mutex>& lock) {
  for (size_t tried = 0; tried < groups_.size() && sharedBatches_ != 0; ++tried) {
    Group& group = groups_[nextGroup_++ % groups_.size()];
    if (group.isRunning || group.shared.empty()) continue;
    Run(group, lock);
    return true;
  }
  return false;
}

void Backlog::Run(Group& group, std::unique_lock<std::mutex>& lock) {
  std::vector<Batch> batches = std::exchange(group.shared, {});
  sharedBatches_ -= batches.size();
  group.isRunning = true;
  lock.unlock();
  for (Batch& batch : batches) batch.Apply();
  lock.lock();
  std::ranges::move(batches, std::back_inserter(spare_));
  group.isRunning = false;
  hasRun_.notify_one();
}

void Backlog::CallWorkers() {
  hasWork_.notify_one();
  if (workers_.size() + 1 >= std::min<uint64_t>(threads_, busyGroups_ + 1)) return;
  try {
    workers_.emplace_back(&Backlog::Serve, this);
  } catch (const std::system_error&) {
    threads_ = workers_.size() + 1;  // Under a limit on threads or memory, fewer will do.
  }
}

void Backlog::Serve() {
  std::unique_lock lock(mutex_);
  while (!isEnding_) {
    if (!RunAny(lock)) hasWork_.wait(lock);
  }
}

}  // namespace ascsim
