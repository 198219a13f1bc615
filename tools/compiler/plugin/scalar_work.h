// Estimates what the chip's scalar unit would do to run optimised code. The chip's file says what each part costs.
#pragma once

#include <llvm/ADT/DenseMap.h>

#include "tools/compiler/plugin/source_map.h"

namespace ascsim::plugin {

// Of one basic block.
struct Weight {
  uint64_t simple = 0;
  uint64_t floats = 0;
  uint64_t divisions = 0;
  uint64_t parameters = 0;  // Values that an API call has to pack into an instruction's fields.
  uint64_t misses = 0;      // On the kernel's arguments.
  uint64_t code = 0;        // The bits of Live::fetchedCode that it needs, unless an earlier block is sure to have.

  uint64_t Operations() const { return simple + floats + divisions + parameters; }
};

using Weights = llvm::DenseMap<const llvm::BasicBlock*, Weight>;

bool DividesByVariable(const llvm::Instruction& instruction);
// `functions` is all the code that cores run.
Weights WeighCode(llvm::ArrayRef<llvm::Function*> functions, SourceMap& sources);

}  // namespace ascsim::plugin
