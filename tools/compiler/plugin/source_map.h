// Reads debug locations: whose code an instruction is, and the Site (isa/site.h) that stands for it.
#pragma once

#include <llvm/ADT/StringMap.h>
#include <llvm/IR/DebugInfoMetadata.h>

#include "tools/compiler/plugin/plugin.h"

namespace ascsim::plugin {

inline constexpr llvm::StringLiteral kPollingSite = "ascsim.polling_site";

// Without template arguments and parameters.
std::string QualifiedName(llvm::StringRef symbol);
llvm::Constant* EmitString(llvm::Module& module, llvm::StringRef text);

class SourceMap {
 public:
  SourceMap(llvm::Module& module, const Settings& settings) : module_(module), settings_(settings) {}

  bool IsUsers(const llvm::DIScope* scope);
  bool IsUsers(const llvm::Instruction& instruction);
  bool IsLibrarys(const llvm::Instruction& instruction);
  // Of the frames that were inlined at the instruction, the innermost that is the user's, or null.
  const llvm::DILocation* UserFrame(const llvm::Instruction& instruction);
  bool HasUserFrame(const llvm::Instruction& instruction) { return UserFrame(instruction) != nullptr; }
  // Copies that the optimiser has made of the instruction are marked with it.
  void MarkPolling(const llvm::Instruction& instruction);
  llvm::Constant* SiteOf(const llvm::Instruction& instruction);

 private:
  struct File {
    std::string path;
    bool isUsers = false;
  };

  const File& FileOf(const llvm::DIScope* scope);
  llvm::Constant* NameOf(const llvm::DISubprogram* function);
  llvm::Constant* Intern(llvm::StringRef text);
  llvm::Constant* EmitSite(const llvm::DILocation* location, const llvm::DISubprogram* api, bool polls);

  llvm::Module& module_;
  const Settings& settings_;
  llvm::DenseMap<const llvm::DIFile*, File> files_;
  llvm::DenseMap<const llvm::DISubprogram*, llvm::Constant*> names_;
  llvm::DenseMap<std::tuple<const llvm::DILocation*, const llvm::DISubprogram*, unsigned>, llvm::Constant*> sites_;
  llvm::StringMap<llvm::Constant*> strings_;
  llvm::DenseSet<const llvm::DILocation*> polling_;
};

}  // namespace ascsim::plugin
