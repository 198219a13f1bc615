// Finds the code that SIMT threads run, and sets it apart from the scalar unit's before the optimiser sees either.
#pragma once

#include "tools/compiler/plugin/plugin.h"

namespace ascsim::plugin {

inline constexpr llvm::StringLiteral kThreadCode = "ascsim-simt";
// On a SIMT kernel or vector function, as against what it calls.
inline constexpr llvm::StringLiteral kThreadRoot = "ascsim-simt-root";

inline bool RunsInThreads(const llvm::Function& function) { return function.hasFnAttribute(kThreadCode); }
// Null unless the value is a call of the function with that name.
llvm::CallInst* CallOf(llvm::StringRef name, llvm::Value* value);

// Makes the entry of a kernel's code start a block of threads, each of which then runs the kernel.
void StartKernelAsThreads(llvm::Function& kernel, llvm::GlobalVariable& code, const Qualifiers& qualifiers);
void SeparateThreadCode(llvm::Module& module, const Qualifiers& qualifiers, const Settings& settings);

// simt_points.cpp
void InstrumentThreads(llvm::Module& module, const Settings& settings);

}  // namespace ascsim::plugin
