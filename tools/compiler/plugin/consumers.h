#pragma once

#include <llvm/ADT/SmallVector.h>
#include <llvm/IR/Instruction.h>

namespace ascsim::plugin {

// Where a value, or plain arithmetic on it, first has an effect: at most one instruction for each basic block.
llvm::SmallVector<llvm::Instruction*> ConsumersOf(llvm::Instruction& value);

}  // namespace ascsim::plugin
