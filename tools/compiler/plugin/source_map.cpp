#include "tools/compiler/plugin/source_map.h"

#include <llvm/Demangle/Demangle.h>
#include <llvm/IR/Constants.h>
#include <llvm/IR/InstrTypes.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/Path.h>

namespace ascsim::plugin {
namespace {

using namespace llvm;

std::string TakeText(char* allocated) {
  std::string text = allocated ? allocated : "";
  std::free(allocated);
  return text;
}

std::string WithoutBrackets(StringRef scope) {
  std::string plain;
  int depth = 0;
  while (!scope.empty()) {
    if (scope.consume_front("(anonymous namespace)")) {
      scope.consume_front("::");
    } else if (depth == 0 && scope.consume_front("operator()")) {
      plain += "operator()";
    } else {
      const char letter = scope.front();
      depth += letter == '<' || letter == '(';
      if (depth == 0 && letter != '\'') plain += letter;
      depth -= depth > 0 && (letter == '>' || letter == ')');
      scope = scope.drop_front();
    }
  }
  return StringRef(plain).rtrim(':').str();
}

// The optimiser takes the line from instructions that it moves or merges. A neighbour's is the best that is left.
const DILocation* LocationNear(const Instruction& instruction) {
  const auto hasLine = [](const Instruction* other) { return other->getDebugLoc() && other->getDebugLoc().getLine(); };
  for (const Instruction* next = &instruction; next; next = next->getNextNode()) {
    if (hasLine(next)) return next->getDebugLoc();
  }
  for (const Instruction* previous = &instruction; previous; previous = previous->getPrevNode()) {
    if (hasLine(previous)) return previous->getDebugLoc();
  }
  DISubprogram* function = instruction.getFunction()->getSubprogram();
  return function ? DILocation::get(function->getContext(), function->getLine(), 0, function) : nullptr;
}

}  // namespace

std::string QualifiedName(StringRef symbol) {
  const std::string terminated = symbol.str();
  ItaniumPartialDemangler demangler;
  if (!symbol.starts_with("_Z") || demangler.partialDemangle(terminated.c_str())) return terminated;
  const std::string scope = WithoutBrackets(TakeText(demangler.getFunctionDeclContextName(nullptr, nullptr)));
  const std::string name = TakeText(demangler.getFunctionBaseName(nullptr, nullptr));
  return scope.empty() ? name : scope + "::" + name;
}

Constant* EmitString(Module& module, StringRef text) {
  Constant* letters = ConstantDataArray::getString(module.getContext(), text);
  return new GlobalVariable(module, letters->getType(), true, GlobalValue::PrivateLinkage, letters, "ascsim.text");
}

const SourceMap::File& SourceMap::FileOf(const DIScope* scope) {
  const auto [entry, isNew] = files_.try_emplace(scope->getFile());
  if (isNew) {
    SmallString<256> path = scope->getFilename();
    sys::fs::make_absolute(scope->getDirectory(), path);
    sys::path::remove_dots(path, true);
    const auto holds = [&](const std::string& folder) { return path.starts_with(folder); };
    entry->second = {path.str().str(), none_of(settings_.libraryFolders, holds)};
  }
  return entry->second;
}

bool SourceMap::IsUsers(const DIScope* scope) { return FileOf(scope).isUsers; }

bool SourceMap::IsUsers(const Instruction& instruction) {
  return instruction.getDebugLoc() && IsUsers(instruction.getDebugLoc()->getScope());
}

bool SourceMap::IsLibrarys(const Instruction& instruction) {
  return instruction.getDebugLoc() && !IsUsers(instruction);
}

const DILocation* SourceMap::UserFrame(const Instruction& instruction) {
  for (const DILocation* frame = LocationNear(instruction); frame; frame = frame->getInlinedAt()) {
    if (IsUsers(frame->getScope())) return frame;
  }
  return nullptr;
}

Constant* SourceMap::Intern(StringRef text) {
  Constant*& string = strings_[text];
  if (!string) string = EmitString(module_, text);
  return string;
}

Constant* SourceMap::NameOf(const DISubprogram* function) {
  Constant*& name = names_[function];
  if (name) return name;
  const std::string qualified =
      QualifiedName(function->getLinkageName().empty() ? function->getName() : function->getLinkageName());
  const size_t scopeEnd = qualified.rfind("::", qualified.find("operator "));
  const bool keepScope = IsUsers(function) || scopeEnd == std::string::npos;
  return name = Intern(keepScope ? qualified : qualified.substr(scopeEnd + 2));
}

void SourceMap::MarkPolling(const Instruction& instruction) {
  if (instruction.mayReadOrWriteMemory()) polling_.insert(LocationNear(instruction));
}

Constant* SourceMap::SiteOf(const Instruction& instruction) {
  const DISubprogram* api = nullptr;
  if (const auto* call = dyn_cast<CallBase>(&instruction); call && call->getCalledFunction()) {
    const DISubprogram* callee = call->getCalledFunction()->getSubprogram();
    if (callee && !IsUsers(callee)) api = callee;
  }
  const DILocation* location = LocationNear(instruction);
  const bool polls = polling_.contains(location);
  for (; location && !IsUsers(location->getScope()); location = location->getInlinedAt()) {
    api = location->getScope()->getSubprogram();
  }
  if (!location) api = nullptr;
  Constant*& site = sites_[{location, api, polls}];
  if (!site) site = EmitSite(location, api, polls);
  return site;
}

Constant* SourceMap::EmitSite(const DILocation* location, const DISubprogram* api, bool polls) {
  LLVMContext& context = module_.getContext();
  const auto number = [&](uint32_t value) { return ConstantInt::get(Type::getInt32Ty(context), value); };
  SmallVector<Constant*> frames;
  for (; location; location = location->getInlinedAt()) {
    if (!IsUsers(location->getScope())) continue;
    const DISubprogram* function = location->getScope()->getSubprogram();
    const uint32_t line = location->getLine() != 0 ? location->getLine() : function->getLine();
    frames.push_back(ConstantStruct::getAnon(
        {Intern(FileOf(location->getScope()).path), NameOf(function), number(line), number(location->getColumn())}));
  }
  Constant* null = ConstantPointerNull::get(PointerType::getUnqual(context));
  Constant* table = null;
  if (!frames.empty()) {
    Constant* array = ConstantArray::get(ArrayType::get(frames.front()->getType(), frames.size()), frames);
    table = new GlobalVariable(module_, array->getType(), true, GlobalValue::PrivateLinkage, array, "ascsim.frames");
  }
  Constant* site = ConstantStruct::getAnon(
      {table, api ? NameOf(api) : null, number(frames.size()), number(~0U), number(0), number(polls)});
  return new GlobalVariable(module_, site->getType(), false, GlobalValue::PrivateLinkage, site,
                            polls ? kPollingSite : "ascsim.site");
}

}  // namespace ascsim::plugin
