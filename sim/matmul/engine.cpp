#include "sim/matmul/engine.h"

#include <algorithm>
#include <utility>

#include "isa/cube/load_table.h"
#include "isa/cube/mmad.h"
#include "isa/plan.h"
#include "sim/matmul/flags.h"
#include "sim/matmul/load_l0.h"
#include "sim/matmul/store.h"
#include "sim/runtime/simulator.h"

namespace ascsim::matmul {
namespace {

// A TPipe keeps three flags from M to MTE1 set. Two guard the halves of L0A and L0B, and this one the bias table.
constexpr uint32_t kBiasTableFlag = 2;
constexpr uint8_t kKeepUnitFlag = Index(UnitFlag::Keep);
constexpr uint8_t kFlipUnitFlag = Index(UnitFlag::Flip);

int64_t CapacityOf(Space space) { return ThisCore().capacity[Index(space)]; }

// Whether `bytes` fit twice. They must fit once.
bool FitsTwice(Space space, int64_t bytes) {
  if (bytes > CapacityOf(space)) {
    rt::Abort(FindingKind::Capacity, "Make baseM, baseN or baseK smaller.",
              "a base block needs %ld B of %s, which has %ld B", bytes, NameOf(space), CapacityOf(space));
  }
  return 2 * bytes <= CapacityOf(space);
}

// What the scalar unit spends on the offsets and sizes of a base block. A constant tiling settles most of them.
uint32_t OpsPerStep(const Job& job) {
  const ScalarSpec& scalar = CurrentChip().scalar;
  return job.kind->constants.singleCoreM > 0 ? scalar.constantMatmulStep : scalar.matmulStep;
}

// From `begin` to the end.
void RequireL1(int64_t begin) {
  const int64_t taken = rt::CurrentPipe().arenas[Index(Space::L1)].next, all = CapacityOf(Space::L1);
  if (begin >= taken) return;
  rt::Abort(FindingKind::Capacity, "Make the tiling's depthA1, depthB1 or base sizes smaller.",
            "this tiling needs %ld B of L1, and there is room for %ld B", all - begin, all - taken);
}

int64_t AlignedBytes(const Stream::Plan& plan) { return Padded(plan.Bytes(), kBlockBytes); }

}  // namespace

int64_t Engine::BytesInL1(const Job& job) {
  int64_t bytes = 0;
  for (int role = 0; role < kRoleCount; ++role) bytes += AlignedBytes({job, static_cast<Role>(role)});
  return bytes;
}

void Engine::Bind(Owner owner, const Job& job) {
  const bool isSameObject = owner == std::exchange(owner_, owner);
  bool isPlanned = true;
  for (int role = 0; role < kRoleCount; ++role) {
    isPlanned = isPlanned && streams_[role].CurrentPlan() == Stream::Plan(job, static_cast<Role>(role));
  }
  if (!isPlanned || l1Begin_ == INT32_MAX) LayOutL1(job);

  for (int role = 0; role < kRoleCount; ++role) {
    if (!IsSet(job.inputs[role]) || streams_[role].Bind(job, isSameObject) || role >= kBias) continue;
    operands_[IsLeft(static_cast<Role>(role)) ? kA : kB].outer = {};
  }
  for (const Role role : {kA, kB}) {
    const Format& format = streams_[role].CurrentFormat();
    const int64_t outer = MmadSize(role, role == kA ? job.tiling.baseM : job.tiling.baseN);
    const int64_t bytes = format.BytesInL1(format.Rows({0, outer}, {0, job.tiling.baseK}).size,
                                           format.Columns({0, outer}, {0, job.tiling.baseK}).size);
    OperandBuffer& buffer = operands_[role];
    const bool isDouble = FitsTwice(buffer.space, bytes) && (role == kA ? job.tiling.dbL0A : job.tiling.dbL0B) != 1;
    if (isDouble == std::exchange(buffer.isDouble, isDouble)) continue;
    buffer = {buffer.space, isDouble};
    AwaitMmad((steps_ + 1) % 2);
  }
}

// The buffers lie at the end of L1, so that the kernel's own can start at 0.
void Engine::LayOutL1(const Job& job) {
  Arena& arena = rt::CurrentPipe().arenas[Index(Space::L1)];
  const int64_t bytes = BytesInL1(job);
  int64_t offset = CapacityOf(Space::L1) - bytes;
  RequireL1(offset);
  if (l1Begin_ != INT32_MAX) {
    for (Stream& stream : streams_) stream.Settle(AwaitAndRelease);
    rt::OrderPipes({Pipe::Mte1, Pipe::Mte2});
    if (streams_[kQuantVector].CurrentPlan().buffers != 0) rt::OrderPipes({Pipe::Fix, Pipe::Mte2});
  }
  if (offset < l1Begin_ && bytes != 0) rt::DeclareBuffer("Matmul", LocalAddress(Space::L1, offset), bytes);
  l1Begin_ = std::min(l1Begin_, offset);
  arena.end = std::min(arena.end, static_cast<uint32_t>(offset));
  for (int role = 0; role < kRoleCount; ++role) {
    const Stream::Plan plan(job, static_cast<Role>(role));
    streams_[role].Place(static_cast<Role>(role), plan, static_cast<uint32_t>(offset));
    offset += AlignedBytes(plan);
  }
}

int64_t Engine::MmadSize(Role role, int64_t size) const {
  const int64_t multiple = streams_[role].CurrentFormat().OuterMultiple();
  // With one row, Mmad would take A for a plain vector.
  return multiple > kSide || size == 1 ? Padded(size, multiple) : size;
}

void Engine::AwaitMmad(uint32_t id) {
  if (std::exchange(isAwaited_[id], true)) return;
  ChargeQueueCall();
  rt::WaitFlag(Pipe::M, Pipe::Mte1, id);
}

void Engine::SignalMmad(uint32_t id) {
  if (!std::exchange(isAwaited_[id], false)) return;
  ChargeQueueCall();
  rt::SetFlag(Pipe::M, Pipe::Mte1, id);
}

void Engine::ReleaseSums() {
  if (std::exchange(sumsAreRead_, false)) Give(sumsFreed_[sumsHalf_], {Pipe::Fix, Pipe::M});
}

Operand Engine::ClaimSums(const Job& job, bool accumulates, bool usesUnitFlag) {
  const int64_t bytes = MmadSize(kA, job.tiling.baseM) * MmadSize(kB, job.tiling.baseN) * kSumBytes;
  const bool isDouble = FitsTwice(Space::L0C, bytes) && job.tiling.dbL0C == 2;
  ReleaseSums();
  // Unit flags order Mmads only after the Fixpipes that have them too.
  if (usedUnitFlag_ && !usesUnitFlag) rt::OrderPipes({Pipe::Fix, Pipe::M});
  if (isDouble != sumsAreDouble_ || usesUnitFlag) std::ranges::for_each(sumsFreed_, Take);
  usedUnitFlag_ = usesUnitFlag;
  sumsAreDouble_ = isDouble;
  // Sums that nothing has copied out are overwritten or added to.
  if (ownerOfSums_ != nullptr) rt::Barrier(Pipe::M);
  if (!accumulates) sumsHalf_ = isDouble ? 1 - sumsHalf_ : 0;
  Take(sumsFreed_[sumsHalf_]);
  return {LocalAddress(Space::L0C, sumsHalf_ * CapacityOf(Space::L0C) / 2)};
}

Operand Engine::LoadIntoL0(const Job& job, Role role, const View* views, Span outer, Span k) {
  OperandBuffer& buffer = operands_[role];
  const bool isHeld = buffer.outer == outer && buffer.k == k;
  if (!isHeld) buffer = {buffer.space, buffer.isDouble, buffer.isDouble ? 1 - buffer.half : 0, outer, k};
  const Operand dst = {LocalAddress(buffer.space, buffer.half * CapacityOf(buffer.space) / 2)};
  if (isHeld) return dst;
  // A single buffer is still read by the latest Mmad, and not only by the one before.
  if (!buffer.isDouble) AwaitMmad((steps_ + 1) % 2);
  const int64_t size = MmadSize(role, outer.size);
  if (role == kB && job.kind->isSparse) {
    LoadSparseOperand(dst, views[kB], views[kSparseIndex], size, k.size);
  } else {
    LoadOperand(dst, views[role], streams_[role].CurrentFormat(), size, k.size);
  }
  if (job.kind->isScaled) LoadScales(dst, views[role == kA ? kScaleA : kScaleB], size, Padded(k.size, kScaledK));
  return dst;
}

void Engine::Sum(const Job& job, const Tile& tile, Operand sums, bool accumulates, bool usesUnitFlag) {
  using cube::Mmad;
  const Kind& kind = *job.kind;
  Mmad mmad = {.c = sums,
               .cType = SumTypeOf(kind),
               .aType = kind.inputs[kA].type,
               .bType = kind.inputs[kB].type,
               .m = static_cast<uint32_t>(MmadSize(kA, tile.m.size)),
               .n = static_cast<uint32_t>(MmadSize(kB, tile.n.size)),
               .kind = kind.isScaled   ? Mmad::Kind::Scaled
                       : kind.isSparse ? Mmad::Kind::Sparse
                                       : Mmad::Kind::Dense,
               .hf32 = !job.hf32           ? cube::Hf32::Off
                       : job.hf32TransMode ? cube::Hf32::TiesToZero
                                           : cube::Hf32::TiesToEven,
               .alignsKTo16 = !streams_[kA].CurrentFormat().rowsRunAlongK};
  sumsRows_ = Padded(mmad.m, kSide);

  for (int64_t begin = tile.k.begin; begin < tile.k.End(); begin += job.tiling.baseK, ++steps_) {
    const Span k = {begin, std::min<int64_t>(job.tiling.baseK, tile.k.End() - begin)};
    const bool adds = accumulates || begin != tile.k.begin;
    const bool hasBias = !adds && begin == 0 && IsSet(job.inputs[kBias]);
    ascsimLive.scalarOps += OpsPerStep(job);
    View views[kRoleCount];
    for (int role = 0; role < (hasBias ? kBias + 1 : kBias); ++role) {
      if (IsSet(job.inputs[role]))
        views[role] = streams_[role].Fetch(job, IsLeft(static_cast<Role>(role)) ? tile.m : tile.n, k);
    }

    AwaitMmad(steps_ % 2);
    mmad.a = LoadIntoL0(job, kA, views, tile.m, k);
    mmad.b = LoadIntoL0(job, kB, views, tile.n, k);
    mmad.start = hasBias ? Operand{LocalAddress(Space::BiasTable, 0)} : sums;
    if (hasBias) {
      const DataType type = kind.inputs[kBias].type;
      // The 910B's bursts are 64 B, and the 950's 32 B.
      const uint64_t bytes = BytesOf(type, Padded(tile.n.size, kSide));
      AwaitMmad(kBiasTableFlag);
      Issue(cube::LoadTable{mmad.start, views[kBias].data, mmad.cType, type, 1,
                            static_cast<uint32_t>(CeilDiv(bytes, ChipArch() == Arch::V3510 ? 32 : 64))});
    }
    ChargeQueueCall();
    rt::OrderPipes({Pipe::Mte1, Pipe::M});

    mmad.k = static_cast<uint32_t>(kind.isScaled ? Padded(k.size, kScaledK) : k.size);
    mmad.startsFrom = adds ? Mmad::Start::Sums : hasBias ? Mmad::Start::BiasRow : Mmad::Start::Zero;
    mmad.unitFlag = !usesUnitFlag ? 0 : k.End() == tile.k.End() ? kFlipUnitFlag : kKeepUnitFlag;
    Issue(mmad);
    if (!mmad.AccumulatesInOrder()) rt::Barrier(Pipe::M);
    SignalMmad(steps_ % 2);
    SignalMmad(kBiasTableFlag);
    for (int role = 0; role < kBias; ++role) streams_[role].Prefetch(job);
  }
  SignalMmad(steps_ % 2);
}

void Engine::Store(const Job& job, const Tile& tile, const Target& target, bool usesUnitFlag) {
  Operand parameters;
  if (IsSet(job.inputs[kQuantVector])) parameters = streams_[kQuantVector].Fetch(job, tile.n, {0, 1}).data;
  if (!usesUnitFlag) rt::OrderPipes({Pipe::M, Pipe::Fix});
  const bool toL1 = SpaceOf(target.output.data.address) == Space::L1;
  if (toL1) rt::OrderPipes({Pipe::Mte1, Pipe::Fix});
  StoreSums(job, tile, {sums_, sumsRows_, parameters, usesUnitFlag ? kFlipUnitFlag : uint8_t{0}}, target);
  if (toL1) rt::OrderPipes({Pipe::Fix, Pipe::Mte1});
  sumsAreRead_ = !usesUnitFlag;
}

void Engine::Multiply(Owner owner, const Job& job, const Tile& tile, bool accumulates, Operand sums) {
  if (IsSkipped(job, tile)) return;
  Bind(owner, job);
  if (sums.address == 0) {
    sums = sums_ = ClaimSums(job, accumulates, false);
    ownerOfSums_ = owner;
  }
  Sum(job, tile, sums, accumulates, false);
}

void Engine::CopyOut(Owner owner, const Job& job, const Tile& tile, const Target& target) {
  if (IsSkipped(job, tile)) return;
  if (owner != ownerOfSums_) {
    rt::Abort(FindingKind::QueueMisuse, "Take each block with GetTensorC before another Matmul object computes.",
              "GetTensorC finds no block of this object in L0C");
  }
  if (IsSet(job.inputs[kQuantVector])) Bind(owner, job);
  // An earlier call may have written the same place.
  rt::Barrier(Pipe::Fix);
  Store(job, tile, target, false);
}

void Engine::MultiplyAll(Owner owner, const Job& job, std::span<const Target> targets, bool accumulates) {
  const int64_t tiles = CountTiles(job);
  if (tiles == 0) return;
  Bind(owner, job);
  // The kernel may have refilled a TSCM operand.
  for (OperandBuffer& buffer : operands_) buffer.outer = {};
  rt::Barrier(Pipe::Fix);
  int64_t written = 0;
  for (int64_t index = 0; index < tiles; ++index) {
    const Tile tile = TileAt(job, index);
    if (IsSkipped(job, tile)) continue;
    // With unit flags, one Fixpipe must take every fractal that the Mmads have written.
    const bool usesUnitFlag = ConfigOf(job).enUnitFlag && targets.size() == 1 && !accumulates &&
                              job.kind->copyOut == nullptr && MmadSize(kA, tile.m.size) <= Padded(tile.m.size, kSide) &&
                              MmadSize(kB, tile.n.size) <= Padded(tile.n.size, kSide);
    sums_ = ClaimSums(job, accumulates, usesUnitFlag);
    ownerOfSums_ = nullptr;
    Sum(job, tile, sums_, accumulates, usesUnitFlag);
    for (Target target : targets) {
      if (target.output.isSequential) target.output.data = target.output.data + written;
      Store(job, tile, target, usesUnitFlag);
    }
    written += SequentialBytes(job, tile);
  }
}

void Engine::MultiplyBatch(Owner owner, const Job& job, const Batch& batch, int64_t round, const Target& target,
                           bool accumulates) {
  const int64_t products = ProductsPerRound(batch);
  const int64_t group = ProductsPerResult(job);
  for (int64_t index = round * products; index < (round + 1) * products; index += group) {
    const BatchItem item = ItemOfBatch(job, batch, target, index);
    if (group == 1) {
      MultiplyAll(owner, item.job, {&item.target, 1}, accumulates);
      continue;
    }
    for (int64_t block = 0; block < CountTiles(job); ++block) {
      const Tile tile = TileAt(job, block);
      for (int64_t i = 0; i < group; ++i)
        Multiply(owner, ItemOfBatch(job, batch, target, index + i).job, tile, accumulates || i != 0);
      CopyOut(owner, item.job, tile, item.target);
    }
  }
}

void Engine::IssueBetweenLoads(const Family& family, const void* instruction) {
  rt::OrderPipes({Pipe::Mte1, Pipe::Mte2});
  rt::Barrier(Pipe::Mte2);
  rt::Issue(family, instruction);
  rt::OrderPipes({Pipe::Mte2, Pipe::Mte1});
  owner_ = nullptr;
}

void Engine::KeepClearOf(uint32_t kernelL1End) {
  Arena& arena = rt::CurrentPipe().arenas[Index(Space::L1)];
  arena.next = std::max(arena.next, kernelL1End);
  RequireL1(l1Begin_);
}

void Engine::Settle(Waiter wait) {
  for (Stream& stream : streams_) stream.Settle(wait);
  std::ranges::for_each(sumsFreed_, wait);
  owner_ = nullptr;
}

}  // namespace ascsim::matmul
