// Effects on memory that have been checked and timed, but not applied yet.
//
// Nothing in the simulation depends on what a bulk copy or product computes until somebody looks at the result. So
// such work piles up for each group of cores, and is applied in batches: a batch finds its buffers in the host's cache,
// and the batches of different groups run on different threads. Within a group the order is kept, and the checker
// finishes a group's backlog before anything that conflicts with it, so the bytes are those of applying each at once.
#pragma once

#include <condition_variable>
#include <mutex>
#include <thread>
#include <vector>

#include "isa/machine.h"
#include "models/core.h"

namespace ascsim {

// Where the core finds each local memory.
void MapMemories(const Core& core, Machine& machine);

class Backlog {
 public:
  // `threads` counts the caller's.
  Backlog(const ChipSpec& chip, uint64_t threads) : arch_(chip.arch), threads_(threads), groups_(chip.groups) {}

  void BeginLaunch(const std::vector<Core*>& cores);
  // Finishes everything. No thread outlives a launch, so the host program may fork.
  void EndLaunch();

  bool IsEmpty() const { return busyGroups_ == 0; }
  bool Has(const Core& core) const { return groups_[core.Group()].isBusy; }
  bool AreInOneGroup(CoreId a, CoreId b) const { return memories_[a].group == memories_[b].group; }

  // Takes the instruction, unless it is better applied at once or has to be.
  bool TryAdd(const Execution& execution);
  void Finish(CoreId core) {
    if (Group* group = memories_[core].group; group->isBusy) Finish(*group);
  }
  void FinishAll();

 private:
  struct Group;
  struct Memories final : Machine {
    bool Touch(const Access& access) override;
    const Cost& CostOf(const Opcode& opcode, DataType type) override;
    Group* group = nullptr;
  };
  struct Batch {
    // In `words`, each is followed by its instruction.
    struct Effect {
      const Family* family;
      Memories* memories;
    };
    std::vector<uint64_t> words;  // Only grows.
    size_t used = 0;
    uint64_t weight = 0;
    std::vector<std::shared_ptr<const void>> attachments;

    void Add(const Family& family, const void* instruction, Memories& memories);
    // Leaves it empty.
    void Apply();
  };
  struct Group {
    Batch open;
    bool isBusy = false;
    bool hasShared = false;
    // Under the mutex.
    std::vector<Batch> shared;
    bool isRunning = false;
  };

  void Share(Group& group);
  void Finish(Group& group);
  bool RunAny(std::unique_lock<std::mutex>& lock);
  void Run(Group& group, std::unique_lock<std::mutex>& lock);
  void CallWorkers();
  void Serve();

  const Arch arch_;
  uint64_t threads_;
  std::vector<Group> groups_;
  std::vector<Memories> memories_;  // By CoreId.
  size_t busyGroups_ = 0;
  std::vector<std::thread> workers_;

  std::mutex mutex_;
  std::condition_variable hasWork_;
  std::condition_variable hasRun_;
  std::vector<Batch> spare_;
  size_t sharedBatches_ = 0;
  size_t nextGroup_ = 0;
  bool isEnding_ = false;
};

}  // namespace ascsim
