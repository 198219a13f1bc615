// The life of a core's thread, and the order in which its pipes run.
#include "models/core.h"

#include <fmt/core.h>

#include <bit>

#include "models/chip.h"

namespace ascsim {
namespace {

constexpr size_t kStackBytes = 8 << 20;
// Under the lazy and random schedules a signal reaches another core this late, so that the sender can run ahead.
constexpr Cycle kLateWake = 1'000'000;

}  // namespace

Core::Core(const sc_core::sc_module_name& name, CoreKind kind, uint16_t group, uint16_t subBlock, Chip& chip)
    : sc_module(name),
      cache(chip.Shared().spec.scalar.cacheBytes),
      kind_(kind),
      group_(group),
      subBlock_(subBlock),
      chip_(chip),
      environment_(chip.Shared()),
      spec_(environment_.spec.cores.at(kind)),
      eager_(environment_.schedule.policy == Schedule::Policy::Eager) {
  for (unsigned i = 0; i < kPipeCount; ++i) {
    const auto pipe = static_cast<Pipe>(i);
    if (spec_.pipes[i]) pipes_[i] = std::make_unique<PipeUnit>(NameOf(pipe), pipe, *this, environment_, chip.Memory());
  }
  SC_THREAD(Run);
  set_stack_size(kStackBytes);
  sensitive << started_;
  dont_initialize();
}

std::string Core::Name() const {
  if (kind_ == CoreKind::Vector) return fmt::format("AIV {}", group_ * environment_.spec.vectorsPerGroup + subBlock_);
  return fmt::format("{} {}", kind_ == CoreKind::Cube ? "AIC" : "Core", group_);
}

CrossCoreUnit& Core::CrossCore() { return chip_.CrossCore(); }

uint32_t Core::QueuedInstructions() const {
  uint32_t count = 0;
  for (PipeSet pipes = queued_; pipes != 0; pipes &= pipes - 1) count += pipes_[std::countr_zero(pipes)]->queue.Size();
  return count;
}

void Core::BeginLaunch(CoreId id) {
  id_ = id;
  serial_ = uint64_t{id} << kSerialCoreShift;
  time_ = accountedUntil_ = 0;
  lastPlace_ = 0;
  for (const auto& pipe : pipes_) {
    if (pipe != nullptr) pipe->Reset();
  }
}

void Core::StartBlock(uint32_t block, Cycle time) {
  block_ = block;
  blockBegan_ = NextOrder();
  idle_ = false;
  reading_ = &environment_.meter.cores[id_];
  neverClear_ = 0;
  for (unsigned pipe = 0; pipe < kPipeCount; ++pipe) {
    if (!eager_ || environment_.isObserved || pipes_[pipe] == nullptr) neverClear_ |= 1U << pipe;
  }
  Scalar().freeAt = time_ = accountedUntil_ = time;
  checkpoint_ = std::min(time + environment_.quantum, environment_.maxCycles + 1);
  started_.notify(sc_core::SC_ZERO_TIME);
}

void Core::Run() {
  for (;; wait()) {
    environment_.program->RunBlock(*this, block_);
    EndBlock();
    SyncWithOtherCores();
    idle_ = true;
    chip_.OnBlockEnded(*this);
  }
}

void Core::EndBlock() {
  Drain("End", Category::Other, lastPlace_);
  if (time_ > environment_.maxCycles) PassCheckpoint(lastPlace_);
  flags_.EndBlock(environment_.findings);
  for (size_t id = 0; id < mutexes_.size(); ++id) {
    if (!mutexes_[id].isHeld) continue;
    environment_.findings.Add(FindingKind::FlagLeak, mutexes_[id].heldAt,
                              fmt::format("mutex {} is still locked when the kernel ends", id),
                              fmt::format("add Mutex::Unlock<PIPE_{}>({})", NameOf(mutexes_[id].holder), id));
  }
  if (const auto place = units_.LeftFull()) {
    environment_.findings.Add(
        FindingKind::FlagLeak, *place,
        "L0C blocks that this Mmad filled with unitFlag 3 are still full when the kernel ends; the next Mmad on them "
        "hangs",
        "copy out everything that was computed, with unitFlag 3 on the last Fixpipe of each block");
  }
  mutexes_.clear();
  units_.Clear();
  cache.InvalidateAll();
}

template <class Trigger>
void Core::Sleep(const Trigger& trigger) {
  environment_.program->Suspend(*this);
  wait(trigger);
  environment_.program->Resume(*this);
}

void Core::SyncWithOtherCores() {
  // What S has dispatched must not be held back by the schedule while S polls for its effect.
  Advance();
  const Cycle now = SystemcNow() - environment_.origin;
  Sleep(ToTime(time_ > now ? time_ - now : 1));
}

void Core::PassCheckpoint(PlaceId place) {
  if (time_ > environment_.maxCycles) {
    environment_.findings.Add(
        FindingKind::Runaway, place,
        fmt::format("{} is still running after {} cycles, in block {}", Name(), environment_.maxCycles, block_),
        "check the exit condition of this loop; if the kernel really takes that long, raise --max-cycles");
    environment_.program->Abort();
  }
  for (Listener* listener : environment_.listeners) listener->OnProgress(SystemcNow() - environment_.origin);
  checkpoint_ = std::min(time_ + environment_.quantum, environment_.maxCycles + 1);
  SyncWithOtherCores();
}

bool Core::IsMet(Need need) const {
  return need.room ? !pipes_[std::countr_zero(need.pipes)]->IsFull() : (queued_ & need.pipes) == 0;
}

void Core::Await(Need need) {
  need_ = need;
  for (Advance(); !IsMet(need); Advance()) Sleep(needMet_);
  need_ = {};
}

void Core::Unblock(PipeSet pipes) {
  // A transfer retires outside StepPipe, and may have been the last in its queue.
  for (PipeSet rest = pipes & queued_; rest != 0; rest &= rest - 1) {
    const int index = std::countr_zero(rest);
    if (pipes_[index]->queue.IsEmpty()) queued_ &= ~(1U << index);
  }
  runnable_ &= queued_;
  MarkRunnable(pipes);
  Advance();
  if (need_.pipes != 0 && IsMet(need_)) needMet_.notify();
}

void Core::WakeForCrossCore() {
  const Schedule::Policy policy = environment_.schedule.policy;
  const Cycle delay = eager_ ? 0 : policy == Schedule::Policy::Lazy ? kLateWake : environment_.random() % 4096;
  for (PipeSet pipes = queued_; pipes != 0; pipes &= pipes - 1) {
    PipeUnit& pipe = *pipes_[std::countr_zero(pipes)];
    if (!pipe.queue.IsEmpty() && pipe.queue.Front().kind == QueueEntry::Kind::CrossCoreWait) pipe.Wake(delay);
  }
}

// Keeping to program order where it can, the eager schedule gives most racy kernels the result that they meant.
int Core::EarliestRunnablePipe() const {
  int earliest = std::countr_zero(runnable_);
  for (PipeSet pipes = runnable_ & (runnable_ - 1); pipes != 0; pipes &= pipes - 1) {
    const int pipe = std::countr_zero(pipes);
    if (pipes_[pipe]->queue.Front().serial < pipes_[earliest]->queue.Front().serial) earliest = pipe;
  }
  return earliest;
}

[[gnu::noinline]] void Core::Advance() {
  if (eager_) {
    while (runnable_ != 0) StepPipe(EarliestRunnablePipe());
    return;
  }
  // With no need of its own, S is asleep and may be polling for what the pipes do.
  while ((need_.pipes == 0 || !IsMet(need_)) && StepChosenPipe()) {
  }
}

// Lazy runs the pipe whose next instruction is latest in the program, which reverses whatever is not ordered.
bool Core::StepChosenPipe() {
  if (runnable_ == 0) return false;
  const bool lazy = environment_.schedule.policy == Schedule::Policy::Lazy;
  int chosen = -1;
  uint64_t highest = 0;
  for (PipeSet pipes = queued_; pipes != 0; pipes &= pipes - 1) {
    const int index = std::countr_zero(pipes);
    const PipeUnit& pipe = *pipes_[index];
    // A transfer takes effect when it ends. Others wait for that, or it could never be the first.
    if (pipe.IsTransferring()) return false;
    if ((runnable_ >> index & 1) == 0) continue;
    const uint64_t rank = lazy ? pipe.queue.Front().serial : environment_.random();
    if (rank >= highest) {
      highest = rank;
      chosen = index;
    }
  }
  StepPipe(chosen);
  return true;
}

}  // namespace ascsim
