// What waits in a pipe's queue. A whole chip's queues are full most of the time, so an entry is one cache line.
#pragma once

#include <deque>
#include <vector>

#include "isa/instruction.h"
#include "isa/machine.h"
#include "isa/plan.h"
#include "models/event_flags.h"

namespace ascsim {

// What is known of an instruction before it is dispatched. It fits two registers.
struct Label {
  const char* name;
  PlaceId place;
  Category category;
  Pipe pipe = Pipe::S;
  Pipe peer = pipe;
  uint8_t flagId = 0;
};

// The part of an instruction's event that dispatch decides.
struct Dispatched {
  Label label;
  uint64_t serial;
  Cycle scalarBusy;
  Cycle queueStall;
  Cycle time;

  [[gnu::always_inline]] InstructionEvent Event(CoreId core) const {
    return {.name = label.name,
            .serial = serial,
            .place = label.place,
            .core = core,
            .pipe = label.pipe,
            .category = label.category,
            .automatic = label.flagId == kAutoSyncId && label.peer != label.pipe,
            .peer = label.peer,
            .flagId = label.flagId,
            .instructions = 1,
            .scalarBusy = scalarBusy,
            .queueStall = queueStall,
            .dispatched = time};
  }
};

// What a pipe needs to execute an instruction that is not a sync, besides its plan.
struct Job {
  const Family* family;  // Null for work that was rejected.
  const void* instruction;
  const Cost* cost;
  Epoch scalarEpoch;
};

struct Task {
  Plan plan;
  Job job;
  std::vector<std::max_align_t> storage;  // Holds the instruction if it has to wait.
};

// Hands out the task that came back last, which is still in the host's cache.
class TaskPool {
 public:
  explicit TaskPool(Arch arch) : arch_(arch) {}

  Task* Take() {
    if (spare_.empty()) [[unlikely]] {
      tasks_.emplace_back().plan.arch = arch_;
      return &tasks_.back();
    }
    Task* const task = spare_.back();
    spare_.pop_back();
    return task;
  }
  void GiveBack(Task* task) { spare_.push_back(task); }

 private:
  Arch arch_;
  std::deque<Task> tasks_;
  std::vector<Task*> spare_;
};

struct alignas(64) QueueEntry : Dispatched {
  enum class Kind : uint8_t { Work, Set, Wait, Barrier, CrossCoreSet, CrossCoreWait, Acquire, Release };

  union {
    Task* task;
    EventFlag* flag;
    uint64_t ticket;  // Of a mutex.
  };
  Kind kind;
  uint8_t mode;       // A cross-core flag's mode, or whether a get blocks.
  bool carriesClock;  // Brings news of what had blocked S by then.
};
static_assert(sizeof(QueueEntry) == 64);

}  // namespace ascsim
