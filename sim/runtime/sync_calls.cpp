// The sync calls of ascsim/runtime.h: what each chip does with a flag or barrier before it reaches a pipe.
#include <fmt/core.h>

#include "sim/runtime/kernel_runner.h"

namespace ascsim::rt {
namespace {

class SyncCall {
 public:
  KernelRunner& runner = KernelRunner::Current();
  const PlaceId place = runner.Arrive();
  Core& core = runner.RunningCore();
  const ChipSpec& spec = runner.environment.spec;

  bool IsDropped() { return runner.DropAt(place) != nullptr; }

  bool Reject(std::string message, std::string fix = "") {
    runner.environment.findings.Add(FindingKind::BadParameter, place, std::move(message), std::move(fix));
    return false;
  }

  bool HasPair(Pipe from, Pipe to) { return core.Spec().flagPairs[Index(from)][Index(to)] || RefusePair(from, to); }

  // A pair of the other core type compiles to nothing, so that one source can serve both.
  [[gnu::noinline]] bool RefusePair(Pipe from, Pipe to) {
    for (const auto& [kind, other] : spec.cores) {
      if (other.flagPairs[Index(from)][Index(to)]) return false;
    }
    if (from == to && (from == Pipe::V || from == Pipe::Fix)) return false;
    return Reject(fmt::format("chip {} has no {} flag", spec.name, EventName(from, to)),
                  "relay through a third pipe, or use PipeBarrier<PIPE_ALL>();");
  }

  bool HasCrossCoreFlag(uint32_t mode) {
    if (!spec.sync.crossCoreFlags) runner.Refuse(place, fmt::format("chip {} has no cross-core flags", spec.name));
    if (mode == 4 && spec.arch != Arch::V3510)
      runner.Refuse(place, fmt::format("chip {} has no cross-core mode 4", spec.name));
    return mode <= 2 || mode == 4 || Reject(fmt::format("the cross-core mode is {}, but must be 0, 1, 2 or 4", mode));
  }
  // Higher bits are dropped. In mode 4 a cube core has 16 ids for each of its vector cores.
  uint32_t CrossCoreId(uint32_t mode, uint32_t id) const {
    return id % (mode == 4 && core.Kind() == CoreKind::Cube ? 32 : 16);
  }

  bool HasMutex(Pipe pipe, uint32_t id) {
    if (!spec.sync.mutexes) runner.Refuse(place, fmt::format("chip {} has no mutexes", spec.name));
    if (id >= kMutexIds) return Reject(fmt::format("the mutex id is {}, but must be below {}", id, kMutexIds));
    return core.Has(pipe);
  }
};

}  // namespace

void SetFlag(Pipe from, Pipe to, uint32_t id) {
  SyncCall call;
  if (call.IsDropped()) return;
  if (call.HasPair(from, to)) [[likely, clang::always_inline]]
    return call.core.SetFlag(from, to, id % kEventIds, call.place);
  if (from == to && from != Pipe::S && call.core.Has(from)) call.core.Barrier(from, call.place);
}

void WaitFlag(Pipe from, Pipe to, uint32_t id) {
  SyncCall call;
  if (call.IsDropped()) return;
  if (call.HasPair(from, to)) [[likely, clang::always_inline]]
    return call.core.WaitFlag(from, to, id % kEventIds, call.place);
  if (from == Pipe::Fix && to == Pipe::Fix && call.core.Has(from)) call.core.Barrier(from, call.place);
}

void Barrier(Pipe pipe) {
  SyncCall call;
  if (call.IsDropped()) return;
  if (pipe != Pipe::S && call.core.Has(pipe)) [[likely, clang::always_inline]]
    return call.core.Barrier(pipe, call.place);
  if (pipe == Pipe::S) {
    call.Reject("PIPE_S takes no barrier", "remove it: the scalar unit runs in order");
  } else if (call.core.Kind() != CoreKind::Cube) {  // There, the barriers of vector code compile to nothing.
    call.Reject(fmt::format("{} has no {} pipe, and a barrier on it hangs", call.core.Name(), NameOf(pipe)),
                "remove the barrier, or put it under `if ASCEND_IS_AIC`");
  }
}

void BarrierAll() {
  SyncCall call;
  const SourceLine* drop = call.runner.DropAt(call.place);
  if (drop == nullptr) return call.core.BarrierAll(call.place);
  for (const auto [from, to] : drop->instead) {
    if (from == to && call.core.Has(from)) call.core.Barrier(from, call.place);
    if (from == to || !call.HasPair(from, to)) continue;
    call.core.SetFlag(from, to, kAutoSyncId, call.place);
    call.core.WaitFlag(from, to, kAutoSyncId, call.place);
  }
}

void CrossCoreSet(uint32_t mode, Pipe pipe, uint32_t id) {
  SyncCall call;
  if (call.IsDropped() || !call.HasCrossCoreFlag(mode) || !call.core.Has(pipe)) return;
  call.core.CrossCoreSet(mode, pipe, call.CrossCoreId(mode, id), call.place);
}

void CrossCoreWait(uint32_t mode, Pipe pipe, uint32_t id) {
  SyncCall call;
  if (call.spec.sync.crossCoreWaitBlocksDispatch) pipe = Pipe::S;
  if (call.IsDropped() || !call.HasCrossCoreFlag(mode) || !call.core.Has(pipe)) return;
  call.core.CrossCoreWait(mode, pipe, call.CrossCoreId(mode, id), call.place);
}

void AcquireMutex(Pipe pipe, uint32_t id, bool blocking) {
  SyncCall call;
  if (!call.IsDropped() && call.HasMutex(pipe, id)) call.core.AcquireMutex(pipe, id, blocking, call.place);
}

void ReleaseMutex(Pipe pipe, uint32_t id, bool blocking) {
  SyncCall call;
  if (!call.IsDropped() && call.HasMutex(pipe, id)) call.core.ReleaseMutex(pipe, id, blocking, call.place);
}

}  // namespace ascsim::rt
