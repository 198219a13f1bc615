#include "tools/compiler/plugin/simt_threads.h"

#include <llvm/IR/InstIterator.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/Transforms/Utils/Cloning.h>

#include "ascsim/simt.h"
#include "tools/compiler/plugin/source_map.h"

namespace ascsim::plugin {
namespace {

using namespace llvm;

uint32_t BoundOf(Function& function, const Qualifiers& qualifiers) {
  const auto declared = qualifiers.threadBounds.find(&function);
  if (declared != qualifiers.threadBounds.end()) return declared->second;
  return function.isDeclaration() ? simt::kMostThreads : simt::kDefaultThreadBound;
}

void ResolveBounds(Module& module, const Qualifiers& qualifiers) {
  Function* marker = module.getFunction("ascsimSimtBoundOf");
  while (marker && !marker->use_empty()) {
    auto* call = cast<CallInst>(marker->user_back());
    auto& function = *cast<Function>(call->getArgOperand(0));
    if (!function.isDeclaration() && !qualifiers.simtFunctions.contains(&function)) {
      module.getContext().emitError("'" + QualifiedName(function.getName()) +
                                    "' is called with a number of threads, but is not marked __simt_vf__");
    }
    call->replaceAllUsesWith(ConstantInt::get(call->getType(), BoundOf(function, qualifiers)));
    call->eraseFromParent();
  }
}

// The scalar unit may call the same helpers, so threads get copies of those that are not theirs alone.
SetVector<Function*> WithOwnCallees(SetVector<Function*> functions) {
  DenseMap<Function*, Function*> copies;
  for (size_t next = 0; next < functions.size(); ++next) {
    for (Instruction& instruction : instructions(*functions[next])) {
      for (Use& operand : instruction.operands()) {
        auto* callee = dyn_cast<Function>(operand->stripPointerCastsAndAliases());
        if (!callee || callee->isDeclaration() || functions.contains(callee)) continue;
        Function*& copy = copies[callee];
        if (!copy) {
          ValueToValueMapTy values;
          copy = CloneFunction(callee, values);
          copy->setLinkage(GlobalValue::InternalLinkage);
          functions.insert(copy);
        }
        operand.set(copy);
      }
    }
  }
  return functions;
}

// A thread's clock() is its warp's time.
void RedirectClock(Function& function) {
  for (Instruction& instruction : make_early_inc_range(instructions(function))) {
    auto* call = dyn_cast<CallInst>(&instruction);
    const StringRef name = call ? call->getCalledOperand()->getName() : "";
    if (name != "clock" && !name.ends_with("ascsimDeviceClock")) continue;
    IRBuilder<> builder(call);
    const FunctionCallee stop = function.getParent()->getOrInsertFunction("ascsimSimtStop", builder.getPtrTy(),
                                                                          builder.getInt8Ty(), builder.getInt64Ty());
    CallInst* meeting = builder.CreateCall(stop, {builder.getInt8(Index(simt::Action::Clock)), builder.getInt64(0)});
    meeting->addParamAttr(0, Attribute::ZExt);
    Value* field = builder.CreateConstGEP1_64(builder.getInt8Ty(), meeting, offsetof(simt::Meeting, result));
    call->replaceAllUsesWith(builder.CreateLoad(call->getType(), field));
    call->eraseFromParent();
  }
}

// The optimiser must not copy such a call into branches, where fewer lanes would meet.
void MarkConvergent(Module& module) {
  SetVector<Function*> stopping;
  if (Function* stop = module.getFunction("ascsimSimtStop")) stopping.insert(stop);
  for (size_t next = 0; next < stopping.size(); ++next) {
    stopping[next]->setConvergent();
    for (User* user : stopping[next]->users()) {
      if (auto* call = dyn_cast<CallInst>(user)) stopping.insert(call->getFunction());
    }
  }
}

// Points have the user's lines, and their order in a warp is known, only within one function.
bool MustInline(const Function& function, SourceMap& sources) {
  if (function.hasFnAttribute(Attribute::NoInline)) return false;
  const auto isPointer = [](const Argument& parameter) { return parameter.getType()->isPointerTy(); };
  return function.isConvergent() || any_of(function.args(), isPointer) ||
         (function.getSubprogram() && sources.IsUsers(function.getSubprogram()));
}

void RefuseDirectCalls(Function& function, const Qualifiers& qualifiers) {
  for (User* user : function.users()) {
    auto* call = dyn_cast<CallInst>(user);
    if (!call || !qualifiers.kernels.contains(call->getFunction()) || RunsInThreads(*call->getFunction())) continue;
    function.getContext().emitError("kernel '" + QualifiedName(call->getFunction()->getName()) + "' calls '" +
                                    QualifiedName(function.getName()) +
                                    "' directly; start SIMT code with asc_vf_call<function>(dim3(threads), ...)");
  }
}

}  // namespace

CallInst* CallOf(StringRef name, Value* value) {
  auto* call = dyn_cast<CallInst>(value);
  return call && call->getCalledOperand()->getName() == name ? call : nullptr;
}

void StartKernelAsThreads(Function& kernel, GlobalVariable& code, const Qualifiers& qualifiers) {
  Module& module = *kernel.getParent();
  auto* thread = cast<Function>(code.getInitializer()->getAggregateElement(0U));
  Function* block = Function::createWithDefaultAttr(thread->getFunctionType(), GlobalValue::InternalLinkage, 0,
                                                    "ascsim.block", &module);
  thread->replaceAllUsesWith(block);
  if (const DISubprogram* scope = kernel.getSubprogram()) {
    block->setSubprogram(MDNode::replaceWithDistinct(scope->clone()));
    block->getSubprogram()->replaceRetainedNodes({});
  }
  IRBuilder<> builder(BasicBlock::Create(module.getContext(), "", block));
  builder.CreateRetVoid();
  MoveToStart(builder, *block);
  for (Instruction& instruction : make_early_inc_range(kernel.getEntryBlock())) {
    if (!CallOf(kReserveArrays, &instruction)) continue;
    instruction.removeFromParent();
    builder.Insert(&instruction);
  }
  builder.CreateCall(module.getOrInsertFunction("_ZN6ascsim2rt13RunSimtKernelEPFvPKvES2_j", builder.getVoidTy(),
                                                builder.getPtrTy(), builder.getPtrTy(), builder.getInt32Ty()),
                     {thread, block->getArg(0), builder.getInt32(BoundOf(kernel, qualifiers))});
}

void SeparateThreadCode(Module& module, const Qualifiers& qualifiers, const Settings& settings) {
  ResolveBounds(module, qualifiers);
  SetVector<Function*> roots = settings.simtKernels ? qualifiers.kernels : qualifiers.simtFunctions;
  SetVector<Function*> declared = roots;
  declared.set_union(settings.simtKernels ? qualifiers.device : qualifiers.simtCallees);
  declared.remove_if([](const Function* function) { return function->isDeclaration(); });

  const SetVector<Function*> functions = WithOwnCallees(declared);
  Function* question = module.getFunction("ascsimSimtInThread");
  while (question && !question->use_empty()) {
    auto* call = cast<CallInst>(question->user_back());
    call->replaceAllUsesWith(ConstantInt::getBool(call->getType(), functions.contains(call->getFunction())));
    call->eraseFromParent();
  }
  for (Function* function : functions) {
    function->addFnAttr(kThreadCode);
    RedirectClock(*function);
  }
  MarkConvergent(module);
  SourceMap sources(module, settings);
  for (Function* function : functions) {
    if (roots.contains(function)) {
      function->addFnAttr(kThreadRoot);
      function->removeFnAttr(Attribute::AlwaysInline);
      function->addFnAttr(Attribute::NoInline);
    } else if (MustInline(*function, sources)) {
      function->addFnAttr(Attribute::AlwaysInline);
    }
  }
  for (Function* function : declared) RefuseDirectCalls(*function, qualifiers);

  // No thread ever sees its indices change.
  for (GlobalVariable& variable : module.globals()) {
    if (variable.isDeclaration() && variable.getName().contains("ascsimSimt")) variable.setConstant(true);
  }
  if (Function* charge = module.getFunction("ascsimSimtCharge")) {
    charge->setOnlyAccessesInaccessibleMemory();
    charge->setWillReturn();
  }
}

}  // namespace ascsim::plugin
