#include "tools/compiler/plugin/simt_plan.h"

#include <llvm/ADT/PostOrderIterator.h>
#include <llvm/Analysis/LoopInfo.h>
#include <llvm/IR/Dominators.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/Transforms/Utils/LoopSimplify.h>

#include "tools/compiler/plugin/polling.h"
#include "tools/compiler/plugin/simt_threads.h"

namespace ascsim::plugin {
namespace {

using namespace llvm;
using simt::Action;
using simt::Operation;

// Most of a division finds the reciprocal, which a loop can do beforehand. This is a guess at the rest.
constexpr uint32_t kOperationsWithReciprocal = 8;

uint32_t ConstantArgument(const CallInst& call, unsigned index) {
  return cast<ConstantInt>(call.getArgOperand(index))->getZExtValue();
}

std::optional<Operation> OperationOf(const Instruction& instruction) {
  if (const auto* branch = dyn_cast<BranchInst>(&instruction); branch && branch->isUnconditional()) return {};
  if (const auto* offset = dyn_cast<GetElementPtrInst>(&instruction); offset && offset->hasAllConstantIndices())
    return {};
  if (const auto* intrinsic = dyn_cast<IntrinsicInst>(&instruction); intrinsic && intrinsic->isAssumeLikeIntrinsic())
    return {};
  if (const auto* call = dyn_cast<CallInst>(&instruction); call && call->isInlineAsm()) return {};
  if (isa<SIToFPInst, UIToFPInst, FPToSIInst, FPToUIInst>(instruction)) return Operation::Float;
  // What is loaded without a point is a parameter, an index or a local variable, which a thread has in registers.
  if (isa<PHINode, CastInst, AllocaInst, FreezeInst, ExtractValueInst, InsertValueInst, ReturnInst, LoadInst, StoreInst,
          UnreachableInst>(instruction))
    return {};
  if (instruction.getOpcode() == Instruction::FDiv) return Operation::Special;
  if (instruction.isIntDivRem() && !isa<Constant>(instruction.getOperand(1))) return Operation::Division;
  return instruction.getType()->isFloatingPointTy() ? Operation::Float : Operation::Simple;
}

class PointPlanner {
 public:
  PointPlanner(Function& function, SourceMap& sources, const PlainPointers& plain)
      : function_(function), sources_(sources), plain_(plain), dominators_(function), loops_(dominators_) {}

  std::vector<PlannedPoint> Plan() {
    for (Loop* loop : to_vector(loops_)) simplifyLoop(loop, &dominators_, &loops_, nullptr, nullptr, nullptr, false);
    for (const Instruction* instruction : PollingInstructions(function_, plain_)) polling_.insert(instruction);
    for (const Loop* loop : loops_.getLoopsInPreorder()) DropIfWithoutEffect(*loop);
    for (Instruction& instruction : instructions(function_)) {
      const CallInst* atomic = CallOf("ascsimSimtAccess", &instruction);
      if (atomic && ConstantArgument(*atomic, 3) != 0) FindGuesses(*atomic);
      if (CallOf("ascsimSimtCharge", &instruction) || CallOf("ascsimSimtStop", &instruction) ||
          CallOf("ascsimSimtAccess", &instruction))
        countedCalls_.insert(UsersFrameOf(instruction));
    }
    const ReversePostOrderTraversal<Function*> traversal(&function_);
    order_.assign(traversal.begin(), traversal.end());
    PlanLoop(nullptr);
    return std::move(points_);
  }

 private:
  // C++ lets a compiler drop a loop that only waits on plain loads, and working kernels depend on the vendor's doing
  // so.
  void DropIfWithoutEffect(const Loop& loop) {
    auto* branch = loop.getLoopLatch() ? dyn_cast<BranchInst>(loop.getLoopLatch()->getTerminator()) : nullptr;
    if (!branch || !branch->isConditional() || !polling_.contains(branch) || !loop.getHeader()->phis().empty()) return;
    const auto hasEffect = [](const Instruction& instruction) {
      const auto* call = dyn_cast<CallInst>(&instruction);
      return instruction.mayHaveSideEffects() && !(call && call->isInlineAsm());
    };
    if (any_of(loop.blocks(), [&](const BasicBlock* block) { return any_of(*block, hasEffect); })) return;
    IRBuilder<> builder(branch);
    const bool repeatsIfTrue = branch->getSuccessor(0) == loop.getHeader();
    Value* repeats = builder.CreateICmpEQ(branch->getCondition(), builder.getInt1(repeatsIfTrue));
    CallHook(builder, "ascsimSimtDropWait", builder.getVoidTy(),
             {sources_.SiteOf(*branch), builder.CreateZExt(repeats, builder.getInt32Ty())});
    branch->setCondition(builder.getInt1(!repeatsIfTrue));
  }

  // A load that only prepares a compare-and-swap, or spares a maximum, expects to meet other threads' atomics.
  void FindGuesses(const CallInst& atomic) {
    const auto findAt = [&](const Value* address, const Instruction& before) {
      for (const Instruction& instruction : instructions(function_)) {
        const auto* load = dyn_cast<LoadInst>(&instruction);
        if (load && load->getPointerOperand() == address && dominators_.dominates(load, &before) && IsCompared(*load))
          polling_.insert(load);
      }
    };
    findAt(atomic.getArgOperand(0), atomic);
    // Rotating a loop copies the load to each way into it.
    if (const auto* phi = dyn_cast<PHINode>(atomic.getArgOperand(0))) {
      for (const Use& way : phi->incoming_values()) findAt(way, *phi->getIncomingBlock(way)->getTerminator());
    }
  }

  static bool IsCompared(const Value& value) {
    SetVector<const Value*> copies;
    copies.insert(&value);
    for (size_t next = 0; next < copies.size(); ++next) {
      for (const User* user : copies[next]->users()) {
        if (isa<CmpInst>(user)) return true;
        if (isa<PHINode, CastInst, FreezeInst>(user)) copies.insert(user);
      }
    }
    return false;
  }

  // The user's call from which library code was inlined.
  const DILocation* UsersFrameOf(const Instruction& instruction) {
    const DILocation* frame = instruction.getDebugLoc();
    while (frame && !sources_.IsUsers(frame->getScope())) frame = frame->getInlinedAt();
    return frame;
  }

  void PlanLoop(const Loop* loop) {
    const size_t first = points_.size();
    for (BasicBlock* block : order_) {
      const Loop* home = loops_.getLoopFor(block);
      if (home != loop && home && home->getHeader() == block && home->getParentLoop() == loop) PlanLoop(home);
      if (home != loop) continue;
      const bool isLatch = loop && loop->isLoopLatch(block);
      PlanBlock(*block, isLatch && (points_.size() > first || sources_.IsUsers(*block->getTerminator())));
    }
  }

  void PlanBlock(BasicBlock& block, bool needsPoint) {
    entries_ = 0;
    const size_t first = points_.size();
    for (Instruction& instruction : block) {
      if (!PlanAccesses(instruction) && !PlanCall(instruction)) Count(instruction);
    }
    const bool hasWork = any_of(pending_, [](uint32_t count) { return count != 0; });
    if (hasWork || (needsPoint && points_.size() == first)) Add(*block.getTerminator(), Action::Compute);
    FindOverlappingLoads(first);
  }

  void Count(const Instruction& instruction) {
    const std::optional<Operation> operation = OperationOf(instruction);
    if (!operation) return;
    const Loop* loop = loops_.getLoopFor(instruction.getParent());
    if (*operation == Operation::Division && loop && loop->isLoopInvariant(instruction.getOperand(1))) {
      pending_[Index(Operation::Simple)] += kOperationsWithReciprocal;
    } else if (sources_.IsUsers(instruction)) {
      ++pending_[Index(*operation)];
    } else if (const DILocation* call = UsersFrameOf(instruction); call && countedCalls_.insert(call).second) {
      ++pending_[Index(Operation::Simple)];
    }
  }

  PlannedPoint& Add(Instruction& before, Action action) {
    PlannedPoint point{&before, sources_.SiteOf(before), action, std::exchange(pending_, {})};
    point.checksRoom = entries_++ % simt::kMostEntriesPerCheck == 0;
    return points_.emplace_back(point);
  }

  // Others may be watching these bytes, so the access must happen when the warp really gets there.
  void AddAccess(Instruction& instruction, Action action, unsigned operand, uint64_t bytes, MaybeAlign alignment) {
    const bool reads = action == Action::Load || action == Action::LoadUncached;
    if (reads && (instruction.isVolatile() || polling_.contains(&instruction))) action = Action::Poll;
    if (action == Action::Store && instruction.isVolatile()) action = Action::Signal;
    if (action == Action::Poll || action == Action::Signal || action == Action::FetchingAtomic) {
      Add(instruction, Action::Pause);
    }
    PlannedPoint& point = Add(instruction, action);
    point.pointer = &instruction.getOperandUse(operand);
    point.bytes = bytes;
    point.alignment = alignment.valueOrOne().value();
  }

  bool PlanAccesses(Instruction& instruction) {
    const size_t known = points_.size();
    const auto add = [&](Action action, unsigned operand, uint64_t bytes, MaybeAlign alignment) {
      if (bytes != 0 && !plain_.Contains(instruction.getOperand(operand)))
        AddAccess(instruction, action, operand, bytes, alignment);
    };
    const auto sizeOf = [&](Type* type) { return function_.getDataLayout().getTypeStoreSize(type); };
    if (auto* load = dyn_cast<LoadInst>(&instruction)) {
      add(Action::Load, 0, sizeOf(load->getType()), load->getAlign());
    } else if (auto* store = dyn_cast<StoreInst>(&instruction)) {
      add(Action::Store, 1, sizeOf(store->getValueOperand()->getType()), store->getAlign());
    } else if (isa<AtomicRMWInst, AtomicCmpXchgInst>(instruction)) {
      const uint64_t bytes = sizeOf(instruction.getOperand(1)->getType());
      add(Action::FetchingAtomic, 0, bytes, Align(bytes));
    } else if (auto* fill = dyn_cast<MemIntrinsic>(&instruction); fill && isa<ConstantInt>(fill->getLength())) {
      const uint32_t bytes = ConstantArgument(*fill, 2);
      if (auto* copy = dyn_cast<MemTransferInst>(fill)) add(Action::Load, 1, bytes, copy->getSourceAlign());
      add(Action::Store, 0, bytes, fill->getDestAlign());
    } else if (CallInst* marker = CallOf("ascsimSimtAccess", &instruction)) {
      const bool fetches = any_of(marker->users(), [](User* user) { return CallOf("ascsimSimtFetched", user); });
      const uint32_t bytes = ConstantArgument(*marker, 1);
      add(fetches ? Action::FetchingAtomic : static_cast<Action>(ConstantArgument(*marker, 2)), 0, bytes,
          Align(bytes & -bytes));
    } else if (auto* call = dyn_cast<CallInst>(&instruction)) {
      for (unsigned index = 0; index < call->arg_size(); ++index) {
        if (call->isByValArgument(index))
          add(Action::Load, index, sizeOf(call->getParamByValType(index)), call->getParamAlign(index));
      }
      return false;
    }
    return points_.size() > known;
  }

  bool PlanCall(Instruction& instruction) {
    if (const CallInst* charge = CallOf("ascsimSimtCharge", &instruction)) {
      pending_[ConstantArgument(*charge, 0)] += ConstantArgument(*charge, 1);
      return true;
    }
    if (const CallInst* stop = CallOf("ascsimSimtStop", &instruction)) {
      Add(instruction, static_cast<Action>(ConstantArgument(*stop, 0)));
      return true;
    }
    const auto* call = dyn_cast<CallInst>(&instruction);
    if (!call || call->isInlineAsm() || !MayLog(call->getCalledFunction())) return false;
    // Lanes that call the same function from two places must not meet in it.
    Count(instruction);
    Add(instruction, Action::Compute);
    entries_ = 0;
    return true;
  }

  bool MayLog(const Function* callee) {
    if (!callee) return true;
    if (callee->isDeclaration()) return callee->getName().ends_with(".vector");
    const bool isUsers = callee->getSubprogram() && sources_.IsUsers(callee->getSubprogram());
    return isUsers || !callee->onlyReadsMemory();
  }

  // A load need not be over until its value is used, so the loads before that use are in flight together.
  void FindOverlappingLoads(size_t first) {
    PlannedPoint* previous = nullptr;
    SmallVector<const Instruction*> inFlight;
    for (PlannedPoint& point : drop_begin(points_, first)) {
      const bool loads = point.action == Action::Load || point.action == Action::LoadUncached;
      if (!loads) {
        previous = nullptr;
        continue;
      }
      const auto feedsAddress = [&](const Instruction* load) { return DependsOn(point.pointer->get(), *load); };
      if (previous && none_of(inFlight, feedsAddress)) {
        previous->isAwaited = false;
      } else {
        inFlight.clear();
      }
      inFlight.push_back(point.before);
      previous = &point;
    }
  }

  static bool DependsOn(const Value* value, const Instruction& load) {
    SetVector<const Value*> inputs;
    inputs.insert(value);
    for (size_t next = 0; next < inputs.size(); ++next) {
      const auto* input = dyn_cast<Instruction>(inputs[next]);
      if (input && input->getParent() == load.getParent() && !isa<PHINode>(input))
        inputs.insert(input->value_op_begin(), input->value_op_end());
    }
    return inputs.contains(&load);
  }

  Function& function_;
  SourceMap& sources_;
  const PlainPointers& plain_;
  DominatorTree dominators_;
  LoopInfo loops_;
  std::vector<BasicBlock*> order_;
  DenseSet<const Instruction*> polling_;
  DenseSet<const DILocation*> countedCalls_;
  std::array<uint32_t, simt::kOperationCount> pending_ = {};
  unsigned entries_ = 0;  // Since the block began, or a callee returned.
  std::vector<PlannedPoint> points_;
};

}  // namespace

std::vector<PlannedPoint> PlanPoints(Function& function, SourceMap& sources, const PlainPointers& plain) {
  return PointPlanner(function, sources, plain).Plan();
}

}  // namespace ascsim::plugin
