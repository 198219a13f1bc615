#include "tools/compiler/plugin/consumers.h"

#include <llvm/ADT/MapVector.h>
#include <llvm/ADT/SetVector.h>
#include <llvm/IR/IntrinsicInst.h>

namespace ascsim::plugin {

using namespace llvm;

SmallVector<Instruction*> ConsumersOf(Instruction& value) {
  MapVector<BasicBlock*, Instruction*> firstInBlock;
  const auto add = [&](Instruction* consumer) {
    Instruction*& first = firstInBlock[consumer->getParent()];
    if (first == nullptr || consumer->comesBefore(first)) first = consumer;
  };

  SetVector<Instruction*> derived;
  derived.insert(&value);
  for (size_t next = 0; next < derived.size(); ++next) {
    for (Use& use : derived[next]->uses()) {
      auto* user = cast<Instruction>(use.getUser());
      if (isa<AssumeInst>(user)) continue;
      if (auto* merge = dyn_cast<PHINode>(user)) {
        add(merge->getIncomingBlock(use)->getTerminator());
      } else if (user->isTerminator() || user->mayReadOrWriteMemory() || user->mayHaveSideEffects()) {
        add(user);
      } else {
        derived.insert(user);
      }
    }
  }
  return to_vector(make_second_range(firstInBlock));
}

}  // namespace ascsim::plugin
