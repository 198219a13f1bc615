// Turns products into loads, Mmads and Fixpipes on a cube core. All of the core's Matmul objects share it, and with it
// the end of L1, and all of L0A, L0B and L0C.
#pragma once

#include <span>

#include "sim/matmul/stream.h"

namespace ascsim::matmul {

// Tells one object's jobs from another's.
using Owner = const void*;

class Engine {
 public:
  // The bytes of L1 that a job needs.
  static int64_t BytesInL1(const Job& job);

  // Leaves a tile's sums in L0C: in the engine's own buffer, or in `sums` if that is set.
  void Multiply(Owner owner, const Job& job, const Tile& tile, bool accumulates, Operand sums = {});
  void CopyOut(Owner owner, const Job& job, const Tile& tile, const Target& target);
  // There are two targets if two vector cores share the results.
  void MultiplyAll(Owner owner, const Job& job, std::span<const Target> targets, bool accumulates = false);
  void MultiplyBatch(Owner owner, const Job& job, const Batch& batch, int64_t round, const Target& target,
                     bool accumulates);

  // The kernel's own instructions on L1 come after the loads so far, and before those to come.
  void IssueBetweenLoads(const Family& family, const void* instruction);
  // Of the buffers that a vector core has put in L1.
  void KeepClearOf(uint32_t kernelL1End);
  // Waits for every flag that is set, and forgets whose data the buffers hold.
  void Settle(Waiter wait);

 private:
  // L0A or L0B.
  struct OperandBuffer {
    Space space;
    bool isDouble = false;
    int64_t half = 0;
    Span outer, k;  // What the current half holds.
  };

  void Bind(Owner owner, const Job& job);
  void LayOutL1(const Job& job);
  Operand ClaimSums(const Job& job, bool accumulates, bool usesUnitFlag);
  void Sum(const Job& job, const Tile& tile, Operand sums, bool accumulates, bool usesUnitFlag);
  Operand LoadIntoL0(const Job& job, Role role, const View* views, Span outer, Span k);
  void Store(const Job& job, const Tile& tile, const Target& target, bool usesUnitFlag);
  void ReleaseSums();
  int64_t MmadSize(Role role, int64_t size) const;
  void AwaitMmad(uint32_t id);
  void SignalMmad(uint32_t id);

  Owner owner_ = nullptr;
  Stream streams_[kRoleCount];
  int64_t l1Begin_ = INT32_MAX;
  OperandBuffer operands_[2] = {{Space::L0A}, {Space::L0B}};
  uint32_t steps_ = 0;
  bool isAwaited_[3] = {};

  Operand sums_;
  Owner ownerOfSums_ = nullptr;
  int64_t sumsRows_ = 0;
  int64_t sumsHalf_ = 0;
  bool sumsAreDouble_ = false;
  bool sumsAreRead_ = false;
  bool usedUnitFlag_ = false;
  BufferFlag sumsFreed_[2];
};

}  // namespace ascsim::matmul
