#include "tools/compiler/plugin/plain_pointers.h"

#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/Instructions.h>

#include "tools/compiler/plugin/plugin.h"

namespace ascsim::plugin {

using namespace llvm;

PlainPointers::PlainPointers(const Module& module) : live_(module.getNamedValue("ascsimLive")) {
  // Start by trusting every parameter and result of a function whose callers are all known, then strike out.
  for (const Function& function : module) {
    if (!function.hasLocalLinkage() || function.hasAddressTaken()) continue;
    if (function.getReturnType()->isPointerTy()) trusted_.insert(&function);
    for (const Argument& parameter : function.args()) {
      if (parameter.getType()->isPointerTy()) trusted_.insert(&parameter);
    }
  }
  for (bool changed = true; changed;) {
    changed = false;
    for (const Value* value : to_vector(trusted_)) changed |= !HasPlainSources(value) && trusted_.erase(value);
  }
}

bool PlainPointers::Contains(const Value* pointer) const {
  SmallVector<const Value*> objects;
  getUnderlyingObjects(pointer, objects, nullptr, 0);
  return all_of(objects, [&](const Value* object) { return IsPlainObject(object); });
}

bool PlainPointers::IsPlainObject(const Value* object) const {
  if (const auto* call = dyn_cast<CallBase>(object)) {
    const Value* callee = call->getCalledOperand();
    return IsRuntimeCall(callee) || callee->getName().starts_with("ascsimSimt") || trusted_.contains(callee);
  }
  if (const auto* load = dyn_cast<LoadInst>(object)) return getUnderlyingObject(load->getPointerOperand()) == live_;
  if (const auto* parameter = dyn_cast<Argument>(object)) {
    return parameter->hasByValAttr() || trusted_.contains(parameter);
  }
  return isa<AllocaInst, GlobalValue, UndefValue>(object);
}

bool PlainPointers::HasPlainSources(const Value* value) const {
  if (const auto* parameter = dyn_cast<Argument>(value)) {
    return all_of(parameter->getParent()->users(), [&](const User* user) {
      return !isa<CallBase>(user) || Contains(user->getOperand(parameter->getArgNo()));
    });
  }
  return all_of(*cast<Function>(value), [&](const BasicBlock& block) {
    const auto* exit = dyn_cast<ReturnInst>(block.getTerminator());
    return !exit || Contains(exit->getReturnValue());
  });
}

}  // namespace ascsim::plugin
