// Recognises loops that only wait for another core to write memory. Their reads synchronise instead of racing.
#pragma once

#include <llvm/IR/Instruction.h>

#include <vector>

#include "tools/compiler/plugin/plain_pointers.h"

namespace ascsim::plugin {

std::vector<const llvm::Instruction*> PollingInstructions(llvm::Function& function, const PlainPointers& plain);

}  // namespace ascsim::plugin
