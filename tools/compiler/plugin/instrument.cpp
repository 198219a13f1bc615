// Makes optimised device code tell the runtime where it is, how much scalar work it has done, and what device memory
// it touches through raw pointers.
#include <llvm/ADT/MapVector.h>
#include <llvm/Analysis/CFG.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/IntrinsicInst.h>

#include <csignal>
#include <cstddef>

#include "isa/hardware.h"
#include "tools/compiler/plugin/consumers.h"
#include "tools/compiler/plugin/plugin.h"
#include "tools/compiler/plugin/polling.h"
#include "tools/compiler/plugin/scalar_work.h"
#include "tools/compiler/plugin/simt_threads.h"
#include "tools/compiler/plugin/source_map.h"

namespace ascsim::plugin {
namespace {

using namespace llvm;

// This leaves out the initialisers of global variables, which run before any core does.
SetVector<GlobalValue*> RunByCores(Module& module) {
  std::vector<GlobalValue*> roots;
  for (GlobalValue& global : module.global_values()) {
    if (!global.hasLocalLinkage() && !global.hasAppendingLinkage()) roots.push_back(&global);
  }
  return ReachableFrom(roots);
}

struct RawAccess {
  Use* pointer;
  Value* bytes;
  bool writes;
};

// What one instruction needs. It is all decided before the first change, which would blur lines and pointers.
struct Probe {
  Instruction* instruction;
  Constant* site = nullptr;
  bool storesSite = false;
  bool entersCall = false;
  SmallVector<RawAccess, 2> accesses;
  SmallVector<Instruction*> quotientUsers = {};
};

struct FunctionPlan {
  std::vector<Probe> probes;
  std::vector<std::pair<BasicBlock*, Weight>> weights;
  std::vector<std::pair<Instruction*, Constant*>> yields;
};

class Instrumenter {
 public:
  Instrumenter(Module& module, const Settings& settings)
      : module_(module), sources_(module, settings), plain_(module), builder_(module.getContext()) {}

  void Run() {
    std::vector<Function*> functions;
    for (GlobalValue* global : RunByCores(module_)) {
      auto* function = dyn_cast<Function>(global);
      if (!function || function->isDeclaration() || RunsInThreads(*function)) continue;
      if (function->getSubprogram()) functions.push_back(function);
    }
    weights_ = WeighCode(functions, sources_);
    MapVector<Function*, FunctionPlan> plans;
    for (Function* function : functions) plans[function] = Plan(*function);
    const DenseSet<const Function*> needContext = FunctionsThatNeedContext(plans);
    for (auto& [function, plan] : plans) {
      function->removeFnAttr(Attribute::Memory);
      for (const auto& [block, weight] : plan.weights) AddWeight(*block, weight);
      for (const auto& [branch, site] : plan.yields) AddYield(*branch, site);
      for (const Probe& probe : plan.probes) Apply(probe, needContext);
    }
  }

 private:
  SmallVector<RawAccess, 2> RawAccessesOf(Instruction& instruction) {
    SmallVector<RawAccess, 2> accesses;
    const auto add = [&](unsigned operand, Value* bytes, bool writes) {
      Use& pointer = instruction.getOperandUse(operand);
      if (!plain_.Contains(pointer)) accesses.push_back({&pointer, bytes, writes});
    };
    const auto sizeOf = [&](Type* type) { return builder_.getInt64(module_.getDataLayout().getTypeStoreSize(type)); };
    if (isa<LoadInst>(instruction)) add(0, sizeOf(instruction.getType()), false);
    if (isa<StoreInst>(instruction)) add(1, sizeOf(instruction.getOperand(0)->getType()), true);
    if (isa<AtomicRMWInst, AtomicCmpXchgInst>(instruction)) add(0, sizeOf(instruction.getOperand(1)->getType()), true);
    if (auto* copy = dyn_cast<MemTransferInst>(&instruction)) add(1, copy->getLength(), false);
    if (auto* fill = dyn_cast<MemIntrinsic>(&instruction)) add(0, fill->getLength(), true);
    if (auto* call = dyn_cast<CallInst>(&instruction); call && call->getDebugLoc()) {
      for (unsigned index = 0; index < call->arg_size(); ++index) {
        if (call->isByValArgument(index)) add(index, sizeOf(call->getParamByValType(index)), false);
      }
    }
    return accesses;
  }

  Probe ProbeFor(Instruction& instruction) {
    Probe probe{&instruction, nullptr, false, false, RawAccessesOf(instruction)};
    // Whatever can crash leaves its site behind. Our own headers' pointers are not the ones that go wild.
    probe.storesSite = (!probe.accesses.empty() && !sources_.IsLibrarys(instruction)) || DividesByVariable(instruction);
    if (DividesByVariable(instruction)) probe.quotientUsers = ConsumersOf(instruction);
    if (auto* call = dyn_cast<CallInst>(&instruction)) {
      const Function* callee = call->getCalledFunction();
      if (isa<IntrinsicInst>(call)) {
        probe.storesSite |= call->doesNotReturn();
      } else if (callee && IsRuntimeCall(callee)) {
        probe.storesSite = true;
      } else {
        probe.storesSite |= !callee || callee->isDeclaration();
        probe.entersCall =
            (!callee || !callee->isDeclaration() || IsOtherSources(*callee)) && sources_.HasUserFrame(instruction);
      }
    }
    if (probe.storesSite || probe.entersCall || !probe.accesses.empty()) probe.site = sources_.SiteOf(instruction);
    return probe;
  }

  static bool IsOtherSources(const Function& callee) {
    return callee.getName().ends_with(".cube") || callee.getName().ends_with(".vector");
  }

  FunctionPlan Plan(Function& function) {
    for (const Instruction* polling : PollingInstructions(function, plain_)) sources_.MarkPolling(*polling);
    FunctionPlan plan;
    SmallVector<std::pair<const BasicBlock*, const BasicBlock*>> backEdges;
    FindFunctionBackedges(function, backEdges);
    for (BasicBlock& block : function) {
      Weight weight = weights_.lookup(&block);
      for (Instruction& instruction : block) {
        if (const auto* call = dyn_cast<CallInst>(&instruction); call && call->isInlineAsm()) continue;
        if (Probe probe = ProbeFor(instruction); probe.site) plan.probes.push_back(std::move(probe));
      }
      Instruction* branch = block.getTerminator();
      const bool closesUsersLoop = is_contained(make_first_range(backEdges), &block) && !IsLibraryLoop(*branch);
      if (closesUsersLoop) plan.yields.emplace_back(branch, sources_.SiteOf(*branch));
      if (closesUsersLoop && weight.Operations() == 0) weight.simple = 1;
      if (weight.Operations() + weight.misses + weight.code != 0) plan.weights.emplace_back(&block, weight);
    }
    return plan;
  }

  // The optimiser may leave any branch at the end of a loop, but the loop's own record says where it was written.
  bool IsLibraryLoop(const Instruction& branch) {
    const MDNode* loop = branch.getMetadata(LLVMContext::MD_loop);
    const auto* start = loop && loop->getNumOperands() > 1 ? dyn_cast<DILocation>(loop->getOperand(1)) : nullptr;
    return start && !sources_.IsUsers(start->getScope());
  }

  // Those that can reach the runtime, or crash.
  static DenseSet<const Function*> FunctionsThatNeedContext(const MapVector<Function*, FunctionPlan>& plans) {
    SetVector<const Function*> found;
    for (const auto& [function, plan] : plans) {
      const auto usesSite = [](const Probe& probe) { return probe.storesSite || !probe.accesses.empty(); };
      if (!plan.yields.empty() || any_of(plan.probes, usesSite)) found.insert(function);
    }
    for (size_t next = 0; next < found.size(); ++next) {
      for (const User* user : found[next]->users()) {
        if (const auto* call = dyn_cast<CallInst>(user)) found.insert(call->getFunction());
      }
    }
    return {found.begin(), found.end()};
  }

  Value* Field(size_t offset) {
    Constant* live = module_.getOrInsertGlobal("ascsimLive", ArrayType::get(builder_.getInt8Ty(), sizeof(Live)));
    return builder_.CreateConstGEP1_64(builder_.getInt8Ty(), live, offset);
  }

  // Volatile, because a signal handler may be its only reader.
  void StoreSite(Constant* site) { builder_.CreateStore(site, Field(offsetof(Live, site)), true); }

  // Returns how many of these pieces the core did not have.
  Value* FetchCode(uint64_t pieces) {
    Value* field = Field(offsetof(Live, fetchedCode));
    Value* before = builder_.CreateLoad(builder_.getInt64Ty(), field);
    builder_.CreateStore(builder_.CreateOr(before, pieces), field);
    return builder_.CreateUnaryIntrinsic(Intrinsic::ctpop, builder_.CreateAnd(builder_.CreateNot(before), pieces));
  }

  void AddWeight(BasicBlock& block, Weight weight) {
    builder_.SetInsertPoint(&*block.getFirstNonPHIOrDbgOrAlloca());
    Value* field = Field(offsetof(Live, scalarOps));
    Value* sum =
        builder_.CreateAdd(builder_.CreateLoad(builder_.getInt64Ty(), field), builder_.getInt64(weight.simple));
    const auto add = [&](Value* count, size_t each) {
      if (count == builder_.getInt64(0)) return;
      sum = builder_.CreateAdd(sum, builder_.CreateMul(builder_.CreateLoad(builder_.getInt64Ty(), Field(each)), count));
    };
    add(builder_.getInt64(weight.floats), offsetof(Live, floatWeight));
    add(builder_.getInt64(weight.divisions), offsetof(Live, divisionWeight));
    add(builder_.getInt64(weight.parameters), offsetof(Live, parameterWeight));
    add(builder_.getInt64(weight.misses), offsetof(Live, missWeight));
    if (weight.code != 0) add(FetchCode(weight.code), offsetof(Live, missWeight));
    builder_.CreateStore(sum, field);
  }

  void AddYield(Instruction& branch, Constant* site) {
    builder_.SetInsertPoint(&branch);
    Value* done = builder_.CreateLoad(builder_.getInt64Ty(), Field(offsetof(Live, scalarOps)));
    Value* limit = builder_.CreateLoad(builder_.getInt64Ty(), Field(offsetof(Live, yieldAt)));
    EnterRareBlock(builder_, builder_.CreateICmpUGE(done, limit), branch);
    StoreSite(site);
    CallHook(builder_, "ascsimYield", builder_.getVoidTy(), {});
  }

  void Redirect(const RawAccess& access, const Probe& probe) {
    builder_.SetInsertPoint(probe.instruction);
    BasicBlock* direct = builder_.GetInsertBlock();
    Value* pointer = access.pointer->get();
    Value* offset =
        builder_.CreateSub(builder_.CreatePtrToInt(pointer, builder_.getInt64Ty()), builder_.getInt64(kWindowBase));
    EnterRareBlock(builder_, builder_.CreateICmpULT(offset, builder_.getInt64(kWindowBytes)), *probe.instruction);
    if (!probe.storesSite) StoreSite(probe.site);
    const char* hook = access.writes ? "ascsimStore" : "ascsimLoad";
    if (probe.instruction->isVolatile() && any_of(module_, RunsInThreads))
      hook = access.writes ? "ascsimSimtSharedStore" : "ascsimSimtSharedLoad";
    Value* checked = CallHook(builder_, hook, builder_.getPtrTy(),
                              {pointer, builder_.CreateZExt(access.bytes, builder_.getInt64Ty())});
    BasicBlock* hooked = builder_.GetInsertBlock();

    builder_.SetInsertPoint(probe.instruction);
    PHINode* merged = builder_.CreatePHI(builder_.getPtrTy(), 2);
    merged->addIncoming(pointer, direct);
    merged->addIncoming(checked, hooked);
    access.pointer->set(merged);
  }

  // The chip does not trap, and working kernels divide by zero for a result that they then leave unused.
  void DeferDivisionFault(const Probe& probe) {
    builder_.SetInsertPoint(probe.instruction);
    Value* divisor = probe.instruction->getOperand(1);
    Value* isZero = builder_.CreateIsNull(divisor);
    probe.instruction->setOperand(1, builder_.CreateSelect(isZero, ConstantInt::get(divisor->getType(), 1), divisor));
    for (Instruction* user : probe.quotientUsers) {
      EnterRareBlock(builder_, isZero, *user);
      StoreSite(probe.site);
      CallHook(builder_, "raise", builder_.getInt32Ty(), {builder_.getInt32(SIGFPE)});
    }
  }

  void Apply(const Probe& probe, const DenseSet<const Function*>& needContext) {
    builder_.SetInsertPoint(probe.instruction);
    // A line that only calls the inlined API would have no code of its own for a breakpoint.
    if (const DILocation* line = sources_.UserFrame(*probe.instruction)) builder_.SetCurrentDebugLocation(line);
    if (probe.storesSite) StoreSite(probe.site);
    for (const RawAccess& access : probe.accesses) Redirect(access, probe);
    if (!probe.quotientUsers.empty()) DeferDivisionFault(probe);
    if (!probe.entersCall) return;
    auto* call = cast<CallInst>(probe.instruction);
    const Function* callee = call->getCalledFunction();
    // A callee that reaches no hook can still overflow the stack.
    if (callee && !callee->isDeclaration() && !needContext.contains(callee)) return StoreSite(probe.site);

    builder_.SetInsertPoint(call);
    Value* field = Field(offsetof(Live, context));
    Value* outer = builder_.CreateLoad(builder_.getInt32Ty(), field);
    CallHook(builder_, "ascsimEnterCall", builder_.getVoidTy(), {probe.site});
    call->setTailCall(false);
    builder_.SetInsertPoint(call->getNextNode());
    builder_.CreateStore(outer, field);
  }

  Module& module_;
  SourceMap sources_;
  PlainPointers plain_;
  Weights weights_;
  IRBuilder<> builder_;
};

}  // namespace

void Instrument(Module& module, const Settings& settings) { Instrumenter(module, settings).Run(); }

}  // namespace ascsim::plugin
