// Makes optimised SIMT code log its points and check its addresses, as ascsim/simt.h lays down.
#include <llvm/Analysis/TargetTransformInfo.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/IR/MDBuilder.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>
#include <llvm/Transforms/Utils/LowerMemIntrinsics.h>
#include <llvm/Transforms/Utils/ModuleUtils.h>

#include "tools/compiler/plugin/simt_plan.h"
#include "tools/compiler/plugin/simt_threads.h"

namespace ascsim::plugin {
namespace {

using namespace llvm;
using simt::Point;

constexpr int kPointsPriority = 101;

class PointEmitter {
 public:
  PointEmitter(Module& module, const Settings& settings)
      : module_(module), sources_(module, settings), plain_(module), builder_(module.getContext()) {}

  void Run(ArrayRef<Function*> functions) {
    std::vector<PlannedPoint> points;
    uint32_t inCallees = 0;
    for (Function* function : functions) {
      ExpandVariableCopies(*function);
      append_range(points, PlanPoints(*function, sources_, plain_));
      if (!function->hasFnAttribute(kThreadRoot)) inCallees = points.size();
    }
    for (Function* function : functions) PrepareCalls(*function);
    GlobalVariable* table = EmitTable(points);
    for (size_t index = 0; index < points.size(); ++index) {
      EmitPoint(points[index],
                ConstantExpr::getGetElementPtr(builder_.getInt8Ty(), table, builder_.getInt64(index * sizeof(Point))));
    }
    EmitRegistration(table, points.size(), inCallees);
  }

 private:
  void ExpandVariableCopies(Function& function) {
    SmallVector<MemIntrinsic*> variable;
    for (Instruction& instruction : instructions(function)) {
      auto* fill = dyn_cast<MemIntrinsic>(&instruction);
      if (fill && !isa<Constant>(fill->getLength())) variable.push_back(fill);
    }
    const TargetTransformInfo target(module_.getDataLayout());
    for (MemIntrinsic* fill : variable) {
      if (auto* copy = dyn_cast<MemCpyInst>(fill)) expandMemCpyAsLoop(copy, target);
      if (auto* move = dyn_cast<MemMoveInst>(fill)) expandMemMoveAsLoop(move, target);
      if (auto* set = dyn_cast<MemSetInst>(fill)) expandMemSetAsLoop(set);
      fill->eraseFromParent();
    }
  }

  void PrepareCalls(Function& function) {
    function.removeFnAttr(Attribute::Memory);
    for (Instruction& instruction : make_early_inc_range(instructions(function))) {
      builder_.SetInsertPoint(&instruction);
      if (instruction.isIntDivRem() && !isa<Constant>(instruction.getOperand(1))) KeepFromTrapping(instruction);
      auto* call = dyn_cast<CallInst>(&instruction);
      if (!call) continue;
      call->removeFnAttr(Attribute::Memory);
      const StringRef name = call->getCalledOperand()->getName();
      if (!IsRuntimeCall(call->getCalledOperand()) && !call->doesNotReturn()) continue;
      builder_.CreateStore(sources_.SiteOf(instruction), FieldOf(Global("ascsimLive"), offsetof(Live, site)), true);
      if (call->doesNotReturn() || name.contains("5Print") || name.contains("6Report")) continue;
      const DISubprogram* scope = function.getSubprogram();
      module_.getContext().emitError("SIMT code in '" + QualifiedName(scope ? scope->getLinkageName() : "") +
                                     "' makes a call that only the scalar unit can make (" + QualifiedName(name) + ")");
    }
  }

  // A thread that divides by zero goes on, with some value.
  void KeepFromTrapping(Instruction& division) {
    Value* divisor = division.getOperand(1);
    auto* type = cast<IntegerType>(divisor->getType());
    Value* traps = builder_.CreateIsNull(divisor);
    if (division.getOpcode() == Instruction::SDiv || division.getOpcode() == Instruction::SRem) {
      Value* isLowest = builder_.CreateICmpEQ(division.getOperand(0), ConstantInt::get(type, type->getSignBit()));
      traps = builder_.CreateOr(
          traps, builder_.CreateAnd(isLowest, builder_.CreateICmpEQ(divisor, Constant::getAllOnesValue(type))));
    }
    division.setOperand(1, builder_.CreateSelect(traps, ConstantInt::get(type, 1), divisor));
  }

  GlobalVariable* EmitTable(ArrayRef<PlannedPoint> points) {
    Constant* unset = ConstantAggregateZero::get(ArrayType::get(builder_.getInt8Ty(), offsetof(Point, site)));
    SmallVector<Constant*> rows;
    for (const PlannedPoint& point : points) {
      SmallVector<Constant*> fields = {unset, point.site};
      for (const uint32_t count : point.operations) fields.push_back(builder_.getInt16(std::min(count, 0xFFFFU)));
      fields.append({builder_.getInt32(point.bytes), builder_.getInt8(std::min<uint64_t>(point.alignment, 128)),
                     builder_.getInt8(Index(point.action)), builder_.getInt8(point.isAwaited)});
      rows.push_back(ConstantStruct::getAnon(fields));
    }
    Constant* contents = ConstantStruct::getAnon(module_.getContext(), rows);
    return new GlobalVariable(module_, contents->getType(), false, GlobalValue::PrivateLinkage, contents,
                              "ascsim.points");
  }

  void EmitRegistration(GlobalVariable* table, uint32_t count, uint32_t inCallees) {
    Function* function = Function::Create(FunctionType::get(builder_.getVoidTy(), false), GlobalValue::InternalLinkage,
                                          "ascsim.register_points", module_);
    builder_.SetInsertPoint(BasicBlock::Create(module_.getContext(), "", function));
    builder_.SetCurrentDebugLocation({});
    Call("ascsimSimtRegister", builder_.getVoidTy(), {table, builder_.getInt32(count), builder_.getInt32(inCallees)});
    builder_.CreateRetVoid();
    appendToGlobalCtors(module_, function, kPointsPriority);
  }

  Constant* Global(StringRef name) { return module_.getOrInsertGlobal(name, ArrayType::get(builder_.getInt8Ty(), 0)); }
  Value* FieldOf(Value* object, size_t offset) {
    return builder_.CreateConstGEP1_64(builder_.getInt8Ty(), object, offset);
  }
  Value* Word(Value* object, size_t offset) {
    return builder_.CreateLoad(builder_.getInt64Ty(), FieldOf(object, offset));
  }
  Value* Call(StringRef name, Type* result, ArrayRef<Value*> arguments) {
    return CallHook(builder_, name, result, arguments);
  }

  void EmitPoint(const PlannedPoint& planned, Constant* point) {
    Instruction& before = *planned.before;
    builder_.SetInsertPoint(&before);
    Constant* log = Global("ascsimSimtLog");
    if (planned.checksRoom) {
      Value* isFull =
          builder_.CreateICmpUGE(Word(log, offsetof(simt::Log, next)), Word(log, offsetof(simt::Log, limit)));
      EnterRareBlock(builder_, isFull, before);
      Call("ascsimSimtLogIsFull", builder_.getVoidTy(), {});
      builder_.SetInsertPoint(&before);
    }
    Value* entry = planned.pointer ? EmitAccess(planned, point) : Word(point, offsetof(Point, tag));
    Value* next = builder_.CreateLoad(builder_.getPtrTy(), log);
    builder_.CreateStore(entry, next);
    builder_.CreateStore(FieldOf(next, simt::kLanes * sizeof(uint64_t)), log);
    if (planned.action == simt::Action::Pause) {
      Call("ascsimSimtStop", builder_.getPtrTy(), {builder_.getInt8(Index(planned.action)), builder_.getInt64(0)});
    }
  }

  // Points the access at host memory, and returns its log entry.
  Value* EmitAccess(const PlannedPoint& planned, Constant* point) {
    Value* pointer = planned.pointer->get();
    Value* address = builder_.CreatePtrToInt(pointer, builder_.getInt64Ty());
    Value* quickHost =
        builder_.CreateIntToPtr(builder_.CreateAdd(address, Word(point, offsetof(Point, toHost))), builder_.getPtrTy());
    Value* quickEntry = builder_.CreateAdd(address, Word(point, offsetof(Point, toEntry)));
    Value* offset = builder_.CreateSub(address, Word(point, offsetof(Point, begin)));
    Value* isUnknown = builder_.CreateICmpUGE(offset, Word(point, offsetof(Point, span)));
    BasicBlock* quick = builder_.GetInsertBlock();
    EnterRareBlock(builder_, isUnknown, *planned.before);
    Value* resolved =
        Call("ascsimSimtResolve", StructType::get(builder_.getPtrTy(), builder_.getInt64Ty()), {point, pointer});
    Value* slowHost = builder_.CreateExtractValue(resolved, 0);
    Value* slowEntry = builder_.CreateExtractValue(resolved, 1);
    BasicBlock* slow = builder_.GetInsertBlock();

    builder_.SetInsertPoint(planned.before);
    const auto merge = [&](Value* quickValue, Value* slowValue) {
      PHINode* merged = builder_.CreatePHI(quickValue->getType(), 2);
      merged->addIncoming(quickValue, quick);
      merged->addIncoming(slowValue, slow);
      return merged;
    };
    Value* host = merge(quickHost, slowHost);
    Value* entry = merge(quickEntry, slowEntry);
    planned.pointer->set(host);
    if (planned.action != simt::Action::Store && planned.action != simt::Action::StoreUncached) return entry;
    Value* changes = builder_.CreateZExt(Changes(*planned.before, host), builder_.getInt64Ty());
    return builder_.CreateOr(entry, builder_.CreateShl(changes, simt::kChangedShift));
  }

  // Threads that all store the same value do each other no harm.
  Value* Changes(Instruction& instruction, Value* host) {
    auto* store = dyn_cast<StoreInst>(&instruction);
    const unsigned bits = store ? store->getValueOperand()->getType()->getPrimitiveSizeInBits().getFixedValue() : 0;
    if (bits == 0) return builder_.getTrue();
    Type* type = builder_.getIntNTy(bits);
    return builder_.CreateICmpNE(builder_.CreateAlignedLoad(type, host, Align()),
                                 builder_.CreateBitCast(store->getValueOperand(), type));
  }

  Module& module_;
  SourceMap sources_;
  PlainPointers plain_;
  IRBuilder<> builder_;
};

// Each call gives way to that argument, if it has a result.
void RemoveMarker(Module& module, StringRef name, unsigned argument = 0) {
  Function* marker = module.getFunction(name);
  while (marker && !marker->use_empty()) {
    auto* call = cast<CallInst>(marker->user_back());
    if (!call->use_empty()) call->replaceAllUsesWith(call->getArgOperand(argument));
    call->eraseFromParent();
  }
}

void RefuseOutsideThreads(Module& module, StringRef name) {
  const Function* marker = module.getFunction(name);
  if (!marker) return;
  for (const User* user : marker->users()) {
    const Function& caller = *cast<CallInst>(user)->getFunction();
    if (RunsInThreads(caller)) continue;
    return module.getContext().emitError("'" + QualifiedName(caller.getName()) +
                                         "' makes a SIMT call outside a __simt_vf__ function; for a kernel that is "
                                         "all SIMT, compile with --enable-simt");
  }
}

}  // namespace

void InstrumentThreads(Module& module, const Settings& settings) {
  RefuseOutsideThreads(module, "ascsimSimtStop");
  RefuseOutsideThreads(module, "ascsimSimtAccess");
  std::vector<GlobalValue*> all;
  for (Function& function : module) {
    if (RunsInThreads(function) && !function.isDeclaration()) all.push_back(&function);
  }
  // Lanes in a callee go first, so its points come before its caller's.
  const auto isRoot = [](GlobalValue* function) { return cast<Function>(function)->hasFnAttribute(kThreadRoot); };
  SetVector<GlobalValue*> callersFirst = ReachableFrom(to_vector(make_filter_range(all, isRoot)));
  callersFirst.set_union(all);
  std::vector<Function*> functions;
  for (const bool roots : {false, true}) {
    for (GlobalValue* global : reverse(callersFirst)) {
      if (is_contained(all, global) && isRoot(global) == roots) functions.push_back(cast<Function>(global));
    }
  }
  if (!functions.empty()) PointEmitter(module, settings).Run(functions);

  RemoveMarker(module, "ascsimSimtCharge");
  RemoveMarker(module, "ascsimSimtFetched", 1);
  RemoveMarker(module, "ascsimSimtAccess");
}

}  // namespace ascsim::plugin
