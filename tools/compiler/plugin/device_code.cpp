// Cuts a device pass down to what kernels reach, and keeps its symbols apart from those of the other passes.
#include <llvm/Analysis/CFG.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/InlineAsm.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/IR/MDBuilder.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>
#include <llvm/Transforms/Utils/ModuleUtils.h>

#include "tools/compiler/plugin/plugin.h"
#include "tools/compiler/plugin/simt_threads.h"
#include "tools/compiler/plugin/source_map.h"

namespace ascsim::plugin {
namespace {

using namespace llvm;

constexpr StringLiteral kCoreData = "ascsim_core_data";
// The runtime copies the data when it is registered, so every initialiser must have run by then.
constexpr int kInitializerPriority = 65533;
constexpr int kRegistrationPriority = 65534;

// A plain global variable is one object in GM. All passes and sources name the same one.
bool IsShared(GlobalValue& global, const Qualifiers& qualifiers) {
  const auto* variable = dyn_cast<GlobalVariable>(&global);
  return variable && !variable->isConstant() && variable->hasExternalLinkage() && !qualifiers.perCore.contains(&global);
}

void SetDeviceLinkage(GlobalValue& global, const Qualifiers& qualifiers, const Settings& settings) {
  if (global.getName().starts_with("llvm.") || global.hasAvailableExternallyLinkage()) return;
  if (auto* object = dyn_cast<GlobalObject>(&global)) object->setComdat(nullptr);
  if (global.hasLocalLinkage()) return;
  if (IsShared(global, qualifiers)) {
    if (!global.isDeclaration()) global.setLinkage(GlobalValue::WeakAnyLinkage);
    return;
  }

  auto* function = dyn_cast_or_null<Function>(global.getAliaseeObject());
  const auto* variable = dyn_cast<GlobalVariable>(&global);
  const bool isDeviceFunction =
      qualifiers.device.contains(function) && !qualifiers.kernels.contains(function) && !IsRuntimeCall(function);
  const bool isPerCore = variable && !variable->isConstant();
  const bool links = global.isDeclaration() ? isDeviceFunction || qualifiers.perCore.contains(&global)
                                            : isPerCore || (isDeviceFunction && !global.hasLinkOnceLinkage());
  if (settings.relocatable && links) {
    global.setName(global.getName() + "." + settings.pass);
    if (global.isDeclaration()) return;
    global.setLinkage(global.hasLinkOnceLinkage() ? GlobalValue::LinkOnceODRLinkage : GlobalValue::WeakODRLinkage);
  } else if (!global.isDeclaration()) {
    global.setLinkage(GlobalValue::InternalLinkage);
  }
}

// Whether one of clang's initialiser functions builds a variable of which the kernels have a copy of their own.
bool InitializesAny(Function& initializer, const SetVector<GlobalValue*>& reachable) {
  return any_of(instructions(initializer), [&](Instruction& instruction) {
    Value* target = nullptr;
    if (auto* store = dyn_cast<StoreInst>(&instruction)) target = store->getPointerOperand();
    if (auto* call = dyn_cast<CallInst>(&instruction); call && !call->arg_empty()) target = call->getArgOperand(0);
    auto* variable = target ? dyn_cast<GlobalVariable>(target->stripInBoundsOffsets()) : nullptr;
    return reachable.contains(variable) && !variable->isConstant() && !variable->isDeclaration() &&
           !variable->hasWeakAnyLinkage();
  });
}

void DropHostInitializers(Module& module, const SetVector<GlobalValue*>& reachable) {
  for (const char* name : {"llvm.global_ctors", "llvm.global_dtors", "llvm.used", "llvm.compiler.used"}) {
    if (GlobalVariable* list = module.getGlobalVariable(name)) list->eraseFromParent();
  }
  module.setModuleInlineAsm("");
  for (Function& function : module) {
    if (function.getName().starts_with("__cxx_global_var_init") && InitializesAny(function, reachable)) {
      appendToGlobalCtors(module, &function, kInitializerPriority);
    }
  }
}

void BracketVectorFunction(Function& function) {
  IRBuilder<> builder(function.getContext());
  const auto call = [&](StringRef name) {
    builder.CreateCall(function.getParent()->getOrInsertFunction(name, builder.getVoidTy()));
  };
  MoveToStart(builder, function);
  call("_ZN6ascsim2rt19BeginVectorFunctionEv");
  for (BasicBlock& block : function) {
    if (!isa<ReturnInst>(block.getTerminator())) continue;
    builder.SetInsertPoint(block.getTerminator());
    call("_ZN6ascsim2rt17EndVectorFunctionEv");
  }
}

// Another core may write memory between two rounds of a loop. Saying so also keeps the user's loops from being
// deleted or turned into a memset.
void KeepLoops(Function& function) {
  SmallVector<std::pair<const BasicBlock*, const BasicBlock*>> backEdges;
  FindFunctionBackedges(function, backEdges);
  for (const auto& [latch, header] : backEdges) {
    IRBuilder<> builder(const_cast<BasicBlock*>(latch)->getTerminator());
    builder.CreateCall(InlineAsm::get(FunctionType::get(builder.getVoidTy(), false), "", "~{memory}", true));
  }
}

// Two calls that the optimiser merged would share one line.
void KeepCallsApart(Function& function) {
  for (Instruction& instruction : instructions(function)) {
    auto* call = dyn_cast<CallInst>(&instruction);
    if (call && (!isa<IntrinsicInst>(call) || call->doesNotReturn())) call->addFnAttr(Attribute::NoMerge);
  }
}

Function* EmitCoreDataRegistration(Module& module) {
  IRBuilder<> builder(module.getContext());
  Function* function = Function::Create(FunctionType::get(builder.getVoidTy(), false), GlobalValue::LinkOnceODRLinkage,
                                        "ascsim.register_core_data", module);
  function->setVisibility(GlobalValue::HiddenVisibility);
  function->setComdat(module.getOrInsertComdat(function->getName()));
  const auto bound = [&](StringRef prefix) {
    auto* symbol = new GlobalVariable(module, builder.getInt8Ty(), false, GlobalValue::ExternalLinkage, nullptr,
                                      prefix + kCoreData);
    symbol->setVisibility(GlobalValue::HiddenVisibility);
    return symbol;
  };
  builder.SetInsertPoint(BasicBlock::Create(module.getContext(), "", function));
  builder.CreateCall(
      module.getOrInsertFunction("ascsimRegisterCoreData", builder.getVoidTy(), builder.getPtrTy(), builder.getPtrTy()),
      {bound("__start_"), bound("__stop_")});
  builder.CreateRetVoid();
  return function;
}

}  // namespace

void MoveToStart(IRBuilder<>& builder, Function& function) {
  builder.SetInsertPoint(&*function.getEntryBlock().getFirstNonPHIOrDbgOrAlloca());
  if (DISubprogram* scope = function.getSubprogram()) {
    builder.SetCurrentDebugLocation(DILocation::get(function.getContext(), scope->getLine(), 0, scope));
  }
}

Value* CallHook(IRBuilder<>& builder, StringRef name, Type* result, ArrayRef<Value*> arguments) {
  SmallVector<Type*> parameters;
  for (const Value* argument : arguments) parameters.push_back(argument->getType());
  Module& module = *builder.GetInsertBlock()->getModule();
  return builder.CreateCall(module.getOrInsertFunction(name, FunctionType::get(result, parameters, false)), arguments);
}

void EnterRareBlock(IRBuilder<>& builder, Value* condition, Instruction& instruction) {
  MDNode* rarely = MDBuilder(builder.getContext()).createUnlikelyBranchWeights();
  builder.SetInsertPoint(SplitBlockAndInsertIfThen(condition, &instruction, false, rarely));
}

void ExtractDeviceCode(Module& module, const Qualifiers& qualifiers, const Settings& settings) {
  // Line tables leave out the symbol, which is the only source of a qualified name once a function is inlined.
  for (Function& function : module) {
    if (DISubprogram* scope = function.getSubprogram(); scope && scope->isDistinct()) {
      scope->replaceLinkageName(MDString::get(module.getContext(), function.getName()));
    }
  }

  PlaceLocalArrays(module, qualifiers);
  CountLoopTrips(module);

  std::vector<GlobalValue*> roots;
  for (GlobalAlias& alias : module.aliases()) SetDeviceLinkage(alias, qualifiers, settings);
  for (GlobalObject& object : module.global_objects()) SetDeviceLinkage(object, qualifiers, settings);
  for (GlobalValue& global : module.global_values()) {
    if (global.hasWeakODRLinkage()) roots.push_back(&global);
  }
  for (Function* kernel : qualifiers.kernels) {
    const KernelType type = qualifiers.types.lookup(kernel);
    if (!RunsIn(settings.pass, type, settings)) continue;
    GlobalVariable* code = EmitKernelCode(*kernel, type, settings);
    if (settings.simtKernels) StartKernelAsThreads(*kernel, *code, qualifiers);
    roots.push_back(code);
  }
  SeparateThreadCode(module, qualifiers, settings);
  const SetVector<GlobalValue*> reachable = ReachableFrom(roots);
  DropHostInitializers(module, reachable);

  SourceMap sources(module, settings);
  for (GlobalVariable& variable : module.globals()) {
    if (variable.hasWeakAnyLinkage() && !reachable.contains(&variable))
      variable.setLinkage(GlobalValue::InternalLinkage);
  }
  for (Function& function : module) {
    if (function.isDeclaration() || !reachable.contains(&function)) continue;
    if (qualifiers.vectorFunctions.contains(&function)) BracketVectorFunction(function);
    KeepCallsApart(function);
    if (function.getSubprogram() && sources.IsUsers(function.getSubprogram())) KeepLoops(function);
  }
}

void GatherCoreData(Module& module) {
  bool any = false;
  for (GlobalVariable& variable : module.globals()) {
    const bool isOwn = variable.hasLocalLinkage() || variable.hasLinkOnceODRLinkage() || variable.hasWeakODRLinkage();
    if (!isOwn || variable.isConstant() || variable.isThreadLocal()) continue;
    variable.setSection(kCoreData);
    any = true;
  }
  if (!any) return;
  Function* registration = EmitCoreDataRegistration(module);
  appendToGlobalCtors(module, registration, kRegistrationPriority, registration);
}

}  // namespace ascsim::plugin
