#include <algorithm>
#include <map>

#include "ascsim/runtime.h"
#include "sim/runtime/simulator.h"

namespace ascsim::rt {

void RequireWorkspace(const char* name, Operand workspace, uint64_t bytes) {
  if (Peek(workspace.address, bytes) && bytes <= workspace.limit - workspace.address) return;
  Report(FindingKind::OutOfBounds, "Make it larger.", "%s is smaller than the %lu B that this call uses", name, bytes);
}

void RequireResident(uint32_t vectorCores) {
  const uint32_t available = CurrentChip().VectorCores();
  if (vectorCores <= available) return;
  Abort(FindingKind::Deadlock, "Launch no more blocks than the chip has cores.",
        "this waits for %u vector cores, but only %u run at a time, and the others start when these end", vectorCores,
        available);
}

void RequireZeroed(Operand workspace, uint64_t bytes) {
  const auto* memory = static_cast<const char*>(Peek(workspace.address, bytes));
  if (!memory || std::all_of(memory, memory + bytes, [](char byte) { return byte == 0; })) return;
  Report(FindingKind::BadParameter, "Clear it with aclrtMemset before the launch.",
         "gmWorkspace is not zero at the first SyncAll, so cores can pass too early");
}

Operand SignalsOf(Operand workspace) {
  struct Board {
    Address memory = 0;
    double clearedAtUs = -1;
  };
  static std::map<Address, Board> boards;

  Simulator& simulator = CurrentSimulator();
  const uint64_t bytes = uint64_t{std::max(ThisCore().blocks, simulator.Chip().groups)} * 2 * kBlockBytes;
  Board& board = boards[workspace.address];
  // The device's clock moves on only between launches.
  if (board.clearedAtUs != simulator.ElapsedUs()) {
    simulator.Memory().Free(board.memory);
    board = {simulator.Memory().Allocate(bytes), simulator.ElapsedUs()};
  }
  return {board.memory};
}

}  // namespace ascsim::rt
