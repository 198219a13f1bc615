#include "tools/compiler/plugin/scalar_work.h"

#include <llvm/ADT/DepthFirstIterator.h>
#include <llvm/Analysis/LoopInfo.h>
#include <llvm/IR/Dominators.h>
#include <llvm/IR/IntrinsicInst.h>

namespace ascsim::plugin {
namespace {

using namespace llvm;

// The instruction cache is filled 2 KiB at a time, and an instruction has 4 B.
constexpr uint64_t kOperationsPerPiece = 512;
// The vendor's compiler inlines every API call. This is a guess at how much code one leaves.
constexpr uint64_t kOperationsPerCall = 8;
constexpr uint64_t kArgumentLineBytes = 64;

bool IsFree(const Instruction& instruction) {
  if (const auto* branch = dyn_cast<BranchInst>(&instruction)) return branch->isUnconditional();
  if (const auto* address = dyn_cast<GetElementPtrInst>(&instruction)) return address->hasAllConstantIndices();
  if (const auto* intrinsic = dyn_cast<IntrinsicInst>(&instruction)) return intrinsic->isAssumeLikeIntrinsic();
  if (const auto* call = dyn_cast<CallInst>(&instruction)) return call->isInlineAsm();
  return isa<PHINode, CastInst, AllocaInst, FreezeInst, ExtractValueInst, InsertValueInst, ReturnInst>(instruction);
}

// One division gives both the quotient and the remainder.
bool IsRemainderOfDivision(const Instruction& instruction) {
  const unsigned division = instruction.getOpcode() == Instruction::URem ? Instruction::UDiv : Instruction::SDiv;
  const auto divides = [&](const Instruction& other) {
    return other.getOpcode() == division && equal(other.operand_values(), instruction.operand_values());
  };
  return !divides(instruction) && any_of(*instruction.getParent(), divides);
}

void CountOperation(const Instruction& instruction, Weight& weight) {
  if (IsFree(instruction)) return;
  if (instruction.getOpcode() == Instruction::FDiv ||
      (DividesByVariable(instruction) && !IsRemainderOfDivision(instruction))) {
    ++weight.divisions;
  } else if (isa<BinaryOperator, IntrinsicInst>(instruction) && instruction.getType()->isFloatingPointTy()) {
    ++weight.floats;
  } else {
    ++weight.simple;
  }
}

// A constant is packed at compile time, and what a loop does not change is packed before the loop.
bool NeedsPacking(const Value& value, const Loop* loop, SourceMap& sources) {
  const auto* source = dyn_cast<Instruction>(&value);
  if (!source || sources.IsLibrarys(*source) || isa<AllocaInst>(value.stripInBoundsConstantOffsets())) return false;
  return !loop || loop->contains(source);
}

Weight Weigh(const BasicBlock& block, const Loop* loop, SourceMap& sources) {
  Weight weight;
  DenseSet<std::pair<const Value*, const DILocation*>> passed;
  for (const Instruction& instruction : block) {
    if (sources.IsUsers(instruction)) CountOperation(instruction, weight);
    if (!sources.IsLibrarys(instruction) || isa<PHINode>(instruction)) continue;
    const DILocation* call = instruction.getDebugLoc();
    while (call && !sources.IsUsers(call->getScope())) call = call->getInlinedAt();
    for (const Value* operand : instruction.operands()) {
      if (call && NeedsPacking(*operand, loop, sources)) passed.insert({operand, call});
    }
  }
  weight.parameters = passed.size();
  return weight;
}

uint64_t CodeSize(const BasicBlock& block, const Weight& weight) {
  const auto callsRuntime = [](const Instruction& instruction) {
    const auto* call = dyn_cast<CallInst>(&instruction);
    return call && IsRuntimeCall(call->getCalledOperand()) && !call->doesNotReturn();
  };
  return weight.Operations() + weight.parameters + kOperationsPerCall * count_if(block, callsRuntime);
}

// Gives the function's blocks their places from `begin` on, and returns where it ends.
uint64_t WeighFunction(Function& function, uint64_t begin, SourceMap& sources, Weights& weights) {
  const DominatorTree dominators(function);
  const LoopInfo loops(dominators);
  for (const BasicBlock& block : function) {
    Weight& weight = weights[&block] = Weigh(block, loops.getLoopFor(&block), sources);
    const uint64_t end = begin + CodeSize(block, weight);
    for (; begin < end; begin = std::min(end, alignTo(begin + 1, kOperationsPerPiece))) {
      weight.code |= uint64_t{1} << (begin / kOperationsPerPiece % 64);
    }
  }
  DenseMap<const DomTreeNode*, uint64_t> fetched = {{nullptr, Live::kCodeAtStart}};
  for (const DomTreeNode* node : depth_first(dominators.getRootNode())) {
    const uint64_t before = fetched.lookup(node->getIDom());
    uint64_t& code = weights[node->getBlock()].code;
    fetched[node] = before | code;
    code &= ~before;
  }
  return begin;
}

// The first line comes with the launch.
uint64_t MissesOnArguments(const Function& kernel) {
  uint64_t bytes = 0;
  for (const Argument& argument : kernel.args()) {
    Type* type = argument.hasByValAttr() ? argument.getParamByValType() : argument.getType();
    if (!argument.use_empty()) bytes += kernel.getDataLayout().getTypeAllocSize(type);
  }
  return bytes == 0 ? 0 : (bytes - 1) / kArgumentLineBytes;
}

bool IsKernel(const Function* function) {
  return any_of(function->users(), [](const User* user) {
    return isa<CallInst>(user) && cast<CallInst>(user)->getFunction()->getName().starts_with(kEntryName);
  });
}

}  // namespace

bool DividesByVariable(const Instruction& instruction) {
  return instruction.isIntDivRem() && !isa<Constant>(instruction.getOperand(1));
}

// Only one kernel runs at a time, so all begin at 0. The functions that they may share follow the longest.
Weights WeighCode(ArrayRef<Function*> functions, SourceMap& sources) {
  Weights weights;
  uint64_t end = 0;
  for (Function* kernel : make_filter_range(functions, IsKernel)) {
    end = std::max(end, WeighFunction(*kernel, 0, sources, weights));
    weights[&kernel->getEntryBlock()].misses = MissesOnArguments(*kernel);
  }
  for (Function* function : functions) {
    if (!IsKernel(function)) end = WeighFunction(*function, end, sources, weights);
  }
  return weights;
}

}  // namespace ascsim::plugin
