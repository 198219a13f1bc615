// Finds the pointers that need no test for the device window: to the stack, to globals, and those that the runtime
// has already checked.
#pragma once

#include <llvm/ADT/DenseSet.h>
#include <llvm/IR/Module.h>

namespace ascsim::plugin {

class PlainPointers {
 public:
  explicit PlainPointers(const llvm::Module& module);

  bool Contains(const llvm::Value* pointer) const;

 private:
  bool IsPlainObject(const llvm::Value* object) const;
  bool HasPlainSources(const llvm::Value* value) const;

  const llvm::Value* live_;
  llvm::DenseSet<const llvm::Value*> trusted_;  // Parameters, and functions for their results.
};

}  // namespace ascsim::plugin
