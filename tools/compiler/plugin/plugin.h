// The LLVM plugin that turns one pass over an Ascend C source into its part of the program, as ascsim/launch.h lays
// down. Its steps run at the two ends of clang's optimiser.
#pragma once

#include <llvm/ADT/DenseMap.h>
#include <llvm/ADT/SetVector.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/Module.h>

#include <string>
#include <vector>

#include "ascsim/launch.h"
#include "isa/hardware.h"

namespace ascsim::plugin {

struct Settings {
  std::string pass;                         // "host", "cube" or "vector".
  std::string unit;                         // Tells this source's kernels from like-named ones in other sources.
  std::vector<std::string> libraryFolders;  // Code from these is not the user's.
  std::string neededPassesFile;             // The host pass lists there the device passes that its kernels need.
  uint32_t arch = 0;
  unsigned kernelFlags = 0;
  bool relocatable = false;  // Device functions may be called from other sources.
  bool simtKernels = false;  // Every kernel is run by threads.
};

// What the qualifiers of ascsim/prelude.h say.
struct Qualifiers {
  llvm::SetVector<llvm::Function*> kernels;  // Only those that are defined here.
  llvm::DenseMap<llvm::Function*, KernelType> types;
  llvm::SetVector<llvm::Function*> device;
  llvm::SetVector<llvm::Function*> host;
  llvm::SetVector<llvm::Function*> vectorFunctions;
  llvm::SetVector<llvm::Function*> simtFunctions;
  llvm::SetVector<llvm::Function*> simtCallees;
  llvm::DenseMap<llvm::Function*, uint32_t> threadBounds;
  llvm::SetVector<llvm::GlobalValue*> perCore;
  std::vector<std::pair<llvm::Value*, Space>> localArrays;  // Stack slots and globals.
};

// qualifiers.cpp
Qualifiers TakeQualifiers(llvm::Module& module);

// kernels.cpp
inline constexpr llvm::StringLiteral kEntryName = "ascsim.entry";
// Everything that the roots refer to, directly or not, and the roots themselves.
llvm::SetVector<llvm::GlobalValue*> ReachableFrom(llvm::ArrayRef<llvm::GlobalValue*> roots);
bool RunsIn(llvm::StringRef pass, KernelType type, const Settings& settings);
void MakeLaunchStubs(llvm::Module& module, const Qualifiers& qualifiers, const Settings& settings);
llvm::GlobalVariable* EmitKernelCode(llvm::Function& kernel, KernelType type, const Settings& settings);
// Fills in what only optimised and instrumented code can tell.
void CompleteKernelCode(llvm::Module& module, const Settings& settings);

// device_code.cpp
void ExtractDeviceCode(llvm::Module& module, const Qualifiers& qualifiers, const Settings& settings);
void GatherCoreData(llvm::Module& module);
// What the builder adds comes first in the function, and has the line of its heading.
void MoveToStart(llvm::IRBuilder<>& builder, llvm::Function& function);

llvm::Value* CallHook(llvm::IRBuilder<>& builder, llvm::StringRef name, llvm::Type* result,
                      llvm::ArrayRef<llvm::Value*> arguments);
// Moves the builder into a new block before `instruction`, which is rarely entered.
void EnterRareBlock(llvm::IRBuilder<>& builder, llvm::Value* condition, llvm::Instruction& instruction);

// local_arrays.cpp
inline constexpr llvm::StringLiteral kReserveArrays = "_ZN6ascsim2rt13ReserveArraysEjm";
void PlaceLocalArrays(llvm::Module& module, const Qualifiers& qualifiers);

// loop_trips.cpp
void CountLoopTrips(llvm::Module& module);

// instrument.cpp
void Instrument(llvm::Module& module, const Settings& settings);

inline bool IsRuntimeCall(const llvm::Value* callee) { return callee->getName().starts_with("_ZN6ascsim2rt"); }

}  // namespace ascsim::plugin
