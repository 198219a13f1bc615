// The two halves of a launch: the stub that packs a kernel's arguments, and the entry that unpacks them.
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/Support/raw_ostream.h>

#include "tools/compiler/plugin/plugin.h"
#include "tools/compiler/plugin/source_map.h"

namespace ascsim::plugin {
namespace {

using namespace llvm;

constexpr StringLiteral kCodePrefix = "ascsim.code.";

std::string CodeSymbol(const Function& kernel, StringRef pass, const Settings& settings) {
  return (kCodePrefix + pass + "." + settings.unit + "." + kernel.getName()).str();
}

// A struct passed by value is a pointer here. The entry's call copies it, once for each core.
StructType* PackedArguments(const Function& kernel) {
  return StructType::get(kernel.getContext(), kernel.getFunctionType()->params());
}

// A class with a copy constructor of its own is passed as a pointer to the caller's temporary. Like the chip, the entry
// copies its bytes.
Value* OwnCopy(const Argument& parameter, Value* value, IRBuilder<>& builder) {
  if (parameter.hasByValAttr()) return value;
  for (const User* user : parameter.getParent()->users()) {
    const auto* launch = dyn_cast<CallBase>(user);
    if (!launch || launch->getCalledOperand() != parameter.getParent()) continue;
    if (const auto* temporary = dyn_cast<AllocaInst>(launch->getArgOperand(parameter.getArgNo()))) {
      auto* copy = cast<AllocaInst>(builder.Insert(temporary->clone()));
      builder.CreateMemCpy(copy, {}, value, {}, *copy->getAllocationSize(copy->getDataLayout()));
      return copy;
    }
  }
  return value;
}

void ReplaceByStub(Function& kernel, const Settings& settings) {
  Module& module = *kernel.getParent();
  const GlobalValue::LinkageTypes linkage = kernel.getLinkage();
  kernel.deleteBody();
  kernel.setLinkage(linkage);
  IRBuilder<> builder(BasicBlock::Create(kernel.getContext(), "", &kernel));

  const auto code = [&](StringRef pass) {
    return new GlobalVariable(module, builder.getInt8Ty(), true, GlobalValue::ExternalWeakLinkage, nullptr,
                              CodeSymbol(kernel, pass, settings));
  };
  Constant* fields = ConstantStruct::getAnon({EmitString(module, QualifiedName(kernel.getName())), code("cube"),
                                              code("vector"), builder.getInt32(settings.arch)});
  auto* description =
      new GlobalVariable(module, fields->getType(), true, GlobalValue::PrivateLinkage, fields, "ascsim.kernel");

  StructType* layout = PackedArguments(kernel);
  Value* packed = builder.CreateAlloca(layout);
  for (Argument& argument : kernel.args()) {
    builder.CreateStore(&argument, builder.CreateStructGEP(layout, packed, argument.getArgNo()));
  }
  builder.CreateCall(
      module.getOrInsertFunction("ascsimLaunch", builder.getVoidTy(), builder.getPtrTy(), builder.getPtrTy()),
      {description, packed});
  builder.CreateRetVoid();
}

void WriteNeededPasses(Module& module, ArrayRef<KernelType> types, const Settings& settings) {
  Error error = writeToOutput(settings.neededPassesFile, [&](raw_ostream& out) {
    for (const StringRef pass : {"cube", "vector"}) {
      if (any_of(types, [&](KernelType type) { return RunsIn(pass, type, settings); })) out << pass << '\n';
    }
    return Error::success();
  });
  if (error) module.getContext().emitError(toString(std::move(error)));
}

}  // namespace

SetVector<GlobalValue*> ReachableFrom(ArrayRef<GlobalValue*> roots) {
  SetVector<Constant*> constants(roots.begin(), roots.end());
  const auto follow = [&](User& user) {
    for (Value* operand : user.operands()) {
      if (isa_and_nonnull<Constant>(operand) && !isa<ConstantData>(operand)) constants.insert(cast<Constant>(operand));
    }
  };
  SetVector<GlobalValue*> reachable;
  for (size_t next = 0; next < constants.size();) {  // It grows on the way.
    Constant* constant = constants[next++];
    follow(*constant);
    if (auto* global = dyn_cast<GlobalValue>(constant)) reachable.insert(global);
    if (auto* function = dyn_cast<Function>(constant)) for_each(instructions(function), follow);
  }
  return reachable;
}

bool RunsIn(StringRef pass, KernelType type, const Settings& settings) {
  if (settings.arch == 2002) return pass == "vector";
  if (type == KernelType::Vector || type == KernelType::MixVectorOnly) return pass == "vector";
  if (type == KernelType::Cube || type == KernelType::MixCubeOnly) return pass == "cube";
  return true;
}

void MakeLaunchStubs(Module& module, const Qualifiers& qualifiers, const Settings& settings) {
  std::vector<KernelType> types;
  for (Function* kernel : qualifiers.kernels) {
    types.push_back(qualifiers.types.lookup(kernel));
    ReplaceByStub(*kernel, settings);
  }
  for (Function* function : qualifiers.device) {
    if (!function->hasExternalLinkage() || function->isDeclaration() || qualifiers.kernels.contains(function)) continue;
    if (settings.relocatable) types.push_back(KernelType::Inferred);
    if (!qualifiers.host.contains(function)) function->setLinkage(GlobalValue::InternalLinkage);
  }
  // Clang names a constructor's second form by an alias, which would keep the device code alive.
  for (GlobalAlias& alias : module.aliases()) {
    auto* function = dyn_cast<Function>(alias.getAliasee());
    if (qualifiers.device.contains(function) && function->hasLocalLinkage()) alias.setLinkage(function->getLinkage());
  }
  WriteNeededPasses(module, types, settings);

  Type* word = Type::getInt32Ty(module.getContext());
  auto* arch = cast<GlobalVariable>(module.getOrInsertGlobal("ascsimProgramArch", word));
  arch->setInitializer(ConstantInt::get(word, settings.arch));
  arch->setConstant(true);
  arch->setLinkage(GlobalValue::WeakAnyLinkage);
}

GlobalVariable* EmitKernelCode(Function& kernel, KernelType type, const Settings& settings) {
  Module& module = *kernel.getParent();
  IRBuilder<> builder(kernel.getContext());
  Function* entry = Function::createWithDefaultAttr(FunctionType::get(builder.getVoidTy(), {builder.getPtrTy()}, false),
                                                    GlobalValue::InternalLinkage, 0, kEntryName, &module);
  builder.SetInsertPoint(BasicBlock::Create(kernel.getContext(), "", entry));
  StructType* layout = PackedArguments(kernel);
  SmallVector<Value*> arguments;
  for (const Argument& argument : kernel.args()) {
    Value* field = builder.CreateStructGEP(layout, entry->getArg(0), argument.getArgNo());
    arguments.push_back(OwnCopy(argument, builder.CreateLoad(argument.getType(), field), builder));
  }
  builder.CreateCall(&kernel, arguments)->setAttributes(kernel.getAttributes().removeFnAttributes(kernel.getContext()));
  builder.CreateRetVoid();
  // The entry has no debug information, so the kernel would lose its lines in it.
  kernel.removeFnAttr(Attribute::AlwaysInline);
  kernel.addFnAttr(Attribute::NoInline);

  Constant* fields = ConstantStruct::getAnon({entry, builder.getInt32(static_cast<uint32_t>(type)), builder.getInt32(0),
                                              builder.getInt32(settings.kernelFlags), builder.getInt32(0)});
  auto* code = new GlobalVariable(module, fields->getType(), true, GlobalValue::WeakAnyLinkage, fields,
                                  CodeSymbol(kernel, settings.pass, settings));
  code->setVisibility(GlobalValue::HiddenVisibility);
  return code;
}

void CompleteKernelCode(Module& module, const Settings& settings) {
  const auto usesCore = [&](const GlobalValue* callee) {
    const auto isNamed = [&](StringRef part) { return IsRuntimeCall(callee) && callee->getName().contains(part); };
    if (settings.pass == "cube") return isNamed("IssueOnCube");
    return isNamed("IssueOnVector") || isNamed("CrossCore") || isNamed("VectorFunction") ||
           isNamed("RecordOperation") || isNamed("RecordAccess");
  };
  const auto polls = [](const GlobalValue* site) { return site->getName().starts_with(kPollingSite); };
  Type* word = Type::getInt32Ty(module.getContext());
  for (GlobalVariable& code : module.globals()) {
    if (!code.getName().starts_with(kCodePrefix)) continue;
    const auto reachable = ReachableFrom({&code});
    const auto declared = [&](unsigned field) { return code.getInitializer()->getAggregateElement(field); };
    code.setInitializer(
        ConstantStruct::getAnon({declared(0), declared(1), ConstantInt::get(word, any_of(reachable, usesCore)),
                                 declared(3), ConstantInt::get(word, any_of(reachable, polls))}));
  }
}

}  // namespace ascsim::plugin
