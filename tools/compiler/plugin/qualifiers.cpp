// Reads and removes the annotations and markers that ascsim/prelude.h makes of Ascend C's qualifiers.
#include "tools/compiler/plugin/plugin.h"
#include "tools/compiler/plugin/source_map.h"

namespace ascsim::plugin {
namespace {

using namespace llvm;

template <class Enum>
Enum EnumFrom(const Value* constant) {
  return static_cast<Enum>(cast<ConstantInt>(constant)->getZExtValue());
}

// An entry of llvm.global.annotations and a call of llvm.var.annotation have the same operands.
struct Annotation {
  explicit Annotation(User& user) : target(user.getOperand(0)), user_(user) {
    if (const auto* text = dyn_cast<ConstantDataArray>(Contents(1))) name = text->getAsCString();
  }

  template <class Enum>
  Enum Argument() const {
    return EnumFrom<Enum>(Contents(4)->getAggregateElement(0U));
  }

  Value* target;
  StringRef name;

 private:
  const Constant* Contents(unsigned operand) const {
    return cast<GlobalVariable>(user_.getOperand(operand))->getInitializer();
  }

  User& user_;
};

void Read(const Annotation& annotation, Qualifiers& qualifiers) {
  const StringRef name = annotation.name;
  auto* variable = dyn_cast<GlobalVariable>(annotation.target);
  if (name == "ascsim.local_array") {
    // A parameter that is written as an array is a pointer.
    auto* slot = dyn_cast<AllocaInst>(annotation.target);
    if (variable || (slot && slot->isStaticAlloca() && !slot->getAllocatedType()->isPointerTy())) {
      qualifiers.localArrays.emplace_back(annotation.target, annotation.Argument<Space>());
    }
  }

  auto* function = dyn_cast<Function>(annotation.target);
  if (!function) return;
  if (name == "ascsim.kernel" && !function->isDeclarationForLinker()) qualifiers.kernels.insert(function);
  if (name == "ascsim.device") qualifiers.device.insert(function);
  if (name == "ascsim.host") qualifiers.host.insert(function);
  if (name == "ascsim.vector_function") qualifiers.vectorFunctions.insert(function);
  if (name == "ascsim.simt_function") qualifiers.simtFunctions.insert(function);
  if (name == "ascsim.simt_callee") qualifiers.simtCallees.insert(function);
  if (name == "ascsim.thread_bound") qualifiers.threadBounds[function] = annotation.Argument<uint32_t>();
  if (name == "ascsim.type") qualifiers.types[function] = annotation.Argument<KernelType>();
}

void TakeSections(Module& module, Qualifiers& qualifiers) {
  for (GlobalVariable& variable : module.globals()) {
    if (variable.getSection() == "ascsim.per_core") qualifiers.perCore.insert(&variable);
    if (variable.getSection() == "ascsim.dynamic_ub") qualifiers.localArrays.emplace_back(&variable, Space::Ub);
    if (variable.getSection().starts_with("ascsim.")) variable.setSection("");
  }
}

// `slot` holds a parameter that is marked __kfc_workspace__.
void SplitWorkspace(Value* slot, Instruction& before) {
  IRBuilder<> builder(&before);
  builder.CreateCall(
      before.getModule()->getOrInsertFunction("ascsimSplitWorkspace", builder.getVoidTy(), slot->getType()), {slot});
}

void TakeAnnotations(Module& module, Qualifiers& qualifiers) {
  if (GlobalVariable* list = module.getGlobalVariable("llvm.global.annotations")) {
    for (Value* entry : list->getInitializer()->operands()) Read(Annotation(*cast<User>(entry)), qualifiers);
    list->eraseFromParent();
  }
  if (Function* marker = module.getFunction("llvm.var.annotation.p0.p0")) {
    // Uses are listed newest first.
    const SmallVector<User*> calls(marker->users());
    for (User* call : reverse(calls)) {
      const Annotation annotation(*call);
      Read(annotation, qualifiers);
      if (annotation.name == "ascsim.workspace") SplitWorkspace(annotation.target, *cast<Instruction>(call));
      cast<Instruction>(call)->eraseFromParent();
    }
  }
}

// KERNEL_TASK_TYPE_DEFAULT may stand in the kernel or in a function that it calls.
void TakeTaskTypes(Module& module, StringRef markerName, Qualifiers& qualifiers) {
  Function* marker = module.getFunction(markerName);
  if (!marker) return;
  for (Function* kernel : qualifiers.kernels) {
    const auto reachable = ReachableFrom({kernel});
    for (User* user : marker->users()) {
      auto* call = cast<CallInst>(user);
      if (reachable.contains(call->getFunction()))
        qualifiers.types.try_emplace(kernel, EnumFrom<KernelType>(call->getOperand(0)));
    }
  }
  while (!marker->use_empty()) cast<CallInst>(marker->user_back())->eraseFromParent();
}

}  // namespace

Qualifiers TakeQualifiers(Module& module) {
  Qualifiers qualifiers;
  TakeAnnotations(module, qualifiers);
  TakeSections(module, qualifiers);
  qualifiers.kernels.remove_if([&](Function* kernel) {
    const bool valid = kernel->getReturnType()->isVoidTy() && !kernel->hasStructRetAttr();
    if (!valid) module.getContext().emitError("kernel '" + QualifiedName(kernel->getName()) + "' must return void");
    return !valid;
  });
  // The first type that a kernel gets stands, and KERNEL_TASK_TYPE goes before the default.
  TakeTaskTypes(module, "ascsimDeclareKeyedKernelType", qualifiers);
  TakeTaskTypes(module, "ascsimDeclareKernelType", qualifiers);
  return qualifiers;
}

}  // namespace ascsim::plugin
