#include "tools/compiler/plugin/polling.h"

#include <llvm/Analysis/LoopInfo.h>
#include <llvm/IR/Dominators.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/Instructions.h>

#include "tools/compiler/plugin/plugin.h"

namespace ascsim::plugin {
namespace {

using namespace llvm;

using Slice = SetVector<const Instruction*>;

// The instructions of the loop, or of the whole function, that decide a value. A phi depends on the way to it too.
Slice SliceOf(ArrayRef<const Value*> values, const Loop* loop) {
  Slice slice;
  const auto add = [&](const Value* value) {
    const auto* instruction = dyn_cast<Instruction>(value);
    if (instruction && (!loop || loop->contains(instruction))) slice.insert(instruction);
  };
  for_each(values, add);
  for (size_t next = 0; next < slice.size();) {  // It grows on the way.
    const auto* member = slice[next++];
    for_each(member->operand_values(), add);
    if (const auto* phi = dyn_cast<PHINode>(member); phi && (!loop || phi->getParent() != loop->getHeader())) {
      for (const BasicBlock* from : phi->blocks()) add(from->getTerminator());
    }
    if (const auto* jump = dyn_cast<BranchInst>(member); jump && jump->isUnconditional()) {
      if (const BasicBlock* from = jump->getParent()->getSinglePredecessor()) add(from->getTerminator());
    }
  }
  return slice;
}

class Finder {
 public:
  explicit Finder(const PlainPointers& plain) : plain_(plain) {}

  // The reads that the loop waits on. Empty unless each round does the same as the one before.
  Slice AwaitedReads(const Loop& loop) {
    SmallVector<BasicBlock*> exiting;
    loop.getExitingBlocks(exiting);
    SmallVector<const Value*> exits;
    for (const BasicBlock* block : exiting) exits.push_back(block->getTerminator());

    Slice reads;
    const Slice decision = SliceOf(exits, &loop);
    for (const Instruction* part : decision) {
      if (ReadsDevice(*part)) reads.insert(part);
    }
    if (reads.empty() || Retries(loop, reads)) return reads;
    // A counter that runs up to a bound in GM is no wait.
    const bool boundsCounter = any_of(decision, [&](const Instruction* test) {
      return isa<CmpInst>(test) && ComparesCounterWithRead(*test, loop, reads);
    });
    return boundsCounter || MakesProgress(loop) ? Slice() : reads;
  }

 private:
  bool ReadsDevice(const Instruction& instruction) {
    if (isa<LoadInst, AtomicRMWInst, AtomicCmpXchgInst>(instruction))
      return !plain_.Contains(instruction.getOperand(0));
    const auto* call = dyn_cast<CallInst>(&instruction);
    const Function* callee = call ? call->getCalledFunction() : nullptr;
    if (!callee) return false;
    if (callee->getName() == "ascsimSimtAccess") return true;
    if (IsRuntimeCall(callee)) return callee->getName().contains("ScalarAccess");

    if (!returnsRead_.try_emplace(callee, false).second) return returnsRead_[callee];
    SmallVector<const Value*> returns;
    for (const BasicBlock& block : *callee) {
      if (isa<ReturnInst>(block.getTerminator())) returns.push_back(block.getTerminator());
    }
    const bool reads = any_of(SliceOf(returns, nullptr), [&](const Instruction* part) { return ReadsDevice(*part); });
    return returnsRead_[callee] = reads;
  }

  // A value that each round computes from its own last one.
  static bool Counts(const Instruction& instruction, const Loop& loop) {
    if (!isa<PHINode>(instruction) || instruction.getParent() != loop.getHeader()) return false;
    const SmallVector<const Value*> incoming(instruction.operand_values());
    return SliceOf(incoming, &loop).contains(&instruction);
  }

  // A scan of several flags, whose counters all stay or start again when a read says so.
  static bool Retries(const Loop& loop, const Slice& reads) {
    const auto canStall = [&](const PHINode& counter) {
      const BasicBlock* latch = loop.getLoopLatch();
      const auto* next = latch ? dyn_cast<Instruction>(counter.getIncomingValueForBlock(latch)) : nullptr;
      if (!next || !any_of(SliceOf({next}, &loop), [&](const Instruction* part) { return reads.contains(part); })) {
        return false;
      }
      if (next->getOpcode() == Instruction::Add) {  // i += ready
        return any_of(next->operand_values(), [](const Value* step) {
          return isa<ZExtInst>(step) && cast<ZExtInst>(step)->getSrcTy()->isIntegerTy(1);
        });
      }
      return isa<PHINode, SelectInst>(next) && any_of(next->operand_values(), [&](const Value* choice) {
               return choice == &counter || loop.isLoopInvariant(choice);
             });
    };
    auto counters = make_filter_range(loop.getHeader()->phis(), [&](const PHINode& phi) { return Counts(phi, loop); });
    return !counters.empty() && all_of(counters, canStall);
  }

  static bool ComparesCounterWithRead(const Instruction& test, const Loop& loop, const Slice& reads) {
    const Slice slice = SliceOf({&test}, &loop);
    return any_of(slice, [&](const Instruction* part) { return Counts(*part, loop); }) &&
           any_of(slice, [&](const Instruction* part) { return reads.contains(part); });
  }

  // Whether what one round leaves behind changes what the next one does.
  static bool MakesProgress(const Loop& loop) {
    SmallVector<const Value*> effects;
    for (const BasicBlock* block : loop.blocks()) {
      for (const Instruction& instruction : *block) {
        if (instruction.mayReadOrWriteMemory()) effects.push_back(&instruction);
        const auto* store = dyn_cast<StoreInst>(&instruction);
        if (!store) continue;
        const auto readsSamePlace = [&](const Instruction* part) {
          return isa<LoadInst>(part) && part->getOperand(0) == store->getPointerOperand();
        };
        if (any_of(SliceOf({store->getValueOperand()}, &loop), readsSamePlace)) return true;
      }
    }
    return any_of(SliceOf(effects, &loop), [&](const Instruction* part) { return Counts(*part, loop); });
  }

  const PlainPointers& plain_;
  DenseMap<const Function*, bool> returnsRead_;
};

}  // namespace

std::vector<const Instruction*> PollingInstructions(Function& function, const PlainPointers& plain) {
  const DominatorTree dominators(function);
  const LoopInfo loops(dominators);
  Finder finder(plain);
  std::vector<const Instruction*> polling;
  for (const Loop* loop : loops.getLoopsInPreorder()) {
    const Slice reads = finder.AwaitedReads(*loop);
    if (reads.empty()) continue;
    for (const Instruction& instruction : instructions(function)) {
      // `v = *flag; while (v == 0) v = *flag;` may end at its first read.
      const auto isFirstLook = [&](const Instruction* read) {
        return instruction.isIdenticalTo(read) && dominators.dominates(&instruction, read);
      };
      if (loop->contains(&instruction) || any_of(reads, isFirstLook)) polling.push_back(&instruction);
    }
  }
  return polling;
}

}  // namespace ascsim::plugin
