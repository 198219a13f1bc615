// The 950's address registers advance with the loops around them, so those loops get counters.
#include <llvm/Analysis/LoopInfo.h>
#include <llvm/IR/Dominators.h>

#include "tools/compiler/plugin/plugin.h"

namespace ascsim::plugin {
namespace {

using namespace llvm;

Value* TripCounterOf(const Loop& loop, IntegerType* type) {
  BasicBlock* header = loop.getHeader();
  IRBuilder<> builder(header, header->begin());
  PHINode* trips = builder.CreatePHI(type, 2);
  builder.SetInsertPoint(header->getTerminator());
  Value* next = builder.CreateAdd(trips, ConstantInt::get(type, 1));
  for (BasicBlock* from : predecessors(header))
    trips->addIncoming(loop.contains(from) ? next : ConstantInt::get(type, 0), from);
  return trips;
}

}  // namespace

// Before any optimisation, while loops are still those of the source.
void CountLoopTrips(Module& module) {
  Function* marker = module.getFunction("ascsimLoopTrips");
  if (marker == nullptr) return;
  auto* type = cast<IntegerType>(marker->getReturnType());
  for (User* user : make_early_inc_range(marker->users())) {
    auto* call = cast<CallInst>(user);
    const LoopInfo loops{DominatorTree(*call->getFunction())};
    const Loop* loop = loops.getLoopFor(call->getParent());
    for (uint64_t level = cast<ConstantInt>(call->getArgOperand(0))->getZExtValue(); level > 0 && loop; --level)
      loop = loop->getParentLoop();
    call->replaceAllUsesWith(loop ? TripCounterOf(*loop, type) : ConstantInt::get(type, 0));
    call->eraseFromParent();
  }
}

}  // namespace ascsim::plugin
