// Synchronisation between vector cores through words in GM, which the waiting core polls.
#pragma once

#include <cstdint>

#include "ascendc/sync.h"
#include "ascendc/system.h"
#include "ascendc/tensor.h"

namespace ascsim {
namespace rt {

void RequireWorkspace(const char* name, Operand workspace, uint64_t bytes);
void RequireResident(uint32_t vectorCores);
void RequireZeroed(Operand workspace, uint64_t bytes);
// Zeroed GM that stands in for a workspace during this launch. The vendor lets every core clear a workspace while
// others already signal in it. That race is the library's to survive, so the signals are kept apart from it.
Operand SignalsOf(Operand workspace);

}  // namespace rt

// One 32 B slot for each core, of three words: its count of rounds, and its last even and odd round. With a single
// word, a core that polls for one round could be ordered after what another did in the next.
class SignalBoard {
 public:
  explicit SignalBoard(Operand memory) : memory_(memory) {}

  int32_t Read(uint32_t slot, uint32_t word = 0) const {
    return LoadScalar<int32_t>(memory_, slot * kWordsInSlot + word, ScalarMode::UncachedLoad);
  }
  void Write(uint32_t slot, uint32_t word, int32_t value) const {
    StoreScalar(memory_, slot * kWordsInSlot + word, value, ScalarMode::UncachedStore);
  }
  void AwaitValue(uint32_t slot, int32_t value) const {
    while (Read(slot) != value) continue;
  }

  int32_t NextRound(uint32_t slot) const {
    const int32_t round = Read(slot) + 1;
    Write(slot, 0, round);
    return round;
  }
  void Announce(uint32_t slot, int32_t round) const { Write(slot, 1 + round % 2, round); }
  void Await(uint32_t slot, int32_t round) const {
    while (Read(slot, 1 + round % 2) < round) continue;
  }
  void AwaitAll(uint32_t slots, int32_t round) const {
    for (uint32_t slot = 0; slot < slots; ++slot) Await(slot, round);
  }

 private:
  static constexpr uint32_t kWordsInSlot = kBlockBytes / sizeof(int32_t);

  Operand memory_;
};

inline uint32_t VectorCoreCount() { return ThisCore().blocks * ThisCore().subBlocks; }
inline uint32_t VectorCoreIndex() { return static_cast<uint32_t>(AscendC::GetBlockIdx()); }

// Waits until the mailbox of IBSet and IBWait holds `from`, and puts `to` there.
inline void TurnMailbox(Operand gm, Operand ub, uint32_t mailbox, int32_t from, int32_t to) {
  if ASCEND_IS_NOT_AIC {
    rt::RequireWorkspace("gmWorkspace", gm, (uint64_t{mailbox} + 1) * kBlockBytes);
    rt::RequireWorkspace("ubWorkspace", ub, kBlockBytes);
    rt::BarrierAll();
    SignalBoard(gm).AwaitValue(mailbox, from);
    SignalBoard(gm).Write(mailbox, 0, to);
    rt::BarrierAll();
  }
}

inline uint32_t MailboxOf(bool vectorCoresOnly, int32_t core, int32_t event) {
  return ThisCore().blocks * (vectorCoresOnly ? 1 : 2) * event + core;
}

// Drains the pipes, for a call whose workspaces have a slot for each of `cores`.
inline SignalBoard EnterSoftwareSync(Operand gm, Operand ub, uint32_t cores) {
  rt::RequireResident(cores);
  rt::RequireWorkspace("gmWorkspace", gm, cores * kBlockBytes);
  rt::RequireWorkspace("ubWorkspace", ub, cores * kBlockBytes);
  rt::BarrierAll();
  return SignalBoard(rt::SignalsOf(gm));
}

}  // namespace ascsim

namespace AscendC {

template <bool kVectorCoresOnly = true>
void IBSet(const GlobalTensor<int32_t>& gm, const LocalTensor<int32_t>& ub, int32_t core, int32_t event) {
  ascsim::TurnMailbox(gm.AsOperand(), ub.AsOperand(), ascsim::MailboxOf(kVectorCoresOnly, core, event), 0, 1);
}

template <bool kVectorCoresOnly = true>
void IBWait(const GlobalTensor<int32_t>& gm, const LocalTensor<int32_t>& ub, int32_t core, int32_t event) {
  ascsim::TurnMailbox(gm.AsOperand(), ub.AsOperand(), ascsim::MailboxOf(kVectorCoresOnly, core, event), 1, 0);
}

// It never orders cube cores, whatever the template argument says.
template <bool kVectorCoresOnly = true>
void SyncAll(const GlobalTensor<int32_t>& gm, const LocalTensor<int32_t>& ub, int32_t usedCores = 0) {
  if ASCEND_IS_NOT_AIC {
    const uint32_t cores = usedCores != 0 ? usedCores : ascsim::VectorCoreCount();
    const uint32_t self = ascsim::VectorCoreIndex();
    const ascsim::SignalBoard board = ascsim::EnterSoftwareSync(gm.AsOperand(), ub.AsOperand(), cores);
    const int32_t round = board.NextRound(self);
    if (round == 1 && self < cores) ascsim::rt::RequireZeroed(gm.AsOperand() + self * ONE_BLK_SIZE, sizeof(int32_t));
    board.Announce(self, round);
    board.AwaitAll(cores, round);
  }
}

// The blocks take turns: each runs from WaitPreBlock to NotifyNextBlock after the one before it, and the first after
// the last one's previous turn.
inline void InitDetermineComputeWorkspace(const GlobalTensor<int32_t>& gm, const LocalTensor<int32_t>& ub) {
  if ASCEND_IS_NOT_AIC {
    ascsim::EnterSoftwareSync(gm.AsOperand(), ub.AsOperand(), ascsim::ThisCore().blocks);
  }
}

inline void WaitPreBlock(const GlobalTensor<int32_t>& gm, const LocalTensor<int32_t>& ub) {
  if ASCEND_IS_NOT_AIC {
    const uint32_t self = ascsim::VectorCoreIndex();
    const ascsim::SignalBoard board = ascsim::EnterSoftwareSync(gm.AsOperand(), ub.AsOperand(), GetBlockNum());
    const int32_t turnsTaken = board.Read(self);
    board.Await(self == 0 ? ascsim::VectorCoreCount() - 1 : self - 1, self == 0 ? turnsTaken : turnsTaken + 1);
  }
}

inline void NotifyNextBlock(const GlobalTensor<int32_t>& gm, const LocalTensor<int32_t>& ub) {
  if ASCEND_IS_NOT_AIC {
    const ascsim::SignalBoard board = ascsim::EnterSoftwareSync(gm.AsOperand(), ub.AsOperand(), GetBlockNum());
    board.Announce(ascsim::VectorCoreIndex(), board.NextRound(ascsim::VectorCoreIndex()));
  }
}

enum class PipeMode : uint8_t { SCALAR_MODE = 0, MTE3_MODE = 1, MAX };

// One group of vector cores waits until all of another have arrived.
template <PipeMode kMode>
class GroupBarrier {
  static_assert(kMode == PipeMode::MTE3_MODE, "GroupBarrier has only MTE3_MODE");

 public:
  GroupBarrier(uint8_t* workspace, uint32_t arriving, uint32_t waiting)
      : workspace_{reinterpret_cast<ascsim::Address>(workspace)}, arriving_(arriving), waiting_(waiting) {}

  uint64_t GetWorkspaceLen() const { return uint64_t{arriving_ > waiting_ ? arriving_ : waiting_} * kBytesPerCore; }

  // The signal travels on MTE3, after that pipe's earlier work.
  void Arrive(uint32_t index) {
    if ASCEND_IS_NOT_AIC {
      const ascsim::SignalBoard board = Board(index, arriving_);
      ascsim::rt::OrderPipes({ascsim::Pipe::Mte3, ascsim::Pipe::S});
      board.Announce(index, ++arrivals_);
    }
  }
  void Wait(uint32_t index) {
    if ASCEND_IS_NOT_AIC {
      Board(index, waiting_).AwaitAll(arriving_, ++waits_);
    }
  }

 private:
  static constexpr uint32_t kBytesPerCore = 512;

  ascsim::SignalBoard Board(uint32_t index, uint32_t groupSize) const {
    if (index >= groupSize) {
      ascsim::rt::Abort(ascsim::FindingKind::BadParameter, nullptr, "index %u is outside a group of %u cores", index,
                        groupSize);
    }
    ascsim::rt::RequireWorkspace("groupWorkspace", workspace_, GetWorkspaceLen());
    return ascsim::SignalBoard(ascsim::rt::SignalsOf(workspace_));
  }

  ascsim::Operand workspace_;
  uint32_t arriving_;
  uint32_t waiting_;
  int32_t arrivals_ = 0;
  int32_t waits_ = 0;
};

}  // namespace AscendC
