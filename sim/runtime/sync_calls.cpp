// The sync calls of ascsim/runtime.h: what each chip does with a flag or barrier before it reaches a pipe.
#include <fmt/core.h>

#include "models/dispatch.h"
#include "sim/runtime/kernel_runner.h"

namespace ascsim::rt {
namespace {

class SyncCall {
 public:
  [[gnu::always_inline]] SyncCall() = default;
  KernelRunner& runner = KernelRunner::Current();
  const PlaceId place = runner.Arrive();
  Core& core = runner.RunningCore();
  const ChipSpec& spec = runner.environment.spec;

  bool IsDropped() { return runner.DropAt(place) != nullptr; }

  bool Reject(std::string message, std::string fix = "") {
    runner.environment.findings.Add(FindingKind::BadParameter, place, std::move(message), std::move(fix));
    return false;
  }

  // Null if the core has no such flag.
  [[gnu::always_inline]] EventFlag* FlagOf(Pipe from, Pipe to, uint32_t id) const {
    EventFlag* known = core.Flags().Find(from, to, id % kEventIds);
    if (known == nullptr) [[unlikely]] {
      if (!HasPair(from, to)) return nullptr;
      known = &core.Flags().Get(from, to, id % kEventIds);
    }

    return known;
  }
  bool HasPair(Pipe from, Pipe to) const { return core.Spec().flagPairs[Index(from)][Index(to)]; }

  // A pair of the other core type compiles to nothing, so that one source can serve both.
  [[gnu::noinline]] void RefusePair(Pipe from, Pipe to) {
    for (const auto& [kind, other] : spec.cores) {
      if (other.flagPairs[Index(from)][Index(to)]) return;
    }
    if (from == to && (from == Pipe::V || from == Pipe::Fix)) return;
    Reject(fmt::format("chip {} has no {} flag", spec.name, EventName(from, to)),
           "relay through a third pipe, or use PipeBarrier<PIPE_ALL>();");
  }

  [[gnu::noinline]] void RefuseBarrier(Pipe pipe) {
    if (pipe == Pipe::S) {
      Reject("PIPE_S takes no barrier", "remove it: the scalar unit runs in order");
    } else if (core.Kind() != CoreKind::Cube) {  // There, the barriers of vector code compile to nothing.
      Reject(fmt::format("{} has no {} pipe, and a barrier on it hangs", core.Name(), NameOf(pipe)),
             "remove the barrier, or put it under `if ASCEND_IS_AIC`");
    }
  }

  [[gnu::noinline]] void BarrierIfPresent(Pipe pipe) {
    if (pipe != Pipe::S && core.Has(pipe)) core.Barrier(pipe, place);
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

// The rare cases of these three work on a copy of the call, which leaves the original in registers.
[[clang::preserve_none]] void SetFlag(Pipe from, Pipe to, uint32_t id) {
  SyncCall call;
  if (call.IsDropped()) [[unlikely]]
    return;
  if (EventFlag* flag = call.FlagOf(from, to, id)) [[likely]]
    return call.core.SetFlag(*flag, from, to, id % kEventIds, call.place);
  SyncCall(call).RefusePair(from, to);
  if (from == to) SyncCall(call).BarrierIfPresent(from);
}

[[clang::preserve_none]] void WaitFlag(Pipe from, Pipe to, uint32_t id) {
  SyncCall call;
  if (call.IsDropped()) [[unlikely]]
    return;
  if (EventFlag* flag = call.FlagOf(from, to, id)) [[likely]]
    return call.core.WaitFlag(*flag, from, to, id % kEventIds, call.place);
  SyncCall(call).RefusePair(from, to);
  if (from == Pipe::Fix && to == Pipe::Fix) SyncCall(call).BarrierIfPresent(from);
}

[[clang::preserve_none]] void Barrier(Pipe pipe) {
  SyncCall call;
  if (call.IsDropped()) [[unlikely]]
    return;
  if (pipe != Pipe::S && call.core.Has(pipe)) [[likely]]
    return call.core.Barrier(pipe, call.place);
  SyncCall(call).RefuseBarrier(pipe);
}

void BarrierAll() {
  SyncCall call;
  const SourceLine* drop = call.runner.DropAt(call.place);
  if (drop == nullptr) return call.core.BarrierAll(call.place);
  for (const auto [from, to] : drop->instead) {
    if (from == to) {
      call.BarrierIfPresent(from);
    } else if (call.HasPair(from, to)) {
      call.core.AutoSync(from, to, call.place);
    } else {
      call.RefusePair(from, to);
    }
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
